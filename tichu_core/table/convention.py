"""Which way a seat's team keeps the passing convention."""

from msgspec.structs import replace

from tichu_core.rules.seats import partner_of
from tichu_core.rules.view import View
from tichu_core.table.state import Table


def with_convention(table: Table, seen: View) -> View:
    """A person's wish holds for them and for a computer partner. Two people agree between themselves."""
    if seen.seat is None:
        return seen
    own, partner = table.people.get(seen.seat), table.people.get(partner_of(seen.seat))
    alone = None if own and partner else own or partner
    return (
        replace(seen, odd_left=True)
        if alone and alone.odd_left and table.options.level.keeps_convention
        else seen
    )
