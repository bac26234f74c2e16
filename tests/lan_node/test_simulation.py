"""The quick set of seeds, and proof that the simulation notices a fault. benchmarks/ runs many more."""

from collections import Counter

import msgspec
import pytest
from msgspec.structs import replace

from lan_node.node import election
from lan_node.node.failover import keys
from lan_node.node.failover.ballots import Ballot, opened, read
from lan_node.node.search import HostSearch
from tests.lan_node.simulation import tickets
from tests.lan_node.simulation.invariants import Broken
from tests.lan_node.simulation.trial import trial
from tichu_core.table import step
from tichu_core.tickets.collection import Collection


@pytest.mark.parametrize("first", range(0, 40, 10))
def test_the_invariants_hold_whatever_goes_wrong(first):
    assert sum(trial(seed).takeovers for seed in range(first, first + 10)) > 0


def test_a_seed_always_runs_the_same_way():
    assert trial(3) == trial(3)


def opens_the_oldest(ballots):
    oldest = min(ballot.seq for ballot in ballots)
    return opened([Ballot(oldest, it.key, it.shares) if it.seq > oldest else it for it in ballots])


def gives_out_every_share(self, table, epoch, device, backup=keys.Keys.backup):
    made = backup(self, table, epoch, device)
    ballot = read(made.ballot, Ballot)
    shares = ballot.shares | {-n: it for n, it in enumerate(self.active.shares.values(), 1)}
    return replace(made, ballot=msgspec.msgpack.encode(replace(ballot, shares=shares)))


def goes_back_on_its_vote(search):
    return search._store.state.epoch + search._store.state.hosting


@pytest.mark.parametrize(
    ("plant", "promise", "seed"),
    [
        ((election, "opened", opens_the_oldest), "no move is lost|one game", 28),
        ((HostSearch, "_min_epoch", property(goes_back_on_its_vote)), "one game|every game finishes", 7),
        ((step, "is_repeat", lambda *_: False), "no move is doubled", 22),
        ((keys.Keys, "backup", gives_out_every_share), "hands are hidden", 0),
    ],
    ids=["lost move", "broken vote", "doubled move", "whole key"],
)
def test_a_planted_fault_is_caught(plant, promise, seed, monkeypatch):
    """`seed` is the first that shows it today; if the code changes, a later one will."""
    monkeypatch.setattr(*plant)
    with pytest.raises(Broken, match=promise):
        for later in range(seed, seed + 500):
            trial(later)


def test_a_game_goes_out_by_tickets_and_comes_back_whatever_goes_wrong():
    counts = sum(map(tickets.trial, range(12)), Counter())
    assert all(counts[it] for it in ("takeovers", "lost_files", "ended_offline", "kill"))
    assert counts["outings"] > 12


def test_a_laptop_that_opens_an_older_panel_is_caught(monkeypatch):
    leading = Collection.leading.fget
    monkeypatch.setattr(Collection, "leading", property(lambda self: leading(self)[::-1]))
    with pytest.raises(Broken, match="in the same trick"):
        for seed in range(52, 300):  # the first of these shows it today
            tickets.trial(seed)
