"""`/tournament`: keeps each chat's tournament, opens its tables, reads results and calls the players."""

import contextlib
from collections.abc import AsyncIterator
from functools import partial

from msgspec.structs import replace

from tichu_core.club import signups
from tichu_core.club import tournament as rules
from tichu_core.club.matches import Match
from tichu_core.club.signups import Member
from tichu_core.club.tournament import Schedule, Tournament
from tichu_core.host.arbiter import Arbiter, Change
from tichu_core.rules.refusal import Refusal
from tichu_core.store import clubs, events
from tichu_core.table import commands as do
from tichu_core.table.options import Options
from tichu_core.table.pace import put_off
from tichu_core.table.source import InMatch
from tichu_core.table.state import Closing, Status

from ..chats import Chats
from ..handlers.actor import Actor
from ..handlers.admins import is_admin
from ..notify.following import Following
from ..places import FRONT, club_of, group_of
from ..render.words import ChatWords
from ..transport import Content, Placement, Urgency
from . import access
from .messages import Messages
from .overview import Overview
from .reconciler import Reconciler
from .render import standings
from .render import tournament as render
from .render import tournament_menus as menus
from .seats import TOURNAMENT, Seats, new_id


class Tournaments:
    def __init__(
        self, chats: Chats, messages: Messages, seats: Seats, overview: Overview, following: Following
    ) -> None:
        self._chats, self._messages, self._seats, self._overview = chats, messages, seats, overview
        self._host, self._following = chats.host, following
        self.saved = Reconciler[Tournament](
            chats.host, partial(events.current, kind=Tournament), events.change, self._step
        )

    def find(self, actor: Actor, id: str) -> Tournament:
        """A group's own tournament or, in a private chat, the one that called this person."""
        found = next((it for it in self.saved.states.values() if it.id == id), None)
        if found is None or not (actor.private or found.home == actor.home):
            raise Refusal("club.refusal.tournament_over")
        return found

    def unstarted(self, actor: Actor, id: str) -> Tournament:
        found = self.find(actor, id)
        if found.round or found.stopped:
            raise Refusal("club.refusal.tournament_over" if found.over else "club.refusal.started")
        return found

    @contextlib.asynccontextmanager
    async def changing(self, actor: Actor, id: str) -> AsyncIterator[Tournament]:
        """Gives the tournament under its lock, for the block to `save` anew."""
        home = self.find(actor, id).home
        async with self.saved.lock(home):
            yield self.find(actor, id)
        self.saved.wake(home)

    def needed_elsewhere(self, home: str, table: str) -> set[str]:
        """The players of this round's other undecided matches."""
        if (it := self.saved.states.get(home)) is None:
            return set()
        others = (match for match in it.undecided if table_id(it, match) != table)
        return {member.person for match in others for member in it.lineup(match) if member}

    def reserves(self, home: str) -> list[Member]:
        """Those who were left out, and then all the players."""
        if (it := self.saved.states.get(home)) is None or it.over:
            return []
        return [*signups.members(it.signups), *(one for team in it.entrants for one in team if one.person)]

    def feeds(self, arbiter: Arbiter) -> dict[str, str]:
        """What can be followed from a match's table: its club, and the tournament alone."""
        it = self.saved.states.get(arbiter.home)
        return (
            {it.club: it.title, it.id: f"🏆 {it.title}"} if it and isinstance(arbiter.source, InMatch) else {}
        )

    def follow(self, change: Change) -> None:
        arbiter = change.arbiter
        if isinstance(arbiter.source, InMatch) and arbiter.view(None).status in (Status.OVER, Status.CLOSED):
            self.saved.wake(arbiter.home)

    async def command(self, actor: Actor) -> None:
        """Opens a sign-up or, for anyone, shows the tournament that is on. Raises `Refusal`."""
        async with self.saved.lock(actor.home):
            it, id = self.saved.states.get(actor.home), new_id(TOURNAMENT, actor.id)
            if it is None:
                await access.require_admin(self._chats, actor)
            elif it.over and (it.id == id or not await is_admin(self._chats, actor)):
                self.send_standings(it, actor.home)
                return
            if it is None or it.over:
                if it:
                    await self._drop_followers(it)
                options = await self._host.store.read(clubs.default_options, club_of(actor.place))
                it = Tournament(id, actor.home, club_of(actor.place), options, title=actor.title)
                await self.saved.save(actor.home, it)
        self._show(it, Placement.RING, Urgency.REPLY)

    async def set_options(self, actor: Actor, id: str, options: Options) -> None:
        async with self.changing(actor, id):
            await self.save(replace(self.unstarted(actor, id), options=options))

    async def save(self, it: Tournament) -> None:
        """To be called under the tournament's lock. Tells everyone what has changed."""
        before = self.saved.states.get(it.home, it)
        await self.saved.save(it.home, None if it.stopped and not it.round else it)
        if it == before:
            return
        round_over = it.round and not it.undecided and (before.undecided or it.over != before.over)
        if round_over:
            self.send_standings(it, it.home)
        if not (it.over and before.over):
            new_round = it.round != before.round
            self._show(
                it, Placement.RING if new_round else Placement.ANEW if round_over else Placement.IN_PLACE
            )
        self._call_players(before, it)
        for match in before.undecided:
            if match.playing and (it.stopped or not it.match(match.number).playing):
                await self._close_table(table_id(it, match))

    def send_standings(self, it: Tournament, home: str) -> None:
        for page in range(standings.pages(it)):
            self._messages.announce(home, f"standings {it.id} {page}", partial(standings.page, it, page))

    async def forget(self, person: str) -> None:
        for home in list(self.saved.states):
            async with self.saved.lock(home):
                if it := self.saved.states.get(home):
                    await self.save(rules.forget(it, person))

    async def move(self, old: str, new: str) -> None:
        async with self.saved.lock(old), self.saved.lock(new):
            if it := self.saved.states.get(old):
                await self.saved.save(new, replace(it, home=new, club=new))
                del self.saved.states[old]
                self.saved.wake(new)

    async def _drop_followers(self, it: Tournament) -> None:
        """A chat can follow only so many things, and should not spend one on a tournament that is gone."""
        for place, feeds in list(self._following.followed.items()):
            if it.id in feeds:
                await self._following.remove(place, it.id)

    async def _step(self, home: str) -> float | None:
        it, now = self.saved.states[home], self._host.now()
        for match in it.undecided:
            if match.playing:
                it = await self._play(it, match)
            elif (deadline := self._deadline(it, match)) is not None and deadline <= now:
                it = rules.no_show(it, match.number)
        await self.save(it)
        if not it.over:
            self._show(it)
        lapses = (
            at + rules.READY_FOR + 1 for match in it.undecided for _, at in match.came if not match.playing
        )
        times = [*(self._deadline(it, match) for match in it.undecided), *(at for at in lapses if at > now)]
        return min((at for at in times if at is not None), default=None)

    async def _play(self, it: Tournament, match: Match) -> Tournament:
        """Opens the match's table if need be, and takes its result if it has one."""
        place = group_of(it.home)
        words = await self._chats.profiles.words(place.chat if place else 0)
        name = words.plain.say("club.tournament.table", number=match.number)
        arbiter = await self._seats.open(
            table_id(it, match), name, it.home, InMatch(it.club), it.options, it.lineup(match)
        )
        game = arbiter.view(None).game
        if game and game.winner is not None and arbiter.view(None).came_back:
            question = partial(menus.offline_result, it, match, game.totals)
            self._messages.announce(it.home, f"offline {arbiter.id}", question, ring=True)
            return rules.referred(it, match.number)
        if game and game.winner is not None:
            return rules.played(it, match.number, game.totals)
        if arbiter.closed:
            leaver = await self._host.store.read(clubs.first_to_forfeit, self._host.role, arbiter.id)
            return rules.given_up(it, match.number, leaver, self._host.now())
        return it

    def _deadline(self, it: Tournament, match: Match) -> float | None:
        """Put off by the time in which nobody could have been called, or have answered."""
        if match.deadline is None:
            return None
        called = match.deadline - rules.NO_SHOW_AFTER[it.schedule]
        outages = (each for each in self._host.outages if each.front == FRONT)
        return put_off(match.deadline, called, outages, self._host.now())

    async def _close_table(self, id: str) -> None:
        if (arbiter := await self._host.table(id)) and arbiter.view(None).status is Status.PLAYING:
            with contextlib.suppress(Refusal):  # It has closed since.
                await arbiter.order(do.Close(Closing.OPERATOR))

    def _call_players(self, before: Tournament, it: Tournament) -> None:
        """When a match is drawn or opened again; and over weeks, whenever one of its players turns up."""
        now, old = self._host.now(), {match.number: match for match in before.undecided}
        for match in (each for each in it.undecided if not each.playing):
            was, ready = old.get(match.number), it.ready(match, now)
            turned_up = was and it.schedule is Schedule.WEEKS and ready and not it.ready(was, now)
            if was is None or (was.playing and match.deadline) or turned_up:
                for member in filter(None, it.lineup(match)):
                    if member.person not in ready:
                        call = partial(render.call, it, match, ready)
                        self._messages.announce(member.person, f"call {it.id}", call, ring=True)

    def _show(
        self, it: Tournament, placement: Placement = Placement.IN_PLACE, urgency: Urgency = Urgency.BOARD
    ) -> None:
        def draw(words: ChatWords) -> Content:
            latest = self.saved.states.get(it.home)
            return render.tournament(words, latest if latest and latest.id == it.id else it, self._host.now())

        self._messages.show(it.home, f"tournament {it.id}", draw, placement, urgency, last=it.over)


def table_id(it: Tournament, match: Match) -> str:
    return new_id(TOURNAMENT, it.id, match.number, match.attempt)
