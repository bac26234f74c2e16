"""A club night: those who have come, the tables that they were seated at, and the waiting list."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence, Set
from datetime import datetime, timedelta
from itertools import combinations
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from tichu_core.club import naming, seating, signups
from tichu_core.club.seating import Lineup, Method
from tichu_core.club.sheets import sheet
from tichu_core.club.sheets.sheet import Cards, Sheet
from tichu_core.club.signups import Member, SignUps
from tichu_core.rules.refusal import Refusal
from tichu_core.table.pace import HOUR

MOST_PEOPLE = 48
LIFE = 12 * HOUR  # after the last tap or table, a night ends by itself
GATHERING = 30  # seconds in which others who were left over can join a table with computers


class NightTable(Struct, frozen=True, omit_defaults=True):
    number: int  # counted from 1 through the night
    lineup: Lineup
    opened: bool = False  # False from when it is drawn until its game has begun


class Night(Struct, frozen=True, omit_defaults=True):
    id: str
    home: str
    club: str
    touched: float
    signups: SignUps = ()
    seatings: int = 0  # how often the organiser has seated everyone
    tables: tuple[NightTable, ...] = ()  # those that have not ended
    numbered: int = 0
    waiting: tuple[str, ...] = ()  # the waiting list, the longest first
    patient: tuple[str, ...] = ()  # those on it who have said that they would rather wait
    for_computers: tuple[str, ...] = ()  # and those who would rather play with computers
    computers_at: float | None = None  # when they stop waiting for the rest to choose
    title: str = ""  # the club's name
    sat_out: tuple[str, ...] = ()  # a person once for each seating after which they got no game
    name: str = ""
    ended: float = 0  # in seconds since 1970
    struck: SignUps = ()  # the sign-ups that the director has removed, as `signups.strike` gives them
    cards: Cards = Cards.DEALT
    sheets: tuple[Sheet, ...] = ()  # one for each game with real cards
    weekly: datetime | None = None  # when it was set for, on the club's clocks, if it comes every week
    unnamed: tuple[tuple[tuple[int, int], ...], ...] = ()  # each forgotten person's sheets and seats

    @property
    def real(self) -> bool:
        return self.cards is not Cards.DEALT

    @property
    def playing(self) -> set[str]:
        return {it.person for table in self.tables for it in table.lineup if it}

    def queue(self, busy: Set[str] = frozenset()) -> SignUps:
        """The waiting list as sign-ups, without those who are `busy` at another table."""
        return _only(self.signups, [it for it in self.waiting if it not in busy])


def table_id(night: Night, number: int) -> str:
    return naming.new_id(naming.NIGHT, night.id, number)


def weekly_cards(earlier: Iterable[Night], at: datetime) -> Cards:
    """What was played with the last time that a weekly night came on this day at this hour."""
    alike = [it for it in earlier if it.weekly and not (at - it.weekly) % timedelta(7)]
    return max(alike, key=lambda it: it.weekly or at).cards if alike else Cards.DEALT


def with_signups(night: Night, changed: SignUps, person: str) -> Night:
    """After a person has signed up or dropped out. Once play has begun, signing up means waiting."""
    waits = night.seatings and person not in night.playing and person not in night.waiting
    return _tidied(
        replace(night, signups=changed, waiting=(*night.waiting, person) if waits else night.waiting)
    )


def seat_everyone(
    night: Night,
    method: Method,
    chance: Random,
    ratings: Mapping[str, int],
    past_partners: Iterable[Sequence[str]],
    busy: Set[str],
    unreachable: Set[str] = frozenset(),
) -> Night:
    """Seats all who are not in a game. Those who have sat out least, and signed up last, are left over."""
    everyone = [it.person for it in signups.members(night.signups)]
    free = [it for it in dict.fromkeys([*night.waiting, *everyone]) if it not in night.playing | busy]
    if not free:
        raise Refusal("club.refusal.nobody_to_seat")
    sat_out, entered = (
        (*night.sat_out, *night.waiting),
        _only(night.signups, [it for it in free if it not in unreachable]),
    )
    left_over = _left_over(entered, Counter(sat_out))
    lineups = seating.seat(
        tuple(it for it in entered if it not in left_over), method, chance, ratings, past_partners
    )
    night = replace(
        night, seatings=night.seatings + 1, sat_out=sat_out, waiting=tuple(free), patient=(), for_computers=()
    )
    return _with_tables(night, lineups)


def choose(night: Night, person: str, computers: bool, now: float) -> Night:
    """What one who was left over would rather do."""
    if person not in night.waiting:
        raise Refusal("club.refusal.playing" if person in night.playing else "club.refusal.not_waiting")
    patient = tuple(it for it in night.patient if it != person)
    eager = tuple(it for it in night.for_computers if it != person)
    if not computers or night.real:
        return _tidied(replace(night, patient=(*patient, person), for_computers=eager))
    at = now + GATHERING if night.computers_at is None else night.computers_at
    return replace(night, patient=patient, for_computers=(*eager, person), computers_at=at)


def seat_waiting(night: Night, chance: Random, now: float, busy: Set[str]) -> Night:
    """Opens a table for any four who wait, and one with computers for those who chose that."""
    night = _with_tables(night, seating.seat(night.queue(busy), Method.RANDOM, chance, {}))
    all_chose = set(night.waiting) <= {*night.patient, *night.for_computers}
    if night.computers_at is None or not (all_chose or now >= night.computers_at):
        return night
    eager = _only(night.signups, [it for it in night.for_computers if it not in busy])
    return _with_tables(replace(night, for_computers=()), [seating.with_computers(eager)] if eager else [])


def with_table(night: Night, number: int, lineup: Lineup | None) -> Night:
    """Notes who sits at a table now or, with None, that it has ended. Whoever left it has gone home."""
    old = next(it for it in night.tables if it.number == number)
    if lineup is None:
        return replace(night, tables=tuple(it for it in night.tables if it != old))
    entered, now_there = night.signups, {it.person for it in lineup if it}
    for gone in (it for it in old.lineup if it and it.person not in now_there):
        entered = signups.remove(entered, gone.person)
    for new in (it for it in lineup if it and it not in old.lineup and not signups.find(entered, it.person)):
        entered = (*entered, signups.SignUp((new,)))
    tables = tuple(NightTable(number, lineup, opened=True) if it == old else it for it in night.tables)
    return _tidied(replace(night, signups=entered, tables=tables))


def forget(night: Night, person: str) -> Night:
    def without(lineup: Lineup) -> Lineup:
        a, b, c, d = (None if it and it.person == person else it for it in lineup)
        return a, b, c, d

    if places := tuple((it.number, at) for it in night.sheets if (at := it.seat_of(person)) is not None):
        night = replace(night, unnamed=(*night.unnamed, places))
    sheets = tuple(sheet.forget(it, person) for it in night.sheets)
    night = replace(night, struck=signups.not_naming(night.struck, person), sheets=sheets)
    sat_out = tuple(it for it in night.sat_out if it != person)
    tables = tuple(replace(it, lineup=without(it.lineup)) for it in night.tables)
    return _tidied(
        replace(night, signups=signups.remove(night.signups, person), tables=tables, sat_out=sat_out)
    )


def _left_over(entered: SignUps, sat_out: Counter[str]) -> SignUps:
    """The sign-ups without which the rest fill their tables. No pair is split."""
    count = len(signups.members(entered)) % 4
    times = {it: max(sat_out[person] for person in it.persons) for it in entered}
    due = sorted(entered, key=lambda it: (times[it], -entered.index(it)))
    few = [*[it for it in due if len(it.members) == 1][:3], *[it for it in due if len(it.members) == 2][:1]]
    ways = (it for size in range(4) for it in combinations(few, size) if len(signups.members(it)) == count)
    return min(ways, key=lambda way: sorted(map(due.index, way), reverse=True))


def _with_tables(night: Night, lineups: Sequence[Lineup]) -> Night:
    new = (NightTable(number, it) for number, it in enumerate(lineups, night.numbered + 1))
    return _tidied(replace(night, tables=(*night.tables, *new), numbered=night.numbered + len(lineups)))


def _tidied(night: Night) -> Night:
    """Keeps on the waiting list only those who have signed up and have no seat."""
    idle = {it.person for it in signups.members(night.signups)} - night.playing
    waiting = tuple(it for it in night.waiting if it in idle)
    eager = tuple(it for it in night.for_computers if it in waiting)
    return replace(
        night,
        waiting=waiting,
        patient=tuple(it for it in night.patient if it in waiting),
        for_computers=eager,
        computers_at=night.computers_at if eager else None,
    )


def _only(entered: SignUps, persons: Sequence[str]) -> SignUps:
    """The sign-ups of these people, in their order."""

    def place(member: Member) -> int:
        return persons.index(member.person)

    kept = (replace(it, members=tuple(m for m in it.members if m.person in persons)) for it in entered)
    return tuple(sorted((it for it in kept if it.members), key=lambda it: min(map(place, it.members))))
