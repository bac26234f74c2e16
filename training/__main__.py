"""Trains the strong player. With the compiled engine and one thread it is several times faster."""

import argparse
import gc
import time
from pathlib import Path

import numpy as np

from tichu_core.players.strong.model import SHAPES, Array, Model, read_arrays
from training.learning import Learner
from training.optimiser import arrays_of, standardise, untrained
from training.selfplay import experience
from training.workers import batches

BATCH = 512  # rounds between two passes of learning


def new_model(noise: np.random.Generator, rounds: int) -> Model:
    model = Model(
        {k: a for name, widths in SHAPES.items() for k, a in untrained(name, widths, noise).items()}
    )
    past = experience(model, rounds, noise)
    inputs = {
        "encoder": past.moves.observations,
        "policy": past.moves.options,
        "value": past.value.rows,
        "gift_encoder": past.gifts.observations,
        "gift_policy": past.gifts.options,
        "grand": past.grand.rows,
        "tichu": past.tichu.rows,
    }
    for name, rows in inputs.items():
        standardise(model.networks[name], rows)
    return model


def save(arrays: dict[str, Array], out: Path) -> None:
    """A run that is killed leaves its last checkpoint whole."""
    partial = out.with_suffix(".partial.npz")
    np.savez_compressed(partial, allow_pickle=False, **arrays)
    partial.replace(out)


def train(
    out: Path,
    rounds: int,
    seed: int = 1,
    rate: tuple[float, float] = (0.003, 0.0),
    temperature: tuple[float, float] = (0.012, 0.003),
    start: Path | None = None,
    workers: int = 1,
) -> None:
    """The rate and the temperature go in a straight line from their first values to their second."""
    noise = np.random.default_rng(seed)
    model = Model(read_arrays(start)) if start else new_model(noise, min(rounds, BATCH))
    learner, began = Learner(model, noise), time.monotonic()
    sizes = [min(BATCH, rounds - done) for done in range(0, rounds, BATCH)]
    for number, batch in enumerate(batches(model, sizes, noise, workers), 1):
        done = (number - 1) * BATCH
        learner.optimiser.rate = float(np.interp(done, (0, rounds), rate)) * min(1, number / 10)
        learner.temperature = float(np.interp(done, (0, rounds), temperature))
        figures = learner.learn(batch)
        if number % 25 == 0 or done + BATCH >= rounds:
            save(arrays_of(model.networks), out)
            shown = ", ".join(f"{name} {value:.2f}" for name, value in figures.items())
            print(
                f"{min(rounds, done + BATCH)} rounds, {time.monotonic() - began:.0f} s: {shown}", flush=True
            )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("out", type=Path, help="where to write the weights, every 12,800 rounds")
    parser.add_argument("--rounds", type=int, default=2_000_000)
    parser.add_argument("--seed", type=int, default=1)
    ends = ("FIRST", "LAST")
    parser.add_argument("--rate", type=float, nargs=2, default=(0.003, 0.0), metavar=ends)
    parser.add_argument("--temperature", type=float, nargs=2, default=(0.012, 0.003), metavar=ends)
    parser.add_argument("--start", type=Path, help="weights to go on from")
    parser.add_argument("--workers", type=int, default=1, help="processes that play")
    gc.disable()  # self-play makes no cycles
    train(**vars(parser.parse_args()))
