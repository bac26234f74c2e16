"""Once the faults stop, every timer runs again, and every game and event can be finished."""

import asyncio

from tests.simulation.laws import Law
from tests.simulation.ledger import describe
from tests.simulation.person import Person

_SLACK = 45  # seconds, in which the bot finds out that Telegram is back
_TO_FINISH = 1500  # seconds


class Progress(Law):
    def tick(self):
        for sight in self.ledger.playing():
            view = sight.view
            attended = any(not (it.computer or it.away or it.stand_in) for it in view.seats)
            if view.options.timer == "live" and attended and not view.paused:
                still = min(
                    self.world.now() - self.ledger.changed_at[view.id], self.world.untroubled_for(sight.views)
                )
                self.require(
                    still <= view.options.turn_seconds + _SLACK,
                    "every timer runs",
                    lambda it=sight, still=still: f"{describe(it)} has stood for {still:.0f} s",
                )

    async def finish(self):
        await self._leave_a_turn_alone()
        deadline = self.world.now() + _TO_FINISH
        while (unfinished := self._unfinished()) and self.world.now() < deadline:  # noqa: ASYNC110
            await asyncio.sleep(10)
        self.require(not unfinished, "every game and event can be finished", "; ".join(unfinished))

    async def _leave_a_turn_alone(self):
        """A newcomer begins a game with a timer, and makes no move."""
        await asyncio.sleep(20)
        self.world.people.append(person := Person(self.world, "Zoe", self.world.chance, False))
        await person.ask("/newgame")
        await person.press("Begin", within=60)
        table = await self.world.until(
            lambda: next((it for it in self.ledger.playing() if "Zoe" in it.views), None), 60
        )
        self.require(table, "a newcomer can begin a game")
        if table:
            now = lambda: self.ledger.kept.tables[table.view.id].view  # noqa: E731
            await self.world.until(lambda: now().game.stage != "grand", 2 * (60 + _SLACK))
            person.say("/leave")

    def _unfinished(self):
        found = [describe(it) for it in self.ledger.playing()]
        for page in self.world.seated_at_laptop():
            sight = self.ledger.at_laptop[page.table]
            found += [describe(sight)] * (sight.view.status == "playing" and not sight.view.handed_back)
        if not found:
            stored = self.world.stored()
            found += [f"a night in {home}" for home in stored.nights]
            found += [f"the tournament “{it.name}”" for it in stored.tournaments.values() if not it.over]
        return found
