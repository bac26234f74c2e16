import pytest

from tests.stored.samples import unzipped
from tichu_cli.main import main


@pytest.mark.parametrize(("verb", "listed"), [("tables", "SAMPLE"), ("bans", "")])
def test_a_list_leaves_the_store_of_an_older_bot_as_it_is(verb, listed, tmp_path, capsys):
    (tmp_path / "tichu.db").write_bytes(before := unzipped("release_1/small.db"))
    assert not main(["admin", verb, "--data", str(tmp_path)])
    assert listed in capsys.readouterr().out and (tmp_path / "tichu.db").read_bytes() == before
