"""`tichu arena` and `tichu review`, run as a user would run them."""

import json
import subprocess
import sys

import pytest

from tests.positions import random_round
from tichu_core.records.writing import RoundRecord, write_tch

BOTS = """
import os, time
from tichu_core.api import *
from tichu_core.players.normal import Normal

class Later(Normal):
    def choose(self, view):
        return self.fail(view) if view.top else super().choose(view)

class Chatty(Normal):
    def choose(self, view):
        print("thinking")
        return super().choose(view)

class Raises(Later):
    def fail(self, view): return 1 / 0

class Quits(Later):
    def fail(self, view): raise SystemExit(0)

class Hangs(Later):
    def fail(self, view):
        while True: pass

class Cheats(Later):
    def fail(self, view): return Play(~view.hand & (1 << 56) - 1)

class Mumbles(Later):
    def fail(self, view): return "pass"

class Dies(Later):
    def fail(self, view): os._exit(1)

class Stranger: pass

class Fussy(Player):
    def __init__(self): pass
"""


@pytest.fixture
def tichu(tmp_path):
    (tmp_path / "bots.py").write_text(BOTS)

    def run(line):
        command = [sys.executable, "-P", "-m", "tichu_cli", *line.split(), "--lang", "en"]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8", check=False)
        return done.returncode, done.stdout, done.stderr

    return run


def test_the_result_hangs_on_the_seed_alone(tichu):
    one, two, other = (
        json.loads(tichu(f"arena normal random --rounds 21 --json {flags}")[1])
        for flags in ("--workers 1", "--workers 2", "--seed 1")
    )
    assert list(one) == ["rounds", "mean", "stderr", "seconds"]
    assert one | {"seconds": 0} == two | {"seconds": 0}
    assert one["rounds"] == 21
    assert one["mean"] != other["mean"] > 100 > one["stderr"] > 0


def test_a_class_of_ones_own_plays_each_deal_from_both_sides_and_may_print(tichu):
    status, out, err = tichu("arena bots:Chatty normal --rounds 4")
    assert status == 0
    assert out.startswith("bots:Chatty against normal: +0.0 ± 0.0 points a round, over 4 rounds")
    assert "thinking" in err


@pytest.mark.parametrize(
    ("bot", "said"),
    [
        ("Raises", "raised ZeroDivisionError: division by zero ("),
        ("Quits", "raised SystemExit"),
        ("Hangs", "gave no answer within 2 s"),
        ("Cheats", "You do not hold those cards."),
        ("Mumbles", "made an illegal choice: 'pass'"),
    ],
)
def test_a_player_that_fails_is_named_with_the_position(tichu, bot, said):
    status, out, err = tichu(f"arena normal bots:{bot} --rounds 2 --patience 2")
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert err.startswith(f"In round 1, bots:{bot} ")
    assert said in err
    assert "stage turn, hand " in err


@pytest.mark.parametrize(
    ("name", "status", "said"),
    [
        ("clever", 2, "there is no player “clever”"),
        ("nowhere:Bot", 1, "No module named 'nowhere'"),
        ("bots:Nobody", 1, "has no attribute 'Nobody'"),
        ("bots:Stranger", 1, "is not a subclass"),
        ("bots:Fussy", 1, "bots:Fussy cannot be loaded: TypeError"),
        ("bots:Dies", 1, "the process that ran bots:Dies failed"),
    ],
)
def test_a_player_that_cannot_play_gets_one_clear_line(tichu, name, status, said):
    code, out, err = tichu(f"arena {name} normal --rounds 2")
    assert (code, out, err.count("\n")) == (status, "", 1)
    assert said in err


@pytest.fixture
def record(tmp_path):
    finished = list(random_round(1))[-1][0].round
    (tmp_path / "game.tch").write_text(
        write_tch([RoundRecord(("[red]", "bo", "cy", "di"), finished)]), "utf-8"
    )
    return tmp_path / "game.tch"


def test_a_review_covers_the_rounds_before_a_bad_line_and_then_names_it(tichu, record):
    record.write_text(record.read_text("utf-8") + "nonsense\n", "utf-8")
    status, out, err = tichu("review game.tch --player [RED]")
    lost = json.loads(tichu("review game.tch --player 0 --json")[1])["lost"]
    assert out.startswith(f"Round 1, [red]\n  Points lost: {lost} (") and lost > 30
    assert 1 <= out.count("Better: ") <= 3
    assert (status, err.partition(":")[0], err.count("\n")) == (1, "game.tch", 1)


def test_a_record_of_the_daily_deals_is_practised_as_if_at_no_score(tichu, record):
    text, positions = record.read_text("utf-8"), []
    for terms in ("Stand=0/0", "Stand=900/100 Einzeln", "Stand=900/100"):
        record.write_text(f"Regeln Ziel=1000 Runden=0 Phoenix=0.5 {terms}\n{text}", "utf-8")
        positions.append(tichu("practice game.tch --print")[1])
    assert positions[0] == positions[1] != positions[2]


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("missing.tch", "cannot be read"),
        ("bots.py", "bots.py:2: "),
        ("game.tch --player nobody", "no finished round"),
        ("game.tch --round 2", "no finished round"),
    ],
)
def test_a_review_of_nothing_says_why(tichu, record, words, said):
    status, out, err = tichu(f"review {words}")
    assert (status, out) == (1, "")
    assert said in err
