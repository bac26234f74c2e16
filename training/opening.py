"""Self-play up to the first lead: Grand Tichu and the exchange.

Where a card to give is in doubt, the deal is exchanged both ways, and the value network says which went
better. Some deals are also exchanged with one seat's Grand Tichu decision reversed.
"""

import numpy as np

from tichu_core.players.plan import power
from tichu_core.players.strong.batch import as_arrays, best_gifts, grand_rows, outlooks
from tichu_core.players.strong.model import Array, Model, margins_of
from tichu_core.players.strong.rollout import Giver, Rollout, after_exchange, describe_givers, give_all
from tichu_core.players.strong.stakes import CAUTION
from tichu_core.rules.choices import GRAND_STAKE, Give
from tichu_core.rules.game import Rules
from tichu_core.rules.round import Deal
from tichu_core.rules.seats import SEATS, PerSeat
from training.experience import Comparisons, Examples, doubts, drawn

CALL_NOISE = 0.12  # in hundreds of points, so that the value network sees poor calls too
_REVERSED = 0.25  # the share of deals
_COMPARED = 0.35  # the share of deals whose gifts are compared


def dealt(deals: int, noise: np.random.Generator) -> list[Deal]:
    cards = (1 << noise.random((deals, 56)).argsort().astype(np.int64)).reshape(deals, 4, 14)
    masks = zip(cards[:, :, :8].sum(axis=2).tolist(), cards.sum(axis=2).tolist(), strict=True)
    return [Deal(tuple(first), tuple(hands)) for first, hands in masks]


def opening(
    model: Model, rounds: int, noise: np.random.Generator
) -> tuple[list[Rollout], Examples, Comparisons]:
    """Rounds at their first decision, and what there is to learn on the way there."""
    again = 1 + int(_REVERSED * rounds)
    deals = dealt(rounds, noise)
    powers = np.array([[power(hand) for hand in deal.first] for deal in deals[:again]])
    reversers = (powers + 1.5 * noise.gumbel(size=powers.shape)).argmax(axis=1)
    stakes, rows = _grand_calls(model, deals, reversers, noise)
    rollouts, gifts = _exchanged(model, deals + deals[:again], _tuples(stakes), noise)
    margins = margins_of(*outlooks(model, rollouts[:again] + rollouts[rounds:])) / 100

    called = stakes[np.arange(again), reversers] > 0
    gains = (margins[:again] - margins[again:]) * np.where(called, 1, -1) * (1 - 2 * (reversers % 2))
    free = (stakes[np.arange(again), reversers ^ 2] == 0) | (reversers < 2)  # no partner had called before
    return rollouts[:rounds], Examples(rows[free], gains[free]), gifts


def _grand_calls(
    model: Model, deals: list[Deal], reversers: Array, noise: np.random.Generator
) -> tuple[Array, Array]:
    """The stakes of each deal, then of the first few with one decision reversed; and what that seat saw."""
    first, again = len(deals), len(reversers)
    deals = deals + deals[:again]
    stakes, seen = np.zeros((len(deals), 4), int), []
    for seat in SEATS:
        known = zip(deals, _tuples(stakes), strict=True)
        rows = grand_rows([Giver(deal.first[seat], seat, calls) for deal, calls in known])
        jitter = noise.normal(0, CALL_NOISE, first)
        calls = (
            model.grand(rows)[:, 0] + np.concatenate([jitter, jitter[:again]]) > CAUTION[GRAND_STAKE] / 100
        )
        calls[first:] ^= reversers == seat
        stakes[:, seat] = GRAND_STAKE * (calls & (stakes[:, seat ^ 2] == 0))
        seen.append(rows[first:])
    return stakes, np.array(seen)[reversers, np.arange(again)]


def _exchanged(
    model: Model, deals: list[Deal], calls: list[PerSeat[int]], noise: np.random.Generator
) -> tuple[list[Rollout], Comparisons]:
    givers = [
        Giver(deal.hands[seat], seat, it) for deal, it in zip(deals, calls, strict=True) for seat in SEATS
    ]
    tried: list[tuple[int, Give]] = []  # a giver's place, and what it might have given; two for a comparison
    steps, compared = [], 4 * (1 + int(_COMPARED * len(deals)))
    for _ in range(3):
        observations, options, sizes = as_arrays(describe_givers(givers))
        logits, some = model.gifts.logits(observations, options, sizes), sizes[:compared]
        places, pairs, step = doubts((observations, options, some), logits[: some.sum()], noise)
        owners = np.repeat(places, 2).tolist()
        forks = [givers[n].after(number) for n, number in zip(owners, pairs.ravel().tolist(), strict=True)]
        tried += zip(owners, best_gifts(model, forks), strict=True)
        steps.append(step)
        give_all(givers, drawn(logits, sizes, noise).tolist())
    gifts, led_phoenix = [giver.gift() for giver in givers], Rules().led_phoenix

    def begun(place: int, gift: Give) -> Rollout:
        number, seat = divmod(place, 4)
        given = gifts[4 * number : 4 * number + 4]
        given[seat] = gift
        return after_exchange(deals[number], calls[number], given, led_phoenix).settle()

    comparisons = Comparisons.joined(steps)
    if tried:
        margins = margins_of(*outlooks(model, [begun(*it) for it in tried])) / 100
        comparisons.gains = (margins[::2] - margins[1::2]) * [1 - 2 * (place % 2) for place, _ in tried[::2]]
    return [begun(place, gifts[place]) for place in range(0, len(gifts), 4)], comparisons


def _tuples(stakes: Array) -> list[PerSeat[int]]:
    return [(a, b, c, d) for a, b, c, d in stakes.tolist()]
