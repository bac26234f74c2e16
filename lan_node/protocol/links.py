"""Addresses as people type them, and the links that QR codes hold."""

from typing import NamedTuple
from urllib.parse import parse_qsl, quote, urlsplit

from lan_node.protocol.limits import DEFAULT_PORT, TOKEN_SIZE
from tichu_core.rules.refusal import Refusal


class Place(NamedTuple):
    address: str
    port: int

    def __str__(self) -> str:
        return f"{self.address}:{self.port}"

    @property
    def is_loopback(self) -> bool:
        return self.address.startswith("127.")


class Address(NamedTuple):
    """What a link, or a bare address, says."""

    place: Place
    code: str = ""
    table: str = ""
    token: bytes = b""


def page_link(place: Place, code: str = "") -> str:
    """Secrets go in the fragment, which a browser never sends."""
    return f"http://{place}/" + (code and f"#code={quote(code, safe='')}")


def private_link(place: Place, table: str, token: bytes) -> str:
    return f"http://{place}/#table={quote(table, safe='')}&seat={token.hex()}"


def read_address(text: str) -> Address:
    """Reads `ADDR`, `ADDR:PORT` or a link. Raises `Refusal`."""
    try:
        parts = urlsplit(text.strip() if "://" in text else f"//{text.strip()}")
        given = dict(parse_qsl(parts.fragment))
        token, host = bytes.fromhex(given.get("seat", "")), parts.hostname or ""
        if host.encode("idna") and " " not in host and ":" not in host and len(token) in (0, TOKEN_SIZE):
            place = Place(host, parts.port or DEFAULT_PORT)
            return Address(place, given.get("code", ""), given.get("table", ""), token)
    except ValueError:
        pass
    raise Refusal("lan.refusal.bad_link")
