"""All that today's code can store is in the last release's samples, or is listed for the next one's."""

import importlib
import re
import sqlite3
import zlib
from contextlib import closing
from typing import get_args

import msgpack
import pytest

from tests.stored.samples import SAMPLES, assert_kept, laid_out, sample
from tests.stored.shapes import STORED, declared, held, unpacked
from tichu_core.store.migrations import schema
from tichu_core.store.migrations.table import unpack_table
from tichu_core.table.source import Source

LAST = "release_3"
# What has been added since, as a failure below names it. The next release's samples empty this.
UNRELEASED = set()

_WRITES_A_NOTE = re.compile(r"(?:put_value\(\s*sql,|key_value\.put\()\s*([^,]+),")
_NOT_OURS = {"telegram.inbox"}  # updates in Telegram's own form, for the seconds in which they are handled


@pytest.fixture
def column(tmp_path):
    """Asks the bot's store and the laptop's, as they were written."""
    places = [laid_out(f"{LAST}/{it}", tmp_path / it) for it in ("bot", "laptop")]

    def ask(query):
        found = set()
        for place in places:
            with closing(sqlite3.connect(place / "tichu.db")) as connection:
                found |= {it for (it,) in connection.execute(query)}
        return found

    return ask


def spaces():
    """Those to which the source writes notes."""
    root = SAMPLES.parents[1]
    for package in ("tichu_core", "telegram_front", "lan_node", "tichu_cli"):
        for path in (it for it in (root / package).rglob("*.py") if it.name != "key_value.py"):
            for written in _WRITES_A_NOTE.findall(path.read_text("utf-8")):
                module = importlib.import_module(".".join(path.relative_to(root).with_suffix("").parts))
                yield eval(f"[{written}][0]", vars(module))


def test_every_sql_table_has_a_row(column):
    names = column("SELECT name FROM sqlite_master WHERE type = 'table'")
    filled = {it for it in names if column(f"SELECT 1 FROM {it}")}
    assert set(schema.layout(len(schema.MIGRATIONS))) - filled <= UNRELEASED


def test_every_space_has_a_note(column):
    written, sampled = set(spaces()), column("SELECT space FROM notes")
    assert written - sampled - _NOT_OURS <= UNRELEASED
    assert sampled - written == {"sample"}  # which came with format 1's store; so none has been renamed


def test_every_source_has_a_table(column):
    sampled = {type(unpack_table(it).source) for it in column("SELECT state FROM tables")}
    assert {it.__name__ for it in set(get_args(Source)) - sampled} <= UNRELEASED


@pytest.mark.parametrize("name", STORED)
def test_every_field_and_value_is_in_a_specimen_which_loses_nothing(name):
    missing = declared(STORED[name])
    for packed in sample(f"{LAST}/specimens").get(name, ()):
        value = unpacked(name, packed)
        assert_kept(msgpack.unpackb(zlib.decompress(packed[1:]), strict_map_key=False), value)
        missing -= held(value)
    assert {f"{kind.__name__}.{part}" for kind, part in missing} <= UNRELEASED
