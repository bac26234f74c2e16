"""Says who a device is at a table, by what the table remembers of its token."""

import hashlib
import secrets

from lan_node.protocol.limits import TOKEN_SIZE
from tichu_core.rules.refusal import Refusal
from tichu_core.rules.seats import Seat
from tichu_core.table.attendance import token_hash
from tichu_core.table.state import Device, Status, Table

FRONT = "lan"  # also the role of a node's host


def new_token() -> bytes:
    return secrets.token_bytes(TOKEN_SIZE)


def person_of(token: bytes) -> str:
    """Whoever sits down with this token. So a hello that is said twice seats one person."""
    return f"{FRONT}:{hashlib.sha256(b'person' + token).hexdigest()[:24]}"


def identity(table: Table, token: bytes) -> str:
    """The person that this device is, or would be if it sat down."""
    if (device := _device(table, token)) is None:
        return person_of(token)
    if device.moved_away and device.person not in table.barred:
        return person_of(token + device.person.encode())  # it has no right to what its player may do
    return device.person


def seated_as(table: Table, token: bytes) -> str | None:
    """The person whose seat this device has. One is seated first, and their token admitted after."""
    hashed, person = token_hash(token), identity(table, token)
    holders = (it.person for it in table.people.values() if hashed in it.tokens)
    waiting = (it.person for it in table.people.values() if it.person == person and not it.tokens)
    return next(holders, None) or next(waiting, None)


def has_lost_seat(table: Table, token: bytes) -> bool:
    """Whether its player sits here still, on another device."""
    device = _device(table, token)
    player = device.person if device else person_of(token)
    return seated_as(table, token) is None and table.seat_of(player) is not None


def seat_to_ask(table: Table, token: bytes, wanted: Seat | None) -> Seat | None:
    """A device that has shown one hand of this game can ask for no other. Raises `Refusal`."""
    device = _device(table, token)
    if device is None or not device.moved_away or table.status is not Status.PLAYING:
        return wanted
    known = dict(table.current.former).get(device.person, wanted)
    if wanted not in (None, known):
        raise Refusal("knows_a_hand")
    return known


def _device(table: Table, token: bytes) -> Device | None:
    hashed = token_hash(token)
    return next((it for it in table.devices if it.token_hash == hashed), None)
