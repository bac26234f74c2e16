"""What one viewer may know of a game. This is the only place that hides cards."""

from collections.abc import Callable
from typing import Final

from tichu_core.rules.cards import HAND_SIZE, count
from tichu_core.rules.choices import Choice
from tichu_core.rules.exchange import received
from tichu_core.rules.game import Game
from tichu_core.rules.legal import choices_in_play, legal_choices
from tichu_core.rules.round import Dealing, Exchanging, Playing, Stage
from tichu_core.rules.seats import SEATS, Seat, at
from tichu_core.rules.sight import View
from tichu_core.rules.trick import Tricks

__all__ = ["View", "Viewer", "awaited", "stage_of", "view"]

_ALONE: Final[list[tuple[Seat, ...]]] = [(seat,) for seat in SEATS]
_untyped_view: Final[Callable[..., View]] = View


def awaited(game: Game) -> tuple[Seat, ...]:
    round_ = game.round
    if isinstance(round_, Playing):
        return (round_.turn,)
    if isinstance(round_, Dealing):
        decided: tuple[bool, ...] = round_.decided
        return tuple([seat for seat in range(4) if not decided[seat]])
    if isinstance(round_, Exchanging):
        gifts: tuple[object, ...] = round_.gifts
        return tuple([seat for seat in range(4) if gifts[seat] is None])
    return ()


def stage_of(game: Game) -> Stage:
    round_ = game.round
    if isinstance(round_, Playing):
        return round_.stage
    if isinstance(round_, Dealing):
        return Stage.GRAND
    return Stage.EXCHANGE if isinstance(round_, Exchanging) else Stage.OVER


def view(game: Game, seat: Seat | None) -> View:
    round_ = game.round
    if isinstance(round_, Playing):
        viewer = Viewer(game, Tricks(round_))
        return viewer.view(seat, [] if seat is None else viewer.choices(seat))
    choices = () if seat is None else tuple(legal_choices(game, seat))
    common = (seat, game.rules, game.sheet, game.totals, stage_of(game), awaited(game), choices)
    if isinstance(round_, Dealing):
        deal = round_.deal
        decided: tuple[bool, ...] = round_.decided
        a, b, c, d = seen = [at(deal.hands if decided[s] else deal.first, s) for s in range(4)]
        counts = (count(a), count(b), count(c), count(d))
        return View(*common, 0 if seat is None else seen[seat], counts, round_.calls)
    if isinstance(round_, Exchanging):
        hand = 0 if seat is None else at(round_.deal.hands, seat)
        gift = None if seat is None else round_.gifts[seat]
        counts = (HAND_SIZE, HAND_SIZE, HAND_SIZE, HAND_SIZE)
        return View(*common, hand, counts, round_.calls, None if gift is None else gift.cards)
    return View(
        *common,
        0,
        (0, 0, 0, 0),
        round_.calls,
        history=round_.history,
        trick_start=len(round_.history),
        out=round_.tally.out,
        result=round_,
        winner=game.winner,
    )


class Viewer:
    """Makes the views of a round in play, as it moves on. What cannot change is worked out once."""

    def __init__(self, game: Game, tricks: Tricks) -> None:
        gifts = tricks.start.gifts
        self.tricks = tricks
        self.led_phoenix = game.rules.led_phoenix
        self._rules = game.rules
        self._sheet = game.sheet
        self._totals: tuple[int, ...] = game.totals
        self._gave: list[tuple[int, ...]] = [gift.cards for gift in gifts]
        self._got: list[tuple[int, ...]] = [received(gifts, seat) for seat in SEATS]

    def choices(self, seat: Seat) -> list[Choice]:
        return choices_in_play(self.tricks, seat, self.led_phoenix)

    def view(self, seat: Seat | None, choices: list[Choice]) -> View:
        """`choices` are the seat's own, which a caller has often listed already."""
        tricks = self.tricks
        # Tuples of no stated length pass through compiled code as they are; others are taken apart.
        return _untyped_view(
            seat,
            self._rules,
            self._sheet,
            self._totals,
            tricks.stage,
            _ALONE[tricks.turn],
            tuple(choices),
            0 if seat is None else tricks.hands[seat],
            tuple(tricks.counts),
            tuple(tricks.calls),
            None if seat is None else self._gave[seat],
            None if seat is None else self._got[seat],
            tuple(tricks.history),
            tricks.trick_start,
            tricks.top,
            None if tricks.top is None else tricks.owner,
            tricks.wish,
            tricks.out,
            tuple(tricks.taken),
        )
