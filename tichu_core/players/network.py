"""The three small networks of the strong player. `python -m training` makes their weights."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, Final, TypeAlias

import numpy as np
from numpy.typing import NDArray

from tichu_core.players.features import OPTION_WIDTH, SIGHT_WIDTH, TABLE_WIDTH, Rows
from tichu_core.players.playout import Playout, describe_all, describe_tables

Array: TypeAlias = NDArray[Any]

WEIGHTS: Final = Path(__file__).with_name("strong.npz")
CLASSES: Final = 17  # of card: the Dog, the Mah Jong, thirteen ranks, the Phoenix and the Dragon
CONTEXT: Final = 128  # what the reader tells the chooser about the position


class Network:
    """Dense layers with a ReLU between each two."""

    def __init__(self, arrays: Mapping[str, Array], name: str) -> None:
        own = {k.removeprefix(name): a.astype(np.float32) for k, a in arrays.items() if k.startswith(name)}
        self.mean, self.scale = own[".mean"], own[".scale"]
        self.layers = [(own[f".w{n}"], own[f".b{n}"]) for n in range(len(own) // 2 - 1)]

    def trace(self, rows: Array, context: Array | None = None) -> list[Array]:
        """The input of each layer, then the output. The context is added to the first layer's sums."""
        x = rows.astype(np.float32)
        x -= self.mean
        x *= self.scale
        values = [x]
        for number, (weights, bias) in enumerate(self.layers):
            x = x @ weights
            x += bias if number or context is None else context
            if number < len(self.layers) - 1:
                np.maximum(x, 0, out=x)
            values.append(x)
        return values


class Brain:
    def __init__(self, arrays: Mapping[str, Array]) -> None:
        self.reader = Network(arrays, "reader")  # one seat's knowledge -> a context, and who holds what
        self.chooser = Network(arrays, "chooser")  # a choice, in that context -> how good it looks
        self.judge = Network(arrays, "judge")  # four open hands -> the card points, and who goes out first

    def logits(self, sights: Array, rows: Array, sizes: Array) -> Array:
        context = self.reader.trace(sights)[-1][:, :CONTEXT]
        return self.chooser.trace(rows, np.repeat(context, sizes, axis=0))[-1][:, 0]

    def holders(self, sights: Array) -> Array:
        """By class of card, the chances that one is with the next seat, the partner or the previous seat."""
        return softmax(self.reader.trace(sights)[-1][:, CONTEXT:].reshape(-1, CLASSES, 3))

    def outlook(self, tables: Array, seats: Array) -> Array:
        """For each table: team 0's lead in hundreds of card points, then each seat's chance to be first."""
        said = self.judge.trace(tables)[-1]
        firsts = np.take_along_axis(softmax(said[:, 1:]), (np.arange(4) - seats[:, None]) % 4, axis=1)
        return np.column_stack([said[:, 0] * (1 - 2 * (seats % 2)), firsts])


@cache
def trained() -> Brain:
    with np.load(WEIGHTS) as arrays:
        return Brain(arrays)


def decisions(playouts: list[Playout]) -> tuple[Array, Array, Array]:
    """What each seat on turn knows, the rows of all their choices, and how many each has."""
    sights, rows = Rows(SIGHT_WIDTH), Rows(OPTION_WIDTH)
    sizes = np.array(describe_all(playouts, sights, rows))
    return matrix(sights), matrix(rows), sizes


def tables(playouts: list[Playout]) -> tuple[Array, Array]:
    rows = Rows(TABLE_WIDTH)
    seats = np.array(describe_tables(playouts, rows))
    return matrix(rows), seats


def outcome(playout: Playout) -> list[float]:
    """The outlook of a round that is over."""
    tally = playout.tally()
    return [(tally.points[0] - tally.points[1]) / 100, *[float(seat == tally.out[0]) for seat in range(4)]]


def stakes(playouts: list[Playout]) -> Array:
    return np.array([playout.tricks.calls for playout in playouts])


def margins_of(outlooks: Array, staked: Array) -> Array:
    """Team 0's expected margin in points, calls included."""
    return np.asarray(100 * outlooks[:, 0] + (staked * (2 * outlooks[:, 1:] - 1)) @ [1, -1, 1, -1])


def matrix(rows: Rows) -> Array:
    return np.frombuffer(rows.data, np.uint8).reshape(-1, rows.width)


def softmax(logits: Array) -> Array:
    odds = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=-1, keepdims=True))


def best_of_each(scores: Array, sizes: Array) -> Array:
    """The place of the highest score within each run of `sizes` scores."""
    starts = np.cumsum(sizes) - sizes
    tops = np.flatnonzero(scores == np.repeat(np.maximum.reduceat(scores, starts), sizes))
    return np.asarray(tops[np.searchsorted(tops, starts)] - starts)
