import json

import pytest

from tests.stored.samples import unzipped
from tichu_cli.main import main


@pytest.mark.parametrize(("verb", "listed"), [("tables", "SAMPLE"), ("bans", ""), ("events", "No night")])
def test_a_list_leaves_the_store_of_an_older_bot_as_it_is(verb, listed, tmp_path, capsys):
    (tmp_path / "tichu.db").write_bytes(before := unzipped("release_1/small.db"))
    assert not main(["admin", verb, "--data", str(tmp_path)])
    assert listed in capsys.readouterr().out and (tmp_path / "tichu.db").read_bytes() == before


def test_the_events_of_an_older_bot_are_listed_and_its_store_stays_as_it_is(tmp_path, capsys):
    (tmp_path / "tichu.db").write_bytes(before := unzipped("release_2/bot.db"))
    assert not main(["admin", "events", "--json", "--data", str(tmp_path)])
    listed = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [list(it) for it in listed] == [["id", "name", "status", "winners", "standings"]] * 2
    assert {(it["status"], *it["winners"]) for it in listed} == {("running",)}
    assert any(it["standings"] and it["standings"][0]["place"] == 1 for it in listed)
    assert (tmp_path / "tichu.db").read_bytes() == before
