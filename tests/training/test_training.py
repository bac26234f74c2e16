"""The training commands learn, and write weights that the player can read."""

import shutil

import numpy as np

from tichu_core.players.strong import forecast
from tichu_core.players.strong.batch import tables
from tichu_core.players.strong.features import CALL_AT, SEAT_WIDTH
from tichu_core.players.strong.model import SHAPES, WEIGHTS, Model, Network, read_arrays, softmax, trained
from training.__main__ import new_model, train
from training.dealer import learn, positions
from training.dealer import train as train_dealer
from training.forecast import examples, fitted
from training.learning import Learner
from training.opening import opening
from training.optimiser import Optimiser, arrays_of
from training.selfplay import experience
from training.widening import widened
from training.workers import batches


def test_learning_moves_the_policies_towards_what_paid_and_the_rest_towards_what_happened():
    noise = np.random.default_rng(1)
    model = new_model(noise, 4)
    past, learner = experience(model, 8, noise), Learner(model, noise)
    learner.optimiser.rate = 0.002
    first, *_, last = [learner.learn(past) for _ in range(8)]
    assert last["value error"] < first["value error"]
    assert last["Grand error"] < first["Grand error"]
    for policy, made in (model.moves, past.moves), (model.gifts, past.gifts):
        logits = policy.logits(made.observations, np.concatenate(made.options), np.full(len(made.gains), 2))
        assert np.corrcoef(logits[::2] - logits[1::2], made.gains)[0, 1] > 0.1


def test_the_choices_that_a_trained_policy_prefers_gain_in_the_comparisons():
    model = trained()
    past = experience(model, 200, np.random.default_rng(2))
    for policy, made in (model.moves, past.moves), (model.gifts, past.gifts):
        logits = policy.logits(made.observations, np.concatenate(made.options), np.full(len(made.gains), 2))
        assert (logits[::2] - logits[1::2]) @ made.gains > 0


def test_a_call_is_where_training_looks_for_it():
    [rollout, _] = opening(trained(), 2, np.random.default_rng(3))[0]
    rollout.tricks.calls[:] = [0, 0, 0, 0]
    silent = tables([rollout])[0]
    rollout.tricks.calls[(rollout.tricks.turn + 2) % 4] = 100
    assert np.flatnonzero(tables([rollout])[0] != silent).tolist() == [CALL_AT + 2 * SEAT_WIDTH]


def test_widened_networks_say_what_they_said_before(monkeypatch):
    noise, narrow = np.random.default_rng(4), trained()
    for name, (first, *inner, last) in SHAPES.items():
        monkeypatch.setitem(SHAPES, name, (first, *[it + 8 for it in inner], last + 8 * ("encoder" in name)))
    wide = Model(widened(read_arrays(WEIGHTS), noise))
    assert [len(bias) for _, bias in wide.moves.encoder.layers] == [392, 168]
    past = experience(narrow, 4, noise)

    def said(model):
        for policy, made in (model.moves, past.moves), (model.gifts, past.gifts):
            yield policy.logits(made.observations, np.concatenate(made.options), np.full(len(made.gains), 2))
        yield model.value(past.value.rows)

    for before, after in zip(said(narrow), said(wide), strict=True):
        assert np.allclose(before, after, atol=1e-3)


def test_training_goes_on_from_a_checkpoint(tmp_path):
    train(tmp_path / "first.npz", rounds=2)
    train(tmp_path / "second.npz", rounds=2, start=tmp_path / "first.npz")
    model = Model(read_arrays(tmp_path / "second.npz"))
    assert np.isfinite(experience(model, 2, np.random.default_rng(1)).value.targets).all()


def test_a_run_ends_with_a_checkpoint_when_its_time_is_up(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr("training.__main__.BATCH", 2)
    train(tmp_path / "it.npz", rounds=1000, start=WEIGHTS, minutes=1e-9)
    assert capsys.readouterr().out.startswith("2 rounds")
    assert Model(read_arrays(tmp_path / "it.npz"))


def test_workers_play_every_batch_with_deals_of_its_own_and_a_seed_repeats():
    def played():
        made = batches(trained(), [2, 2, 3], np.random.default_rng(1), workers=2)
        return [batch.grand.rows.tobytes() for batch in made]

    assert len(set(first := played())) == 3
    assert played() == first


def test_the_forecast_learns_how_rounds_end():
    noise = np.random.default_rng(1)
    rows, endings, _ = examples(32, noise)
    network = Network(arrays_of({"it": fitted(rows, endings, noise)}), "it", forecast.SHAPE)
    assert softmax(network(rows))[np.arange(len(rows)), endings].mean() > 1.2 / forecast.ENDINGS


def test_the_dealer_learns_who_holds_what_and_the_shipped_one_knows():
    noise = np.random.default_rng(1)
    past, model, optimiser = positions(trained(), 12, noise), new_model(noise, 2), Optimiser(0.002)
    every = np.arange(len(past.rows))
    first, *_, last = [learn(model.dealer, optimiser, past, every) for _ in range(12)]
    assert last > first + 1
    assert learn(Model(read_arrays(WEIGHTS)).dealer, Optimiser(), past, every) > 2


def test_training_the_dealer_leaves_the_other_networks_alone(tmp_path):
    weights = shutil.copy(WEIGHTS, tmp_path / "it.npz")
    train_dealer(weights, rounds=2, rate=0.01, seed=1)
    before, after = read_arrays(WEIGHTS), read_arrays(weights)
    changed = {name.partition(".")[0] for name in before if (before[name] != after[name]).any()}
    assert changed == {"dealer_encoder", "dealer_policy"}
