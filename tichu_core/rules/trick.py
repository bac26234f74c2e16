"""Plays out the tricks. Each move is trusted to be legal.

The rules of play are written once, on a working copy of a `Playing` round. The referee makes one move on it
and freezes it again; the arena and a searching player, who make millions, keep it to the round's end.
"""

from typing import Final

from tichu_core.rules.cards import DOG, DRAGON, MAH_JONG, Cards, count, holds, of_rank
from tichu_core.rules.choices import TICHU_STAKE, Choice, GiveDragon, Move, Pass, Play, Take, Tichu, Wish
from tichu_core.rules.round import Finished, Playing, Stage
from tichu_core.rules.score import is_double_victory, tally
from tichu_core.rules.seats import SEATS, Seat, after, partner_of

# Looking a member up in its enum costs as much as the rest of a pass.
TURN: Final = Stage.TURN
WISH: Final = Stage.WISH
CLOSING: Final = Stage.CLOSING
GIVING_DRAGON: Final = Stage.DRAGON
OVER: Final = Stage.OVER
PLAY: Final = Play  # and so does looking up a class that is not compiled

PASS: Final = Pass()
TAKE: Final = Take()
_PASSES: Final = [Move(seat, PASS) for seat in SEATS]
_TAKES: Final = [Move(seat, TAKE) for seat in SEATS]


class Tricks:
    """The fields of `Playing`, open to change."""

    def __init__(self, round_: Playing) -> None:
        self.start = round_
        self.calls: list[int] = list(round_.calls)
        self.hands: list[Cards] = list(round_.hands)
        self.counts = [count(hand) for hand in self.hands]
        self.taken: list[Cards] = list(round_.taken)
        self.out = round_.out
        self.history = list(round_.history)
        self.trick_start = round_.trick_start
        self.trick = round_.trick
        self.top = round_.top
        self.owner = round_.owner
        self.turn = round_.turn
        self.stage = round_.stage
        self.wish = round_.wish

    def frozen(self) -> Playing | Finished:
        start, calls, hands, taken = self.start, self.calls, self.hands, self.taken
        round_ = Playing(
            start.deal,
            (calls[0], calls[1], calls[2], calls[3]),
            start.gifts,
            (hands[0], hands[1], hands[2], hands[3]),
            (taken[0], taken[1], taken[2], taken[3]),
            self.out,
            tuple(self.history),
            self.trick_start,
            self.trick,
            self.top,
            self.owner,
            self.turn,
            self.stage,
            self.wish,
        )
        if self.stage is OVER:
            return Finished(start.deal, round_.calls, start.gifts, round_.history, tally(round_))
        return round_

    def move(self, seat: Seat, choice: Choice) -> None:
        if type(choice) is PLAY:
            self._play(seat, choice)
        elif choice is PASS or type(choice) is Pass:
            self._pass(seat)
        elif type(choice) is Take:
            self.history.append(_TAKES[seat])
            self._win()
        elif type(choice) is Wish:
            self.history.append(Move(seat, choice))
            self.turn, self.stage, self.wish = self._first_with_cards(after(seat)), TURN, choice.rank
        elif type(choice) is GiveDragon:
            self.history.append(Move(seat, choice))
            self._collect(choice.to, seat)
        elif type(choice) is Tichu:
            self.history.append(Move(seat, choice))
            self.calls[seat] = TICHU_STAKE
        else:
            raise ValueError(f"{type(choice).__name__} cannot be chosen in play")

    def _play(self, seat: Seat, play: Play) -> None:
        cards = play.cards
        left = self.hands[seat] & ~cards
        self.hands[seat] = left
        self.counts[seat] = count(left)
        self.history.append(Move(seat, play))
        self.trick |= cards
        self.top = play
        self.owner = seat
        if self.wish and of_rank(cards, self.wish):
            self.wish = 0
        if not left:
            self.out = (*self.out, seat)
        if is_double_victory(self.out):
            self.stage = OVER
        elif holds(cards, DOG):
            self._collect(seat, partner_of(seat))
        elif len(self.out) == 3:
            self._win()
        elif holds(cards, MAH_JONG):
            self.turn, self.stage = seat, WISH
        else:
            self.turn, self.stage = self._first_with_cards(after(seat)), TURN

    def _pass(self, seat: Seat) -> None:
        self.history.append(_PASSES[seat])
        turn = after(seat)
        while turn != self.owner and not self.counts[turn]:
            turn = after(turn)
        self.turn = turn
        self.stage = CLOSING if turn == self.owner else TURN

    def _win(self) -> None:
        top = self.top
        if top is not None and holds(top.cards, DRAGON):
            self.turn, self.stage = self.owner, GIVING_DRAGON
        else:
            self._collect(self.owner, self.owner)

    def _collect(self, taker: Seat, leader: Seat) -> None:
        self.taken[taker] |= self.trick
        self.trick_start = len(self.history)
        self.trick = 0
        self.top = None
        self.owner = self.turn = self._first_with_cards(leader)
        self.stage = OVER if len(self.out) == 3 else TURN

    def _first_with_cards(self, seat: Seat) -> Seat:
        while not self.counts[seat]:
            seat = after(seat)
        return seat
