"""Trains the dealer network, which says who holds what, on rounds that the other networks play."""

import argparse
import gc
import time
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from statistics import fmean

import numpy as np

from tichu_core.players.strong.batch import as_arrays, moved
from tichu_core.players.strong.dealing import COUNTS, WAYS, Unseen, describe_true_deal
from tichu_core.players.strong.model import Array, Model, Policy, matrix, read_arrays, softmax
from tichu_core.players.strong.rollout import describe_decisions
from tichu_core.rules.round import Playing
from training.experience import drawn
from training.opening import opening
from training.optimiser import Optimiser, activations, arrays_of
from training.saving import save

_BATCH = 256  # rounds
_SHARE = 0.3  # of a round's decisions that become examples
_STEPS = 10  # that each batch is split into
# What a seat's logits are divided by. Taught by faultless play, it would read too much into people's moves.
_SLOPPINESS = (1, 8)
_SPLITS = np.array([it for it in product(range(COUNTS), repeat=3) if 0 < sum(it) < COUNTS])
_IN_SPLIT = np.eye(COUNTS, dtype=np.float32)[_SPLITS].reshape(len(_SPLITS), -1)
_NEVER = -60
_LOG_WAYS = np.log(np.maximum(WAYS, np.exp(_NEVER))).astype(np.float32)


@dataclass
class Positions:
    observations: Array
    rows: list[Array]  # of each, one for each class that is to be dealt
    found: list[Array]  # by class and place: its room, and how many it holds


def positions(model: Model, rounds: int, noise: np.random.Generator) -> Positions:
    going = opening(model, rounds, noise)[0]
    sloppiness = {rollout: noise.uniform(*_SLOPPINESS, 4).tolist() for rollout in going}
    seen, rows, found = [], [], []
    while going:
        observations, options, sizes = as_arrays(describe_decisions(going))
        for place in np.flatnonzero(noise.random(len(going)) < _SHARE).tolist():
            tricks = going[place].tricks
            round_ = tricks.frozen()
            assert isinstance(round_, Playing)
            if (unseen := Unseen(round_, tricks.turn, going[place].tracker)).classes:
                described, held = describe_true_deal(unseen, tricks.hands)
                seen.append(observations[place])
                rows.append(matrix(described))
                found.append(np.frombuffer(bytes(held), np.uint8).reshape(-1, 3, 2))
        blur = np.repeat([sloppiness[it][it.tricks.turn] for it in going], sizes)
        made = drawn(model.moves.logits(observations, options, sizes) / blur, sizes, noise)
        going = moved(model, going, made.tolist(), observations, options[sizes.cumsum() - sizes + made])
    return Positions(np.array(seen), rows, found)


def learn(dealer: Policy, optimiser: Optimiser, past: Positions, picked: Array) -> float:
    """Takes one step. Returns the bits a position by which it foretold the hands better than chance would."""
    sizes = np.array([len(past.rows[n]) for n in picked])
    room, held = np.concatenate([past.found[n] for n in picked]).transpose(2, 0, 1)
    encoded = activations(dealer.encoder, past.observations[picked])
    rows = np.concatenate([past.rows[n] for n in picked])
    scored = activations(dealer.scorer, rows, encoded[-1].repeat(sizes, axis=0))
    by_chance = _LOG_WAYS[room].reshape(len(rows), -1) @ _IN_SPLIT.T
    by_chance[held.sum(axis=1)[:, None] != _SPLITS.sum(axis=1)] = _NEVER
    chances = softmax(np.maximum(by_chance + scored[-1] @ _IN_SPLIT.T, _NEVER))
    true = np.eye(COUNTS, dtype=np.float32)[held].reshape(len(rows), -1)
    slope = optimiser.descend(dealer.scorer, scored, (chances @ _IN_SPLIT).round(9) - true)
    optimiser.descend(dealer.encoder, encoded, np.add.reduceat(slope, sizes.cumsum() - sizes))
    dealt = true @ _IN_SPLIT.T == 3
    return float(np.log2(chances[dealt] / softmax(np.maximum(by_chance, _NEVER))[dealt]).sum() / len(picked))


def train(weights: Path, rounds: int, rate: float, seed: int | None) -> None:
    """The rate falls to nothing on the way."""
    model, noise, optimiser = Model(read_arrays(weights)), np.random.default_rng(seed), Optimiser()
    bits: list[float] = []
    for number, done in enumerate(range(0, rounds, _BATCH), 1):
        past = positions(model, min(_BATCH, rounds - done), noise)
        optimiser.rate = rate * (1 - done / rounds) * min(1, number / 5)
        for picked in np.array_split(noise.permutation(len(past.rows)), min(_STEPS, len(past.rows))):
            bits.append(learn(model.dealer, optimiser, past, picked))
        if number % 50 == 0 or done + _BATCH >= rounds:
            save(arrays_of(model.networks), weights)
            played = min(rounds, done + _BATCH)
            print(f"{played} rounds, {time.process_time():.0f} s of CPU: {fmean(bits):.2f} bits", flush=True)
            bits.clear()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m training.dealer", description=__doc__)
    parser.add_argument("weights", type=Path, help="which are read, and written again every 12,800 rounds")
    parser.add_argument("--rounds", type=int, default=200_000)
    parser.add_argument("--rate", type=float, default=0.005)
    parser.add_argument("--seed", type=int, help="by default, deals that no earlier run had")
    gc.disable()  # self-play makes no cycles
    train(**vars(parser.parse_args()))
