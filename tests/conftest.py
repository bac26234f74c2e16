"""Async tests run on simulated time, unless they are marked `real_time`."""

import asyncio
import os
from random import Random

import pytest
from hypothesis import settings

from lan_node.protocol import codec
from lan_node.server import updates
from tests.postgres import running
from tests.quick_coach import quick_losses, quick_score
from tests.simulated_time import SimulatedLoop
from tichu_core import present
from tichu_core.host import audience, views
from tichu_core.host.audience import Audience
from tichu_core.host.thinking import Thinker
from tichu_core.host.views import Views
from tichu_core.records import steps
from tichu_core.table.view import TableView
from tichu_core.tickets import ticket

FIELDS = set(TableView.__struct_fields__) - {"seconds_left"}

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_asyncio_loop_factories(config, item):
    if item.get_closest_marker("real_time"):
        return {"real": asyncio.new_event_loop}
    return {"simulated": SimulatedLoop}


@pytest.fixture(scope="session")
def postgres():
    with running() as server:
        yield server


@pytest.fixture(params=["sqlite", "postgres"])
def place(request, tmp_path):
    """An empty store of each kind."""
    return tmp_path if request.param == "sqlite" else request.getfixturevalue("postgres").new_database()


@pytest.fixture(autouse=True)
def _no_settings_from_outside(monkeypatch, tmp_path_factory):
    for name in [name for name in os.environ if name.startswith("TICHU_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path_factory.getbasetemp() / "data-home"))
    monkeypatch.setenv("LANGUAGE", "en")


@pytest.fixture(autouse=True)
def _no_entropy(request, monkeypatch):
    """A host that is given no chance of its own gets the same on every run."""
    chance = Random(request.node.name)
    monkeypatch.setattr("tichu_core.host.host.SystemRandom", lambda: chance)


@pytest.fixture(autouse=True)
def _no_search_unless_asked(request, monkeypatch):
    """A search takes worker processes and real time, so `strong` plays as `normal` in most tests."""
    decide = Thinker.decide

    def without_search(self, level, *facts, **options):
        return decide(self, "normal" if level == "strong" else level, *facts, **options)

    if not request.node.get_closest_marker("strong") and request.path.name != "test_thinking.py":
        monkeypatch.setattr(Thinker, "decide", without_search)


@pytest.fixture(autouse=True)
def _shortcuts_are_exact(monkeypatch):
    """A view or a screen that is brought up to date after a move must be the one that is made afresh.

    So must a frame's bytes, a broadcast and a ticket's round, of which every few are checked.
    """
    of, redrawn, wrong = Views.of, updates.redrawn, []
    encode, broadcast, write_round = codec.encode, Audience.broadcast, ticket.write_round

    def checked_view(self, table, hidden, person, now, conditions):
        new = table is not self._table or not self._present.get(person)
        seen = of(self, table, hidden, person, now, conditions)
        if new and self._around and person in self._present:
            whole = views.table_view(table, person, conditions())
            wrong.extend(it for it in FIELDS if getattr(whole, it) != getattr(seen, it))
        return seen

    def checked_screen(words, table, last):
        drawn = redrawn(words, table, last)
        if last and drawn.screen.sheet is last.screen.sheet and drawn.screen != present.screen(words, table):
            wrong.append(drawn.screen)
        return drawn

    def checked_frame(frame, repeats=None):
        data = encode(frame, repeats)
        if repeats and frame.view.seq % 7 == 0 and data != encode(frame):
            wrong.append(frame)
        return data

    def checked_broadcast(self, words, arbiter):
        if (shown := broadcast(self, words, arbiter)) and arbiter.seq % 3 == 0:
            game = self._games[arbiter.id]
            if shown != audience.broadcast(
                words, arbiter.view(None), game.commentary, game.predictions, game.cheers
            ):
                wrong.append(shown)
        return shown

    def checked_round(round_):
        if len(data := write_round(round_)) % 3 == 0 and data != steps._write_whole(round_):
            wrong.append(round_)
        return data

    monkeypatch.setattr(codec, "encode", checked_frame)
    monkeypatch.setattr(Audience, "broadcast", checked_broadcast)
    monkeypatch.setattr(ticket, "write_round", checked_round)
    monkeypatch.setattr(Views, "of", checked_view)
    monkeypatch.setattr(updates, "redrawn", checked_screen)
    yield
    assert not wrong


@pytest.fixture(autouse=True)
def _no_judging_unless_asked(request, monkeypatch):
    """A bot has the coach judge every round, which takes a worker process too."""
    if not request.node.get_closest_marker("strong"):
        monkeypatch.setattr(Thinker, "losses", quick_losses)
        monkeypatch.setattr(Thinker, "coach_score", quick_score)
