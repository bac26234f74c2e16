"""A ticket: one seat's link, which holds the round sealed under a key that only all the people together have.

The link's fragment is base 64 of a format byte, msgpack and a CRC-32. Nothing is compressed, so its length
depends on public facts alone. This is a stored format: see docs/formats.md.
"""

import base64
import binascii
import re
import zlib
from functools import lru_cache
from typing import Annotated, NamedTuple, TypeAlias

import msgspec
from msgspec import Meta, Struct

from tichu_core.records.steps import write_round
from tichu_core.rules.game import Game
from tichu_core.rules.refusal import Refusal
from tichu_core.rules.round import Finished
from tichu_core.rules.seats import SEATS, PerSeat, Score, Seat
from tichu_core.table.names import MAX_NAME, clean_name, distinct
from tichu_core.table.options import Options
from tichu_core.table.state import Table
from tichu_core.table.ticket_state import KeyId, Origin
from tichu_core.table.tickets import key_id
from tichu_core.tickets.keys import KEY_SIZE, bot_id, derived, joined, seal, share_hash

FORMAT = 1
PREFIX = "http://tichu.local:8424/#ticket="
MAX_TEXT = 4000  # characters of what is pasted

_Count: TypeAlias = Annotated[int, Meta(ge=0, lt=1 << 31)]
_Points: TypeAlias = Annotated[int, Meta(gt=-(1 << 20), lt=1 << 20)]
_Name: TypeAlias = Annotated[str, Meta(max_length=MAX_NAME)]
_FRAGMENT = re.compile(r"(?i)ticket(?:=|%3D)([\w-]*)", re.ASCII)


class Clear(Struct, frozen=True, array_like=True):
    """What anyone who has the ticket can read. All of it is public at the table."""

    table: Annotated[str, Meta(max_length=64)]
    seq: _Count
    decision: _Count
    key: tuple[_Count, _Count]
    seat: Annotated[int, Meta(ge=0, le=3)]
    names: PerSeat[_Name]  # empty for a computer
    option_values: tuple[int | bool | str, ...]  # in the order of `Options`
    totals: tuple[_Points, _Points]
    rounds: _Count  # that are finished
    share_hashes: PerSeat[bytes]  # empty for a seat with no share
    arrivals: tuple[int, ...] = ()  # the seats in the order in which they were taken, if two names are alike

    @property
    def order(self) -> tuple[Seat, ...]:
        return self.arrivals or SEATS

    @property
    def shown(self) -> PerSeat[str]:
        """The names as the table showed them: of two alike, the later has a number."""
        a, b, c, d = distinct(self.names, self.order)
        return a, b, c, d

    @property
    def options(self) -> Options:
        values = dict(zip(Options.__struct_fields__, self.option_values, strict=False))
        return msgspec.convert(values, Options).checked()


class Ticket(Struct, frozen=True, array_like=True):
    clear: Clear
    share: bytes = b""  # none with fewer than two people, where the ticket alone would show every hand
    sealed: bytes = b""

    @property
    def key(self) -> object:
        """The same for all the tickets whose shares make one key."""
        return self.clear.key, self.clear.share_hashes, self.clear.names

    def __repr__(self) -> str:
        return f"Ticket(seat {self.clear.seat})"  # so that no share can reach a log


class Sealed(Struct, frozen=True, array_like=True):
    games: int
    rounds_before: int
    totals_before: Score
    steps: bytes
    stamp: bytes
    bot: bytes
    secret: bytes  # for the way back

    def origin(self, clear: Clear) -> Origin:
        return Origin(clear.table, clear.key, self.games, self.rounds_before, self.totals_before, self.steps)


def stamp(secret: bytes, origin: Origin) -> bytes:
    return derived(secret, "stamp", origin)[:16]


@lru_cache(maxsize=2048)
def way_back_secret(secret: bytes, table: str, key: KeyId) -> bytes:
    return derived(secret, "way back", table, key)


def issue_all(secret: bytes, table: Table) -> dict[Seat, Ticket]:
    """Each person's ticket to a game in play. `secret` is the bot's."""
    game, key = table.live_game(), key_id(table)
    people = tuple([(seat, it.name, it.number) for seat, it in table.people.items()])
    holders, options = _holders(secret, table.id, key, people), msgspec.structs.astuple(table.options)
    plain = _to_seal(secret, table.id, key, table.games, game) if holders.shares else b""
    tickets = {}
    for seat, _, _ in people:
        clear = Clear(
            *(table.id, table.seq, table.decision, key, seat, holders.names),
            *(options, game.totals, len(game.sheet), holders.hashes, holders.arrivals),
        )
        sealed = plain and seal(holders.key, plain, covered(clear))
        tickets[seat] = Ticket(clear, holders.shares.get(seat, b""), sealed)
    return tickets


class _Holders(NamedTuple):
    """What the tickets of one round say of their people."""

    names: PerSeat[str]
    arrivals: tuple[Seat, ...]
    shares: dict[Seat, bytes]
    hashes: PerSeat[bytes]
    key: bytes


@lru_cache(maxsize=2048)
def _holders(secret: bytes, table: str, key: KeyId, people: tuple[tuple[Seat, str, int], ...]) -> _Holders:
    """`people` has each one's seat, name, and number in the order of arrival."""
    names, numbers = {it[0]: it[1] for it in people}, {it[0]: it[2] for it in people}
    shares = {seat: derived(secret, "share", table, key, seat) for seat in names if len(people) > 1}
    a, b, c, d = (names.get(it, "") for it in SEATS)
    e, f, g, h = (share_hash(shares[it]) if it in shares else b"" for it in SEATS)
    alike = distinct((a, b, c, d)) != [a, b, c, d]
    arrivals = tuple(sorted(SEATS, key=lambda it: numbers.get(it, -1))) if alike else ()
    return _Holders((a, b, c, d), arrivals, shares, (e, f, g, h), joined(shares.values()))


def _to_seal(secret: bytes, table: str, key: KeyId, games: int, game: Game) -> bytes:
    over = isinstance(game.round, Finished)
    ours, theirs = game.sheet[-1].score if over else (0, 0)
    before = (games, len(game.sheet) - over, (game.totals[0] - ours, game.totals[1] - theirs))
    origin = Origin(table, key, *before, write_round(game.round))
    sealed = Sealed(
        *before, origin.steps, stamp(secret, origin), bot_id(secret), way_back_secret(secret, table, key)
    )
    return msgspec.msgpack.encode(sealed)


def covered(clear: Clear) -> bytes:
    """The associated data of the seal, which is the same for a ticket that leaves `arrivals` out."""
    fields = msgspec.structs.astuple(clear)
    return bytes([FORMAT]) + msgspec.msgpack.encode(fields if clear.arrivals else fields[:-1])


def write_link(ticket: Ticket) -> str:
    data = bytes([FORMAT]) + msgspec.msgpack.encode(ticket)
    return PREFIX + base64.urlsafe_b64encode(data + zlib.crc32(data).to_bytes(4)).decode().rstrip("=")


def is_ticket(text: str) -> bool:
    """Whether this was meant as a ticket, whole or not."""
    return _FRAGMENT.search(text[:MAX_TEXT]) is not None


def read_link(text: str) -> Ticket:
    """The whole link or its fragment's value, however it was wrapped or quoted. Raises `Refusal`."""
    if len(text) > MAX_TEXT:
        raise Refusal("ticket_too_long", limit=MAX_TEXT)
    bare, unwrapped = text.strip(" \ufeff\r\n\t\"'<>"), "".join(text.split())
    found = [it[1] for each in (text, unwrapped) if (it := _FRAGMENT.search(each))]
    if not found and not re.fullmatch(r"[\w-]{40,}", bare, re.ASCII):
        raise Refusal("ticket_unknown")
    data = next(filter(None, map(_checked, found or [bare])), None)
    if data is None:
        raise Refusal("ticket_damaged")
    if data[0] > FORMAT:
        raise Refusal("ticket_newer")
    try:
        return _sound(msgspec.msgpack.decode(data[1:], type=Ticket))
    except (ValueError, RecursionError, Refusal):
        raise Refusal("ticket_altered") from None


def _checked(text: str) -> bytes | None:
    try:
        data = base64.urlsafe_b64decode(text + "==")
    except binascii.Error:
        return None
    return data[:-4] if len(data) > 4 and zlib.crc32(data[:-4]).to_bytes(4) == data[-4:] else None


def _sound(ticket: Ticket) -> Ticket:
    clear = ticket.clear
    named = [bool(name) for name in clear.names]
    if any(clear.share_hashes):
        fits = len(ticket.share) == KEY_SIZE and share_hash(ticket.share) == clear.share_hashes[clear.seat]
        fits = fits and named == [bool(it) for it in clear.share_hashes]
    else:
        fits = sum(named) == 1
    fits = fits and sorted(clear.order) == list(SEATS)
    if not (fits and named[clear.seat] and clear.options and all(map(clean_name, filter(None, clear.names)))):
        raise ValueError("its parts do not fit")
    return ticket
