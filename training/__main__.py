"""Trains the strong player. With the compiled engine and one thread it is several times faster."""

import argparse
import gc
import math
import time
from pathlib import Path
from statistics import fmean

import numpy as np

from tichu_core.players.strong.model import SHAPES, Model, read_arrays
from training.dealer import positions
from training.learning import Learner
from training.optimiser import arrays_of, standardise, untrained
from training.saving import save
from training.selfplay import experience
from training.widening import widened
from training.workers import batches

BATCH = 512  # rounds between two passes of learning
RATE = (0.0012, 0.0)
TEMPERATURE = (0.008, 0.005)


def new_model(noise: np.random.Generator, rounds: int) -> Model:
    model = Model(
        {k: a for name, widths in SHAPES.items() for k, a in untrained(name, widths, noise).items()}
    )
    past = experience(model, rounds, noise)
    inputs = {
        "encoder": past.moves.observations,
        "policy": np.concatenate(past.moves.options),
        "value": past.value.rows,
        "gift_encoder": past.gifts.observations,
        "gift_policy": np.concatenate(past.gifts.options),
        "grand": past.grand.rows,
        "tichu": past.tichu.rows,
    }
    seen = positions(model, rounds, noise)
    inputs |= {"dealer_encoder": seen.observations, "dealer_policy": np.vstack(seen.rows)}
    for name, rows in inputs.items():
        standardise(model.networks[name], rows)
    return model


def train(
    out: Path,
    rounds: int,
    seed: int | None = 1,
    rate: tuple[float, float] = RATE,
    temperature: tuple[float, float] = TEMPERATURE,
    start: Path | None = None,
    workers: int = 1,
    minutes: float = math.inf,
) -> None:
    """The rate and the temperature go in a straight line to their second values as rounds or time run out."""
    noise = np.random.default_rng(seed)
    model = Model(widened(read_arrays(start), noise)) if start else new_model(noise, min(rounds, BATCH))
    learner, began = Learner(model, noise), time.monotonic()
    sizes = [min(BATCH, rounds - done) for done in range(0, rounds, BATCH)]
    figures: list[dict[str, float]] = []
    for number, batch in enumerate(batches(model, sizes, noise, workers), 1):
        done, seconds = min(rounds, number * BATCH), time.monotonic() - began
        spent = max((number - 1) * BATCH / rounds, seconds / 60 / minutes)
        learner.optimiser.rate = float(np.interp(spent, (0, 1), rate)) * min(1, number / 10)
        learner.temperature = float(np.interp(spent, (0, 1), temperature))
        figures.append(learner.learn(batch))
        if number % 25 == 0 or done == rounds or spent >= 1:
            save(arrays_of(model.networks), out)
            shown = ", ".join(f"{name} {fmean(it[name] for it in figures):.2f}" for name in figures[0])
            print(f"{done} rounds, {seconds:.0f} s, {time.process_time():.0f} s of CPU: {shown}", flush=True)
            figures.clear()
        if spent >= 1:
            return


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("out", type=Path, help="where to write the weights, every 12,800 rounds")
    parser.add_argument("--rounds", type=int, default=10_000_000)
    parser.add_argument("--minutes", type=float, default=math.inf, help="a limit by the clock")
    parser.add_argument("--seed", type=int, help="by default, deals that no earlier run had")
    ends = ("FIRST", "LAST")
    parser.add_argument("--rate", type=float, nargs=2, default=RATE, metavar=ends)
    parser.add_argument("--temperature", type=float, nargs=2, default=TEMPERATURE, metavar=ends)
    parser.add_argument("--start", type=Path, help="weights to go on from")
    parser.add_argument("--workers", type=int, default=1, help="processes that play")
    gc.disable()  # self-play makes no cycles
    train(**vars(parser.parse_args()))
