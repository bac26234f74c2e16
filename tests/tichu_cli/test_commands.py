"""The commands that need no network, run as a user would run them."""

import contextlib
import json
import re
import sqlite3
import subprocess
import sys
from pathlib import Path

import pytest

from tests.positions import random_round
from tests.simulated_time import run
from tests.tables import seated
from tichu_cli.main import COMMANDS, main
from tichu_core.host.host import Host
from tichu_core.records.writing import RoundRecord, write_tch


@pytest.fixture
def tichu(capsys):
    def call(*words):
        try:
            status = main([str(word) for word in words])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return call


@pytest.fixture
def record(tmp_path):
    finished = list(random_round(1))[-1][0].round
    (tmp_path / "game.tch").write_text(
        write_tch([RoundRecord(("[red]", "<b>", "민수", "di"), finished)]), "utf-8"
    )
    return tmp_path / "game.tch", list(finished.tally.score)


@pytest.fixture
def code(tmp_path):
    """That of a bot's table in `tmp_path`."""

    async def play():
        async with Host.open(tmp_path, "telegram") as host:
            return (await seated(host, "tg:7")).code

    return run(play())


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help_and_takes_a_language(command, tichu):
    status, out, _ = tichu(command, "--help")
    assert (status, "--lang" in out) == (0, True)


def test_the_overview_imports_nothing_heavy():
    script = "import sys, tichu_cli.main as m\ntry: m.main(['--help'])\nfinally: print(sorted(sys.modules))"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert "'tichu_cli.main'" in loaded
    assert not any(f"'{name}'" in loaded for name in ("asyncio", "tichu_core", "textual", "telegram"))


@pytest.mark.parametrize(
    "words",
    [
        "fly",
        "replay",
        "replay x --lang fr",
        "play --target 0",
        "play --pace nan",
        "play --record /",
        "admin ban ann",
    ],
)
def test_wrong_usage_is_one_line_and_status_2(words, tichu):
    status, out, err = tichu(*words.split())
    assert (status, out, err.count("\n")) == (2, "", 1)


def test_a_variable_stands_for_a_flag_and_a_bad_one_is_named(tichu, record, monkeypatch):
    monkeypatch.setenv("TICHU_LANG", "KO")
    assert "라운드" in tichu("replay", record[0])[1]
    assert "Round" in tichu("--lang", "en", "replay", record[0])[1]
    monkeypatch.setenv("TICHU_JSON", "maybe")
    status, _, err = tichu("replay", record[0])
    assert (status, "TICHU_JSON" in err) == (2, True)


def test_a_bad_value_is_blamed_on_the_variable_or_the_flag_that_gave_it(tichu, monkeypatch):
    monkeypatch.setenv("TICHU_LEVEL", "wizard")
    assert tichu("play")[2].startswith("tichu play: TICHU_LEVEL: 'wizard' is not one of")
    assert tichu("play", "--level", "witch")[2].startswith("tichu play: argument --level: 'witch'")


def test_replay_prints_a_score_sheet_with_names_as_typed(tichu, record):
    status, out, _ = tichu("replay", record[0])
    assert status == 0
    assert "[red] & 민수 against <b> & di" in out
    assert "{} : {}".format(*record[1]) in out


def test_replay_names_each_bad_file_and_still_reads_the_others(tichu, record, tmp_path):
    good, score = record
    (bad := tmp_path / "bad.tch").write_bytes(good.read_bytes() + b"\x89PNG\x00\xff\n")
    (tmp_path / "empty").mkdir()
    status, out, _ = tichu("replay", bad, tmp_path / "none", tmp_path / "empty", good, "--json")
    lines = [json.loads(line) for line in out.splitlines()]
    last = len(good.read_text("utf-8").splitlines()) + 1
    assert (status, [line["error"] and line["error"]["line"] for line in lines]) == (1, [last, 0, 0, None])
    assert lines[-1] == {"file": str(good), "rounds": [{"score": score, "recorded": score}], "error": None}
    assert tichu("replay", bad)[2] == f"{bad}:{last}: This line is not part of a Tichu record.\n"


def test_a_backup_is_restored_elsewhere(tichu, code, tmp_path):
    assert tichu("backup", tmp_path / "copy", "--data", tmp_path)[:2] == (
        0,
        f"Wrote 1 table and 0 past games to {tmp_path / 'copy'}.\n",
    )
    assert tichu("restore", tmp_path / "copy", "--data", tmp_path / "new")[0] == 0
    listed = json.loads(tichu("admin", "tables", "--json", "--data", tmp_path / "new")[1])
    assert (listed["code"], listed["people"][0]["person"]) == (code, "tg:7")


def test_a_backup_needs_a_store_and_never_overwrites_it(tichu, code, tmp_path):
    before = (tmp_path / "tichu.db").read_bytes()
    for file, data in (("copy", "typo"), ("tichu.db", ""), ("no/such/copy", "")):
        status, _, err = tichu("backup", tmp_path / file, "--data", tmp_path / data)
        assert (status, err.count("\n")) == (1, 1)
    assert (tmp_path / "tichu.db").read_bytes() == before


def test_the_operators_orders_wait_for_a_bot_that_is_not_running(tichu, code, tmp_path, monkeypatch):
    monkeypatch.setattr("tichu_cli.commands.admin._PATIENCE", 0)
    assert "when it starts" in tichu("admin", "end", code.lower(), "--data", tmp_path)[1]
    assert tichu("admin", "end", "NOSUCH", "--data", tmp_path)[0] == 1
    tichu("admin", "ban", "7", "--data", tmp_path)
    assert tichu("admin", "bans", "--data", tmp_path)[1] == "7\n"


def doctor(tichu, data):
    status, out, _ = tichu("doctor", "--json", "--data", data, "--bind", "127.0.0.1")
    return status, [json.loads(line) for line in out.splitlines()]


def test_the_doctor_checks_each_part_and_makes_no_store(tichu, tmp_path):
    _, found = doctor(tichu, tmp_path / "new")
    assert {it["check"] for it in found} == {"engine", "store", "telegram", "lan"}
    assert all(it["ok"] for it in found if it["check"] != "lan")
    assert not (tmp_path / "new").exists()


def test_the_doctor_names_a_damaged_table_and_a_restore_mends_it(tichu, code, tmp_path):
    def faults():
        return [it["text"] for it in doctor(tichu, tmp_path)[1] if it["check"] == "store" and not it["ok"]]

    tichu("backup", tmp_path / "copy", "--data", tmp_path)
    with contextlib.closing(sqlite3.connect(tmp_path / "tichu.db")) as connection, connection:
        connection.execute("UPDATE tables SET state = substr(state, 1, 99)")
    assert [code in fault for fault in faults()] == [True]
    tichu("restore", tmp_path / "copy", "--data", tmp_path)
    assert faults() == []


def test_the_doctor_finds_a_directory_that_cannot_be_made(tichu, record):
    status, found = doctor(tichu, record[0] / "below")
    assert (status, [it["ok"] for it in found if it["check"] == "store"]) == (1, [False])


def test_every_flag_is_in_the_manual(tichu):
    manual = (Path(__file__).parents[2] / "docs" / "commands.md").read_text("utf-8")
    for command in COMMANDS:
        flags = set(re.findall(r"--[a-z-]*[a-z](?=[ ,\]])", tichu(command, "--help")[1].partition("\n\n")[0]))
        assert f"tichu {command}" in manual
        assert {flag for flag in flags if f"`{flag}" not in manual} == set()


@pytest.mark.parametrize(("value", "is_json"), [("1", True), (" Yes ", True), ("off", False), ("", False)])
def test_a_variable_for_a_switch_reads_as_people_write_it(tichu, record, monkeypatch, value, is_json):
    monkeypatch.setenv("TICHU_JSON", value)
    assert tichu("replay", record[0])[1].startswith("{") == is_json
