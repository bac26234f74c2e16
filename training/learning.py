"""Improves the networks from experience. A policy learns by how much one choice beats another."""

import numpy as np

from tichu_core.players.strong.endings import RESULTS
from tichu_core.players.strong.model import Array, Model, Network, Policy, softmax
from training.experience import Comparisons, Examples, Experience
from training.optimiser import Optimiser, activations

RESULTS_WEIGHT = 0.3
SLOW = 0.5  # the pace of the calls and the gifts, which have few examples
STEPS = 3  # that each batch of experience is split into


class Learner:
    def __init__(self, model: Model, noise: np.random.Generator) -> None:
        self.model, self._noise = model, noise
        self.optimiser = Optimiser()
        self.temperature = 0.0  # what one unit of logit stands for, in hundreds of points

    def learn(self, past: Experience) -> dict[str, float]:
        """Returns figures to watch, in points."""
        model, figures = self.model, {}
        figures["Grand error"] = self._regress(model.grand, past.grand)
        figures["Tichu error"] = self._regress(model.tichu, past.tichu)
        figures["gift edge"] = self._improve(model.gifts, past.gifts, SLOW) if len(past.gifts.gains) else 0.0
        errors = [
            self._value(past.value.rows[it], past.value.targets[it]) for it in self._parts(past.value.rows)
        ]
        edges = [self._improve(model.moves, past.moves.only(it), 1) for it in self._parts(past.moves.gains)]
        return figures | {"value error": float(np.mean(errors)), "move edge": float(np.mean(edges))}

    def _parts(self, rows: Array) -> list[Array]:
        return [part for part in np.array_split(self._noise.permutation(len(rows)), STEPS) if len(part)]

    def _regress(self, network: Network, examples: Examples) -> float:
        if not len(examples.rows):
            return 0.0
        values = activations(network, examples.rows)
        miss = values[-1] - examples.targets[:, None]
        self.optimiser.descend(network, values, miss, SLOW)
        return 100 * float(np.sqrt(np.mean(miss**2)))

    def _value(self, table: Array, targets: Array) -> float:
        values = activations(self.model.value, table)
        said, endings = values[-1], targets[:, 1:].reshape(-1, 4, RESULTS)
        firsts = endings.sum(axis=2)
        results = softmax(said[:, 5:].reshape(endings.shape)) * firsts[:, :, None] - endings
        misses = np.column_stack(
            [
                said[:, 0] - targets[:, 0],
                softmax(said[:, 1:5]) - firsts,
                RESULTS_WEIGHT * results.reshape(len(said), -1),
            ]
        )
        self.optimiser.descend(self.model.value, values, misses)
        return 100 * float(misses[:, 0].std())

    def _improve(self, policy: Policy, past: Comparisons, pace: float) -> float:
        """Returns what the choice that it prefers gained."""
        encoded = activations(policy.encoder, past.observations)
        options = past.options.reshape(2 * len(past.gains), -1)
        scored = activations(policy.scorer, options, encoded[-1].repeat(2, axis=0))
        leads = scored[-1][::2, 0] - scored[-1][1::2, 0]
        slope = np.outer(self.temperature * leads - past.gains, [1, -1]).reshape(-1, 1)
        slope = self.optimiser.descend(policy.scorer, scored, slope, pace)
        self.optimiser.descend(policy.encoder, encoded, slope[::2] + slope[1::2], pace)
        return 100 * float(np.mean(np.sign(leads) * past.gains))
