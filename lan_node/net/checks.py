"""Checks what this machine can tell of its network, and says what to try about the rest."""

import asyncio
import errno
import socket
import sys

from lan_node.client.nearby import ask_at
from lan_node.discovery.addresses import EVERYWHERE, LOOPBACK, Interface, interfaces, is_shared_by_all
from lan_node.net.sockets import Sockets
from lan_node.protocol.links import Endpoint
from tichu_core.rules.refusal import Refusal
from tichu_core.text import Words

Finding = tuple[bool, str]  # whether all is well, and a line that says so or says what to do

_MDNS_GROUP = "224.0.0.251"


async def check_network(words: Words, bind: str, port: int) -> list[Finding]:
    """The interfaces, multicast on each, and the port."""
    findings, usable = _interfaces(words, bind)
    for address in (it for it in usable if ":" not in it):
        works = await asyncio.to_thread(_multicasts, address)
        findings.append((works, words.say(f"lan.check.{'' if works else 'no_'}multicast", address=address)))
    return [*findings, await _port(words, bind, port)] if usable or bind == EVERYWHERE else findings


def things_to_try(words: Words, port: int) -> list[str]:
    """For what cannot be seen from here: the other devices, the access point and the firewall."""
    firewall = f"firewall_{sys.platform if sys.platform in ('darwin', 'win32') else 'linux'}"
    return [
        words.say(f"lan.advice.{it}", port=port)
        for it in ("same_network", "mobile_data", "isolation", firewall)
    ]


def address_warning(words: Words, bind: str) -> str:
    """Why phones cannot reach the address that is shown first, if that is known."""
    well, line = _interfaces(words, bind)[0][0]
    return "" if well or bind != EVERYWHERE else line


async def advice(words: Words, bind: str, port: int) -> list[str]:
    """For a host whom nobody has joined."""
    return [line for well, line in await check_network(words, bind, port) if not well] + things_to_try(
        words, port
    )


def _interfaces(words: Words, bind: str) -> tuple[list[Finding], list[str]]:
    chosen = [it for it in interfaces() if bind in (EVERYWHERE, it.address)]
    usable = [it for it in chosen if it.usable]
    if not chosen and ":" in bind:
        chosen = usable = [Interface(bind, "IPv6", virtual=False)]
    if not chosen:
        local = Endpoint(bind, 0).is_loopback
        fault = "no_network" if bind == EVERYWHERE else "loopback" if local else "foreign"
        return [(False, words.say(f"lan.check.{fault}", address=bind))], []
    findings: list[Finding] = []
    for it in usable or chosen:
        key = "address" if usable else "shared" if is_shared_by_all(it.address) else "virtual"
        findings.append((bool(usable), words.say(f"lan.check.{key}", adapter=it.adapter, address=it.address)))
    return findings, [it.address for it in usable]


def _reason(error: OSError) -> str:
    """`os.strerror` does not know Winsock's numbers, and `create_server` adds the address to its own text."""
    return (error.strerror or str(error)).partition(" (while")[0].rstrip(".")


def _multicasts(address: str) -> bool:
    """Whether a packet to the group comes back. It has no hops to live, so it stays on this machine."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.bind(("", 0))
            own = socket.inet_aton(address)
            probe.setsockopt(socket.IPPROTO_IP, socket.IP_ADD_MEMBERSHIP, socket.inet_aton(_MDNS_GROUP) + own)
            probe.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_IF, own)
            probe.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_TTL, 0)
            probe.settimeout(0.5)
            probe.sendto(b"tichu", (_MDNS_GROUP, probe.getsockname()[1]))
            return probe.recv(16) == b"tichu"
    except OSError:
        return False


async def _port(words: Words, bind: str, port: int) -> Finding:
    try:
        socket.create_server((bind, port), family=socket.AF_INET6 if ":" in bind else socket.AF_INET).close()
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            return False, words.say("lan.check.port_barred", port=port, reason=_reason(error))
    else:
        return True, words.say("lan.check.port_free", port=port)
    try:
        async with Sockets(zeroconf=False) as network:
            ours = await ask_at(network, Endpoint(LOOPBACK if bind == EVERYWHERE else bind, port)) is not None
    except Refusal as refusal:
        return False, words.refusal(refusal)
    return ours, words.say("lan.check.port_ours" if ours else "lan.check.port_busy", port=port)
