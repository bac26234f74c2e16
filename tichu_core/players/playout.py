"""A round that the policy network plays on, in training or in a sampled world, by the rule book itself."""

from tichu_core.players.features import Rows, describe_decision, describe_table
from tichu_core.players.manners import dragon_gift, options
from tichu_core.players.memory import Memory
from tichu_core.players.plan import burden
from tichu_core.rules.cards import HAND_SIZE
from tichu_core.rules.choices import Choice, Play, Tichu
from tichu_core.rules.game import Game
from tichu_core.rules.round import Finished, Playing, Tally
from tichu_core.rules.seats import Seat, partner_of
from tichu_core.rules.trick import GIVING_DRAGON, OVER, Tricks
from tichu_core.rules.view import View, Viewer


class Playout:
    def __init__(self, game: Game, memory: Memory, daring: list[int]) -> None:
        """`daring` is the burden at or under which each seat calls Tichu with its first play."""
        assert isinstance(game.round, Playing)
        self.tricks = Tricks(game.round)
        self.choices: list[Choice] = []  # of the seat on turn; none once the round is over
        self._viewer = Viewer(game, self.tricks)
        self._memory = memory
        self._daring = daring
        self._view: View | None = None

    def settle(self) -> "Playout":
        """Makes the moves that need no thought."""
        tricks = self.tricks
        while tricks.stage is not OVER:
            seat = tricks.turn
            choices = self._viewer.choices(seat)
            if len(choices) > 1:
                view = self._view = self._viewer.view(seat, choices)
                choices = [dragon_gift(view)] if tricks.stage is GIVING_DRAGON else options(view)
                if len(choices) > 1:
                    self.choices = choices
                    return self
            tricks.move(seat, choices[0])
        self.choices = []
        return self

    def tally(self) -> Tally:
        round_ = self.tricks.frozen()
        assert isinstance(round_, Finished)
        return round_.tally

    def describe(self, sights: Rows, rows: Rows) -> None:
        view = self._view
        assert view is not None
        describe_decision(sights, rows, view, self._memory.follow(view.history), self.tricks, self.choices)

    def choose(self, number: int) -> None:
        seat, choice = self.tricks.turn, self.choices[number]
        if type(choice) is Play and self._dares(seat):
            self.tricks.move(seat, Tichu())
        self.tricks.move(seat, choice)
        self.settle()

    def _dares(self, seat: Seat) -> bool:
        tricks, calls = self.tricks, self.tricks.calls
        if tricks.counts[seat] < HAND_SIZE or calls[seat] or calls[partner_of(seat)] or tricks.out:
            return False
        rivals = (100 if max(calls) else 0) + 15 * max(0, 10 - min(tricks.counts))
        return burden(tricks.hands[seat]) + rivals <= self._daring[seat]


def describe_all(playouts: list[Playout], sights: Rows, rows: Rows) -> list[int]:
    """Returns how many choices each has."""
    for playout in playouts:
        playout.describe(sights, rows)
    return [len(playout.choices) for playout in playouts]


def describe_tables(playouts: list[Playout], rows: Rows) -> list[Seat]:
    """Returns the seat from which each is described."""
    for playout in playouts:
        describe_table(rows, playout.tricks)
    return [playout.tricks.turn for playout in playouts]


def choose_all(playouts: list[Playout], numbers: list[int]) -> list[Playout]:
    """Returns those that go on."""
    for playout, number in zip(playouts, numbers):  # noqa: B905 (compiled, only the plain zip is fast)
        playout.choose(number)
    return [playout for playout in playouts if playout.choices]
