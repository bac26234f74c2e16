"""Backpropagation through a `Network`, with Muon for its wide matrices and Adam for the rest."""

from collections.abc import Mapping
from itertools import pairwise

import numpy as np

from tichu_core.players.strong.model import Array, Network

_NARROW = 40  # outputs, up to which a matrix is left to Adam


def untrained(name: str, widths: tuple[int, ...], noise: np.random.Generator) -> dict[str, Array]:
    arrays: dict[str, Array] = {f"{name}.mean": np.zeros(widths[0]), f"{name}.scale": np.ones(widths[0])}
    for n, (wide, narrow) in enumerate(pairwise(widths)):
        arrays[f"{name}.w{n}"] = noise.normal(0, wide**-0.5 if narrow > 5 else 0.001, (wide, narrow))
        arrays[f"{name}.b{n}"] = np.zeros(narrow)
    return arrays


def standardise(network: Network, rows: Array) -> None:
    if len(rows):
        network.mean[:] = rows.mean(axis=0)
        network.scale[:] = 1 / np.maximum(rows.std(axis=0), 0.5)
        network.fold()


def arrays_of(networks: Mapping[str, Network]) -> dict[str, Array]:
    arrays: dict[str, Array] = {}
    for name, network in networks.items():
        arrays |= {f"{name}.mean": network.mean, f"{name}.scale": network.scale}
        for n, (weights, bias) in enumerate(network.layers):
            arrays |= {f"{name}.w{n}": weights, f"{name}.b{n}": bias}
    return {name: array.astype(np.float16) for name, array in arrays.items()}


def activations(network: Network, rows: Array, context: Array | None = None) -> list[Array]:
    """The input of each layer, then the output. The context is added to the first layer's sums."""
    x = rows.astype(np.float32)
    x -= network.mean
    x *= network.scale
    values = [x]
    for number, (weights, bias) in enumerate(network.layers):
        x = x @ weights
        x += bias
        if context is not None and not number:
            x += context
        if number < len(network.layers) - 1:
            np.maximum(x, np.zeros_like(bias), out=x)
        values.append(x)
    return values


class Optimiser:
    def __init__(self, rate: float = 0.0) -> None:
        self.rate = rate
        self._moments: dict[int, tuple[Array, Array]] = {}

    def descend(self, network: Network, values: list[Array], slope: Array, pace: float = 1.0) -> Array:
        """Takes one step against the slope at the output. Returns the slope at the first layer's sums."""
        slope = slope.astype(np.float32)
        for number in reversed(range(len(network.layers))):
            (weights, bias), inputs = network.layers[number], values[number]
            steps = (weights, inputs.T @ slope), (bias, np.ones(len(slope), np.float32) @ slope)
            if number:
                slope = slope @ weights.T if slope.shape[1] > 1 else slope * weights.T
                slope *= inputs > 0
            for parameters, gradient in steps:
                self._step(parameters, gradient, pace * self.rate)
        network.fold()
        return slope

    def _step(self, values: Array, gradient: Array, rate: float) -> None:
        if id(values) not in self._moments:
            self._moments[id(values)] = np.zeros_like(values), gradient**2
        mean, square = self._moments[id(values)]
        mean += 0.1 * (gradient - mean)
        if values.ndim == 2 and values.shape[1] > _NARROW:
            values *= 1 - 0.03 * rate
            values -= rate * 0.2 * max(values.shape) ** 0.5 * _orthogonal(mean)
        else:
            square += 0.01 * (gradient**2 - square)
            values -= rate * mean / (np.sqrt(square) + 1e-6)
            # What decays to a subnormal number slows every sum that it is in.
            square[square < 1e-20] = 0
        mean[abs(mean) < 1e-12] = 0


def _orthogonal(matrix: Array) -> Array:
    """The matrix with its singular values brought near 1, by Newton-Schulz steps."""
    if matrix.shape[0] > matrix.shape[1]:
        return _orthogonal(matrix.T).T
    x: Array = matrix / (np.linalg.norm(matrix) + 1e-9)
    for _ in range(4):
        gram = x @ x.T
        x = 3.4445 * x + (2.0315 * gram @ gram - 4.775 * gram) @ x
    return x
