"""A practice table: puzzles, trying again, taking a move back, and the lesson."""

import asyncio
from random import Random

import pytest
from msgspec.structs import replace

from tests.tables import move, play_out, seated
from tests.tichu_core.players.rounds import played
from tichu_core import present
from tichu_core.coach.lesson import STEPS, guided_deal
from tichu_core.coach.moments import Verdict, moments
from tichu_core.coach.puzzles import numbers, shipped
from tichu_core.coach.retry import from_position, from_round
from tichu_core.coach.wording import hint_line
from tichu_core.host.forgetting import forget, is_playing
from tichu_core.host.host import Host
from tichu_core.host.practice import practice_table, practise
from tichu_core.players.convention import conventional
from tichu_core.records.positions import positions
from tichu_core.records.situation import Situation
from tichu_core.records.turning import own_first
from tichu_core.rules.choices import Give, Pass, Tichu
from tichu_core.rules.game import Rules, new_game
from tichu_core.rules.refusal import Refusal
from tichu_core.rules.round import shuffled
from tichu_core.rules.view import view
from tichu_core.store import history, solvers
from tichu_core.table import commands as do
from tichu_core.table.exercise import Control, Phase, Theme
from tichu_core.table.state import Status
from tichu_core.text import LANGUAGES, Words

EN = Words("en")
DEAL = from_position(new_game(Rules(), shuffled(Random(3))))


@pytest.fixture
async def host():
    async with Host.open(None, "bot") as host:
        yield host


async def press(arbiter, name, person="ann"):
    await arbiter.submit(person, present.offered(present.actions(EN, arbiter.view(person)), name).request)


async def choose(arbiter, choice):
    await arbiter.submit("ann", do.Choose(arbiter.view("ann").decision, choice))


async def asked(arbiter):
    await asyncio.sleep(20)
    table = arbiter.view("ann")
    assert present.is_asked(table)
    return table


def lines(arbiter):
    return [it.text for it in present.practice(EN, arbiter.view("ann")).lines]


async def test_a_puzzle_keeps_its_answer_until_it_is_answered(host):
    arbiter = await practise(host, "ann", "Ann", shipped(1))
    table = arbiter.view("ann")
    assert (table.practice.puzzle.answers, table.practice.puzzle.themes, table.hints) == ((), (), False)
    assert (arbiter.view(None).practice, arbiter.view(None).options.watchers) == (None, False)
    await asyncio.sleep(3600)
    assert arbiter.view("ann").game == table.game


async def test_a_wrong_answer_is_shown_among_the_best_few_with_its_margin(host):
    exercise = next(it for it in map(shipped, numbers()) if len(it.puzzle.answers) > 5)
    arbiter, worst = await practise(host, "ann", "Ann", exercise), exercise.puzzle.answers[-1]
    await choose(arbiter, worst.choice)
    shown = present.screen(EN, arbiter.view("ann"))
    assert shown.prompt.kind == "missed"
    assert [it.kind for it in shown.practice.lines[:4]] == ["best", "other", "other", "other"]
    assert shown.practice.lines[3].text.endswith(f": {worst.behind} points worse (your move)")
    with pytest.raises(Refusal, match="answered"):
        await choose(arbiter, exercise.puzzle.answers[0].choice)


async def test_puzzles_get_harder_for_one_who_solves_them_and_none_comes_twice(tmp_path):
    seen = []
    for _ in range(2):
        async with Host.open(tmp_path, "bot") as host:
            arbiter = await practise(host, "ann", "Ann", None)
            for _ in range(6):
                seen.append(puzzle := shipped(arbiter.view("ann").practice.puzzle.number).puzzle)
                await choose(arbiter, puzzle.answers[0].choice)
                assert present.prompt(EN, arbiter.view("ann")).kind == "solved"
                await press(arbiter, "next_puzzle")
            assert len(await host.tables()) == 1
    assert [it.difficulty for it in seen] == [1] * 5 + [2] * 5 + [3] * 2
    assert len({it.number for it in seen}) == 12


async def test_the_next_puzzle_keeps_the_theme_and_a_double_tap_skips_none(host):
    arbiter = await practise(host, "ann", "Ann", Theme.BOMB)
    await press(arbiter, "show_answer")
    request = present.offered(present.actions(EN, arbiter.view("ann")), "next_puzzle").request
    await arbiter.submit("ann", request)
    with pytest.raises(Refusal, match="stale"):
        await arbiter.submit("ann", request)
    assert arbiter.view("ann").practice.puzzle.number in numbers(theme=Theme.BOMB)
    assert len((await host.store.read(solvers.solver, "ann")).tried) == 1


async def test_a_move_is_taken_back_with_the_answers_to_it(host):
    arbiter, stood = await practise(host, "ann", "Ann", DEAL), []
    while arbiter.export().status is Status.PLAYING:
        before = arbiter.export()
        await move(arbiter)
        if len(arbiter.export().current.attempt.decided) > len(before.current.attempt.decided):
            stood.append(before.game)
    end = arbiter.export().game
    assert len(stood) > 5
    for game in reversed(stood):
        await press(arbiter, "take_back")
        await asyncio.sleep(10)
        assert arbiter.export().game == game
    assert Control.TAKE_BACK not in arbiter.view("ann").practice.controls
    await play_out(arbiter)
    assert arbiter.export().game.round.deal == end.round.deal


async def test_nothing_is_taken_back_at_any_other_table(host):
    arbiter = await seated(host, "ann")
    await move(arbiter)
    with pytest.raises(Refusal, match="only_here"):
        await arbiter.submit("ann", do.Practise(Control.TAKE_BACK, 0))
    with pytest.raises(Refusal, match="table_private"):
        await arbiter.order(do.Pose("ann", "Ann", DEAL))


async def test_nobody_joins_and_nothing_is_kept_even_of_a_game_that_it_wins(host):
    exercise = replace(DEAL, start=replace(DEAL.start, totals=(995, 990)))
    arbiter = await practise(host, "ann", "Ann", exercise)
    for request in (do.Sit("Bo", ask=True), do.Practise(Control.DEAL_AGAIN, 1), do.Vote()):
        with pytest.raises(Refusal):
            await arbiter.submit("bo", request)
    await play_out(arbiter)
    await asyncio.sleep(60)
    table = arbiter.view("ann")
    assert (len(table.game.sheet), table.game.winner is None, table.resume_code) == (1, False, None)
    assert await host.store.read(history.games_of, "ann", 9) == []


@pytest.mark.parametrize("seat", range(4))
def test_a_round_is_tried_again_from_any_of_its_positions(seat):
    round_ = played(seat)[1].round
    for place, position in enumerate(positions(round_)):
        try:
            exercise = from_round(round_, Situation(), seat, place)
        except Refusal:
            assert not position.hands[seat] or place == len(round_.history) + 2
            continue
        assert exercise.first_time == own_first(round_.tally.score, seat)
        hands = getattr(exercise.start.round, "hands", None)
        assert hands == (position.hands[seat:] + position.hands[:seat] if place > 1 else None)


async def test_a_puzzle_is_played_out_and_then_its_whole_deal(host):
    arbiter = await practise(host, "ann", "Ann", shipped(2))
    for name in ("show_answer", "play_on"):
        await press(arbiter, name)
    await play_out(arbiter)
    await press(arbiter, "start_over")
    assert arbiter.export().game == shipped(2).start
    await press(arbiter, "deal_again")
    assert arbiter.export().game == new_game(Rules(), shipped(2).start.round.deal)
    assert arbiter.view("ann").practice.phase is Phase.PLAYING


@pytest.mark.strong
@pytest.mark.real_time
async def test_a_hint_shows_the_runner_up_and_the_margin(host):
    exercise = max(map(shipped, numbers()[:30]), key=lambda it: it.puzzle.answers[1].behind)
    arbiter = await practise(host, "ann", "Ann", from_position(exercise.start))
    hint, (best, second, *_) = await arbiter.hint("ann"), exercise.puzzle.answers
    assert hint.choice == best.choice
    assert hint.runner_up.behind > second.behind / 2
    assert f"about {hint.runner_up.behind} points worse" in hint_line(EN, hint, "ABCD")


async def test_the_lesson_takes_only_the_move_that_it_asks_for_and_ends_as_its_words_say(host):
    arbiter = await practise(host, "ann", "Ann", guided_deal())
    for number, name in enumerate(STEPS[:-1]):
        table = await asked(arbiter)
        assert lines(arbiter) == [EN.text(f"coach.lesson.{name}")]
        assert present.practice(EN, table).title == f"Lesson {number + 1}/13"
        assert (Tichu() in table.game.choices) == (name == "tichu")
        if name == "lead":
            with pytest.raises(Refusal, match="must_lead"):
                await choose(arbiter, Pass())
            with pytest.raises(Refusal, match="not_this"):
                await choose(arbiter, table.game.plays[0])
        await choose(arbiter, (await arbiter.hint("ann")).choice)
    await asyncio.sleep(60)
    table = arbiter.view("ann")
    assert (table.status, table.game.out, table.game.totals) == (Status.OVER, (0, 2), (300, 0))
    assert "300 : 0" in lines(arbiter)[0]


def test_the_lessons_gifts_keep_the_passing_convention():
    gifts = [choice for _, choice in guided_deal().script if isinstance(choice, Give)]
    assert len(gifts) == 4 and gifts == [conventional(it) for it in gifts]


async def test_practice_does_not_stand_in_the_way_of_being_forgotten(host):
    arbiter = await practise(host, "ann", "Ann", None)
    await press(arbiter, "show_answer")
    assert not await is_playing(host, "ann")
    await forget(host, "ann")
    assert await practice_table(host, "ann") is None
    assert await host.store.read(solvers.solver, "ann") == solvers.Solver()


@pytest.mark.parametrize(
    ("text", "meant"),
    [("", None), (" #7 ", shipped(7)), ("７", shipped(7)), ("Bomb", Theme.BOMB), ("봉황", Theme.PHOENIX)]
    + [(Words(it).text("practice.theme.partners_call").upper(), Theme.PARTNERS_CALL) for it in LANGUAGES],
)
def test_a_puzzle_is_named_by_its_number_or_a_theme(text, meant):
    assert present.puzzle_named(EN, text) == meant


@pytest.mark.parametrize("text", ["0", "99999", "-3", "1.5", "chess", "9" * 5000])
def test_what_names_no_puzzle_is_refused_with_what_would(text):
    with pytest.raises(Refusal) as refused:
        present.puzzle_named(EN, text)
    assert f"from 1 to {len(numbers())}, or a theme: your call," in EN.refusal(refused.value)


async def test_puzzles_take_no_room_from_games_until_they_are_played_out():
    async with Host.open(None, "bot", most_live_tables=1) as host:
        host.subscribe(host.admission.count)
        tables = [await practise(host, it, it, shipped(1), home=it) for it in "abcdef"]
        host.admission.require_room("a game", solo=True)
        for person, arbiter in zip("abcdef", tables, strict=True):
            for name in ("show_answer", "play_on"):
                await press(arbiter, name, person)
        with pytest.raises(Refusal, match="no_room"):
            host.admission.require_room("a game", solo=True)


def test_trying_a_mistake_again_gives_the_view_that_it_was_made_in():
    round_ = played(2)[1].round
    for seen, made in moments(round_, 0, Situation()):
        place = present.retry(EN, Verdict(seen, None, made, 9, ())).place
        assert view(from_round(round_, Situation(), 0, place).start, 0) == seen


async def test_two_requests_at_once_open_one_table(host):
    first, second = await asyncio.gather(*(practise(host, "ann", "Ann", shipped(it)) for it in (1, 2)))
    assert first is second and not await is_playing(host, "ann")
