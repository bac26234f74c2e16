"""A round that the networks play on, in training or in a sampled deal, by the rule book itself."""

from typing import Final

from tichu_core.players.convention import conventional
from tichu_core.players.gifts import best_card, givable
from tichu_core.players.partnership import sensible
from tichu_core.players.plan import burden
from tichu_core.players.strong.features import (
    AIMS,
    EVEN_AIM,
    GIFT_WIDTH,
    GIVER_WIDTH,
    OBSERVATION_WIDTH,
    OPTION_WIDTH,
    TABLE_WIDTH,
    Rows,
    class_of,
    describe_decision,
    describe_giver,
    describe_table,
)
from tichu_core.players.tracker import Tracker
from tichu_core.rules.cards import DOG, HAND_SIZE, Card, Cards, spread
from tichu_core.rules.choices import Choice, Give, Play
from tichu_core.rules.exchange import give, received
from tichu_core.rules.legal import TICHU, choices_in_play
from tichu_core.rules.round import Deal, Exchanging, Finished, Playing, Tally
from tichu_core.rules.seats import PerSeat, Seat, at, partner_of
from tichu_core.rules.trick import OVER, Tricks

HOPELESS: Final = 330  # the burden above which a Tichu call is not considered
MARGIN_ALONE: Final = bytes([EVEN_AIM] * 4 * AIMS)


class Giver:
    """One seat's exchange, chosen a card at a time: for the partner, the next seat and the previous one."""

    def __init__(self, hand: Cards, seat: Seat, calls: PerSeat[int]) -> None:
        self.hand = hand
        self.stakes = [at(calls, (seat + place) & 3) for place in range(4)]
        self.given: list[Card] = []
        self.cards: list[Card] = []  # the choices for the next gift: one card of each rank
        self._loose = givable(hand)

    def offer(self) -> int:
        """Lists the choices, and returns how many there are. A partner who has called is owed the best."""
        loose = self._loose & self.hand
        if self.stakes[2] and not self.stakes[0]:
            if not self.given:
                loose = 1 << best_card(loose)
            loose = loose & ~(1 << DOG) or loose
        self.cards = []
        for card in spread(loose):
            if not self.cards or class_of(card) != class_of(self.cards[-1]):
                self.cards.append(card)
        return len(self.cards)

    def choose(self, number: int) -> None:
        self.given.append(self.cards[number])
        self.hand ^= 1 << self.cards[number]

    def after(self, number: int) -> "Giver":
        """A copy that has made this choice."""
        twin = Giver(self.hand, 0, (0, 0, 0, 0))
        twin.stakes, twin.given, twin.cards, twin._loose = self.stakes, [*self.given], self.cards, self._loose
        twin.choose(number)
        return twin

    def gift(self) -> Give:
        return conventional(Give((self.given[1], self.given[0], self.given[2])))


class Rollout:
    def __init__(self, round_: Playing, led_phoenix: int, tracker: Tracker) -> None:
        self.tricks = Tricks(round_)
        self.choices: list[Choice] = []  # of the seat on turn; none once the round is over
        self.tracker = tracker
        self.aims = MARGIN_ALONE  # or those of a `Goal`
        self._led_phoenix = led_phoenix
        self._exchanged: list[list[Card] | None] = [None, None, None, None]

    def copy(self) -> "Rollout":
        """Of one that is not over."""
        round_ = self.tricks.frozen()
        assert isinstance(round_, Playing)
        twin = Rollout(round_, self._led_phoenix, self.tracker.copy())
        twin.choices, twin.aims, twin._exchanged = self.choices, self.aims, self._exchanged
        return twin

    def settle(self) -> "Rollout":
        """Makes the moves that need no thought."""
        tricks = self.tricks
        while tricks.stage is not OVER:
            seat = tricks.turn
            choices = choices_in_play(tricks, seat, self._led_phoenix)
            if choices[-1] is TICHU:
                choices.pop()
            if len(choices) > 1:
                hand, racing = tricks.hands[seat], not tricks.out
                choices = sensible(
                    choices, seat, hand, tricks.top, tricks.owner, tricks.counts, tricks.calls, racing
                )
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

    def describe(self, observations: Rows, options: Rows, seat: Seat) -> None:
        tricks, exchanged = self.tricks, self._exchanged[seat]
        if exchanged is None:
            gifts: tuple[Give, ...] = tricks.start.gifts
            gave: tuple[Card, ...] = gifts[seat].cards
            a, b, c = received(tricks.start.gifts, seat)
            exchanged = [gave[0], gave[1], gave[2], a, b, c]
            self._exchanged[seat] = exchanged
        tracker = self.tracker.follow(tricks.history)
        describe_decision(observations, options, tricks, seat, tracker, exchanged, self.aims, self.choices)

    def might_call(self, number: int) -> bool:
        """Whether a Tichu call before this choice is worth a thought."""
        tricks, seat = self.tricks, self.tricks.turn
        if tricks.counts[seat] < HAND_SIZE or tricks.out or type(self.choices[number]) is not Play:
            return False
        free = not tricks.calls[seat] and not tricks.calls[partner_of(seat)]
        return free and burden(tricks.hands[seat]) <= HOPELESS

    def call(self) -> None:
        self.tricks.move(self.tricks.turn, TICHU)


def after_exchange(deal: Deal, calls: PerSeat[int], gifts: list[Give], led_phoenix: int) -> Rollout:
    round_ = give(Exchanging(deal, calls, (gifts[0], gifts[1], gifts[2], None)), 3, gifts[3])
    assert isinstance(round_, Playing)
    return Rollout(round_, led_phoenix, Tracker())


# The loops over a batch are here so that they are compiled. Only the plain `zip` is fast there.


def describe_givers(givers: list[Giver]) -> tuple[Rows, Rows, list[int]]:
    """A row for each giver, the rows of all their choices, and how many each has."""
    sizes = [giver.offer() for giver in givers]
    hands, gifts = Rows(GIVER_WIDTH, len(givers)), Rows(GIFT_WIDTH, sum(sizes))
    for giver in givers:
        describe_giver(hands, gifts, giver.hand, giver.stakes, giver.given, giver.cards)
    return hands, gifts, sizes


def give_all(givers: list[Giver], numbers: list[int]) -> None:
    for giver, number in zip(givers, numbers):  # noqa: B905
        giver.choose(number)


def describe_decisions(rollouts: list[Rollout]) -> tuple[Rows, Rows, list[int]]:
    """What each seat on turn knows, the rows of all their choices, and how many each has."""
    sizes = [len(rollout.choices) for rollout in rollouts]
    observations, options = Rows(OBSERVATION_WIDTH, len(rollouts)), Rows(OPTION_WIDTH, sum(sizes))
    for rollout in rollouts:
        rollout.describe(observations, options, rollout.tricks.turn)
    return observations, options, sizes


def describe_tables(rollouts: list[Rollout]) -> tuple[Rows, list[Seat], list[int]]:
    """A row for each, the seat from which it is described, and the four stakes of each."""
    rows = Rows(TABLE_WIDTH, len(rollouts))
    stakes: list[int] = []
    for rollout in rollouts:
        describe_table(rows, rollout.tricks)
        stakes += rollout.tricks.calls
    return rows, [rollout.tricks.turn for rollout in rollouts], stakes


def possible_callers(rollouts: list[Rollout], numbers: list[int]) -> list[int]:
    return [place for place in range(len(rollouts)) if rollouts[place].might_call(numbers[place])]


def choose_all(rollouts: list[Rollout], numbers: list[int]) -> list[int]:
    """Returns the places of those that go on."""
    going = []
    for place, rollout in enumerate(rollouts):
        rollout.tricks.move(rollout.tricks.turn, rollout.choices[numbers[place]])
        if rollout.settle().choices:
            going.append(place)
    return going
