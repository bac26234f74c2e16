"""What a node needs of a network. `sockets.py` is the real one; the tests simulate another."""

from collections.abc import AsyncGenerator
from typing import Protocol

from lan_node.protocol.links import Endpoint


class Socket(Protocol):
    """Messages arrive whole and in order, until the connection breaks."""

    @property
    def peer(self) -> str:
        """The other end's address."""

    @property
    def local(self) -> Endpoint:
        """This end, as the other one sees it."""

    @property
    def unsent(self) -> int:
        """Bytes that wait for the other end to read."""

    def send(self, data: bytes) -> None:
        """Never waits and never fails."""

    async def receive(self) -> bytes | str:
        """Raises `ConnectionError` once the connection has ended, and `Refusal` past a limit of its own."""

    def close(self, reason: str = "") -> None:
        """What was sent before is still delivered, if it can be."""


class Network(Protocol):
    @property
    def port(self) -> int:
        """At which this node listens; 0 if it does not."""

    def addresses(self) -> list[str]:
        """At which others may reach this node, the likeliest first."""

    async def connect(self, endpoint: Endpoint) -> Socket:
        """Raises `ConnectionError`, or `Refusal` at a host that is too old to encrypt."""

    def announce(self, tables: set[str]) -> None:
        """Says, until the next call, that the tables with these ids are here."""

    def browse(self) -> AsyncGenerator[tuple[str, Endpoint]]:
        """Each table that is announced, by id, now or later. It may be dead."""
