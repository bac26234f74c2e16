"""The sheets that people open for themselves in a chat, outside any event."""

from collections.abc import Iterable

from msgspec.structs import replace

from tichu_core.club.naming import folded
from tichu_core.club.sheets.sheet import Sheet, joined, with_goal
from tichu_core.club.sheets.typed import Wish
from tichu_core.club.signups import Member
from tichu_core.rules.seats import SEATS, Seat
from tichu_core.table.options import Options
from tichu_core.table.pace import HOUR
from tichu_core.table.resume import initial, name_hash

MOST_KEPT = 20  # in one home
IN_USE = 12 * HOUR  # after its last change


def opened(id: str, keeper: Member, wish: Wish) -> Sheet:
    options = wish.resume.options if wish.resume else Options()
    it = wished(Sheet(id, options, resumed=wish.resume, keeper=keeper.person), keeper, wish)
    if wish.names or not keeper.person:
        return it
    seats = _seats_in_code(it, keeper.name) if wish.resume else [0]
    return joined(it, keeper, seats[0]) if len(seats) == 1 else it


def wished(it: Sheet, sender: Member, wish: Wish) -> Sheet:
    """With these names, each person has the seat that bears theirs, or else keeps the one that they had."""
    it = it if wish.target is None else with_goal(it, wish.target)
    if wish.names is None:
        return it
    known, names = [one for one in it.players if one.person], [folded(name) for name in wish.names]
    a, b, c, d = (Member("", name) for name in wish.names)
    after = replace(it, players=(a, b, c, d))
    for one in (each for each in (*known, sender) if each.person and names.count(folded(each.name)) == 1):
        if not after.players[seat := names.index(folded(one.name))].person:
            after = joined(after, one, seat)
    for seat, one in enumerate(it.players):
        if one.person and after.seat_of(one.person) is None and not after.players[seat].person:
            after = joined(after, one, seat)
    return after


def lacks_names(it: Sheet) -> bool:
    return not (it.table or it.finished or all(one.name for one in it.players))


def rematch(it: Sheet, id: str, keeper: Member) -> Sheet:
    """For the same four if one of them asks, and else for others."""
    if not it.belongs_to(keeper.person):
        return opened(id, keeper, Wish())
    options = replace(it.options, rounds=0) if it.resumed else it.options
    return Sheet(id, options, it.players, it.championship, keeper=keeper.person)


def is_in_use(it: Sheet, now: float) -> bool:
    return not it.finished and now - it.touched < IN_USE


def kept(sheets: Iterable[Sheet]) -> tuple[Sheet, ...]:
    """Past the limit, empty ones go first, then finished ones, and then the oldest."""
    latest = sorted(sheets, key=lambda it: it.touched, reverse=True)
    older = sorted(latest[1:], key=lambda it: (not it.rounds, it.finished))
    return (*latest[:1], *older[: MOST_KEPT - 1])


def _seats_in_code(it: Sheet, name: str) -> list[Seat]:
    assert it.resumed is not None
    hashes, people = it.resumed.hashes, [seat for seat in SEATS if it.resumed.initials[seat]]
    alike = [seat for seat in people if it.resumed.initials[seat] == initial(name)]
    return [
        seat for seat in alike if hashes and hashes.by_seat[seat] == name_hash(name, hashes.salt)
    ] or alike
