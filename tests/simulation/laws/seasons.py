"""A season ends at the club's midnight, with the games that were played in it."""

import math
import re

from tests.simulation.laws import Law
from tests.simulation.world import MIDNIGHT

_ROW = re.compile(r"^\S+ (\w+) (?:\d+ )?· (?:won )?(\d+)(?:–|, lost )(\d+)$", re.MULTILINE)


class Seasons(Law):
    def __init__(self, world):
        super().__init__(world)
        self.set = self.closed = False
        self.night_shown = -math.inf

    def written(self, message):
        self.set |= message.text.startswith("📅 This season") and "January 14" in message.text.splitlines()[0]
        if message.text.startswith("🌙"):
            self.night_shown = self.world.now()
        if "The season is over" not in message.text:
            return
        self.closed = True
        self.world.counts["seasons closed"] += 1
        self.require(self.world.now() >= MIDNIGHT, "a season lasts until the club's midnight")
        shown = {name: (int(wins), int(losses)) for name, wins, losses in _ROW.findall(message.text)}
        for name, (wins, losses) in shown.items():
            results = [it.won_by(name) for it in self._surely_in_it() if name in it.starters]
            self.require(
                wins >= results.count(True) and losses >= results.count(False),
                "a season has its games",
                f"{name} has {wins}–{losses} for {results}",
            )

    async def finish(self):
        """What is waiting to be sent is lost with a process, so this asks it only of an untroubled bot."""
        untroubled = self.world.untroubled_for() > self.world.now() - MIDNIGHT > 60
        if self.set and untroubled and self._surely_in_it() and not self._may_wait():
            self.require(self.closed, "a season's end is announced")

    def _may_wait(self):
        """For a night that has no result, or has only just got one."""
        return self.world.now() - self.night_shown < 60 or self.world.stored().night_unsettled

    def _surely_in_it(self):
        games = (
            () if self.ledger.disk or self.ledger.ever_asked_to_forget else self.ledger.kept.games.values()
        )
        won = (it for it in games if it.ended is not None and it.last.game.winner is not None)
        return [it for it in won if it.plain and it.rated and it.ended < MIDNIGHT - 1]
