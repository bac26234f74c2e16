"""`tichu daily` and `tichu stats`, with a coach that is quick."""

import json
import time

import pytest

from tichu_cli.commands import daily
from tichu_cli.commands.play import PERSON
from tichu_cli.main import main
from tichu_core.coach.daily import deals_of_date
from tichu_core.table.pace import DAY


@pytest.fixture
def tichu(tmp_path, capsys, monkeypatch):
    def run(command, day=20_000):
        monkeypatch.setattr(time, "time", lambda: day * DAY + 60)
        status = main([*command.split(), "--data", str(tmp_path)])
        return status, *capsys.readouterr()

    return run


def test_a_day_has_one_try_and_its_rounds_make_the_statistics(tichu, monkeypatch):
    assert tichu("stats") == (0, "No round of yours has been judged yet.\n", "")
    status, _, err = tichu("daily")
    assert status == 1 and "terminal" in err
    monkeypatch.setattr(daily, "COMPUTER", PERSON)
    *events, first = map(json.loads, tichu("daily --auto --json --pace 0")[1].splitlines())
    scores = [it["score"][0] - it["score"][1] for it in events if it["event"] == "round_over"]
    assert (first["date"], [it["score"] for it in first["deals"]]) == ("2024-10-04", scores)
    assert len(scores) == 4 and None not in [it["coach_score"] for it in first["deals"]]
    lost = sum(it["lost"] for it in first["deals"])
    assert json.loads(tichu("daily --json")[1]) == first
    assert f"Points lost: {lost}." in tichu("daily")[1]
    assert "2 days in a row" in tichu("daily --auto --pace 0", 20_001)[1]
    assert json.loads(tichu("stats --json")[1])["trend"][0]["mean"] == lost / 4
    assert "points lost a round, over 8 rounds" in tichu("stats")[1]


def test_a_dates_deals_are_the_same_everywhere():
    assert deals_of_date(20_000)[0].hands[0] == 0x81D1070004030C
    assert len({*deals_of_date(20_000), *deals_of_date(20_001)}) == 8


def test_what_a_computer_plays_for_a_person_is_not_among_their_points_lost(tichu):
    status, out, _ = tichu("play --auto --json --pace 0 --level easy --target 300")
    assert status == 0 and out.count('"round_over"') > 0
    assert tichu("stats") == (0, "No round of yours has been judged yet.\n", "")
