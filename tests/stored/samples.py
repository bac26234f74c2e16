"""Reads the samples that earlier releases wrote, and compares today's data with them."""

import gzip
from pathlib import Path

import msgpack
import msgspec

from tichu_core.store.restore import restore
from tichu_core.store.store import Store

SAMPLES = Path(__file__).parent
# What a view works out from the time or from today's rules, and what told old clients apart.
_NOT_STORED = {"seconds_left", "resume_code", "may_begin", "pause_ends", "revision", "poll"}


def unzipped(name):
    return gzip.decompress((SAMPLES / f"{name}.gz").read_bytes())


def sample(name):
    return msgpack.unpackb(unzipped(f"{name}.msgpack"), strict_map_key=False)


def laid_out(name, directory):
    """A data directory that holds this store."""
    directory.mkdir(exist_ok=True)
    (directory / "tichu.db").write_bytes(unzipped(f"{name}.db"))
    return directory


async def restored(name, place):
    """The place, once it has taken the backup of this store."""
    store = await Store.open(place, claim=False)
    try:
        await restore(store, SAMPLES / f"{name}-backup.gz")
    finally:
        await store.close()
    return place


def plain(value):
    return msgpack.unpackb(msgspec.msgpack.encode(value), strict_map_key=False)


def as_known_to(old, new):
    """`new` without the fields that were added since `old`, so that the two can be compared."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {name: as_known_to(old[name], new[name]) for name in old if name in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [as_known_to(*pair) for pair in zip(old, new, strict=True)]
    return new


def assert_kept(old, new):
    assert as_known_to(old, plain(new)) == old


async def assert_seen_as_before(host, table):
    arbiter = await host.table(table["id"])
    arbiter.hold(True)
    assert_kept(table["rounds"], arbiter.rounds())
    for person, view in table["views"].items():
        assert_kept({name: it for name, it in view.items() if name not in _NOT_STORED}, arbiter.view(person))
