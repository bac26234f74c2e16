"""An organiser's orders at a club's tables, and the closing of an abandoned one by anyone."""

from tichu_core.club import commands, fairness, signups
from tichu_core.club.sheets.guests import is_guest
from tichu_core.club.signups import Member
from tichu_core.club.tournament import table_id
from tichu_core.host.arbiter import Arbiter
from tichu_core.host.clubs.nights import Nights
from tichu_core.host.clubs.seats import Seats, lineup_at
from tichu_core.host.clubs.sender import Sender
from tichu_core.host.clubs.tournaments import Tournaments
from tichu_core.present.club.tables import MOST_CANDIDATES, mark_of
from tichu_core.rules.refusal import Refusal
from tichu_core.rules.seats import Seat
from tichu_core.store import ratings
from tichu_core.table import commands as do
from tichu_core.table.names import plain_code
from tichu_core.table.state import Closing, Status


class Organiser:
    def __init__(self, seats: Seats, nights: Nights, tournaments: Tournaments) -> None:
        self._seats, self._host, self._nights, self._tournaments = seats, seats.host, nights, tournaments

    async def table(self, sender: Sender, id: str) -> Arbiter:
        arbiter = await self._host.table(id)
        if arbiter is None or arbiter.closed or arbiter.home != sender.home or not sender.club:
            raise Refusal("table_closed")
        return arbiter

    async def submit(self, sender: Sender, command: commands.OnTables) -> Arbiter:
        """Returns the command's table."""
        await sender.require_right(command)
        arbiter = await self.table(sender, command.table)
        table = arbiter.view(None)
        match command:
            case commands.Begin(_, games):
                if games != table.games or table.status is not Status.LOBBY:
                    raise Refusal("already_begun")
                self._host.admission.make_ready(arbiter)
                await arbiter.order(do.Begin())
            case commands.Close(_, games, sure):
                if games != table.games:
                    raise Refusal("club.refusal.changed")
                if sure:
                    await arbiter.order(do.Close(Closing.OPERATOR, await self._forfeiter(sender, arbiter)))
            case commands.Volunteer(_, seat, mark) | commands.Put(_, seat, mark) if (
                mark != mark_of(table, seat) or table.status is Status.OVER
            ):
                raise Refusal("seats_changed")
            case commands.Volunteer(_, seat):
                cup = self._tournaments.of_table(arbiter)
                if cup and sender.person in await self._tournaments.have_seen(cup, arbiter.id):
                    raise Refusal("duplicate.refusal.seen")
                if sender.person in await self._taken(arbiter):
                    raise Refusal("club.refusal.playing")
                self._host.refuse_banned(sender.person)
                await self._put(sender, arbiter, seat, sender.member)
            case commands.Put(_, seat, _, person):
                member = next(
                    (it for it in await self.candidates(sender, arbiter) if it.person == person), None
                )
                if person and member is None:
                    raise Refusal("club.refusal.not_free")
                await self._put(sender, arbiter, seat, member)
        return arbiter

    async def closable(self, sender: Sender, code: str = "") -> list[Arbiter]:
        """The tables that the sender may close. A player or an opener has none, and takes a vote instead."""
        tables = await self._seats.active(home=sender.home)
        if code and not (tables := [it for it in tables if plain_code(it.code) == plain_code(code)]):
            raise Refusal("club.refusal.no_such_table")
        if not tables or await sender.is_organiser():
            return tables
        own = [
            it for it in tables if (seen := it.view(sender.person or None)).manages or seen.seat is not None
        ]
        abandoned = [it for it in own or tables if fairness.is_abandoned(it.view(None), it.still_for)]
        if not own and not abandoned:
            raise Refusal("club.refusal.not_abandoned")
        return abandoned

    async def closing_costs(self, sender: Sender, arbiter: Arbiter) -> bool:
        """Whether it is a rated loss for the sender, or may be for one who gives no name."""
        table, forfeiter = arbiter.view(None), await self._forfeiter(sender, arbiter)
        return table.status is Status.PLAYING and not table.unrated and bool(forfeiter or not sender.person)

    async def candidates(self, sender: Sender, arbiter: Arbiter) -> list[Member]:
        """A front may be unable to list a club's members, so these are the ones that the host knows of."""
        night, cups = self._nights.states.get(sender.home), self._tournaments.at(sender.home)
        cups = [it for it in (self._tournaments.of_table(arbiter), *cups) if it and not it.over]
        tables = await self._seats.active(home=sender.home)
        rated = await self._host.store.long_read(ratings.top, sender.club, 4 * MOST_CANDIDATES)
        known = [
            *(it for table in (arbiter, *tables) for it in lineup_at(table) if it),
            *(signups.members((*night.queue(), *night.signups)) if night else ()),
            *(one for cup in cups for one in cup.reserves),
            sender.member,
            *(Member(it.person, it.name) for it in rated),
        ]
        taken = await self._taken(arbiter) | self._host.banned
        first = {it.person: it for it in reversed(known)}
        persons = dict.fromkeys(
            it.person for it in known if it.person and it.person not in taken and not is_guest(it.person)
        )
        return [first[it] for it in persons][:MOST_CANDIDATES]

    async def _put(self, sender: Sender, arbiter: Arbiter, seat: Seat, member: Member | None) -> None:
        """In lobbies, one who sits elsewhere changes places with whoever has the seat."""
        lobby, old = arbiter.view(None).status is Status.LOBBY, lineup_at(arbiter)[seat]
        if member and lobby and (there := arbiter.view(member.person).seat) is not None:
            await arbiter.order(do.Swap(seat, there))
            return
        if old and old.person == sender.person and not lobby:
            # Or an organiser who is losing could step out for free.
            await arbiter.submit(sender.person, do.Leave(), f"{sender.id} Leave")
        if member is None:
            if seat in arbiter.people:
                await arbiter.order(do.Unseat(seat))
            elif lobby and arbiter.view(None).seats[seat]:
                await arbiter.order(do.Remove(seat))
            return
        await self._seats.put(arbiter, seat, member)
        for other in await self._seats.active(home=sender.home) if lobby else ():
            seen = other.view(member.person)
            if other is not arbiter and seen.status is Status.LOBBY and seen.seat is not None:
                await (self._seats.put(other, seen.seat, old) if old else other.order(do.Unseat(seen.seat)))
                break

    async def _taken(self, arbiter: Arbiter) -> set[str]:
        """Those who are in a game, or whom this table's night or tournament needs at another."""
        taken = await self._seats.in_play(arbiter.home)
        if arbiter.view(None).status is not Status.LOBBY:
            taken |= set(arbiter.people.values())
        night, cup = self._nights.states.get(arbiter.home), self._tournaments.of_table(arbiter)
        if cup:
            taken |= await self._tournaments.have_seen(cup, arbiter.id)
            others = (match for match in cup.undecided if table_id(cup, match) != arbiter.id)
            return taken | {member.person for match in others for member in cup.lineup(match) if member}
        return taken | (night.playing if night else set())

    async def _forfeiter(self, sender: Sender, arbiter: Arbiter) -> str | None:
        """Refuses one who may not close this table, and names them if closing it loses them the game."""
        table, organiser = arbiter.view(sender.person or None), await sender.is_organiser()
        if not organiser and not fairness.is_abandoned(table, arbiter.still_for):
            raise Refusal("club.refusal.not_abandoned")
        return sender.person if fairness.closing_forfeits(table, organiser) else None
