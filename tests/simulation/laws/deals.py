"""Nothing that reaches a person changes when a duplicate deal that they have yet to play is shuffled.

A run in which some people have been `world.blind` to a deal gets a twin, which differs only in that deal.
"""

from tests.simulation.laws import Law


class DealsHidden(Law):
    def written(self, message):
        if self.world.blind and message.chat in (self.world.group, *(it.chat for it in self.world.blind)):
            shown = message.html, message.keyboard, message.document
            self.world.reached.add(f"{message.chat}: {shown}")

    def sent(self, page, frame):
        if page.person in self.world.blind:
            self.world.reached.add(f"{page.person}'s page: {frame}")

    def twinned(self, twin):
        ours, theirs = self.world.reached, twin.reached
        self.world.counts["things compared with a twin"] += len(ours)
        self.world.counts["twins with other scores"] += self.world.unseen_scores != twin.unseen_scores
        self.require(
            ours == theirs,
            "a deal that someone has yet to play changes nothing for them",
            lambda: f"{sorted(ours - theirs)[:2]} became {sorted(theirs - ours)[:2]}",
        )
