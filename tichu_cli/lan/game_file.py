"""Writes the file that takes a carried game back to its bot."""

import argparse
import contextlib
import logging
import os
from pathlib import Path

from platformdirs import user_downloads_path

from lan_node.node.node import Node
from tichu_cli.process import flags
from tichu_core.host.client import Update
from tichu_core.rules.refusal import Refusal
from tichu_core.table.names import plain_code
from tichu_core.table.state import Status

_log = logging.getLogger(__name__)


def add_hand_back(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--hand-back", type=flags.writable, metavar="FILE", help="keep what to send to the bot in this file"
    )


class GameFile:
    """Written after every move hosted here; by a guest, once the game has stopped.

    The data directory has a copy for each table, which no later game writes over.
    """

    def __init__(self, node: Node, args: argparse.Namespace) -> None:
        self.path: Path | None = None  # of the copy to send
        self._node = node
        self._args = args
        self._written: dict[Path, bytes] = {}
        self._failing: set[Path] = set()

    def follow(self, update: Update) -> None:
        table, args = update.view, self._args
        stopped = table.handed_back or table.carried_before or table.status is not Status.PLAYING
        data = self._node.game_file if args.hand_back or args.data else b""
        for path in filter(None, (args.data and args.data / self._name, args.hand_back)) if data else ():
            try:
                self._save(path, data)
            except Refusal as refusal:
                if path not in self._failing:
                    _log.error("%s", args.words.refusal(refusal))
                self._failing.add(path)
            else:
                self.path = path if stopped or args.hand_back else None

    def save_for_sending(self) -> Path:
        """Where a person will find it. Raises `Refusal`."""
        downloads = user_downloads_path()
        path: Path = self._args.hand_back or (downloads if downloads.is_dir() else Path.cwd()) / self._name
        if not (data := self._node.game_file):
            raise Refusal("not_carried")
        self._written.pop(path, None)
        self._save(path, data)
        self.path = path
        return path

    def _save(self, path: Path, data: bytes) -> None:
        """Whole or not at all, since it may be sent at any moment. Raises `Refusal`."""
        partial = path.with_name(f".{path.name}.{os.getpid()}")
        if data == self._written.get(path):
            return
        try:
            partial.write_bytes(data)
            partial.replace(path)
        except OSError as error:
            with contextlib.suppress(OSError):
                partial.unlink()
            raise Refusal("cli.game_file.unwritable", path=str(path), cause=str(error.strerror)) from error
        self._written[path] = data
        self._failing.discard(path)

    @property
    def _name(self) -> str:
        """By the table's id too, since --code gives one table after another the same code."""
        state = self._node.store.state
        return f"game-{plain_code(state.code)}-{plain_code(state.table)[:4]}.tichu"
