"""Rounds of self-play per CPU-second, alone and with the learning from them."""

import gc
import os
import statistics
import time

REPEATS = 5


def speeds() -> list[tuple[float, float]]:
    """Each repeat plays one batch, as training does, and then learns from it."""
    import numpy as np

    from tichu_core.players.strong.model import trained
    from training.__main__ import BATCH, Learner, experience

    noise = np.random.default_rng(0)
    learner = Learner(trained(), noise)
    found = []
    for _ in range(1 + REPEATS):  # the first warms up
        gc.collect()
        began, past, played = time.process_time(), experience(trained(), BATCH, noise), time.process_time()
        learner.learn(past)
        found.append((BATCH / (played - began), BATCH / (time.process_time() - began)))
    return found[1:]


if __name__ == "__main__":
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # before NumPy loads
    gc.disable()
    alone, learning = (
        f"{statistics.fmean(each):.0f} ± {statistics.stdev(each) / REPEATS**0.5:.0f}"
        for each in zip(*speeds(), strict=True)
    )
    print(f"{alone} rounds per CPU-second, and {learning} with learning")
