"""A player's own clear mistake comes back as a puzzle, days later."""

import asyncio

import pytest

from tests.tables import move, seated
from tichu_core import present
from tichu_core.coach.own_puzzles import clear_mistake
from tichu_core.coach.puzzles import numbers, shipped
from tichu_core.coach.ranking import answers
from tichu_core.coach.retry import game_at
from tichu_core.host.forgetting import forget
from tichu_core.host.host import Host
from tichu_core.host.practice import practise
from tichu_core.host.puzzles import COMES_BACK_AFTER
from tichu_core.host.thinking import Thinker
from tichu_core.players.levels import decide
from tichu_core.records.situation import Situation
from tichu_core.rules.referee import apply
from tichu_core.rules.round import Stage
from tichu_core.rules.view import awaited, view
from tichu_core.store import history, solvers
from tichu_core.table import commands as do
from tichu_core.table.exercise import Answer, Control
from tichu_core.text import Words


def test_the_turn_at_which_a_puzzles_answer_was_missed_is_found():
    late = (it for it in map(shipped, numbers()) if sum(view(it.start, 0).counts) < 9)
    exercise = next(it for it in late if it.puzzle.answers[1].behind > 100)
    game = apply(exercise.start, 0, exercise.puzzle.answers[1].choice)
    while waiting := awaited(game):
        game = apply(game, waiting[0], decide("network", view(game, waiting[0]), 0))
    moves, found = clear_mistake(game.round, 0, Situation())
    assert (moves, found[0].choice) == (len(exercise.start.round.history), exercise.puzzle.answers[0].choice)


@pytest.fixture
async def host(monkeypatch):
    """Ann has just played a round, in which her first real choice was a mistake."""

    async def first_turn(_thinker, round_, seat, situation):
        await asyncio.sleep(5)
        for moves in range(len(round_.history)):
            seen = view(game_at(round_, situation, 2 + moves), seat)
            if seen.asked and seen.stage is Stage.TURN and len(answers(seen)) > 1:
                return moves, [Answer(it, 30 * at) for at, it in enumerate(answers(seen))]
        return None

    monkeypatch.setattr(Thinker, "clear_mistake", first_turn)
    monkeypatch.setattr(solvers, "CLEAR_POINTS", 0)
    async with Host.open(None, "bot") as host:
        host.wall = lambda: 1e9
        arbiter = await seated(host, "ann")
        while not arbiter.rounds():
            await move(arbiter)
        host.played = arbiter.rounds()[0].round
        await arbiter.submit("ann", do.Vote())
        yield host


async def next_puzzles(host, count):
    arbiter, seen = await practise(host, "ann", "Ann", None), []
    for _ in range(count):
        seen.append(arbiter.export())
        await asyncio.sleep(20)
        for control in (Control.SHOW_ANSWER, Control.NEXT_PUZZLE):
            await arbiter.submit("ann", do.Practise(control, arbiter.view("ann").practice.mark))
    await asyncio.sleep(20)
    return [it.game.round.deal == host.played.deal for it in seen]


async def test_it_comes_back_after_three_days_and_only_once(host):
    host.wall = lambda: 1e9 + COMES_BACK_AFTER - 1
    assert await next_puzzles(host, 2) == [False, False]
    host.wall = lambda: 1e9 + COMES_BACK_AFTER + 1
    assert await next_puzzles(host, 4) == [False, True, False, False]


async def test_it_says_whose_it_is_and_goes_with_its_games_record(host):
    host.wall = lambda: 2e9
    await practise(host, "ann", "Ann", None)
    await asyncio.sleep(20)
    table = (await practise(host, "ann", "Ann", None)).view("ann")
    assert present.practice(Words("en"), table).title.startswith("From one of your games")
    await host.store.write(history.prune, 2e9)
    assert (await practise(host, "ann", "Ann", None)).view("ann").practice.puzzle.number


async def test_nothing_is_kept_of_one_who_is_forgotten_during_the_search(host):
    host.wall = lambda: 2e9
    await practise(host, "ann", "Ann", None)
    await asyncio.sleep(1)
    await forget(host, "ann")
    await asyncio.sleep(20)
    assert await host.store.read(solvers.solver, "ann") == solvers.Solver()


async def test_none_comes_from_deals_that_others_have_yet_to_play(host):
    host.wall = lambda: 2e9
    await host.store.write(lambda sql: sql("UPDATE games SET hidden_by = 'a long tournament'"))
    assert await next_puzzles(host, 2) == [False, False]
    await host.reveal("a long tournament")
    assert await next_puzzles(host, 2) == [False, True]
