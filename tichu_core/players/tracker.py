"""What the whole table can tell about each hand from the moves so far."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from tichu_core.rules.cards import DECK, of_rank
from tichu_core.rules.choices import Move, Pass, Play, Take, Wish
from tichu_core.rules.seats import Seat, team_of
from tichu_core.rules.trick import PASS, PLAY
from tichu_core.rules.view import View

if TYPE_CHECKING:
    from mypy_extensions import i64

# A play is remembered by its size (4 bits), its rank (4), how far it rose above the play before it (4: none
# for a lead), and its number among the round's plays (6).
PLAY_BITS: Final = 18


class SeatHistory:
    """What one seat has shown."""

    def __init__(self) -> None:
        self.played: i64 = 0
        self.lacks: i64 = 0  # cards that a wish would have drawn out
        self.passed_single: i64 = 32  # the least height of an opponent's single that it let stand
        self.passed_pair: i64 = 32
        self.last_single: i64 = 0  # the height of its latest
        self.leads: i64 = 0  # a byte each for how many leads of one card, of two, and of more
        self.first_lead: i64 = 0  # packed like one of `recent`
        self.recent: i64 = 0  # its latest three plays, the last of them in the lowest `PLAY_BITS`
        self.passes: i64 = 0  # on an opponent's play, since its own latest

    def copy(self) -> SeatHistory:
        twin = SeatHistory()
        twin.played, twin.lacks, twin.last_single = self.played, self.lacks, self.last_single
        twin.passed_single, twin.passed_pair, twin.leads = self.passed_single, self.passed_pair, self.leads
        twin.first_lead, twin.recent, twin.passes = self.first_lead, self.recent, self.passes
        return twin


class Tracker:
    """Follows a round's history, reading each move once."""

    def __init__(self) -> None:
        self.seats = [SeatHistory(), SeatHistory(), SeatHistory(), SeatHistory()]
        self.played = 0
        self.trick = 0  # the cards of the latest trick
        self.plays: i64 = 0
        self._read = 0
        self._size = 0  # of the top play, or 0 for none
        self._height = 0
        self._owner: Seat = 0
        self._wish = 0

    def copy(self) -> Tracker:
        twin = Tracker()
        twin.seats = [shown.copy() for shown in self.seats]
        twin.played, twin.trick, twin._read, twin._wish = self.played, self.trick, self._read, self._wish
        twin._size, twin._height, twin._owner = self._size, self._height, self._owner
        twin.plays = self.plays
        return twin

    def follow(self, history: list[Move]) -> Tracker:
        while self._read < len(history):
            move = history[self._read]
            self._read += 1
            choice = move.choice
            if type(choice) is PLAY:
                self._played(move.seat, choice)
            elif choice is PASS or type(choice) is Pass:
                self._passed(move.seat)
            elif type(choice) is Take:
                self._size = 0
            elif type(choice) is Wish:
                self._wish = choice.rank
        return self

    def _passed(self, seat: Seat) -> None:
        shown = self.seats[seat]
        self._withheld(shown)
        if team_of(seat) != team_of(self._owner):
            shown.passes += 1
            if self._size == 1 and self._height < shown.passed_single:
                shown.passed_single = self._height
            elif self._size == 2 and self._height < shown.passed_pair:
                shown.passed_pair = self._height

    def _played(self, seat: Seat, play: Play) -> None:
        shown, cards, size, height = self.seats[seat], play.cards, play.size, play.height
        if self._wish and of_rank(cards, self._wish):
            self._wish = 0
        elif size == 1 or not self._size:  # anything else on a single is a bomb, which a wish allows
            self._withheld(shown)
        self.plays += 1
        rise = min(15, max(1, height - self._height >> 1)) if self._size else 0
        packed: i64 = size | min(15, height >> 1) << 4 | rise << 8
        shown.recent = (shown.recent & (1 << 2 * PLAY_BITS) - 1) << PLAY_BITS | packed | self.plays << 12
        shown.passes = 0
        if not self._size:
            shown.leads += 1 << 8 * (min(size, 3) - 1)
            shown.first_lead = shown.first_lead or packed
        if size == 1:
            shown.last_single = height
        shown.played |= cards
        self.played |= cards
        self.trick = self.trick | cards if self._size else cards
        self._size, self._height, self._owner = size if height else 0, height, seat  # the Dog has none

    def _withheld(self, shown: SeatHistory) -> None:
        if self._wish and (not self._size or (self._size == 1 and self._height < 2 * self._wish)):
            shown.lacks |= of_rank(DECK, self._wish)


def tracked(view: View) -> Tracker:
    return Tracker().follow(list(view.history))
