"""Which way a seat's team keeps the passing convention."""

from msgspec.structs import replace

from tichu_core.rules.seats import partner_of
from tichu_core.rules.view import View
from tichu_core.table.state import Table


def with_convention(table: Table, seen: View) -> View:
    """A person's wish holds for them and for a computer partner. Two people agree between themselves."""
    if seen.seat is None or not table.options.level.keeps_convention:
        return seen
    team = [table.sitter(seat) for seat in (seen.seat, partner_of(seen.seat))]
    people = [sitter for sitter in team if sitter.person]
    return replace(seen, odd_left=True) if len(people) == 1 and people[0].odd_left else seen
