"""A socket whose frames are encrypted, and the handshake that makes one of a plain socket."""

import asyncio

from lan_node.protocol import limits
from lan_node.protocol.noise import Channel, Handshake, NoiseError
from lan_node.protocol.transport import Socket
from tichu_core.rules.refusal import Refusal

PATH = "/ws/noise"
_PLAIN_FRAME = b"\xa4type"  # follows the first byte of every plain frame from a host


class EncryptedSocket:
    def __init__(self, socket: Socket, channel: Channel) -> None:
        self.peer = socket.peer
        self.local = socket.local
        self._socket = socket
        self._channel = channel

    @classmethod
    async def as_client(cls, socket: Socket) -> "EncryptedSocket":
        """Raises `ConnectionError`, or `Refusal` at a host that cannot encrypt."""
        handshake = Handshake()
        socket.send(handshake.public)
        second = await _binary(socket)
        if second[1:].startswith(_PLAIN_FRAME):
            raise Refusal("lan.refusal.not_encrypted")
        return cls(socket, handshake.finish(second)[1])

    @classmethod
    async def as_host(cls, socket: Socket) -> "EncryptedSocket":
        """Raises `ConnectionError`, `TimeoutError` or the socket's `Refusal`."""
        async with asyncio.timeout(limits.SILENCE):
            second, channel = Handshake().answer(await _binary(socket))
        socket.send(second)
        return cls(socket, channel)

    @property
    def unsent(self) -> int:
        return self._socket.unsent

    def send(self, data: bytes, size: int = 0) -> None:
        """To a listener, the frame looks `size` bytes long if it is shorter."""
        self._socket.send(self._channel.encrypt(data, size))

    async def receive(self) -> bytes:
        return self._channel.decrypt(await _binary(self._socket))

    def close(self, reason: str = "") -> None:
        self._socket.close()  # the reason would travel in the clear


async def _binary(socket: Socket) -> bytes:
    if isinstance(message := await socket.receive(), str):
        raise NoiseError
    return message
