"""Where a gateway's clients come from: the local network, or a bot's public address."""

from collections.abc import Callable
from dataclasses import dataclass

from lan_node.protocol import limits
from lan_node.protocol.links import Endpoint, page_link
from lan_node.protocol.transport import Network
from lan_node.server.company import Company
from lan_node.server.identity import FRONT
from tichu_core.host.arbiter import Arbiter


@dataclass(frozen=True)
class Site:
    link: Callable[[Endpoint, str], str]  # that holds a code, for a client which came in at this endpoint
    front: str = FRONT  # through which a request says that its person is reached
    heartbeat: float = limits.HEARTBEAT
    silence: float = limits.SILENCE
    ticket: Callable[[Arbiter, str], str] = lambda arbiter, person: ""  # a seated person's, as a link
    set_in_view: Callable[[str, str, bool], None] = lambda person, table, in_view: None
    is_local: bool = True
    company: Company | None = None


def local_site(network: Network) -> Site:
    def link(local: Endpoint, code: str) -> str:
        """With the address that the client used, which is known to work, unless it is on this machine."""
        return page_link(Endpoint(network.addresses()[0], local.port) if local.is_loopback else local, code)

    return Site(link)
