"""Trains the network behind win chances on the strong player's rounds, and fits the worth of a lead."""

import argparse
from pathlib import Path

import numpy as np

from tichu_core.players.strong.batch import advance
from tichu_core.players.strong.endings import ending
from tichu_core.players.strong.forecast import SHAPE, described
from tichu_core.players.strong.model import Array, Network, softmax, trained
from tichu_core.players.strong.rollout import Rollout
from tichu_core.rules.game import Game, Rules
from tichu_core.rules.round import Exchanging
from tichu_core.rules.view import Viewer, view
from training.opening import opening
from training.optimiser import Optimiser, activations, arrays_of, standardise, untrained
from training.saving import save

_BATCH = 256
_SHARE = 0.2  # of a round's decisions that become examples
_PASSES = 3


def examples(rounds: int, noise: np.random.Generator) -> tuple[Array, Array, Array]:
    """Public positions, how each one's round ended, and the score of each round."""
    rows, endings, scores = [], [], []
    for done in range(0, rounds, _BATCH):
        going = rollouts = opening(trained(), min(_BATCH, rounds - done), noise)[0]
        seen: list[tuple[Rollout, int]] = []
        for rollout, seat in zip(rollouts, noise.integers(4, size=len(rollouts)).tolist(), strict=True):
            start = rollout.tricks.start
            before_play = Game(Rules(), Exchanging(start.deal, start.calls, (None, None, None, None)))
            rows.append(np.array(described(view(before_play, None), seat), np.int8))
            seen.append((rollout, seat))
        while going:
            for place in np.flatnonzero(noise.random(len(going)) < _SHARE):
                tricks = going[place].tricks
                public = Viewer(Game(Rules(), tricks.start), tricks).view(None, [])
                rows.append(np.array(described(public, tricks.turn), np.int8))
                seen.append((going[place], tricks.turn))
            going = advance(trained(), going)
        tallies = {rollout: rollout.tally() for rollout in rollouts}
        endings += [ending(tallies[rollout], seat) for rollout, seat in seen]
        scores += [tally.score for tally in tallies.values()]
    return np.array(rows), np.array(endings), np.array(scores)


def fitted(rows: Array, endings: Array, noise: np.random.Generator) -> Network:
    network, optimiser = Network(untrained("forecast", SHAPE, noise), "forecast", SHAPE), Optimiser()
    standardise(network, rows)
    order = np.concatenate([noise.permutation(len(rows)) for _ in range(_PASSES)])
    size = min(1024, 1 + len(rows) // 16)
    for start in range(0, len(order), size):
        picked = order[start : start + size]
        optimiser.rate = 0.01 * (1 - start / len(order))
        values = activations(network, rows[picked])
        slope = softmax(values[-1])
        slope[np.arange(len(picked)), endings[picked]] -= 1
        optimiser.descend(network, values, slope)
    return network


def spreads(scores: Array, noise: np.random.Generator) -> str:
    """The constants under which a lead best foretells games that are strung together from these rounds."""
    scores = np.vstack([scores, scores[:, ::-1]])
    totals = scores[noise.integers(len(scores), size=(20_000, 30))].cumsum(axis=1)
    lead, lacking = totals[:, :, 0] - totals[:, :, 1], 1000 - totals.max(axis=2)
    last = ((lacking <= 0) & (lead != 0)).argmax(axis=1)
    before = np.arange(30) < last[:, None]
    won_by = (lead * np.sign(lead[np.arange(len(last)), last])[:, None])[before]

    def loss(per_point: int, at_target: int) -> float:
        return float(
            np.logaddexp(0, -won_by / np.sqrt(at_target + per_point * lacking[before].clip(0))).mean()
        )

    best = min(
        ((a, b) for a in range(80, 260, 10) for b in range(2000, 40000, 4000)), key=lambda it: loss(*it)
    )
    per_round = (scores[:, 0] - scores[:, 1]).var() / 1.7**2  # a logistic curve is that much steeper
    return f"SPREAD_PER_POINT {best[0]}, SPREAD_AT_TARGET {best[1]}, SPREAD_PER_ROUND {per_round:.0f}"


def train(out: Path, rounds: int, seed: int) -> None:
    noise = np.random.default_rng(seed)
    rows, endings, scores = examples(rounds, noise)
    save(arrays_of({"forecast": fitted(rows, endings, noise)}), out)
    print(spreads(scores, noise))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m training.forecast", description=__doc__)
    parser.add_argument("out", type=Path, help="where to write the weights")
    parser.add_argument("--rounds", type=int, default=30_000)
    parser.add_argument("--seed", type=int, default=1)
    train(**vars(parser.parse_args()))
