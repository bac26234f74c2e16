"""People coming and going: absence, missed turns and stand-ins."""

import hashlib

from msgspec.structs import replace

from tichu_core.rules.refusal import Refusal
from tichu_core.rules.seats import Seat, with_seat
from tichu_core.table.commands import Reach
from tichu_core.table.events import Outcome, Returned, SeatMoved, StoodIn, TimedOut, WentAway
from tichu_core.table.state import Device, Table, VoteKind

OWN_PAUSES = 600  # seconds in all for which one player can pause a rated game unasked
MISSES = 2  # time-outs in a row after which a computer takes the seat
DEVICES = 8  # tokens that a seat remembers
KNOWN_DEVICES = 64  # that a table remembers


def token_hash(token: bytes) -> bytes:
    return hashlib.sha256(token).digest()[:16]


def admit(table: Table, seat: Seat, hashed: bytes) -> Table:
    kept = [token for token in table.sitter(seat).tokens if token != hashed]
    table = _noted(table, seat, hashed)
    return table.changed(seat, tokens=(*kept, hashed)[-DEVICES:])


def move_seat(table: Table, seat: Seat, hashed: bytes) -> Outcome:
    for old in table.sitter(seat).tokens:
        table = _noted(table, seat, old, moved_away=True)
    table = _noted(table, seat, hashed)
    return _settled(table, seat).changed(seat, tokens=(hashed,)), [SeatMoved(seat)]


def pause_left(table: Table, seat: Seat) -> float:
    return OWN_PAUSES - table.current.seconds_paused[seat]


def pause(table: Table, on: bool, now: float, by: Seat | None = None) -> Table:
    """The turn's time stops, and goes on from where it was."""
    if on:
        return table.with_current(paused=True, paused_at=now, paused_by=by if table.counts else None)
    if table.current.offered or (
        table.at_tickets_game and table.from_tickets and table.from_tickets.handed_back
    ):
        raise Refusal("file_waiting" if table.current.offered else "handed_back")
    used, by, at = table.current.seconds_paused, table.current.paused_by, table.current.paused_at
    if by is not None and at is not None:
        used = with_seat(used, by, used[by] + now - at)
    table = table.with_current(offline=False, missed=(), paused_by=None, seconds_paused=used)
    since = now if table.current.paused_at is None else min(now, table.since + now - table.current.paused_at)
    return replace(rewind(table, now), since=since, reminded=table.reminded).with_current(
        paused=False, paused_at=None
    )


def reach(table: Table, seat: Seat, command: Reach, now: float) -> Outcome:
    sitter = table.sitter(seat)
    fronts = set(sitter.fronts) | {command.front} if command.on else set(sitter.fronts) - {command.front}
    table = table.changed(seat, fronts=tuple(sorted(fronts)))
    if command.on and command.front not in sitter.fronts:
        return come_back(table, seat, now)
    if not fronts and sitter.away_since is None:
        return table.changed(seat, away_since=now), [WentAway(seat)]
    return table, []


def come_back(table: Table, seat: Seat, now: float) -> Outcome:
    sitter = table.sitter(seat)
    if sitter.present:
        return table, []
    if not any(other.present for other in table.people.values()):
        table = rewind(table, now)  # nothing has moved while all were gone
    return _settled(table, seat).changed(seat, away_since=None, stand_in=False, misses=0), [Returned(seat)]


def stand_in(table: Table, seat: Seat) -> Outcome:
    return table.changed(seat, stand_in=True), [StoodIn(seat)]


def miss(table: Table, seat: Seat) -> Outcome:
    misses = table.sitter(seat).misses + 1
    table = table.changed(seat, misses=misses).with_current(missed=tuple({*table.current.missed, seat}))
    table, told = stand_in(table, seat) if misses >= MISSES else (table, [])
    return table, [TimedOut(seat), *told]


def rewind(table: Table, now: float) -> Table:
    for seat, sitter in table.people.items():
        away_since = None if sitter.away_since is None else now
        table = table.changed(seat, away_since=away_since, reaction=None, reacted=0)
    return replace(table, since=now, reminded=False, touched=now)


def _noted(table: Table, seat: Seat, hashed: bytes, *, moved_away: bool = False) -> Table:
    others = (it for it in table.devices if it.token_hash != hashed)
    device = Device(hashed, table.sitter(seat).person or "", moved_away)
    return replace(table, devices=(*others, device)[-KNOWN_DEVICES:])


def _settled(table: Table, seat: Seat) -> Table:
    """With no question left of giving this seat to a new device."""
    votes = tuple(it for it in table.votes if (it.kind, it.seat) != (VoteKind.MOVE_SEAT, seat))
    return replace(table, votes=votes).changed(seat, released=False)
