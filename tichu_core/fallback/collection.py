"""The tickets that a laptop has been handed, and the table that they open."""

from collections.abc import Mapping

import msgspec
from msgspec.structs import replace

from tichu_core.fallback.keys import joined, share_hash, unseal
from tichu_core.fallback.ticket import Clear, Sealed, Ticket, covered
from tichu_core.records.packing import Damaged, pack
from tichu_core.rules.refusal import Refusal
from tichu_core.rules.seats import SEATS, Seat
from tichu_core.table.names import clean_name
from tichu_core.table.offline import replayed, rules_after
from tichu_core.table.offline_state import Carry, OfflineGame
from tichu_core.table.options import Options
from tichu_core.table.resume import Resume, initial, name_hashes
from tichu_core.table.state import Sitter, Table

MOST_TICKETS = 64  # kept at once


class Collection:
    """Tickets of one table, in a group for each key. The fullest group leads, or else the newest."""

    def __init__(self) -> None:
        self.tickets: list[Ticket] = []

    def add(self, ticket: Ticket) -> None:
        """Raises `Refusal`, and then nothing has changed."""
        if ticket in self.tickets:
            return
        if self.tickets and ticket.clear.table != self.tickets[0].clear.table:
            raise Refusal("ticket_other_table")
        if len(self.tickets) >= MOST_TICKETS:
            raise Refusal("too_fast")
        self.tickets.append(ticket)

    @property
    def leading(self) -> list[Ticket]:
        """The leading group, the highest `seq` first."""
        groups: dict[object, list[Ticket]] = {}
        for ticket in sorted(self.tickets, key=lambda it: -it.clear.seq):
            groups.setdefault((ticket.clear.key, ticket.clear.share_hashes), []).append(ticket)
        return max(groups.values(), key=lambda it: (-len(_missing(it)), it[0].clear.key), default=[])

    @property
    def latest(self) -> Clear | None:
        """The names, options and totals to show."""
        return self.leading[0].clear if self.tickets else None

    @property
    def missing(self) -> list[Seat]:
        """The people whose share of the leading key is not in."""
        return _missing(self.leading) if self.tickets else []

    @property
    def other_key(self) -> list[Seat]:
        """Those of `missing` whose ticket is of another round, or from before the people changed."""
        return [seat for seat in self.missing if any(it.clear.seat == seat for it in self.tickets)]

    @property
    def complete(self) -> bool:
        return bool(self.tickets) and not self.missing and bool(self.leading[0].sealed)

    def open(self, persons: Mapping[Seat, str], opening: bytes, code: str) -> Table:
        """The table to adopt, in the same trick. `opening` is 8 random bytes, which also make its id.

        `persons` has an id for each seat with a ticket. Raises `Refusal`.
        """
        if not self.complete:
            raise Refusal("tickets_missing")
        group = self.leading
        key = joined({it.clear.seat: it.share for it in group}.values())
        for ticket in group:
            if (plain := unseal(key, ticket.sealed, covered(ticket.clear))) is None:
                continue
            try:
                return _table(
                    ticket.clear, msgspec.msgpack.decode(plain, type=Sealed), persons, opening, code
                )
            except (ValueError, Damaged, Refusal):
                continue
        raise Refusal("ticket_altered")

    def resume(self) -> Resume:
        """For a new deal from the latest score, with a computer for each person who has handed nothing in."""
        if not self.tickets:
            raise Refusal("tickets_missing")
        clear, here = (
            max(self.tickets, key=lambda it: it.clear.seq).clear,
            {it.clear.seat for it in self.tickets},
        )
        a, b, c, d = (clear.names[seat] if seat in here else "" for seat in SEATS)
        e, f, g, h = (name and initial(name) for name in (a, b, c, d))
        return Resume(_options(clear, clear.rounds), clear.totals, (e, f, g, h), name_hashes((a, b, c, d)))


def seat_of(table: Table, ticket: Ticket) -> Seat | None:
    """The seat that a ticket opens at a table that is already carried, if it is of that table's key."""
    seat, carry = ticket.clear.seat, table.carry
    fits = carry is not None and table.games == 1 and share_hash(ticket.share) == carry.share_hashes[seat]
    return seat if fits else None


def replaces(table: Table, ticket: Ticket) -> bool:
    """Whether a ticket is of the game that this table carried, from after it went back to its bot."""
    origin = table.carry.game.origin if table.carry else None
    return origin is not None and ticket.clear.table == origin.table and ticket.clear.key > origin.key


def _missing(group: list[Ticket]) -> list[Seat]:
    here = {it.clear.seat for it in group}
    return [seat for seat in SEATS if group[0].clear.names[seat] and seat not in here]


def _options(clear: Clear, rounds: int) -> Options:
    return replace(clear.options, rounds=rules_after(clear.options.rules, rounds).rounds)


def _table(clear: Clear, sealed: Sealed, persons: Mapping[Seat, str], opening: bytes, code: str) -> Table:
    options, decision = _options(clear, sealed.rounds_before), clear.decision + 1
    game, finished = replayed(options.rules, sealed.totals_before, sealed.steps)
    a, b, c, d = (
        Sitter(persons[seat], clean_name(name), number=clear.order.index(seat)) if name else Sitter()
        for seat, name in enumerate(clear.names)
    )
    offline = OfflineGame(sealed.origin(clear), sealed.stamp, opening, b"", clear.seq, decision)
    table = Table(
        *(opening.hex(), code, "", options, next(it.person for it in (a, b, c, d) if it.person)),
        seats=(a, b, c, d),
        carried=sealed.totals_before if sealed.rounds_before or any(sealed.totals_before) else None,
        game=game,
        games=1,
        seq=clear.seq,
        decision=decision,
        top_decision=decision,
        deal_decision=decision,
        carry=Carry(offline, sealed.bot, sealed.secret, clear.share_hashes),
    )
    return replace(table, archive=tuple(pack(table.record(it)) for it in finished))
