"""Stays connected to another node's table, through lost connections and changes of host."""

import asyncio
import contextlib
import secrets
from collections.abc import Callable

from msgspec.structs import replace

from lan_node.client.connection import HostConnection, refusal_of
from lan_node.node.search import RETRY, HostSearch
from lan_node.node.state import NodeStore
from lan_node.protocol import frames
from lan_node.protocol.frames import Answer, Ask, Backup, Hello, Kept, Refused, Request, Standing, Welcome
from lan_node.protocol.links import read_address
from lan_node.protocol.transport import Network
from tichu_core.host.client import Update
from tichu_core.present.broadcast import Broadcast
from tichu_core.records.packing import FORMAT
from tichu_core.records.writing import RoundRecord
from tichu_core.rules.refusal import Refusal
from tichu_core.table.view import TableView


class Follower:
    def __init__(
        self,
        network: Network,
        store: NodeStore,
        show: Callable[[Update], None],
        notice: str,
        language: str = "",
    ) -> None:
        """`notice` goes with the first update. A spectator with a `language` is sent the broadcast."""
        self.standing = Standing("")
        self.rounds: list[RoundRecord] = []
        self.game_file = b""
        self.broadcast: Broadcast | None = None
        self._language = "" if store.state.token else language
        self._viewer = secrets.token_hex(8)
        self._network = network
        self._store = store
        self._show = show
        self._notice = notice
        self._view: TableView | None = None
        self._connection: HostConnection | None = None  # once welcomed
        self._admitted = False
        self._unanswered: dict[str, tuple[Request | Ask, asyncio.Future[Answer]]] = {}

    async def run(self) -> None:
        """Ends only by raising the `Refusal` with which the host turns this node away."""
        try:
            while True:
                connection, _ = await HostSearch(self._network, self._store).find(self._store.state.places)
                try:
                    with contextlib.suppress(ConnectionError):
                        await self._receive_loop(connection)
                finally:
                    connection.close()
                welcomed, self._connection = self._connection, None
                if welcomed and self._view:
                    self._show(Update(self._view, connected=False))
                await asyncio.sleep(0.05 if welcomed else RETRY)
        finally:
            for _, answer in self._unanswered.values():
                if not answer.done():
                    answer.set_exception(ConnectionError())

    async def ask(self, frame: Request | Ask) -> Answer:
        """Sends the frame until it is answered. Raises `Refusal`, or `ConnectionError` when `run` ends."""
        answer: asyncio.Future[Answer] = asyncio.get_running_loop().create_future()
        self._unanswered[frame.id] = frame, answer
        if self._connection:
            self._connection.send(frame)
        try:
            return await answer
        finally:
            del self._unanswered[frame.id]

    async def _receive_loop(self, connection: HostConnection) -> None:
        state = self._store.state
        # With the code, one who has been put out would be seated again without having asked.
        code = "" if state.token and self._admitted else state.code
        port = self._network.port if state.token else 0
        hello = Hello(state.table, state.epoch, code, state.token, state.name, records=True, port=port)
        connection.send(replace(hello, format=FORMAT, language=self._language, viewer=self._viewer))
        while True:
            match await connection.receive():
                case Welcome() as welcome:
                    await self._on_welcome(connection, welcome)
                case Standing() as standing:
                    self._on_standing(standing)
                case Backup() as backup:
                    self._store.change(backup=backup)
                    if backup.offer and await self._store.save():
                        connection.send(Kept(backup.offer))
                case frames.Update(view, events, rounds_from, rounds) as update:
                    self.game_file, self.broadcast = update.game_file, update.broadcast
                    self._view, self.rounds = view, [*self.rounds[:rounds_from], *rounds]
                    notice, self._notice = self._notice, ""
                    self._show(Update(view, events, notice=notice))
                case frames.Audience(broadcast) if self._view:
                    self.broadcast = broadcast
                    self._show(Update(self._view))
                case Answer(id) | Refused(id) as reply if id in self._unanswered:
                    self._answer(self._unanswered[id][1], reply)

    async def _on_welcome(self, connection: HostConnection, welcome: Welcome) -> None:
        store = self._store
        if welcome.epoch > store.state.epoch:
            if self._admitted or store.state.backup:
                self._notice = "lan.notice.new_host"
            store.change(epoch=welcome.epoch, backup=None)
        if self._notice and welcome.redealt:
            self._notice = "lan.notice.redealt"
        store.change(table=welcome.table, pace=welcome.pace, voted=None)
        store.remember(connection.endpoint)
        await store.save()
        self._connection, self._admitted, self._view = connection, True, None
        for frame, _ in self._unanswered.values():
            connection.send(frame)

    def _on_standing(self, standing: Standing) -> None:
        self.standing = standing
        with contextlib.suppress(Refusal):
            successors = tuple(read_address(it).endpoint for it in standing.successors)
            self._store.change(successors=successors)
            self._store.remember(*self._store.state.places[:1], *successors)
        if self._view:
            self._show(Update(self._view))

    @staticmethod
    def _answer(answer: asyncio.Future[Answer], reply: Answer | Refused) -> None:
        if answer.done():
            return
        if isinstance(reply, Answer):
            answer.set_result(reply)
        else:
            answer.set_exception(refusal_of(reply.code, reply.facts, reply.text))
