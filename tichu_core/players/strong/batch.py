"""Has the networks decide for many rollouts at once, which is what makes them fast."""

import numpy as np

from tichu_core.players.strong.endings import ENDINGS, ending
from tichu_core.players.strong.features import GIVER_WIDTH, Rows, describe_giver
from tichu_core.players.strong.model import Array, Model, best_of_each, matrix
from tichu_core.players.strong.rollout import (
    Giver,
    Rollout,
    choose_all,
    describe_decisions,
    describe_givers,
    describe_tables,
    give_all,
    possible_callers,
)
from tichu_core.rules.choices import Give


def as_arrays(described: tuple[Rows, Rows, list[int]]) -> tuple[Array, Array, Array]:
    observations, options, sizes = described
    return matrix(observations), matrix(options), np.array(sizes)


def tables(rollouts: list[Rollout]) -> tuple[Array, Array, Array]:
    """A row for each, the seat from which it is described, and its stakes."""
    rows, seats, stakes = describe_tables(rollouts)
    return matrix(rows), np.array(seats, int), np.array(stakes).reshape(-1, 4)


def grand_rows(givers: list[Giver]) -> Array:
    """What the Grand Tichu network reads: the first eight cards, and the calls so far."""
    hands = Rows(GIVER_WIDTH, len(givers))
    for giver in givers:
        describe_giver(hands, hands, giver.hand, giver.stakes, [], [])
    return matrix(hands)


def best_gifts(model: Model, givers: list[Giver]) -> list[Give]:
    while givers and len(givers[0].given) < 3:
        hands, gifts, sizes = as_arrays(describe_givers(givers))
        give_all(givers, best_of_each(model.gifts.logits(hands, gifts, sizes), sizes).tolist())
    return [giver.gift() for giver in givers]


def call_rows(observations: Array, chosen: Array, callers: list[int]) -> Array:
    """What the Tichu network reads: the position, and the row of the play that would follow the call."""
    return np.hstack([observations[callers], chosen[callers]])


def advance(model: Model, going: list[Rollout]) -> list[Rollout]:
    """Makes the best move in each. Returns those that go on."""
    observations, options, sizes = as_arrays(describe_decisions(going))
    best = best_of_each(model.moves.logits(observations, options, sizes), sizes)
    return moved(model, going, best.tolist(), observations, options[sizes.cumsum() - sizes + best])


def moved(
    model: Model, going: list[Rollout], numbers: list[int], observations: Array, chosen: Array
) -> list[Rollout]:
    """Makes the choice with its number in each, with a call where that gains. Returns those that go on."""
    if callers := possible_callers(going, numbers):
        gains = model.tichu(call_rows(observations, chosen, callers))[:, 0]
        for place in np.flatnonzero(gains > 0).tolist():
            going[callers[place]].call()
    return [going[place] for place in choose_all(going, numbers)]


def outcome(rollout: Rollout, endings: bool = False) -> list[float]:
    """The outlook of a round that is over."""
    tally = rollout.tally()
    known = [(tally.points[0] - tally.points[1]) / 100] + [0.0] * (4 + endings * ENDINGS)
    known[1 + tally.out[0]] = 1
    if endings:
        known[5 + ending(tally, 0)] = 1
    return known


def outlooks(model: Model, rollouts: list[Rollout], endings: bool = False) -> tuple[Array, Array]:
    """The outlook and the stakes of each, be it over or not."""
    found = np.empty((len(rollouts), 5 + endings * ENDINGS))
    if going := [place for place, rollout in enumerate(rollouts) if rollout.choices]:
        found[going] = model.outlook(*tables([rollouts[place] for place in going])[:2], endings)
    if over := [place for place, rollout in enumerate(rollouts) if not rollout.choices]:
        found[over] = [outcome(rollouts[place], endings) for place in over]
    return found, np.array([rollout.tricks.calls for rollout in rollouts])
