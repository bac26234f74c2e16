"""What the whole table can tell about each hand from the moves so far."""

from tichu_core.rules.cards import DECK, of_rank
from tichu_core.rules.choices import Move, Pass, Play, Take, Wish
from tichu_core.rules.seats import Seat, team_of


class Trail:
    """What one seat has shown."""

    def __init__(self) -> None:
        self.played = 0
        self.lacks = 0  # cards that a wish would have drawn out
        self.declined = [32, 32, 32]  # the least height of an opponent's single and pair that it let stand
        self.last_single = 0  # the height of its latest
        self.led = [0, 0, 0, 0]  # how many leads of one card, of two, and of more

    def copy(self) -> "Trail":
        twin = Trail()
        twin.played, twin.lacks, twin.last_single = self.played, self.lacks, self.last_single
        twin.declined, twin.led = list(self.declined), list(self.led)
        return twin


class Memory:
    """Follows a round's history, reading each move once."""

    def __init__(self) -> None:
        self.trails = [Trail(), Trail(), Trail(), Trail()]
        self.played = 0
        self.trick = 0  # the cards of the latest trick
        self._read = 0
        self._size = 0  # of the top play, or 0 for none
        self._height = 0
        self._owner: Seat = 0
        self._wish = 0

    def copy(self) -> "Memory":
        twin = Memory()
        twin.trails = [trail.copy() for trail in self.trails]
        twin.played, twin.trick, twin._read, twin._wish = self.played, self.trick, self._read, self._wish
        twin._size, twin._height, twin._owner = self._size, self._height, self._owner
        return twin

    def follow(self, history: tuple[Move, ...]) -> "Memory":
        while self._read < len(history):
            move = history[self._read]
            self._read += 1
            choice = move.choice
            if type(choice) is Pass:
                self._passed(move.seat)
            elif type(choice) is Play:
                self._played(move.seat, choice)
            elif type(choice) is Take:
                self._size = 0
            elif type(choice) is Wish:
                self._wish = choice.rank
        return self

    def _passed(self, seat: Seat) -> None:
        trail = self.trails[seat]
        self._withheld(trail)
        if self._size <= 2 and team_of(seat) != team_of(self._owner):
            trail.declined[self._size] = min(trail.declined[self._size], self._height)

    def _played(self, seat: Seat, play: Play) -> None:
        trail, cards, size, height = self.trails[seat], play.cards, play.size, play.height
        if self._wish and of_rank(cards, self._wish):
            self._wish = 0
        elif size == 1 or not self._size:  # anything else on a single is a bomb, which a wish allows
            self._withheld(trail)
        if not self._size:
            trail.led[min(size, 3)] += 1
        if size == 1:
            trail.last_single = height
        trail.played |= cards
        self.played |= cards
        self.trick = self.trick | cards if self._size else cards
        self._size, self._height, self._owner = size if height else 0, height, seat  # the Dog has none

    def _withheld(self, trail: Trail) -> None:
        if self._wish and (not self._size or (self._size == 1 and self._height < 2 * self._wish)):
            trail.lacks |= of_rank(DECK, self._wish)
