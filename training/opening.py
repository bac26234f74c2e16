"""Self-play up to the first lead: Grand Tichu and the exchange.

Each deal is exchanged twice, and the value network says which went better. Some are exchanged a third time,
with one seat's Grand Tichu decision reversed. A difference within one deal has little of the deal's luck.
"""

import numpy as np

from tichu_core.players.plan import power
from tichu_core.players.strong.batch import as_arrays, grand_rows, outlooks
from tichu_core.players.strong.model import Array, Model, margins_of
from tichu_core.players.strong.rollout import Giver, Rollout, after_exchange, describe_givers, give_all
from tichu_core.players.strong.stakes import CAUTION
from tichu_core.rules.choices import GRAND_STAKE
from tichu_core.rules.game import Rules
from tichu_core.rules.round import Deal
from tichu_core.rules.seats import SEATS, PerSeat
from training.experience import Decisions, Examples, option_rows, sampled

CALL_NOISE = 0.12  # in hundreds of points, so that the value network sees poor calls too
_REVERSED = 0.4  # the share of deals


def dealt(deals: int, noise: np.random.Generator) -> list[Deal]:
    cards = (1 << noise.random((deals, 56)).argsort().astype(np.int64)).reshape(deals, 4, 14)
    masks = zip(cards[:, :, :8].sum(axis=2).tolist(), cards.sum(axis=2).tolist(), strict=True)
    return [Deal(tuple(first), tuple(hands)) for first, hands in masks]


def opening(
    model: Model, rounds: int, noise: np.random.Generator
) -> tuple[list[Rollout], Examples, Decisions]:
    """An even number of rounds at their first decision, and what there is to learn on the way there."""
    half = (rounds + 1) // 2
    again = 1 + int(_REVERSED * half)
    deals = dealt(half, noise)
    powers = np.array([[power(hand) for hand in deal.first] for deal in deals[:again]])
    reversers = (powers + 1.5 * noise.gumbel(size=powers.shape)).argmax(axis=1)
    stakes, rows = _grand_calls(model, deals, reversers, noise)
    stakes = np.vstack([stakes[:half], stakes])
    rollouts, gifts = _exchanged(model, deals + deals + deals[:again], _tuples(stakes), half, noise)
    margins = margins_of(*outlooks(model, rollouts)) / 100

    called = stakes[np.arange(again), reversers] > 0
    gains = (margins[:again] - margins[2 * half :]) * np.where(called, 1, -1) * (1 - 2 * (reversers % 2))
    free = (stakes[np.arange(again), reversers ^ 2] == 0) | (reversers < 2)  # no partner had called before

    better = margins[:half] - margins[half : 2 * half]
    steps = [step.only(np.arange(8 * half)) for step in gifts]
    for step in steps:
        step.advantages = np.outer(np.concatenate([better, -better]), [1, -1, 1, -1]).ravel()
    return rollouts[: 2 * half], Examples(rows[free], gains[free]), Decisions.joined(steps).pruned()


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
    model: Model, deals: list[Deal], calls: list[PerSeat[int]], twice: int, noise: np.random.Generator
) -> tuple[list[Rollout], list[Decisions]]:
    """The first `twice` deals come again after them. Two givers are rated once while they give alike."""
    givers = [
        Giver(deal.hands[seat], seat, it) for deal, it in zip(deals, calls, strict=True) for seat in SEATS
    ]
    steps, twins = [], np.arange(4 * twice, 8 * twice)
    for _ in range(3):
        rated = np.delete(np.arange(len(givers)), twins)
        places = rated.searchsorted(np.arange(len(givers)))
        places[twins] = twins - 4 * twice
        observations, options, sizes = as_arrays(describe_givers([givers[n] for n in rated.tolist()]))
        logits, rows = model.gifts.logits(observations, options, sizes), option_rows(sizes, places)
        steps.append(sampled(observations[places], options[rows], sizes[places], logits[rows], noise))
        for twin in twins.tolist():
            givers[twin].cards = givers[twin - 4 * twice].cards
        chosen = steps[-1].chosen
        give_all(givers, chosen.tolist())
        twins = twins[chosen[twins] == chosen[twins - 4 * twice]]
    gifts, led_phoenix = [giver.gift() for giver in givers], Rules().led_phoenix
    rollouts = [
        after_exchange(deal, calls[n], gifts[4 * n : 4 * n + 4], led_phoenix).settle()
        for n, deal in enumerate(deals)
    ]
    return rollouts, steps


def _tuples(stakes: Array) -> list[PerSeat[int]]:
    return [(a, b, c, d) for a, b, c, d in stakes.tolist()]
