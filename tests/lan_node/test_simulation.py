"""The quick set of seeds, and proof that the simulation notices a fault. benchmarks/ runs many more."""

import pytest

from lan_node.client.search import Search
from lan_node.takeover import election, keys
from lan_node.takeover.ballots import opened
from tests.lan_node.simulation.promises import Broken
from tests.lan_node.simulation.trial import trial
from tichu_core.table import step


@pytest.mark.parametrize("first", range(0, 40, 10))
def test_the_promises_hold_whatever_goes_wrong(first):
    assert sum(trial(seed).takeovers for seed in range(first, first + 10)) > 0


def test_a_seed_always_runs_the_same_way():
    assert trial(3) == trial(3)


def opens_the_oldest(ballots):
    oldest = min(ballot.seq for ballot in ballots)
    return opened([type(it)(oldest, it.key, it.shares) if it.seq > oldest else it for it in ballots])


def gives_out_every_share(self, table, epoch, device, backup=keys.Keys.backup):
    made = backup(self, table, epoch, device)
    return type(made)(made.plea, made.ballot + b"".join(self.active.shares.values()), made.offer)


PLANTED = {
    "the oldest ballot is opened": (election, "opened", opens_the_oldest, "no move is lost|one game"),
    "a voter goes back on its vote": (
        Search,
        "_floor",
        property(lambda it: it._pocket.ticket.epoch + it._pocket.ticket.hosting),
        "one game|every game finishes",
    ),
    "a lone host goes on": (keys.Keys, "unrivalled", lambda *_: True, "one game|every game finishes"),
    "a repeat is carried out": (step, "is_repeat", lambda *_: False, "no move is doubled"),
    "a voter has the whole key": (keys.Keys, "backup", gives_out_every_share, "hands are hidden"),
}
SEEDS = dict.fromkeys(PLANTED, 0)


@pytest.mark.parametrize("fault", PLANTED)
def test_a_planted_fault_is_caught(fault, monkeypatch):
    *plant, promise = PLANTED[fault]
    monkeypatch.setattr(*plant)
    with pytest.raises(Broken, match=promise):
        for seed in range(SEEDS[fault], SEEDS[fault] + 500):
            trial(seed)
