"""`tichu play` and `tichu learn`, as processes."""

import json
import subprocess
import sys

import pytest

from tests.simulated_time import run
from tests.tichu_cli.on_terminal import on_terminal
from tichu_cli.main import main
from tichu_core.host.host import Host
from tichu_core.records.replay import replay_file

QUIT = "\x11"
SCREEN_ENDS = "\x1b[?1049l"


def tichu(*words):
    command = [sys.executable, "-m", "tichu_cli", *map(str, words), "--lang", "en"]
    return subprocess.run(command, capture_output=True, text=True, stdin=subprocess.DEVNULL, check=False)


def saved(data):
    async def read():
        async with Host.open(data, "play", start=False) as host:
            (listing,) = await host.tables()
            return (await host.table(listing.id)).export()

    return run(read())


def begin_and_quit(data, *flags):
    with on_terminal("play", "--data", data, "--lang", "en", *flags) as terminal:
        terminal.wait_for("On these eight cards")
        terminal.type(QUIT)
        terminal.wait_for("The game is saved.")
        assert terminal.process.wait(30) == 0
    assert terminal.output.index(SCREEN_ENDS.encode()) < terminal.output.index(b"The game is saved.")
    return saved(data)


def test_an_unfinished_game_goes_on_until_a_new_one_is_asked_for(tmp_path):
    first = begin_and_quit(tmp_path, "--name", "[red]", "--target", 300, "--level", "easy")
    again = begin_and_quit(tmp_path, "--target", 500)
    assert (again.id, again.game.round.deal, again.options) == (
        first.id,
        first.game.round.deal,
        first.options,
    )
    assert (again.options.target, again.options.level, again.seats[0].name) == (300, "easy", "[red]")
    fresh = begin_and_quit(tmp_path, "--new")
    assert (fresh.id != first.id, fresh.options.target) == (True, 1000)


def test_auto_prints_the_events_and_writes_the_record(tmp_path):
    record = tmp_path / "game.tch"
    game = "--pace", 0, "--target", 150, "--level", "normal"
    done = tichu("play", "--auto", "--json", *game, "--data", tmp_path, "--record", record)
    events = [json.loads(line) for line in done.stdout.splitlines()]
    assert (done.returncode, events[0]["event"], events[-1]["event"]) == (0, "began", "game_over")
    scores = [tuple(event["score"]) for event in events if event["event"] == "round_over"]
    assert [it.round.tally.score for it in replay_file(record)] == scores
    assert list(map(sum, zip(*scores, strict=True))) == events[-1]["score"]


@pytest.mark.parametrize("command", ["play", "learn"])
def test_with_no_terminal_it_says_so_in_a_line(command, tmp_path, monkeypatch):
    monkeypatch.setenv("TICHU_DATA", str(tmp_path / "data"))
    done = tichu(command)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert "needs a terminal" in done.stderr
    assert not (tmp_path / "data").exists()


def test_learn_opens_on_its_first_step():
    with on_terminal("learn", "--lang", "ko") as terminal:
        terminal.wait_for("배우기 1/")
        terminal.type("종료\r")
        terminal.wait_for(SCREEN_ENDS)
        assert terminal.process.wait(30) == 0


def test_a_game_alone_loads_no_front_and_its_computers_move_once_the_cards_show(tmp_path):
    with on_terminal("play", "--data", tmp_path, environment={"PYTHONPROFILEIMPORTTIME": "1"}) as terminal:
        terminal.wait_for("On these eight cards")
        terminal.wait_for("ready")
        terminal.type(QUIT)
        terminal.wait_for("The game is saved.")
    assert b"tichu_cli.terminal.draw.screen" in terminal.output
    assert b"lan_node" not in terminal.output and b"telegram_front" not in terminal.output


def test_auto_ends_with_the_error_of_its_player(tmp_path, monkeypatch):
    def broken(*_):
        raise ZeroDivisionError

    monkeypatch.setattr("tichu_cli.terminal.headless.decide", broken)
    with pytest.raises(ZeroDivisionError):
        main(["play", "--auto", "--pace", "0", "--data", str(tmp_path)])
