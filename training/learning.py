"""Improves the networks from experience: PPO for the chooser, and plain targets for the reader and judge."""

from itertools import pairwise

import numpy as np

from tichu_core.players.features import HAND_WIDTH, HANDS_AT, OPTION_WIDTH, SIGHT_WIDTH, TABLE_WIDTH
from tichu_core.players.network import CLASSES, CONTEXT, Array, Brain, Network, softmax
from training.selfplay import Experience

SHAPES = {
    "reader": (SIGHT_WIDTH, 128, CONTEXT + 3 * CLASSES),
    "chooser": (OPTION_WIDTH, CONTEXT, 64, 1),
    "judge": (TABLE_WIDTH, 192, 96, 5),
}
CLIP = 0.2
HOLDERS_WEIGHT = 0.01


def untrained(noise: np.random.Generator) -> Brain:
    arrays: dict[str, Array] = {}
    for name, widths in SHAPES.items():
        arrays |= {f"{name}.mean": np.zeros(widths[0]), f"{name}.scale": np.ones(widths[0])}
        for n, (wide, narrow) in enumerate(pairwise(widths)):
            spread = wide**-0.5 if narrow > 5 else 0.001
            arrays |= {
                f"{name}.w{n}": noise.normal(0, spread, (wide, narrow)),
                f"{name}.b{n}": np.zeros(narrow),
            }
    return Brain(arrays)


def standardise(brain: Brain, sample: Experience) -> None:
    for network, rows in (
        (brain.reader, sample.sights),
        (brain.chooser, sample.rows),
        (brain.judge, sample.tables),
    ):
        network.mean[:] = rows.mean(axis=0)
        network.scale[:] = 1 / np.maximum(rows.std(axis=0), 0.5)


def arrays_of(brain: Brain) -> dict[str, Array]:
    arrays: dict[str, Array] = {}
    for name in SHAPES:
        network: Network = getattr(brain, name)
        arrays |= {f"{name}.mean": network.mean, f"{name}.scale": network.scale}
        for n, (weights, bias) in enumerate(network.layers):
            arrays |= {f"{name}.w{n}": weights, f"{name}.b{n}": bias}
    return {name: array.astype(np.float16) for name, array in arrays.items()}


class Learner:
    def __init__(self, brain: Brain) -> None:
        self.brain = brain
        self.rate = 0.0
        self.temperature = 0.0  # the worth of entropy, in hundreds of points
        self._moments: dict[int, tuple[Array, Array]] = {}

    def learn(self, past: Experience, picked: Array) -> dict[str, float]:
        """One step on these decisions. Returns figures to watch."""
        picked = picked[np.argsort(past.sizes[picked], kind="stable")]
        return self._judge(past, picked) | self._choose(past, picked)

    def _judge(self, past: Experience, picked: Array) -> dict[str, float]:
        seats, targets = past.seats[picked], past.targets[picked]
        trace = self.brain.judge.trace(past.tables[picked])
        miss = trace[-1][:, 0] - targets[:, 0] * (1 - 2 * (seats % 2))
        firsts = np.take_along_axis(targets[:, 1:], (np.arange(4) + seats[:, None]) % 4, axis=1)
        self._descend(self.brain.judge, trace, np.column_stack([miss, softmax(trace[-1][:, 1:]) - firsts]))
        return {"judge's error": 100 * float(miss.std())}

    def _choose(self, past: Experience, picked: Array) -> dict[str, float]:
        sizes = past.sizes[picked]
        starts = np.cumsum(sizes) - sizes
        places = np.repeat((np.cumsum(past.sizes) - past.sizes)[picked] - starts, sizes) + np.arange(
            sizes.sum()
        )
        reading = self.brain.reader.trace(past.sights[picked])
        choosing = self.brain.chooser.trace(
            past.rows[places], np.repeat(reading[-1][:, :CONTEXT], sizes, axis=0)
        )
        logs, chosen = _log_chances(choosing[-1][:, 0], sizes), starts + past.chosen[picked]
        chances, advantages = np.exp(logs), past.advantages[picked]
        ratios = np.exp(logs[chosen] - _log_chances(past.logits[places], sizes)[chosen])
        pull = advantages * np.minimum(ratios, 3) * ((ratios - 1) * np.sign(advantages) < CLIP)
        entropy = -np.add.reduceat(chances * logs, starts)
        slope = chances * (np.repeat(pull, sizes) + self.temperature * (logs + np.repeat(entropy, sizes)))
        slope[chosen] -= pull
        context = _sum_of_each(self._descend(self.brain.chooser, choosing, slope[:, None]), sizes)
        held = _held(past.tables[picked])
        guessed = softmax(reading[-1][:, CONTEXT:].reshape(-1, CLASSES, 3))
        misses = (guessed * held.sum(axis=2, keepdims=True) - held).reshape(len(picked), -1)
        self._descend(self.brain.reader, reading, np.hstack([context, HOLDERS_WEIGHT * misses]))
        return {
            "entropy": float(entropy.mean()),
            "clipped": float((abs(ratios - 1) > CLIP).mean()),
            "cards placed": float((guessed * held).sum() / held.sum()),
        }

    def _descend(self, network: Network, trace: list[Array], slope: Array) -> Array:
        """Backpropagates and steps. Returns the slope at the first layer's sums."""
        slope = slope.astype(np.float32)
        for number in reversed(range(len(network.layers))):
            (weights, bias), inputs = network.layers[number], trace[number]
            steps = (weights, inputs.T @ slope), (bias, np.ones(len(slope), np.float32) @ slope)
            if number:
                slope = slope @ weights.T if slope.shape[1] > 1 else slope * weights.T
                slope *= inputs > 0
            for values, gradient in steps:
                self._step(values, gradient)
        return slope

    def _step(self, values: Array, gradient: Array) -> None:
        """Muon for the wide matrices, and Adam for the rest."""
        mean, square = self._moments.setdefault(id(values), (np.zeros_like(values), gradient**2))
        mean += 0.1 * (gradient - mean)
        if values.ndim == 2 and values.shape[1] > 5:
            values *= 1 - 0.03 * self.rate
            values -= self.rate * 0.2 * max(values.shape) ** 0.5 * _orthogonal(mean)
        else:
            square += 0.01 * (gradient**2 - square)
            values -= self.rate * mean / (np.sqrt(square) + 1e-6)


def _orthogonal(matrix: Array) -> Array:
    """The matrix with its singular values brought near 1, by Newton-Schulz steps."""
    if matrix.shape[0] > matrix.shape[1]:
        return _orthogonal(matrix.T).T
    x: Array = matrix / (np.linalg.norm(matrix) + 1e-9)
    for _ in range(4):
        gram = x @ x.T
        x = 3.4445 * x + (2.0315 * gram @ gram - 4.775 * gram) @ x
    return x


def _log_chances(logits: Array, sizes: Array) -> Array:
    starts = np.cumsum(sizes) - sizes
    logits = logits - np.repeat(np.maximum.reduceat(logits, starts), sizes)
    return np.asarray(logits - np.repeat(np.log(np.add.reduceat(np.exp(logits), starts)), sizes))


def _sum_of_each(rows: Array, sizes: Array) -> Array:
    """`np.add.reduceat` for sorted sizes, and many times faster."""
    kinds, repeats = np.unique(sizes, return_counts=True)
    blocks = np.split(rows, np.cumsum(kinds * repeats)[:-1])
    return np.vstack(
        [b.reshape(-1, k, rows.shape[1]).sum(axis=1) for b, k in zip(blocks, kinds, strict=True)]
    )


def _held(tables: Array) -> Array:
    """How many of each class of card the three other seats hold."""
    classes = np.array([13, 14, *range(13), 15, 16])  # a hand's row has the ranks, then the four specials
    return np.asarray(tables[:, HANDS_AT + HAND_WIDTH * np.arange(1, 4) + classes[:, None]], np.float32)
