"""Puzzles, trying again and the lesson, at the screen and from the command line."""

from contextlib import asynccontextmanager

import pytest

from tests.tichu_cli.terminal.harness import hosted, screen_on
from tests.tichu_core.players.rounds import played
from tichu_cli.main import main
from tichu_core.coach.lesson import STEPS, guided_deal
from tichu_core.coach.puzzles import numbers, shipped
from tichu_core.host.client import LocalClient
from tichu_core.host.practice import practise
from tichu_core.records.position_notation import read_position, write_position
from tichu_core.records.writing import RoundRecord, write_tch
from tichu_core.rules.choices import Pass
from tichu_core.rules.view import view
from tichu_core.text import Words


@asynccontextmanager
async def practising(wanted, language="en"):
    async with hosted() as host:
        arbiter = await practise(host, "ann", "Ann", wanted)
        async with screen_on(LocalClient(host, arbiter, "ann"), language) as user:
            yield user


async def test_a_puzzle_is_solved_played_out_and_taken_back():
    exercise = next(it for it in map(shipped, numbers()) if it.puzzle.answers[0].choice == Pass())
    async with practising(exercise) as user:
        assert f"Puzzle {exercise.puzzle.number} · " in user.screen and "The others hold: " in user.screen
        await user.press("-")
        assert "That is the best move!" in user.screen
        assert f"{exercise.puzzle.answers[1].behind} points worse" in user.screen
        await user.press("right", "enter")
        before = user.game
        await user.press("-")
        await user.look(3)
        assert user.game.history != before.history
        await user.press("^")
        assert user.game == before
        await user.press("escape")
        await user.click("Next puzzle")
        await user.press("/")
        assert "Here is the answer." in user.screen


async def test_the_lesson_can_be_followed_to_its_end():
    async with practising(guided_deal(), "ko") as user:
        for name in STEPS:
            text = Words("ko").text(f"coach.lesson.{name}", ours=300, theirs=0)
            assert "".join(text.split()) in "".join(user.screen.split())
            await user.press("/")
            await user.press("enter")
            if name == "tichu":
                await user.press("right", "enter")
            await user.look(25 if name == "gift" else 6)
        assert user.app.controller.done


def test_a_record_gives_the_position_at_a_trick_and_that_reads_back(tmp_path, capsys):
    round_, file = played(1)[1].round, tmp_path / "game.tch"
    file.write_text(write_tch([RoundRecord(("Ann", "Bo", "Cy", "Di"), round_)]))
    assert main(["practice", str(file), "--trick", "2", "--player", "bo", "--print"]) == 0
    game = read_position(position := capsys.readouterr().out)
    assert game.round.deal.hands[0] == round_.deal.hands[1]
    assert view(game, 0).top is None and sum(map(bool, game.round.taken)) == 1
    assert main(["practice", position, "--player", "S", "--print"]) == 0
    assert capsys.readouterr().out == position
    for flags, error in (
        ("--trick 99", "That round has "),
        ("--round 2", "no finished round 2"),
        ("--player x", "Name one of Ann"),
    ):
        assert main(["practice", str(file), *flags.split(), "--lang", "en"]) == 1
        assert error in capsys.readouterr().err


@pytest.mark.parametrize(("which", "status"), [("3", 0), ("0", 1)])
def test_a_puzzles_position_is_printed(which, status, capsys):
    assert main(["puzzle", which, "--print"]) == status
    assert capsys.readouterr().out == ("" if status else write_position(shipped(3).start) + "\n")
