"""Runs tournaments: takes their commands, calls the players, opens the tables and reads the results."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Collection
from functools import partial
from random import Random

from msgspec.structs import replace

from tichu_core.club import (
    appointments,
    directing,
    duplicate,
    fairness,
    naming,
    real_cards,
    results,
    signups,
    tournament_results,
    tournament_rounds,
)
from tichu_core.club import commands as do
from tichu_core.club import tournament as rules
from tichu_core.club.matches import How, Match
from tichu_core.club.tournament import Schedule, Tournament, table_id
from tichu_core.host.arbiter import Arbiter, Change
from tichu_core.host.clubs.changes import (
    Concerned,
    Done,
    MatchScored,
    MatchStuck,
    PlayerCalled,
    ResultCorrected,
    ResultReferred,
    TournamentChanged,
    sheet_changes,
)
from tichu_core.host.clubs.reconciler import Reconciler
from tichu_core.host.clubs.seats import Seats
from tichu_core.host.clubs.sender import Sender
from tichu_core.rules.refusal import Refusal
from tichu_core.rules.seats import Score
from tichu_core.store import clubs, events, history, ratings
from tichu_core.store.database import Sql
from tichu_core.store.results import set_voided
from tichu_core.table.commands import Close
from tichu_core.table.names import MAX_NAME, shortened
from tichu_core.table.options import Options
from tichu_core.table.pace import put_off
from tichu_core.table.source import InMatch, SetDeals
from tichu_core.table.state import Closing, Status

CORRECTABLE = 8  # of a home's finished tournaments; the older ones are shelved


class Tournaments(Reconciler[Tournament]):
    def __init__(self, seats: Seats) -> None:
        super().__init__(seats, partial(events.in_use, kind=Tournament), _write)

    def find(self, sender: Sender, id: str) -> Tournament:
        """A home's own tournament or, in private, the one that called this person."""
        found = self.states.get(id)
        if found is None or (sender.club and found.home != sender.home):
            raise Refusal("club.refusal.tournament_over")
        return found

    def at(self, home: str) -> list[Tournament]:
        """Those that are over, the last to end last; and then those that are on."""
        found = (it for it in self.states.values() if it.home == home)
        return sorted(found, key=lambda it: (not it.over, it.ended))

    def of_table(self, arbiter: Arbiter) -> Tournament | None:
        for it in reversed(self.at(arbiter.home)) if isinstance(arbiter.source, InMatch) else ():
            if any(match.attempt and table_id(it, match) == arbiter.id for match in it.in_hand):
                return it
        return None

    async def have_seen(self, it: Tournament, besides: str = "") -> set[str]:
        """Who has sat at a table of a duplicate round that is open, `besides` the table with that id."""
        seen: set[str] = set()
        for match in it.undecided if it.deals else ():
            if match.playing and (id := table_id(it, match)) != besides:
                arbiter = None if match.sealed else await self._host.table(id)
                seen |= duplicate.sat_at(arbiter.export()) if arbiter else set(match.seen)
        return seen

    async def asked_for(self, sender: Sender, name: str = "") -> list[Tournament]:
        """Those that are on, or else the last that was; or the one with that name. Failing that, a new one.

        An organiser who names one that is over gets a new one of that name.
        """
        name, found = naming.event_name(name), self.at(sender.home)
        found = [it for it in found if not name or naming.folded(it.name) == naming.folded(name)]
        if running := [it for it in found if not it.over]:
            return running
        if found and not (name and await sender.is_organiser()):
            return found[-1:]
        return [await self.open(sender, name)]

    async def open(self, sender: Sender, name: str = "") -> Tournament:
        """An organiser's. No two that are on have one name, so asking twice opens one."""
        await sender.require_organiser()
        id, name = naming.new_id(naming.TOURNAMENT, sender.id), naming.event_name(name)
        async with self._lock(sender.home):
            running = [it for it in self.at(sender.home) if not it.over]
            same = (it for it in running if naming.folded(it.name) == naming.folded(name))
            if old := self.states.get(id) or next(same, None):
                return old
            if len(running) >= rules.MOST_AT_ONCE:
                raise Refusal("club.refusal.many_tournaments", limit=rules.MOST_AT_ONCE)
            options = await self._host.store.read(clubs.default_options, sender.club)
            it = Tournament(id, sender.home, sender.club, options, title=sender.title, name=name)
            await self._store(id, it)
            for old in [each for each in self.at(sender.home) if each.over][:-CORRECTABLE]:
                async with self._lock(old.id):
                    await self._store(old.id, None)
        return it

    async def move(self, old: str, new: str) -> None:
        for id in [it.id for it in self.at(old)]:
            async with self._changing(id):
                if it := self.states.get(id):
                    await self._store(id, replace(it, home=new, club=new))

    async def submit(self, sender: Sender, command: do.OnTournament) -> tuple[Tournament, str]:
        """Returns the tournament afterwards, and the name of the command's receipt if it has one."""
        await sender.require_right(command)
        if not sender.club and not isinstance(command, do.Ready | do.PickTime | do.Propose):
            raise Refusal("club.refusal.unknown_button")
        async with self.editing(sender, command.id) as it:
            receipt = ""
            if it.real and _is_about_dealing(command):
                raise Refusal("sheet.refusal.no_dealing")
            if isinstance(command, do.OnSignUps):
                entered, receipt = sender.signed_up(rules.unstarted(it).signups, command, it.most_people)
                it = replace(it, signups=entered)
                receipt = "sheet.toast.signed_up" if it.real and receipt == "signed_up" else receipt
            elif isinstance(command, do.Reserve):
                it = directing.toggle_reserve(it, sender.member)
                receipt = "reserve" if signups.find(it.signups, sender.person) else "dropped_out"
            elif isinstance(command, do.Ready):
                it = tournament_rounds.check_in(it, sender.person, self._host.now())
                begun = any(m.playing and it.entrant_of(sender.person) in m.entrants for m in it.undecided)
                receipt = "dealing" if begun else "ready"
            else:
                it = await self._changed(sender, it, command)
                receipt = "accepted" if isinstance(command, do.Propose) else ""
            await self.save(it)
        if isinstance(command, do.Withdraw) and command.sure and command.entrant is not None:
            done = Done("withdrawn", it, it.entrants[command.entrant])
            for person in set(done.persons) - {sender.person}:
                self._tell(Concerned(person, done))
        return it, receipt

    async def enter(
        self, sender: Sender, text: str, fillers: Collection[str] = ()
    ) -> tuple[list[tuple[Tournament, do.Enter]], bool]:
        """Reads a typed result. Returns each tournament that it may be meant for, and whether it is saved.

        The organiser is to be asked first if it could be another tournament's, is odd, or replaces another
        result or a game in play.
        """
        await sender.require_organiser()
        if not (found := [it for it in self.at(sender.home) if it.round]):
            raise Refusal("club.refusal.no_tournament")
        name, number, score = results.read_named(text, [it.name for it in found], fillers)
        found = [
            it for it in found if name in ("", it.name) and 0 < number <= max(m.number for m in it.matches)
        ]
        if not (found := [it for it in found if not it.over] or found[-1:]):
            raise Refusal("club.refusal.no_match", number=number)
        if found[1:]:
            return [(it, do.Enter(it.id, number, it.match(number).edits, score)) for it in found], False
        async with self.editing(sender, found[0].id) as it:
            match, entered = it.match(number), tournament_results.enter(it, number, score, self._host.now())
            if not (results.doubt(score, it.options) or match.result or it.is_under_way(match)):
                await self.save(it := entered)
        saved = it.match(number).result == entered.match(number).result
        return [(it, do.Enter(it.id, number, match.edits, score))], saved

    async def set_options(self, sender: Sender, id: str, options: Options) -> None:
        await sender.require_organiser()
        async with self.editing(sender, id) as it:
            await self.save(replace(rules.unstarted(it), options=options))

    @contextlib.asynccontextmanager
    async def editing(self, sender: Sender, id: str) -> AsyncIterator[Tournament]:
        async with self._changing(self.find(sender, id).id):
            yield self.find(sender, id)

    async def _changed(self, sender: Sender, it: Tournament, command: do.OnTournament) -> Tournament:
        match command:
            case do.SetFormat(_, format):
                return replace(rules.unstarted(it), format=format)
            case do.SetCards(_, cards):
                return real_cards.with_cards(it, cards)
            case do.SetDuplicate(_, on):
                return replace(rules.unstarted(it), duplicate=on)
            case do.SetSchedule(_, schedule):
                return replace(rules.unstarted(it), schedule=schedule)
            case do.SetRounds(_, rounds):
                return replace(rules.unstarted(it), rounds=rounds)
            case do.NextRound(_, after):
                if after != it.round or it.stopped:
                    raise Refusal("club.refusal.done_already")
                return self._with_deals(await self._next_round(it))
            case do.End(sure=True) if not it.over:
                return replace(it, stopped=True)
            case do.Withdraw(_, entrant, sure):
                entrant = it.entrant_of(sender.person) if entrant is None else entrant
                if it.over or entrant >= len(it.entrants) or entrant in it.withdrawn:
                    raise Refusal("club.refusal.tournament_over" if it.over else "club.refusal.withdrawn")
                if all(member.person != sender.person for member in it.entrants[entrant]):
                    await sender.require_organiser()
                return tournament_results.withdraw(it, entrant) if sure else it
            case do.PickTime(_, number):
                appointments.own_match(it, number, sender.person)
            case do.Propose(_, number, at, accepting):
                match = appointments.own_match(it, number, sender.person)
                if accepting and not (match.appointment and match.appointment.at == at):
                    raise Refusal("club.refusal.changed")
                if not self._host.wall() < at <= (self.due(it, match) or at):
                    raise Refusal("club.refusal.time_past")
                return appointments.propose(it, match, sender.person, at)
            case do.Extend(_, number, edits, seconds) if edits == it.match(number).edits:
                deadline = self._deadline(it, it.match(number)) or self._host.now()
                return appointments.extend(it, it.match(number), deadline + seconds)
            case do.Decide() | do.Enter() | do.Extend() if command.edits != it.match(command.number).edits:
                raise Refusal("club.refusal.changed")
            case do.Enter(_, number, _, score):
                return tournament_results.enter(it, number, score, self._host.now())
            case do.Decide(_, number, _, "undo"):
                return tournament_results.undo(it, number, self._host.now())
            case do.Decide(_, number, _, "begin"):
                return tournament_rounds.begin_anyway(it, number)
            case do.Decide(_, number, _, "no_show"):
                if (it := tournament_rounds.no_show(it, number)).match(number).result is None:
                    raise Refusal("club.refusal.all_came")
        return it

    async def _next_round(self, it: Tournament) -> Tournament:
        """Drawn off the event loop, since a large field takes a good part of a second."""
        chance, now = Random(self._host.chance.getrandbits(64)), self._host.now()
        if it.round:
            return await asyncio.to_thread(tournament_rounds.next_round, it, chance, now)
        points = await self._host.store.long_read(ratings.points_by_person, it.club)
        return await asyncio.to_thread(tournament_rounds.start, it, points, chance, now)

    def _with_deals(self, it: Tournament) -> Tournament:
        if not it.deals_each:
            return it
        cards = tuple(self._host.dealer() for _ in range(it.deals_each))
        # A round that is drawn again after a restore has other deals, which are not public with the first.
        return replace(it, deals=SetDeals(cards, f"{it.id} {it.round} {self._host.chance.getrandbits(32)}"))

    def _follow(self, change: Change) -> None:
        arbiter = change.arbiter
        ended = isinstance(arbiter.source, InMatch) and arbiter.view(None).status in (
            Status.OVER,
            Status.CLOSED,
        )
        if ended and (it := self.of_table(arbiter)):
            self._wake(it.id)

    async def _forget(self, state: Tournament, person: str) -> None:
        """A table is about to forget that they walked out of it, so its match is decided first."""
        for match in state.undecided:
            if not match.playing or match.sealed or person not in appointments.players(state, match):
                continue
            arbiter = await self._host.table(table_id(state, match))
            left = fairness.forfeits(arbiter.export(), unless_replaced=True) if arbiter else []
            if arbiter and any(each.person == person for each in left):
                if arbiter.view(None).status is Status.PLAYING:
                    await arbiter.order(Close(Closing.OPERATOR))
                await self.save(await self._play(state, match))
        await self.save(tournament_results.forget(self.states[state.id], person))

    async def save(self, it: Tournament) -> None:
        it = duplicate.closed(real_cards.in_step(it, self._host.wall()), self._host.now())
        if it == (before := self.states[it.id]):
            return
        if it.deals and (newly_due := _due(it) - _due(before)) and newly_due & await self.have_seen(it):
            raise Refusal("duplicate.refusal.seen")
        if it.over != before.over and not await self._is_of_past_season(it):
            it = replace(it, ended=self._host.wall() if it.over else 0)
        await (self._store(it.id, None, it) if it.stopped and not it.round else self._store(it.id, it))
        await self._reveal(before, it)
        self._tell(TournamentChanged(before, it))
        if it.real:
            for change in sheet_changes(before, it):
                self._tell(change)
            return
        old = {match.number: match for match in before.matches}
        for match in it.matches:
            if match.number and match != old.get(match.number):
                self._tell_of_match(it, old.get(match.number), match)
            elif match.deadline and before.lineup(match) != it.lineup(match):
                self._tell_of_match(it, None, match)
        for match in before.undecided:
            if match.playing and (it.stopped or not it.match(match.number).playing):
                arbiter = await self._host.table(table_id(it, match))
                if arbiter and arbiter.view(None).status is Status.PLAYING:
                    with contextlib.suppress(Refusal):  # It has closed since.
                        await arbiter.order(Close(Closing.OPERATOR))
                    await self._host.store.write(_correct, it, it.match(match.number))

    async def _is_of_past_season(self, it: Tournament) -> bool:
        """Such a one keeps its end while a match is played again, or that season would lose it."""
        if not it.ended:
            return False
        calendar = await self._host.store.read(clubs.calendar, it.club)
        return calendar.season_at(it.ended) != calendar.season_at(self._host.wall())

    async def _reveal(self, *states: Tournament) -> None:
        """A duplicate round's deals become public once its close is saved."""
        for it in states:
            if it.deals and not it.undecided:
                await self._host.reveal(it.deals.hidden_by)

    async def _step(self, key: str) -> float | None:
        it, now = self.states[key], self._host.now()
        await self._reveal(it)
        for match in (each for each in it.undecided if not each.sealed):
            if match.playing:
                it = await self._play(it, match)
            elif (
                (alarm := self._next_alarm(it, match)) is not None and alarm <= now and match in it.undecided
            ):
                it = (tournament_rounds.no_show if match.reminded else tournament_rounds.reminded)(
                    it, match.number
                )
        for match in it.undecided:
            if (ring := self._next_ring(it, match)) is not None and ring <= now + 1:
                it = appointments.rung(it, match)
        await self.save(tournament_rounds.call_queued(it, now))
        it = self.states[key]
        self._tell(TournamentChanged(it, it))
        lapses = (
            at + rules.READY_FOR + 1 for match in it.undecided for _, at in match.came if not match.playing
        )
        times = [*(self._next_alarm(it, match) for match in it.undecided), *(at for at in lapses if at > now)]
        times += [self._next_ring(it, match) for match in it.undecided]
        return min((at for at in times if at is not None), default=None)

    async def _play(self, it: Tournament, match: Match) -> Tournament:
        """Opens the match's table if need be, and takes its result if it has one."""
        id, words = table_id(it, match), await self._seats.words_at(it.home)
        name = words.text("club.tournament.table", number=match.number)
        name = f"{shortened([it.name], MAX_NAME - len(name) - 3)[0]} · {name}" if it.name else name
        options = duplicate.table_options(it) if it.deals else it.options
        await self._seats.open(it.home, InMatch(it.club, it.deals), options, {id: (name, it.lineup(match))})
        if (arbiter := await self._host.table(id)) is None:
            raise Refusal("table_closed")
        table, now = arbiter.export(), self._host.now()
        if it.deals and table.status in (Status.OVER, Status.CLOSED):
            return duplicate.finished(it, match, table)
        if (game := table.game) is None or table.status is Status.PLAYING:
            return tournament_results.given_up(it, match.number, now) if table.closed else it
        players = {member.person for member in it.lineup(match) if member}
        if game.winner is not None and arbiter.view(None).came_back:
            self._tell(ResultReferred(it, do.Enter(it.id, match.number, match.edits, game.totals)))
            return tournament_results.referred(it, match.number)
        if left := [
            each for each in fairness.forfeits(table, unless_replaced=True) if each.person in players
        ]:
            return tournament_results.forfeited(
                it, match.number, [each.person for each in left], left[0].totals, game.totals
            )
        if absent := players.intersection(fairness.absent_team(table)):
            return tournament_results.forfeited(it, match.number, absent, (0, 0), game.totals, came=False)
        if game.winner is None:
            return tournament_results.given_up(it, match.number, now)
        return tournament_results.played(it, match.number, game.totals)

    def due(self, it: Tournament, match: Match) -> float | None:
        """A match's deadline, in seconds since 1970."""
        deadline = self._deadline(it, match)
        return deadline and self._host.wall() + deadline - self._host.now()

    def _next_ring(self, it: Tournament, match: Match) -> float | None:
        """Shortly before the time that all four have agreed on."""
        if match.appointment is None or match.appointment.rung or not appointments.is_agreed(it, match):
            return None
        return self._host.now() + match.appointment.at - appointments.RUNG_BEFORE - self._host.wall()

    def _deadline(self, it: Tournament, match: Match) -> float | None:
        """Put off by the time in which nobody could have been called, or have answered."""
        if match.deadline is None:
            return None
        called = match.deadline - rules.NO_SHOW_AFTER[it.schedule]
        outages = (each for each in self._host.outages if each.front == self._seats.front)
        return put_off(match.deadline, called, outages, self._host.now())

    def _next_alarm(self, it: Tournament, match: Match) -> float | None:
        """Its reminder, and then its deadline."""
        deadline = self._deadline(it, match)
        return (
            deadline if deadline is None or match.reminded else deadline - rules.REMINDED_BEFORE[it.schedule]
        )

    def _tell_of_match(self, it: Tournament, was: Match | None, match: Match) -> None:
        """Its players are called when it is drawn, reopened or nearly due, or over weeks if one turns up."""
        now, people = self._host.now(), [member.person for member in it.lineup(match) if member]
        if was and was.result and match.result and was.result != match.result:
            for person in people:
                self._tell(ResultCorrected(it, match, person))
        if was and was.playing and match.result and it.deals:
            for person in people:
                self._tell(MatchScored(it, match, person))
        if match.result or match.playing or match.queued or it.stopped:
            return
        ready, deadline = it.ready(match, now), self._deadline(it, match)
        if was is None or was.result or was.queued or (was.playing and deadline):
            spared = ready
        elif match.edits != was.edits:  # Its deadline has been put off.
            spared = set()
        elif (new := match.appointment) and new != was.appointment:
            proposed = not was.appointment or was.appointment.at != new.at
            spared = set() if proposed or appointments.is_agreed(it, match) else set(people)
        elif match.reminded and not was.reminded:
            spared = set(dict(match.came))
        elif it.schedule is Schedule.WEEKS and ready and not it.ready(was, now):
            spared = ready
        else:
            if was.deadline and not deadline:
                self._tell(MatchStuck(it, match))
            return
        for person in (each for each in people if each not in spared):
            self._tell(PlayerCalled(it, match, person, ready, self.due(it, match)))


def _due(it: Tournament) -> set[str]:
    """Those who have a match to begin."""
    return {one for match in it.undecided if not match.playing for one in appointments.players(it, match)}


def _is_about_dealing(command: do.OnTournament) -> bool:
    deciding = isinstance(command, do.Decide) and command.how != "undo"
    return deciding or isinstance(command, do.Ready | do.PickTime | do.Propose | do.Extend)


def _write(sql: Sql, before: Tournament | None, it: Tournament | None) -> None:
    """An organiser's ruling reaches the game's results in the same transaction."""
    events.change(sql, before, it)
    if before and it:
        old = {match.number: match for match in before.matches if match.number}
        for was, match in ((old[each.number], each) for each in it.matches if each.number in old):
            if was.voided != match.voided and was.attempt == match.attempt:
                set_voided(sql, naming.game_at(table_id(it, match)), match.voided is not None)
            elif _entered(was) != _entered(match):
                _correct(sql, it, match)


def _correct(sql: Sql, it: Tournament, match: Match) -> None:
    history.correct(sql, naming.game_at(table_id(it, match)), _entered(match))


def _entered(match: Match) -> Score | None:
    return match.result.score if match.result and match.result.how is How.ENTERED else None
