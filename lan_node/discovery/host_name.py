"""Answers to the name that a ticket's link holds, unless another machine does."""

import asyncio
import logging
import secrets
import socket
import sys

from zeroconf import AddressResolver, DNSQuestionType, Error  # type: ignore[attr-defined]
from zeroconf.asyncio import AsyncServiceInfo, AsyncZeroconf

from lan_node.discovery.addresses import own_addresses
from lan_node.discovery.mdns import RECHECK, SERVICE, responder
from lan_node.protocol.limits import DEFAULT_PORT
from tichu_core.host.tasks import BackgroundTasks

NAME = "tichu.local"
_PROBE = 1200  # milliseconds in which another owner would have answered
_TTL = 10  # seconds for which a phone remembers the address, and so goes on trying a laptop that has gone
_IP_MULTICAST_ALL, _IPV6_MULTICAST_ALL = 49, 29  # Linux's, which `socket` does not name

_log = logging.getLogger(__name__)


class HostName:
    """Each network is told this machine's address there, since a browser waits on one that it cannot reach.

    The name's owner also announces it in place of a table's id, which is how `tichu join` finds it.
    """

    def __init__(self, bind: str) -> None:
        self._bind = bind
        self._other_owners: dict[str, str] = {}  # by this machine's address on that network

    @property
    def other_owner(self) -> str:
        """The address that answers to the name on one of the networks, if that is not this machine's."""
        return min(filter(None, self._other_owners.values()), default="")

    async def run(self) -> None:
        while True:
            addresses, self._other_owners = own_addresses(self._bind), {}
            async with BackgroundTasks() as tasks:
                for address in addresses:
                    tasks.start(self._answer_at(address, addresses))
                while addresses == own_addresses(self._bind):  # noqa: ASYNC110
                    await asyncio.sleep(RECHECK / 3)

    async def _answer_at(self, address: str, own: list[str]) -> None:
        while True:
            try:
                async with responder([address]) as zeroconf:
                    await _hear_own_network_only(zeroconf)
                    await self._claim(zeroconf, address, own)
            except (OSError, RuntimeError, Error) as error:
                _log.info("%s cannot be announced at %s: %s", NAME, address, error)
            await asyncio.sleep(RECHECK)

    async def _claim(self, zeroconf: AsyncZeroconf, address: str, own: list[str]) -> None:
        """Returns if the name is another's."""
        await AddressResolver(f"{NAME}.").async_request(zeroconf.zeroconf, _PROBE, DNSQuestionType.QM)
        self._other_owners[address] = min(_others(zeroconf, own), default="")
        if self._other_owners[address]:
            return
        record = AsyncServiceInfo(
            SERVICE,
            f"tichu-{secrets.token_hex(6)}.{SERVICE}",
            DEFAULT_PORT,
            properties={"table": NAME},
            server=f"{NAME}.",
            parsed_addresses=[address],
            host_ttl=_TTL,
        )
        await zeroconf.async_register_service(record, cooperating_responders=True)
        # Of two that claimed it at the same moment, the one with the lower address keeps it.
        while not self._other_owners[address]:
            await asyncio.sleep(RECHECK / 3)
            self._other_owners[address] = min(
                (it for it in _others(zeroconf, own) if it < address), default=""
            )


async def _hear_own_network_only(zeroconf: AsyncZeroconf) -> None:
    """Linux would also give it the questions of every network on which another socket listens."""
    await zeroconf.zeroconf.async_wait_for_start()
    for reader in zeroconf.zeroconf.engine.readers if sys.platform == "linux" else ():
        if reader.sock.family == socket.AF_INET:
            reader.sock.setsockopt(socket.IPPROTO_IP, _IP_MULTICAST_ALL, 0)
        else:
            reader.sock.setsockopt(socket.IPPROTO_IPV6, _IPV6_MULTICAST_ALL, 0)


def _others(zeroconf: AsyncZeroconf, own: list[str]) -> list[str]:
    known = AddressResolver(f"{NAME}.")
    known.load_from_cache(zeroconf.zeroconf)
    return [it for it in known.parsed_addresses() if it not in own]
