"""Gives networks more units without changing what they say, so that training can go on in a larger model."""

import numpy as np

from tichu_core.players.strong.model import SHAPES, Array


def widened(arrays: dict[str, Array], noise: np.random.Generator) -> dict[str, Array]:
    """To the widths of `SHAPES`. A new unit has random inputs, and as yet no say in the next layer."""
    arrays = dict(arrays)
    for name, widths in SHAPES.items():
        for n, width in enumerate(widths[1:]):
            weights, bias = arrays[f"{name}.w{n}"].astype(np.float32), arrays[f"{name}.b{n}"]
            spread, more = 0.6 * weights.std(), width - len(bias)
            weights = np.pad(weights, ((0, widths[n] - len(weights)), (0, 0)))
            fresh = noise.normal(0, spread, (widths[n], more))
            arrays[f"{name}.w{n}"] = np.hstack([weights, fresh])
            arrays[f"{name}.b{n}"] = np.pad(bias, (0, more))
    return arrays
