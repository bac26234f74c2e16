"""A later release ships other puzzles, under the same numbers."""

import pytest

from tichu_core.coach import puzzles
from tichu_core.host.host import Host
from tichu_core.host.practice import practise
from tichu_core.store import solvers
from tichu_core.table import commands as do


@pytest.fixture
def ship(monkeypatch):
    lines = puzzles.FILE.read_text("utf-8").splitlines()

    def only(*places):
        monkeypatch.setattr(puzzles, "_lines", lambda: [lines[it] for it in places])
        puzzles.numbers.cache_clear()

    yield only
    puzzles.numbers.cache_clear()


async def solved(host, wanted=None):
    arbiter = await practise(host, "ann", "Ann", wanted)
    puzzle = arbiter.export().current.attempt.exercise.puzzle
    await arbiter.submit("ann", do.Choose(arbiter.view("ann").decision, puzzle.answers[0].choice))
    return puzzle.number, (await host.store.read(solvers.solver, "ann")).form


async def test_a_puzzle_counts_as_tried_by_its_position_and_not_by_its_number(ship):
    async with Host.open(None, "bot") as host:
        ship(0, 1)
        assert [await solved(host, puzzles.shipped(it)) for it in (1, 2)] == [(1, 1), (2, 2)]
        ship(2, 0)
        assert [await solved(host) for _ in range(3)] == [(1, 3), (2, 3), (1, 3)]
