"""A player tells their computer partner which way to keep the passing convention."""

import pytest

from tests.tables import Bench
from tichu_core.present.actions import actions, offered
from tichu_core.rules.seats import SEATS
from tichu_core.table import commands as do
from tichu_core.table.options import Level
from tichu_core.table.pace import automatic_view
from tichu_core.text import Words


def offer(bench, name):
    return offered(actions(Words("en"), bench.view("ann")), name)


def opposite(bench):
    return [seat for seat in SEATS if automatic_view(bench.table, seat).odd_left]


@pytest.mark.parametrize("level", [Level.SKILLED, Level.STRONG])
def test_the_opposite_holds_for_that_team_alone_until_it_is_taken_back(level):
    bench = Bench("ann", "bo", level=level).begin()
    assert opposite(bench) == []
    bench.send("ann", offer(bench, "odd_left").request)
    assert opposite(bench) == [0, 2]
    assert [bench.view(it).game.odd_left for it in ("ann", "bo", None)] == [True, False, False]
    assert offer(bench, "odd_left") is None
    bench.send("ann", offer(bench, "odd_right").request)
    assert opposite(bench) == []


@pytest.mark.parametrize(
    ("people", "level"), [(["ann", "bo", "cy"], Level.STRONG), (["ann"], Level.NORMAL), (["ann"], Level.EASY)]
)
def test_only_a_computer_that_keeps_a_convention_can_be_told(people, level):
    bench = Bench(*people, level=level).begin()
    assert offer(bench, "odd_left") is None
    bench.send("ann", do.Convention(odd_left=True))
    assert opposite(bench) == []
