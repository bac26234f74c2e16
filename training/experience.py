"""What self-play hands to learning."""

from dataclasses import dataclass

import numpy as np

from tichu_core.players.strong.model import Array, best_of_each, log_chances

_NEGLIGIBLE = np.log(5e-4)  # a choice this unlikely adds nothing to a gradient


@dataclass
class Decisions:
    """A row for each decision, but for `options` and `logits`, which have one for each choice."""

    observations: Array
    options: Array
    sizes: Array
    logits: Array
    chosen: Array
    weights: Array  # how many decisions each stands for
    advantages: Array  # to the seat that chose, in hundreds of points

    @staticmethod
    def joined(parts: list["Decisions"]) -> "Decisions":
        return Decisions(*map(np.concatenate, zip(*[vars(part).values() for part in parts], strict=True)))

    def only(self, picked: Array) -> "Decisions":
        sizes, places = self.sizes[picked], option_rows(self.sizes, picked)
        each = self.chosen[picked], self.weights[picked], self.advantages[picked]
        return Decisions(self.observations[picked], self.options[places], sizes, self.logits[places], *each)

    def pruned(self) -> "Decisions":
        """Without the choices that had no real chance, which are most."""
        starts, kept = self.sizes.cumsum() - self.sizes, self.logits > _NEGLIGIBLE
        kept[starts + self.chosen] = True
        before = kept.cumsum() - kept
        sizes, chosen = (
            np.add.reduceat(kept.astype(int), starts),
            before[starts + self.chosen] - before[starts],
        )
        each = chosen, self.weights, self.advantages
        return Decisions(self.observations, self.options[kept], sizes, self.logits[kept], *each)


@dataclass
class Examples:
    rows: Array
    targets: Array


@dataclass
class Experience:
    grand: Examples
    gifts: Decisions
    tichu: Examples
    moves: Decisions
    value: Examples  # a table for each of the moves; the targets are from the seat on turn


def option_rows(sizes: Array, picked: Array) -> Array:
    """Where the choices of the picked decisions lie."""
    kept = sizes[picked]
    places = ((sizes.cumsum() - sizes)[picked] - (kept.cumsum() - kept)).repeat(kept)
    return np.asarray(places + np.arange(len(places)))


def sampled(
    observations: Array, options: Array, sizes: Array, logits: Array, noise: np.random.Generator
) -> Decisions:
    """Draws each choice with the chance that the policy gives it. The advantages are left to fill in."""
    gumbel = -np.log(noise.standard_exponential(len(logits)))  # several times faster than `noise.gumbel`
    chosen = best_of_each(logits + gumbel, sizes)
    blank = np.ones(len(sizes)), np.zeros(len(sizes))
    return Decisions(observations, options, sizes, log_chances(logits, sizes), chosen, *blank)
