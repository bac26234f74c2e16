"""The strong player's networks. `python -m training` makes their weights."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, Final, TypeAlias

import numpy as np
from numpy.typing import NDArray

from tichu_core.players.player import BadWeights
from tichu_core.players.strong.dealing import COUNTS, DEALING_WIDTH
from tichu_core.players.strong.endings import ENDINGS, RESULTS, TO_SEAT
from tichu_core.players.strong.features import (
    GIFT_WIDTH,
    GIVER_WIDTH,
    OBSERVATION_WIDTH,
    OPTION_WIDTH,
    TABLE_WIDTH,
    Rows,
)

Array: TypeAlias = NDArray[Any]

WEIGHTS: Final = Path(__file__).with_name("weights.npz")
CONTEXT: Final = 160  # what the encoder tells the policy about the position
# The widths of each network's input and layers, as training makes them. A file may have fewer inner units.
SHAPES: Final = {
    "encoder": (OBSERVATION_WIDTH, 384, CONTEXT),
    "policy": (OPTION_WIDTH, CONTEXT, 80, 1),
    "value": (TABLE_WIDTH, 384, 128, 5 + ENDINGS),
    "gift_encoder": (GIVER_WIDTH, 128, 96),
    "gift_policy": (GIFT_WIDTH, 96, 48, 1),
    "grand": (GIVER_WIDTH, 32, 16, 1),
    "tichu": (OBSERVATION_WIDTH + OPTION_WIDTH, 96, 32, 1),
    "dealer_encoder": (OBSERVATION_WIDTH, 192, 160),
    "dealer_policy": (DEALING_WIDTH, 160, 64, 3 * COUNTS),
}
_BLOCK: Final = 80  # decisions at a time, whose sums fit the processor's cache


class Network:
    """Dense layers with a ReLU between each two, on inputs less their `mean` and times their `scale`."""

    def __init__(self, arrays: Mapping[str, Array], name: str, widths: tuple[int, ...]) -> None:
        def array(part: str, *shape: int) -> Array:
            found = arrays[f"{name}.{part}"].astype(np.float32)
            if found.shape != shape or not np.isfinite(found).all():
                raise ValueError(f"{name}.{part} is not as training wrote it")
            return found

        self.mean, self.scale = array("mean", widths[0]), array("scale", widths[0])
        self.layers = [
            (array(f"w{n}", widths[n], width), array(f"b{n}", width)) for n, width in enumerate(widths[1:])
        ]
        self.fold()

    def fold(self) -> None:
        """Works the scaling into the first layer. Training calls it after changing the weights."""
        weights, bias = self.layers[0]
        self._weights = weights * self.scale[:, None]
        self.bias = bias - self.mean @ self._weights

    def __call__(self, rows: Array, added: Array | None = None, outputs: int | None = None) -> Array:
        """`added` replaces the first layer's bias. With `outputs`, only the first so many are made."""
        x: Array = rows.astype(np.float32) @ self._weights
        x += self.bias if added is None else added
        *hidden, (last, last_bias) = self.layers[1:]
        for weights, bias in [*hidden, (last[:, :outputs], last_bias[:outputs])]:
            x = np.maximum(x, _zeros(x.shape[1]), out=x) @ weights
            x += bias
        return x


class Policy:
    """An encoder sums up what a seat knows, and a scorer rates each choice in that context."""

    def __init__(self, encoder: Network, scorer: Network) -> None:
        self.encoder, self.scorer = encoder, scorer

    def contexts(self, observations: Array) -> Array:
        """What the scorer adds to its first layer."""
        contexts = self.encoder(observations)
        contexts += self.scorer.bias
        return contexts

    def logits(self, observations: Array, options: Array, sizes: Array) -> Array:
        contexts = self.contexts(observations)
        blocks, start = [], 0
        for first in range(0, len(sizes), _BLOCK):
            some = sizes[first : first + _BLOCK]
            added = contexts[first : first + _BLOCK].repeat(some, axis=0)
            blocks.append(self.scorer(options[start : start + len(added)], added)[:, 0])
            start += len(blocks[-1])
        return blocks[0] if len(blocks) == 1 else np.concatenate(blocks)


class Model:
    def __init__(self, arrays: Mapping[str, Array]) -> None:
        networks = self.networks = {name: Network(arrays, name, _widths(arrays, name)) for name in SHAPES}
        self.moves = Policy(networks["encoder"], networks["policy"])  # plays, wishes and the Dragon's gift
        self.gifts = Policy(networks["gift_encoder"], networks["gift_policy"])
        self.dealer = Policy(networks["dealer_encoder"], networks["dealer_policy"])  # who holds what
        # From four open hands: the points to come, who goes out first, and how it then ends.
        self.value = networks["value"]
        # What a call gains over not calling, in hundreds of points.
        self.grand = networks["grand"]
        self.tichu = networks["tichu"]

    def outlook(self, tables: Array, seats: Array, endings: bool = False) -> Array:
        """For each table, team 0's lead and then each seat's chance to be first out.

        The lead is in hundreds of points, from the cards and from the calls that are yet to be made.
        With `endings`, the chances of seat 0's endings follow.
        """
        blocks = [tables[n : n + 256] for n in range(0, len(tables), 256)]
        said = np.concatenate([self.value(block, outputs=None if endings else 5) for block in blocks])
        firsts = softmax(said[:, 1:5])
        parts = [
            said[:, 0] * (1 - 2 * (seats % 2)),
            np.take_along_axis(firsts, (np.arange(4) - seats[:, None]) % 4, axis=1),
        ]
        if endings:
            chances = firsts[:, :, None] * softmax(said[:, 5:].reshape(-1, 4, RESULTS))
            parts.append(np.take_along_axis(chances.reshape(-1, ENDINGS), TO_SEAT[seats], axis=1))
        return np.column_stack(parts)


def _widths(arrays: Mapping[str, Array], name: str) -> tuple[int, ...]:
    first, *inner, last = SHAPES[name]
    if name.endswith("encoder"):  # whose context is as wide as its scorer's first layer
        last = len(arrays[name.replace("encoder", "policy") + ".b0"])
    return first, *[len(arrays[f"{name}.b{n}"]) for n in range(len(inner))], last


def read_arrays(path: Path) -> dict[str, Array]:
    with path.open("rb") as file, np.load(file) as arrays:
        return dict(arrays)


@cache
def trained() -> Model:
    """Raises `BadWeights`."""
    try:
        return Model(read_arrays(WEIGHTS))
    except Exception as error:  # a damaged archive raises a dozen kinds
        raise BadWeights(WEIGHTS, error) from None


def margins_of(outlooks: Array, stakes: Array) -> Array:
    """Team 0's expected margin in points, calls included."""
    return np.asarray(100 * outlooks[:, 0] + (stakes * (2 * outlooks[:, 1:5] - 1)) @ [1, -1, 1, -1])


def matrix(rows: Rows) -> Array:
    assert rows.at == len(rows.data), "a row was not as wide as stated"
    return np.frombuffer(rows.data, np.uint8).reshape(-1, rows.width)


def softmax(logits: Array) -> Array:
    odds = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=-1, keepdims=True))


def log_chances(logits: Array, sizes: Array) -> Array:
    """The log of the softmax within each run of `sizes` logits."""
    starts = sizes.cumsum() - sizes
    logits = logits - np.maximum.reduceat(logits, starts).repeat(sizes)
    return np.asarray(logits - np.log(np.add.reduceat(np.exp(logits), starts)).repeat(sizes))


def best_of_each(scores: Array, sizes: Array) -> Array:
    """The place of the highest score within each run of `sizes` scores."""
    starts = sizes.cumsum() - sizes
    [tops] = (scores == np.maximum.reduceat(scores, starts).repeat(sizes)).nonzero()
    return np.asarray(tops[tops.searchsorted(starts)] - starts)


@cache
def _zeros(width: int) -> Array:
    """`np.maximum` is several times faster with a row than with a number."""
    return np.zeros(width, np.float32)
