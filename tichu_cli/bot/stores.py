"""Opens the store beside whichever process is running its tables."""

import argparse
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from tichu_cli.process import flags
from tichu_core.store.database import StoreError
from tichu_core.store.sqlite import FILE_NAME
from tichu_core.store.store import Store


def existing_place(args: argparse.Namespace) -> Path | str:
    """The data directory or the database's URL. Raises `StoreError` for a directory with no store."""
    place = flags.store_place(args)
    if isinstance(place, Path) and not os.access(place / FILE_NAME, os.F_OK):
        raise StoreError(args.words.say("cli.no_store", place=place))
    return place


@asynccontextmanager
async def open_store(
    args: argparse.Namespace, *, create: bool = False, read_only: bool = False
) -> AsyncIterator[Store]:
    place = flags.store_place(args) if create else existing_place(args)
    store = await Store.open(place, claim=False, read_only=read_only)
    try:
        yield store
    finally:
        await store.close()
