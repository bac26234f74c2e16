"""The tickets that a laptop has been handed, and the table that they open."""

from collections.abc import Mapping

import msgspec
from msgspec.structs import replace

from tichu_core.records.packing import Damaged, pack
from tichu_core.rules.refusal import Refusal
from tichu_core.rules.seats import SEATS, Seat
from tichu_core.table.current import Current, Resumed
from tichu_core.table.names import clean_name
from tichu_core.table.options import Options
from tichu_core.table.resume import Resume, initial, name_hashes
from tichu_core.table.state import Sitter, Table
from tichu_core.table.ticket_state import FromTickets, OfflineGame
from tichu_core.table.tickets import may_go_further, replayed, rules_after, trick_of
from tichu_core.tickets.keys import joined, unseal
from tichu_core.tickets.ticket import Clear, Sealed, Ticket, covered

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
            groups.setdefault(ticket.key, []).append(ticket)
        return max(groups.values(), key=_rank, default=[])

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
        others = {it.clear.seat for it in self.tickets if self.is_of_other_round(it)}
        return [seat for seat in self.missing if seat in others]

    def is_of_other_round(self, ticket: Ticket) -> bool:
        """Whether it has a share of another key, for a player whom the leading tickets name."""
        first, seat = self.leading[0], ticket.clear.seat
        same_player = ticket.clear.names[seat] == first.clear.names[seat]
        return same_player and bool(ticket.share) and ticket.key != first.key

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
                sealed = msgspec.msgpack.decode(plain, type=Sealed)
                return _table(ticket.clear, sealed, key, persons, opening, code)
            except (ValueError, Damaged, Refusal):
                continue
        raise Refusal("ticket_altered")

    def resume(self) -> Resume:
        """For a new deal from the score that is shown, with a computer for each person who is `missing`."""
        if not self.tickets:
            raise Refusal("tickets_missing")
        clear, here = self.leading[0].clear, {it.clear.seat for it in self.leading}
        a, b, c, d = (clear.names[seat] if seat in here else "" for seat in SEATS)
        e, f, g, h = (name and initial(name) for name in (a, b, c, d))
        return Resume(_options(clear, clear.rounds), clear.totals, (e, f, g, h), name_hashes((a, b, c, d)))


def later_game(table: Table, ticket: Ticket) -> OfflineGame | None:
    """Where this ticket would take a carried table, if its round key opens it and nobody has moved there."""
    if table.from_tickets is None or not may_go_further(table):
        return None
    clear, known = ticket.clear, table.from_tickets.game
    plain = unseal(table.from_tickets.round_key, ticket.sealed, covered(clear))
    try:
        sealed = msgspec.msgpack.decode(plain or b"", type=Sealed)
    except ValueError:
        return None
    return _offline_game(clear, sealed, known.opening) if clear.seq > known.seq else None


def _rank(group: list[Ticket]) -> tuple[object, ...]:
    """Anyone can make up a ticket with no share, so it leads only where there is no other."""
    here = {it.clear.seat for it in group}
    return bool(group[0].share), not _missing(group), len(here), group[0].clear.key


def _offline_game(clear: Clear, sealed: Sealed, opening: bytes) -> OfflineGame:
    return OfflineGame(sealed.origin(clear), sealed.stamp, opening, b"", clear.seq, clear.decision + 1)


def _missing(group: list[Ticket]) -> list[Seat]:
    here = {it.clear.seat for it in group}
    return [seat for seat in SEATS if group[0].clear.names[seat] and seat not in here]


def _options(clear: Clear, rounds: int) -> Options:
    return replace(clear.options, rounds=rules_after(clear.options.rules, rounds).rounds)


def _table(
    clear: Clear, sealed: Sealed, key: bytes, persons: Mapping[Seat, str], opening: bytes, code: str
) -> Table:
    options, decision = _options(clear, sealed.rounds_before), clear.decision + 1
    game, finished = replayed(options.rules, sealed.totals_before, sealed.steps)
    a, b, c, d = (
        Sitter(persons[seat], clean_name(name), number=clear.order.index(seat)) if name else Sitter()
        for seat, name in enumerate(clear.names)
    )
    from_tickets = FromTickets(
        _offline_game(clear, sealed, opening), sealed.bot, sealed.secret, clear.share_hashes
    )
    table = Table(
        *(opening.hex(), code, "", options, next(it.person for it in (a, b, c, d) if it.person)),
        seats=(a, b, c, d),
        current=Current(
            Resumed(sealed.totals_before) if sealed.rounds_before or any(sealed.totals_before) else None, game
        ),
        games=1,
        seq=clear.seq,
        decision=decision,
        top_decision=decision,
        deal_decision=decision,
        from_tickets=replace(from_tickets, round_key=key, trick=trick_of(game)),
    )
    return table.with_current(archive=tuple(pack(table.record(it)) for it in finished))
