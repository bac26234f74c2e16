"""A director's commands: those that change a tournament's field or a sign-up, and the voiding of a game."""

from msgspec.structs import replace

from tichu_core.club import commands as do
from tichu_core.club import directing, signups
from tichu_core.club import night as nights
from tichu_core.club.naming import game_at
from tichu_core.club.outcomes import Event
from tichu_core.club.signups import Member
from tichu_core.club.tournament import Tournament, table_id, unstarted
from tichu_core.host.clubs.calendars import Calendars
from tichu_core.host.clubs.changes import Concerned, Done
from tichu_core.host.clubs.nights import Nights, is_night
from tichu_core.host.clubs.seats import Seats
from tichu_core.host.clubs.sender import Sender
from tichu_core.host.clubs.tournaments import Tournaments
from tichu_core.rules.refusal import Refusal
from tichu_core.store import events, history, results, seasons
from tichu_core.store.history import PastGame
from tichu_core.store.results import Result


class Director:
    """Each command returns what was done, and those concerned are told the same."""

    def __init__(self, seats: Seats, nights: Nights, tournaments: Tournaments, calendars: Calendars) -> None:
        self._host, self._tell = seats.host, seats.tell
        self._nights, self._tournaments, self._calendars = nights, tournaments, calendars

    def event(self, sender: Sender, id: str) -> Event:
        return self._nights.find(sender, id) if is_night(id) else self._tournaments.find(sender, id)

    async def in_opening_ratings(self, it: Tournament, number: int) -> bool:
        """Whether a match's game is one whose correction reaches neither ratings nor careers."""
        rows = await self._host.store.read(results.of_game, game_at(table_id(it, it.match(number))))
        return any(row.opening and row.counted for row in rows)

    async def submit(self, sender: Sender, command: do.Directing) -> Done:
        if not sender.club:
            raise Refusal("club.refusal.unknown_button")
        await sender.require_right(command)
        if isinstance(command, do.Void):
            done = await self._void(sender, command)
        elif isinstance(command, do.Strike):
            done = await self._strike(sender, command)
        else:
            async with self._tournaments.editing(sender, command.id) as it:
                it, done = self._changed(it, command)
                await self._tournaments.save(it)
        for person in done.persons:
            self._tell(Concerned(person, done))
        return done

    def _changed(self, it: Tournament, command: do.OnField) -> tuple[Tournament, Done]:
        match command:
            case do.EnterLate(id, marks):
                team = tuple(signups.marked(it.signups, mark) for mark in marks)
                after, undo = directing.enter_late(it, team), do.UndoLate(id, len(it.entrants))
                return after, Done("entered", after, team, undo)
            case do.UndoLate(_, entrant):
                after = directing.undo_late_entry(it, entrant)
                return after, Done("not_entered", after, it.entrants[entrant])
            case do.Reinstate(id, entrant):
                after = directing.reinstate(it, entrant, self._host.now())
                again = None if after.over else do.Withdraw(id, entrant, sure=True)
                return after, Done("reinstated", after, it.entrants[entrant], again)
            case do.Substitute(id, entrant, index, mark):
                new = signups.marked(it.signups, mark)
                after = directing.substitute(it, entrant, index, new)
                old, partner = it.entrants[entrant][index], it.entrants[entrant][1 - index]
                back = do.Substitute(id, entrant, index, signups.mark_of(old))
                return after, Done("substituted", after, (new, old), back, also=(partner.person,))

    async def _strike(self, sender: Sender, command: do.Strike) -> Done:
        change = signups.unstrike if command.undo else signups.strike
        event: Event
        if is_night(command.id):
            async with self._nights.editing(sender, command.id) as night:
                entered, struck, member = change(
                    night.signups, night.struck, command.mark, nights.MOST_PEOPLE
                )
                event = nights.with_signups(replace(night, struck=struck), entered, member.person)
                await self._nights.save(event)
        else:
            async with self._tournaments.editing(sender, command.id) as it:
                entered, struck, member = change(
                    unstarted(it).signups, it.struck, command.mark, it.most_people
                )
                await self._tournaments.save(event := replace(it, signups=entered, struck=struck))
        undo = None if command.undo else replace(command, undo=True)
        return Done("unstruck" if command.undo else "struck", event, (member,), undo)

    async def require_voidable(self, sender: Sender, command: do.AskToVoid) -> bool:
        """Refuses what voiding the game would, so that nobody confirms it in vain.

        Returns whether the opening balances hold the game, so that ratings and careers would keep it.
        """
        await sender.require_right(command)
        void = do.Void(command.game)
        rows, _, event = await self._to_void(sender, void)
        if isinstance(event, Tournament):
            self._voided(self._tournaments.find(sender, event.id), void)
        return any(it.opening for it in rows)

    async def _to_void(self, sender: Sender, command: do.Void) -> tuple[list[Result], PastGame, Event | None]:
        read, id = self._host.store.long_read, command.game
        rows, game = await read(results.of_game, id), await read(history.score_of, id)
        if game is None or not rows:
            raise Refusal("club.toast.gone")
        # A result from before format 3 may name no club, if that had no ratings.
        if rows[0].club != sender.club and not (
            rows[0].opening and await read(history.was_in, id, sender.club)
        ):
            raise Refusal("club.toast.gone")
        if rows[0].voided != command.undo:
            raise Refusal("club.refusal.done_already")
        event = next(
            (it for it in await read(events.of_club, sender.club) if id in seasons.games_of(it)), None
        )
        return rows, game, event

    def _voided(self, it: Tournament, command: do.Void) -> Tournament:
        number = next((m.number for m in it.matches if game_at(table_id(it, m)) == command.game), 0)
        return directing.unvoid(it, number) if command.undo else directing.void(it, number, self._host.now())

    async def _void(self, sender: Sender, command: do.Void) -> Done:
        """A tournament's match is played again, so its game is voided in the same step."""
        read, id = self._host.store.long_read, command.game
        rows, game, event = await self._to_void(sender, command)
        if isinstance(event, Tournament):
            async with self._tournaments.editing(sender, event.id) as it:
                await self._tournaments.save(event := self._voided(it, command))
        elif command.undo and await read(events.was_replayed, sender.club, id):
            raise Refusal("club.refusal.changed")
        else:
            await self._host.store.write(results.set_voided, id, not command.undo)
            await self._nights.review(event)
        self._calendars.note_correction(sender.club, event.id if event else "")
        named = [it for it in rows if (it.name if it.opening else it.number < 4)]  # Old rows have any number.
        players = tuple(Member(it.person, it.name) for it in named or rows)
        undo = None if command.undo else replace(command, undo=True)
        return Done("unvoided" if command.undo else "voided", event, players, undo, game.totals)
