"""How a game stood when one of its rounds was dealt."""

from collections.abc import Sequence
from typing import NamedTuple

from tichu_core.records.writing import RoundRecord, Scored, start_of
from tichu_core.rules.game import Game, Rules
from tichu_core.rules.round import Finished, Tally, dealt
from tichu_core.rules.seats import Score


class Situation(NamedTuple):
    rules: Rules = Rules()
    totals: Score = (0, 0)
    sheet: tuple[Tally, ...] = ()
    first: bool = False  # the seat in question is known to have decided on Grand Tichu before the others

    def game(self, round_: Finished) -> Game:
        """At that round's deal."""
        return Game(self.rules, dealt(round_.deal), self.sheet, self.totals)

    def after(self, round_: Finished) -> "Situation":
        (a, b), (more_a, more_b) = self.totals, round_.tally.score
        return Situation(self.rules, (a + more_a, b + more_b), (*self.sheet, round_.tally))


REPEATABLE = Situation(first=True)  # of each round at a table whose terms say so


def situation_of(rounds: Sequence[RoundRecord], game: Scored, number: int) -> Situation:
    """Of the round with this number, from 1, among all the finished rounds of a game."""
    sheet = tuple(it.round.tally for it in rounds[: number - 1])
    return Situation(game.rules, start_of(rounds[number - 1 :], game.totals), sheet)


def played_at(rounds: Sequence[RoundRecord], game: Scored, number: int) -> Situation:
    """As `situation_of`, but as its players were to take it. So it is judged, and tried again."""
    return REPEATABLE if rounds[number - 1].repeatable else situation_of(rounds, game, number)
