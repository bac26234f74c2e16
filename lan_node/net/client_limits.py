"""What each client of a public address may do, however many connections it spreads that over."""

import asyncio
import contextlib
from collections import Counter
from collections.abc import Iterator, Sequence
from ipaddress import IPv6Address, ip_address, ip_network

from aiohttp import web

from lan_node.net.accepted import RETRY
from lan_node.protocol import limits
from tichu_core.host.rate_limit import KeyedRateLimit, RateLimit

LOOPBACK = ("127.0.0.0/8", "::1")


class ClientLimits:
    def __init__(self, proxies: Sequence[str], most_sockets: int) -> None:
        self._most_sockets = most_sockets
        self._proxies = [ip_network(it, strict=False) for it in proxies]
        self._requests = KeyedRateLimit(1 / limits.CLIENT_REQUEST_RATE, limits.CLIENT_REQUEST_BURST)
        self._openings = KeyedRateLimit(1 / limits.CLIENT_OPENING_RATE, limits.CLIENT_CONNECTIONS)
        self._open: Counter[str] = Counter()
        self._frames: dict[str, RateLimit] = {}
        self._total = 0

    def client(self, request: web.Request) -> str:
        """The address that counts for a request. Raises an HTTP error if that has asked too often."""
        address = ip_address(request.remote or "0.0.0.0")
        # Each proxy adds the address that it was reached from, and whatever comes before that may be forged.
        forwarded = ",".join(request.headers.getall("X-Forwarded-For", ())).split(",")
        with contextlib.suppress(ValueError):
            while forwarded and any(address in it for it in self._proxies):
                address = ip_address(forwarded.pop().strip())
        if isinstance(address, IPv6Address):  # a subscriber has a whole /64
            client = str(address.ipv4_mapped or ip_network((int(address) >> 64 << 64, 64)).network_address)
        else:
            client = str(address)
        if not self._requests.take(client, asyncio.get_running_loop().time()):
            raise web.HTTPTooManyRequests(headers=RETRY)
        return client

    @contextlib.contextmanager
    def connection(self, client: str) -> Iterator[None]:
        """Counts a socket for as long as it is open. Raises an HTTP error past a limit."""
        now = asyncio.get_running_loop().time()
        if self._open[client] >= limits.CLIENT_CONNECTIONS or not self._openings.take(client, now):
            raise web.HTTPTooManyRequests(headers=RETRY)
        if self._total >= self._most_sockets:
            raise web.HTTPServiceUnavailable(headers=RETRY)
        self._open[client] += 1
        self._total += 1
        self._frames.setdefault(client, RateLimit(1 / limits.CLIENT_RATE, limits.CLIENT_BURST))
        try:
            yield
        finally:
            self._open[client] -= 1
            self._total -= 1
            if not self._open[client]:
                del self._open[client], self._frames[client]

    def frames(self, client: str) -> RateLimit:
        """The limit that a client's sockets share, beside the one that each has."""
        return self._frames[client]
