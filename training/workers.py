"""Spreads self-play over processes."""

import gc
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from copy import deepcopy

import numpy as np

from tichu_core.players.strong.model import Model
from training.experience import Experience
from training.selfplay import experience


def batches(
    model: Model, sizes: Iterable[int], noise: np.random.Generator, workers: int
) -> Iterator[Experience]:
    """Each is played by the model as it stood `workers - 1` batches earlier."""
    if workers == 1:
        yield from (experience(model, size, noise) for size in sizes)
        return
    with ProcessPoolExecutor(workers, initializer=gc.disable) as pool:
        playing: deque[Future[Experience]] = deque()
        for size in sizes:
            # The pool pickles its arguments later, when learning may be changing them.
            playing.append(pool.submit(experience, deepcopy(model), size, noise.spawn(1)[0]))
            if len(playing) == workers:
                yield playing.popleft().result()
        yield from (batch.result() for batch in playing)
