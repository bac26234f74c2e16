"""One client's connection, held to the protocol's limits."""

import asyncio
from collections.abc import Callable
from functools import cache

from lan_node.protocol import codec, limits
from lan_node.protocol.encrypted import EncryptedSocket
from lan_node.protocol.frames import Bye, FromClient, FromHost, Ping, Pong
from lan_node.protocol.transport import Socket
from lan_node.server.site import Site
from tichu_core.host.rate_limit import RateLimit
from tichu_core.rules.refusal import Refusal
from tichu_core.text import Words, language_of

_PING, _PONG = codec.encode(Ping()), codec.encode(Pong())
_BEATS = 100  # in a heartbeat, on which the pings of all connections fall, since many at once cost less
_TEMPORARY = {
    f"lan.refusal.{it}" for it in ("elsewhere", "crowded", "silent", "not_reading", "too_fast", "seated")
}
_TEMPORARY |= {"not_saved"}
# One for each language, so that what was worded for one client serves the next.
_words: Callable[[str], Words] = cache(Words)


class Connection:
    def __init__(self, socket: Socket, site: Site) -> None:
        self.site = site
        self.peer = socket.peer
        self.local = socket.local
        self.words = _words("en")
        self.frame_size = limits.FRAME_SIZE
        self.rate_limit = RateLimit(1 / limits.RATE, limits.BURST)
        self.shared_limit: RateLimit | None = None  # of all the spectators at one address
        self.closed = False
        self._openers = 2  # a seek and a hello, which come before it is known whether this is a player
        self._pong_due = False
        self._socket = socket
        self._loop = asyncio.get_running_loop()
        self._encrypted = socket if isinstance(socket, EncryptedSocket) else None
        self._heartbeat = self._next_ping()
        self._waiting: asyncio.Timeout | None = None
        self._heard = 0.0  # when the present wait for a frame began

    async def receive(self) -> FromClient:
        """Raises `Refusal` past a limit, and `ConnectionError` at the end."""
        try:
            # Most frames are pongs, and none needs a timer: `_ping` sets one when a silence has grown long.
            async with asyncio.timeout(None) as self._waiting:
                self._heard = self._loop.time()
                while not self.closed:
                    frame = self._admitted(await self._socket.receive())
                    if not isinstance(frame, Pong) and not self.closed:
                        return frame
                    if self._waiting.when() is not None and not self.closed:
                        self._waiting.reschedule(None)
        except TimeoutError:
            raise Refusal("lan.refusal.silent") from None
        finally:
            self._waiting = None
        raise ConnectionError

    def send(self, frame: FromHost | bytes, padded: Callable[[], int] = int) -> None:
        """`padded` gives the length that the frame must seem to have, and is asked only for encryption."""
        if self._socket.unsent > limits.BACKLOG:
            self.close(Refusal("lan.refusal.not_reading"))
        elif not self.closed:
            data = frame if isinstance(frame, bytes) else codec.encode(frame)
            if self._encrypted:
                self._encrypted.send(data, padded())
            else:
                self._socket.send(data)

    def charge(self, frames: int) -> None:
        """Counts the last frame as so many more."""
        for limit in filter(None, (self.rate_limit, self.shared_limit)):
            limit.spend(self._loop.time(), frames)

    def set_language(self, tag: str) -> None:
        self.words = _words(language_of(tag))

    def link(self, code: str) -> str:
        return self.site.link(self.local, code)

    def close(self, why: Refusal | None = None) -> None:
        if self.closed:
            return
        self.closed = True
        self._heartbeat.cancel()
        if self._waiting and not self._waiting.expired():
            self._waiting.reschedule(0)  # frees whoever waits in `receive`
        if why:
            bye = Bye(why.code, why.facts, str(self.words.refusal(why)), final=why.code not in _TEMPORARY)
            self._socket.send(codec.encode(bye))
        self._socket.close(why.code if why else "")

    def _admitted(self, data: bytes | str) -> FromClient:
        self._heard = now = self._loop.time()
        if not self.rate_limit.take(now):
            raise Refusal("lan.refusal.too_fast")
        frame = Pong() if data == _PONG else codec.from_client(data, self.frame_size)
        if self.shared_limit and not self._is_expected(frame) and not self.shared_limit.take(now):
            raise Refusal("lan.refusal.too_fast")
        return frame

    def _is_expected(self, frame: FromClient) -> bool:
        """Whether a quiet client must send it too, so that it is not refused for what its neighbours do."""
        if isinstance(frame, Pong):
            due, self._pong_due = self._pong_due, False
            return due
        self._openers -= 1
        return self._openers >= 0

    def _next_ping(self) -> asyncio.TimerHandle:
        beat = self.site.heartbeat / _BEATS
        return self._loop.call_at((round(self._loop.time() / beat) + _BEATS) * beat, self._ping)

    def _ping(self) -> None:
        self._pong_due = True
        self._heartbeat = self._next_ping()
        given_up = self._heard + self.site.silence
        if self._waiting and self._waiting.when() is None and given_up <= self._heartbeat.when():
            self._waiting.reschedule(given_up)
        self.send(_PING)
