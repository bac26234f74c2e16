"""A practice table is one person's, and a puzzle keeps its answer until it has been answered."""

from tests.simulation.laws import Law
from tests.simulation.ledger import describe


class Practice(Law):
    def changed(self, before, sight):
        if sight.view.kind != "practice":
            return
        alone = len(sight.views) <= 1 and not sight.view.options.watchers
        self.require(alone, "nobody joins or watches a practice table", lambda: describe(sight))
        for seen in (it.practice for it in sight.views.values() if it.practice):
            self.world.counts[f"practice: {seen.phase}"] += 1
            given_away = seen.phase == "asked" and (seen.puzzle.answers or seen.puzzle.themes)
            self.require(not given_away, "a puzzle keeps its answer", lambda: describe(sight))

    def written(self, message):
        if message.button("Show the answer"):
            self.require("points worse" not in message.text, "a puzzle keeps its answer", message.text)
