"""The training command. With the compiled engine and one thread it is several times faster."""

import argparse
import time
from pathlib import Path
from random import Random

import numpy as np

from tichu_core.players.network import Brain
from training.learning import Learner, arrays_of, standardise, untrained
from training.selfplay import experience

BATCH = 384  # rounds between two passes of learning
STEPS = 8  # in each pass


def train(rounds: int, seed: int, rate: float, out: Path, start: Path | None = None) -> None:
    chance, noise = Random(f"training {seed}"), np.random.default_rng(seed)
    brain = Brain(np.load(start)) if start else untrained(noise)
    if not start:
        standardise(brain, experience(brain, min(rounds, BATCH), chance))
    learner = Learner(brain)
    for number, done in enumerate(range(0, rounds, BATCH)):
        left = 1 - done / rounds
        learner.rate, learner.temperature = rate * (0.02 + left), 0.004 + 0.012 * left
        past = experience(brain, min(BATCH, rounds - done), chance)
        for picked in np.array_split(noise.permutation(len(past.sizes)), STEPS):
            figures = learner.learn(past, picked)
        if number % 50 == 0 or done + BATCH >= rounds:
            np.savez_compressed(out, allow_pickle=False, **arrays_of(brain))
            shown = ", ".join(f"{name} {value:.3f}" for name, value in figures.items())
            print(f"{done} rounds, {time.process_time():.0f} CPU s: {shown}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("out", type=Path, help="where to write the weights")
    parser.add_argument("--rounds", type=int, default=500_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rate", type=float, default=0.004)
    parser.add_argument("--start", type=Path, help="weights to go on from")
    train(**vars(parser.parse_args()))
