"""The training command learns, and writes weights that the player can read."""

from random import Random

import numpy as np

from tichu_core.players.network import Brain
from training.__main__ import train
from training.learning import Learner, standardise, untrained
from training.selfplay import experience


def test_learning_moves_the_chooser_towards_what_paid_and_the_judge_towards_what_happened():
    brain = untrained(np.random.default_rng(1))
    standardise(brain, experience(brain, 4, Random(1)))
    past, learner = experience(brain, 8, Random(2)), Learner(brain)
    learner.rate = 0.002
    first, *_, last = [learner.learn(past, np.arange(len(past.sizes))) for _ in range(12)]
    assert last["judge's error"] < first["judge's error"]
    assert last["cards placed"] > first["cards placed"]
    starts = np.cumsum(past.sizes) - past.sizes
    rise = brain.logits(past.sights, past.rows, past.sizes) - past.logits
    chosen = rise[starts + past.chosen] - np.add.reduceat(rise, starts) / past.sizes
    assert np.corrcoef(chosen, past.advantages)[0, 1] > 0.2


def test_weights_can_be_read_back(tmp_path):
    train(rounds=2, seed=1, rate=0.001, out=tmp_path / "weights.npz")
    assert np.isfinite(experience(Brain(np.load(tmp_path / "weights.npz")), 1, Random(1)).targets).all()
