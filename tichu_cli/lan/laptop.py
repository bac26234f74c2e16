"""This machine on the local network: its port, its store, and the node that it runs."""

import argparse
import contextlib
from collections.abc import AsyncIterator, Sequence
from pathlib import Path

from lan_node.discovery.host_name import HostName
from lan_node.net.checks import address_warning, advice
from lan_node.net.sockets import Sockets
from lan_node.node.node import Node
from lan_node.node.state import NodeState
from lan_node.protocol.transport import Socket
from lan_node.server.gateway import Gateway
from lan_node.server.identity import new_token
from lan_node.server.site import local_site
from lan_node.tickets.receiver import TicketReceiver, Willing
from lan_node.tickets.sender import pass_on
from tichu_cli.lan.game_file import GameFile
from tichu_core.host.client import Update
from tichu_core.host.host import Host
from tichu_core.host.tasks import BackgroundTasks
from tichu_core.rules.refusal import Refusal
from tichu_core.table.state import Status


class TerminalNode(Node):
    """A node as its screen sees it."""

    def __init__(self, laptop: "Laptop", state: NodeState) -> None:
        language = laptop.args.words.language if laptop.args.screen else ""
        super().__init__(laptop.host, laptop.network, state, language, laptop.receiver.serve)
        self.file = GameFile(self, laptop.args)
        self._laptop = laptop

    @property
    def warning(self) -> str:
        return self._laptop.warning() if self.hosting else ""

    @property
    def ticket_from(self) -> str:
        return self._laptop.receiver.asker

    def take_tickets(self) -> None:
        self._laptop.receiver.consented.set()

    async def hand_in(self, ticket: str) -> None:
        receiver, table = self._laptop.receiver, self.latest and self.latest.view
        playing = (
            table and table.seat is not None and table.status is Status.PLAYING and not table.handed_back
        )
        if playing and not self.hosting:
            await pass_on(self._network, self.store.state, ticket, self._laptop.args.words.language)
        elif await receiver.hand_in(ticket, receiver.own_token or new_token()):
            self.take_tickets()

    def save_game_file(self) -> Path:
        return self.file.save_for_sending()

    async def advice(self) -> list[str]:
        args = self._laptop.args
        return await advice(args.words, args.bind, self._network.port)

    def _show(self, update: Update) -> None:
        super()._show(update)
        self.file.follow(update)


class Laptop:
    """What outlasts each table that a command sits at: the store, the port and the tickets handed in."""

    def __init__(
        self, host: Host, network: Sockets, args: argparse.Namespace, receiver: TicketReceiver | None = None
    ) -> None:
        self.host = host
        self.network = network
        self.args = args
        self.receiver = receiver or TicketReceiver(host, Willing.NO)
        self.name = HostName(args.bind)
        self._gateway = self._no_table = Gateway(host, local_site(network), take_ticket=self.receiver.serve)

    def listen(self, last_port: int, ports: Sequence[int]) -> contextlib.AbstractAsyncContextManager[None]:
        """At the port that was asked for, or else where the others last knew this laptop."""
        wanted = [*filter(None, [last_port]), *ports] if self.args.port is None else [self.args.port]
        return self.network.listen(self.serve, wanted)

    async def serve(self, socket: Socket) -> None:
        await self._gateway.serve(socket)

    @contextlib.asynccontextmanager
    async def node(self, state: NodeState) -> AsyncIterator[TerminalNode]:
        node = TerminalNode(self, state)
        self._gateway, self.receiver.node = node.gateway, node
        await node.store.save(port=self.network.port)
        try:
            async with BackgroundTasks() as tasks:
                tasks.start(node.run())
                tasks.start(self._attach(node))
                yield node
        finally:
            self._gateway, self.receiver.node = self._no_table, None
            await node.store.save()

    def warning(self) -> str:
        """Why phones may not reach this laptop."""
        words, owner = self.args.words, self.name.other_owner
        taken = words.text("lan.carry.name_taken", address=owner) if owner else ""
        return address_warning(words, self.args.bind) or taken

    async def _attach(self, node: Node) -> None:
        with contextlib.suppress(Refusal):  # whoever else follows the node reports it
            async with contextlib.aclosing(node.updates()) as updates:
                await anext(updates)
            await self.receiver.attach()
