"""The fields of a view. `view.py` fills them in; it is compiled, and a Struct cannot be."""

from msgspec import Struct

from tichu_core.rules.cards import Card, Cards
from tichu_core.rules.choices import Choice, Kind, Move, Pass, Play, Tichu
from tichu_core.rules.game import Rules
from tichu_core.rules.round import Finished, Stage, Tally
from tichu_core.rules.seats import PerSeat, Score, Seat


class View(Struct, frozen=True, gc=False):
    seat: Seat | None  # None for a spectator
    rules: Rules
    sheet: tuple[Tally, ...]
    totals: Score
    stage: Stage
    waiting: tuple[Seat, ...]  # the seats that the round is waiting for
    choices: tuple[Choice, ...]  # this seat's legal choices; see `legal_choices`
    hand: Cards
    counts: PerSeat[int]
    calls: PerSeat[int]
    gave: tuple[Card, Card, Card] | None = None  # to the next seat, the partner and the previous seat
    got: tuple[Card, Card, Card] | None = None  # from the same three
    history: tuple[Move, ...] = ()  # of this round, from the first lead
    trick_start: int = 0  # where the present trick begins in the history
    top: Play | None = None
    owner: Seat | None = None  # of the top play
    wish: int = 0
    out: tuple[Seat, ...] = ()
    taken: PerSeat[Cards] = (0, 0, 0, 0)
    result: Finished | None = None  # the whole round, once it is over
    winner: int | None = None  # the team that has won the game
    odd_left: bool = False  # this seat and its partner have agreed on the opposite of the passing convention

    @property
    def asked(self) -> bool:
        """Whether the round is waiting for this viewer."""
        return self.seat in self.waiting

    @property
    def plays(self) -> list[Play]:
        return [choice for choice in self.choices if isinstance(choice, Play)]

    @property
    def bombs(self) -> list[Play]:
        return [play for play in self.plays if play.kind is Kind.BOMB]

    @property
    def can_pass(self) -> bool:
        return bool(self.choices) and type(self.choices[0]) is Pass

    @property
    def can_call(self) -> bool:
        return bool(self.choices) and type(self.choices[-1]) is Tichu

    @property
    def trick(self) -> tuple[Move, ...]:
        return self.history[self.trick_start :]
