"""What self-play hands to learning."""

from dataclasses import dataclass

import numpy as np

from tichu_core.players.strong.model import Array, best_of_each

# Choices to compare are drawn with the logits divided by this, so that those in some doubt are tried too.
DOUBT = 2.5


@dataclass
class Comparisons:
    """Pairs of choices, each tried in the same deal. A difference within one deal has little of its luck."""

    observations: Array
    options: Array  # by comparison, the rows of its two choices
    gains: Array  # of the first over the second, to the seat that chose, in hundreds of points

    @staticmethod
    def joined(parts: list["Comparisons"]) -> "Comparisons":
        return Comparisons(*map(np.concatenate, zip(*[vars(part).values() for part in parts], strict=True)))

    def only(self, picked: Array) -> "Comparisons":
        return Comparisons(self.observations[picked], self.options[picked], self.gains[picked])


@dataclass
class Examples:
    rows: Array
    targets: Array


@dataclass
class Experience:
    grand: Examples
    gifts: Comparisons
    tichu: Examples
    moves: Comparisons
    value: Examples  # tables; the targets are the lead and the chance of each ending, from the seat on turn


def drawn(logits: Array, sizes: Array, noise: np.random.Generator) -> Array:
    """One choice for each decision, with the chance that the logits give it."""
    gumbel = -np.log(noise.standard_exponential(len(logits)))  # several times faster than `noise.gumbel`
    return best_of_each(logits + gumbel, sizes)


def doubts(
    described: tuple[Array, Array, Array], logits: Array, noise: np.random.Generator
) -> tuple[list[int], Array, Comparisons]:
    """The decisions in which two draws differ, those two choices, and their comparison, with no gains yet."""
    observations, options, sizes = described
    pairs = np.column_stack([drawn(logits / DOUBT, sizes, noise) for _ in range(2)])
    places = np.flatnonzero(pairs[:, 0] != pairs[:, 1])
    rows = (sizes.cumsum() - sizes)[places, None] + pairs[places]
    return (
        places.tolist(),
        pairs[places],
        Comparisons(observations[places], options[rows], np.zeros(len(places))),
    )
