"""Has the networks play rounds against themselves, and works out what each decision was worth."""

from dataclasses import dataclass
from random import Random

import numpy as np

from tichu_core.players.gifts import gift, gifts_with, shares
from tichu_core.players.memory import Memory
from tichu_core.players.network import (
    Array,
    Brain,
    best_of_each,
    decisions,
    margins_of,
    outcome,
    stakes,
    tables,
)
from tichu_core.players.plan import power
from tichu_core.players.playout import Playout, choose_all
from tichu_core.rules.choices import GRAND_STAKE, Give
from tichu_core.rules.exchange import give
from tichu_core.rules.game import Game, Rules
from tichu_core.rules.round import Exchanging, Round, shuffled
from tichu_core.rules.seats import SEATS, PerSeat, partner_of, with_seat

# The lambda of TD(lambda): how far each looks past the judge's next opinion.
TARGET_REACH = 0.85
ADVANTAGE_REACH = 0.65


@dataclass
class Experience:
    """A row for each decision, but for `rows` and `logits`, which have one for each choice."""

    sights: Array
    rows: Array
    sizes: Array
    logits: Array
    chosen: Array
    tables: Array
    seats: Array
    targets: Array  # for the judge, as `Brain.outlook` gives them
    advantages: Array  # to the seat that chose


def opening(chance: Random) -> Playout:
    """Calls and gifts follow noisy rules of thumb, so that the judge sees both good and bad ones."""
    deal = shuffled(chance)
    calls: PerSeat[int] = (0, 0, 0, 0)
    for seat in SEATS:
        if not calls[partner_of(seat)] and power(deal.first[seat]) + chance.gauss(0, 1) > 5.6 + any(calls):
            calls = with_seat(calls, seat, GRAND_STAKE)
    round_: Round = Exchanging(deal, calls, (None, None, None, None))
    for seat, hand in enumerate(deal.hands):
        given: Give = gift(hand, seat, calls)
        if chance.random() < 0.35:
            given = chance.choice(gifts_with(chance.choice(shares(hand, seat, calls)), hand, seat, calls))
        assert isinstance(round_, Exchanging)
        round_ = give(round_, seat, given)
    daring = [int(chance.gauss(70, 70)) for _ in SEATS]
    return Playout(Game(Rules(), round_), Memory(), daring).settle()


def experience(brain: Brain, rounds: int, chance: Random) -> Experience:
    noise = np.random.default_rng(chance.getrandbits(64))
    playouts = going = [opening(chance) for _ in range(rounds)]
    numbers = np.arange(rounds)
    steps, played_in = [], []
    while going:
        sights, rows, sizes = decisions(going)
        logits = brain.logits(sights, rows, sizes)
        chosen = best_of_each(logits + noise.gumbel(size=len(logits)), sizes)
        steps.append((sights, rows, sizes, logits, chosen, *tables(going)))
        played_in.append((numbers, stakes(going)))
        before, going = going, choose_all(going, chosen.tolist())
        numbers = numbers[[bool(playout.choices) for playout in before]]
    target = np.array([outcome(playout) for playout in playouts])
    future = target.copy()
    targets, advantages = [], []
    for (*_, table, seats), (numbers, staked) in zip(steps[::-1], played_in[::-1], strict=True):
        outlook = brain.outlook(table, seats)
        gain = margins_of(future[numbers], staked) - margins_of(outlook, staked)
        targets.append(target[numbers])
        advantages.append(gain / 100 * (1 - 2 * (seats % 2)))
        target[numbers] += (1 - TARGET_REACH) * (outlook - target[numbers])
        future[numbers] += (1 - ADVANTAGE_REACH) * (outlook - future[numbers])
    columns = [*zip(*steps, strict=True), targets[::-1], advantages[::-1]]
    return Experience(*[np.concatenate(column) for column in columns])
