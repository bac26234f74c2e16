"""What a group's admins can do at its tables, and `/end`, by which others can close an abandoned one."""

from tichu_core.club import fairness
from tichu_core.club.signups import Member
from tichu_core.host.arbiter import Arbiter
from tichu_core.rules.refusal import Refusal
from tichu_core.rules.seats import Seat
from tichu_core.store import ratings
from tichu_core.table import commands as do
from tichu_core.table.names import plain_code
from tichu_core.table.source import InMatch
from tichu_core.table.state import Closing, Status

from ..chats import Chats
from ..handlers.actor import Actor
from ..handlers.admins import is_admin
from ..handlers.opening import make_ready
from ..handlers.taps import Answer
from ..places import person_of
from ..transport import Content
from . import access, actions
from .messages import Messages
from .nights import Nights
from .overview import Overview
from .render import organiser as render
from .seats import Seats, lineup_at
from .tournaments import Tournaments
from .wording import say

MOST_CANDIDATES = 24


class Organiser:
    """Each method raises `Refusal`."""

    def __init__(
        self,
        chats: Chats,
        messages: Messages,
        seats: Seats,
        overview: Overview,
        nights: Nights,
        tournaments: Tournaments,
    ) -> None:
        self._chats, self._messages, self._seats, self._overview = chats, messages, seats, overview
        self._nights, self._tournaments, self._host = nights, tournaments, chats.host

    async def end(self, actor: Actor, code: str) -> bool:
        """Asks whether to close a table. False for a player or an opener, whose `/end` is a vote."""
        tables = await self._overview.tables(actor.home)
        if code:
            tables = [it for it in tables if plain_code(it.code) == plain_code(code)]
            if not tables:
                raise Refusal("club.refusal.no_such_table")
        if not tables:
            return False
        if not await is_admin(self._chats, actor):
            person = None if actor.user is None else actor.person
            own = [it for it in tables if it.view(person).seat is not None or it.view(person).manages]
            abandoned = [it for it in own or tables if fairness.is_abandoned(it.view(None), it.still_for)]
            if own and not abandoned:
                return False
            if not abandoned:
                raise Refusal("club.refusal.not_abandoned")
            tables = abandoned
        if len(tables) > 1:
            content = render.which_to_close(actor.words, [it.view(None) for it in tables], actor.user)
        else:
            content = await self._closing_question(actor, tables[0])
        self._messages.reply(actor, content, anew=True)
        return True

    async def tap(self, actor: Actor, action: actions.OnTables) -> Answer:
        if not isinstance(action, actions.Volunteer | actions.Close):
            await access.require_admin(self._chats, actor)
        if isinstance(action, actions.Manage) and not action.table:
            tables = await self._overview.tables(actor.home)
            if len(tables) != 1:
                content = render.table_list(actor.words, [it.view(None) for it in tables])
                self._messages.reply(actor, content, action.anew)
                return Answer()
            action = actions.Manage(tables[0].id, action.anew)
        arbiter = await self.table(actor, action.table)
        match action:
            case actions.Close():
                await self._close(actor, arbiter, action)
                return Answer()
            case actions.Volunteer(_, seat, mark):
                _require_sitter(arbiter, seat, mark)
                await self._put(actor, arbiter, seat, access.member_of(actor), volunteered=True)
                self._messages.reply(actor, Content(say(actor.words, "organiser.taken", name=actor.name)))
                return await access.confirmation(self._chats, actor, "seated")
            case actions.ManageSeat(_, seat):
                content = render.seat(
                    actor.words, arbiter.view(None), seat, await self._candidates(actor, arbiter)
                )
            case actions.AskForSubstitute(_, seat):
                content = render.substitute_wanted(actor.words, arbiter.view(None), seat)
            case _:
                await self._change(actor, arbiter, action)
                content = render.table(actor.words, arbiter.view(None), self._overview.has_many(actor.home))
        self._messages.reply(actor, content, isinstance(action, actions.Manage) and action.anew)
        return Answer()

    async def table(self, actor: Actor, id: str) -> Arbiter:
        arbiter = await self._host.table(id)
        if arbiter is None or arbiter.closed or arbiter.home != actor.home or actor.private:
            raise Refusal("table_closed")
        return arbiter

    async def _change(self, actor: Actor, arbiter: Arbiter, action: actions.OnTables) -> None:
        table = arbiter.view(None)
        match action:
            case actions.Begin(_, games):
                if games != table.games or table.status is not Status.LOBBY:
                    raise Refusal("already_begun")
                make_ready(arbiter, self._seats.limits)
                await arbiter.order(do.Begin())
            case actions.Put(_, seat, mark, user):
                _require_sitter(arbiter, seat, mark)
                candidates = await self._candidates(actor, arbiter)
                member = next((it for it in candidates if it.person == person_of(user)), None)
                if user and member is None:
                    raise Refusal("club.refusal.not_free")
                await self._put(actor, arbiter, seat, member)

    async def _put(
        self, actor: Actor, arbiter: Arbiter, seat: Seat, member: Member | None, volunteered: bool = False
    ) -> None:
        """In lobbies, one who sits elsewhere changes places with whoever has the seat."""
        lobby, old = arbiter.view(None).status is Status.LOBBY, lineup_at(arbiter)[seat]
        if member and member.person in await self._taken(actor.home, arbiter):
            raise Refusal("club.refusal.playing" if volunteered else "club.refusal.not_free")
        if member:
            self._host.refuse_banned(member.person)
        if member and lobby and (there := arbiter.view(member.person).seat) is not None:
            await arbiter.order(do.Swap(seat, there))
            return
        if old and old.person == actor.person and not lobby:
            await actor.submit(arbiter, do.Leave())  # Or an admin who is losing could step out for free.
        if member is None:
            if seat in arbiter.people:
                await arbiter.order(do.Unseat(seat))
            elif lobby and arbiter.view(None).seats[seat]:
                await arbiter.order(do.Remove(seat))
            return
        await self._seats.put(arbiter, seat, member)
        for other in await self._overview.tables(actor.home) if lobby else ():
            seen = other.view(member.person)
            if other is not arbiter and seen.status is Status.LOBBY and seen.seat is not None:
                await (self._seats.put(other, seen.seat, old) if old else other.order(do.Unseat(seen.seat)))
                break

    async def _taken(self, home: str, arbiter: Arbiter) -> set[str]:
        """Those who are in a game, or whom this table's night or tournament needs at another."""
        taken = await self._seats.in_play(home)
        if arbiter.view(None).status is not Status.LOBBY:
            taken |= set(arbiter.people.values())
        if isinstance(arbiter.source, InMatch):
            return taken | self._tournaments.needed_elsewhere(home, arbiter.id)
        night = self._nights.of(home)
        return taken | (night.playing if night else set())

    async def _candidates(self, actor: Actor, arbiter: Arbiter) -> list[Member]:
        """A bot cannot list a group's members, so these are the ones that it knows of."""
        night, tables = self._nights.of(actor.home), await self._overview.tables(actor.home)
        rated = await self._host.store.long_read(ratings.top, arbiter.club, 4 * MOST_CANDIDATES)
        known = [
            *(it for table in (arbiter, *tables) for it in lineup_at(table) if it),
            *(it for signup in ((*night.queue(), *night.signups) if night else ()) for it in signup.members),
            *self._tournaments.reserves(actor.home),
            access.member_of(actor),
            *(Member(it.person, it.name) for it in rated),
        ]
        taken = await self._taken(actor.home, arbiter) | self._host.banned
        first = {it.person: it for it in reversed(known)}
        persons = dict.fromkeys(it.person for it in known if it.person not in taken)
        return [first[it] for it in persons][:MOST_CANDIDATES]

    async def _closing_question(self, actor: Actor, arbiter: Arbiter) -> Content:
        table = arbiter.view(None)
        rated = table.status is Status.PLAYING and table.unrated is None
        may_forfeit = await self._forfeiter(actor, arbiter) is not None or actor.user is None
        return render.closing_question(actor.words, table, rated and may_forfeit, actor.user)

    async def _forfeiter(self, actor: Actor, arbiter: Arbiter) -> str | None:
        """Refuses one who may not close this table, and names them if closing it loses them the game."""
        table = arbiter.view(None if actor.user is None else actor.person)
        admin = await is_admin(self._chats, actor)
        if not admin and not fairness.is_abandoned(table, arbiter.still_for):
            raise Refusal("club.refusal.not_abandoned")
        return actor.person if fairness.closing_forfeits(table, admin) else None

    async def _close(self, actor: Actor, arbiter: Arbiter, action: actions.Close) -> None:
        if action.games != arbiter.view(None).games:
            raise Refusal("club.refusal.changed")
        if not action.sure:
            self._messages.reply(actor, await self._closing_question(actor, arbiter))
            return
        await arbiter.order(do.Close(Closing.OPERATOR, await self._forfeiter(actor, arbiter)))
        self._messages.reply(actor, Content(say(actor.words, "organiser.closed", code=arbiter.code)))


def _require_sitter(arbiter: Arbiter, seat: Seat, mark: int) -> None:
    if render.mark_of(arbiter.view(None), seat) != mark or arbiter.view(None).status is Status.OVER:
        raise Refusal("seats_changed")
