"""A connection to a host, which answers its pings and notices its silence."""

import asyncio
from collections.abc import Mapping

from lan_node.protocol import codec, limits
from lan_node.protocol.frames import Bye, FromClient, FromHost, Ping, Pong
from lan_node.protocol.links import Endpoint
from lan_node.protocol.transport import Network, Socket
from tichu_core.rules.refusal import Refusal
from tichu_core.table.names import printable
from tichu_core.text import Words

_PONG = codec.encode(Pong())


class HostConnection:
    def __init__(self, socket: Socket, endpoint: Endpoint) -> None:
        self.endpoint = endpoint
        self._socket = socket

    @classmethod
    async def open(cls, network: Network, endpoint: Endpoint, first: FromClient) -> "HostConnection":
        """Raises what `Network.connect` does."""
        connection = cls(await network.connect(endpoint), endpoint)
        connection.send(first)
        return connection

    def send(self, frame: FromClient) -> None:
        self._socket.send(codec.encode(frame))

    async def receive(self) -> FromHost:
        """Raises `Refusal` if the host turns this node away for good, and else `ConnectionError`."""
        while True:
            try:
                async with asyncio.timeout(limits.SILENCE):
                    frame = codec.from_host(await self._socket.receive())
            except (TimeoutError, Refusal) as error:
                if isinstance(error, Refusal) and error.code == "lan.refusal.wrong_shape":
                    raise Refusal("lan.refusal.use_page", url=f"http://{self.endpoint}/") from error
                raise ConnectionError from error
            match frame:
                case Ping():
                    self._socket.send(_PONG)
                case Bye(code, facts, text, final):
                    raise refusal_of(code, facts, text) if final else ConnectionError(code)
                case _ if frame is not None:
                    return frame

    def close(self) -> None:
        self._socket.close()


def refusal_of(code: str, facts: Mapping[str, int | str], text: str) -> Refusal:
    """A refusal that this release can word, even if a later release sent it."""
    try:
        refusal = Refusal(code, **facts)
        Words("en").refusal(refusal)
    except (LookupError, OSError, TypeError, ValueError):
        return Refusal("lan.refusal.other", text=printable(text))
    return refusal
