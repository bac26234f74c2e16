"""Keeps the file of `--record` up to date."""

import asyncio
from collections.abc import AsyncIterator
from pathlib import Path

from tichu_cli.process.running import Failure
from tichu_core.host.client import TableClient, Update
from tichu_core.records.writing import RoundRecord, write_tch
from tichu_core.table.commands import Request
from tichu_core.table.state import Status


class RecordingClient:
    """A `TableClient` that writes its game as .tch after each round."""

    def __init__(self, client: TableClient, path: Path | None) -> None:
        self._client = client
        self._path = path

    async def updates(self) -> AsyncIterator[Update]:
        written = 0
        async for update in self._client.updates():
            finished = len(update.view.game.sheet) if update.view.game else 0
            if self._path and finished and (finished != written or update.view.status is Status.OVER):
                try:
                    await asyncio.to_thread(
                        self._path.write_text, write_tch(self.rounds(), update.view.game), "utf-8"
                    )
                except OSError as error:
                    raise Failure(f"Cannot write {self._path}: {error.strerror}.") from error
            written = finished
            yield update

    async def send(self, request: Request) -> None:
        await self._client.send(request)

    def rounds(self) -> list[RoundRecord]:
        return self._client.rounds()
