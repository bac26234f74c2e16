"""Moves a table on by one entry of its log."""

import hashlib
from typing import TypeAlias, assert_never

from msgspec.structs import replace

from tichu_core.rules.choices import Choice, Pass, Play, Take, Tichu
from tichu_core.rules.refusal import Refusal
from tichu_core.rules.seats import Seat, team_of
from tichu_core.rules.view import awaited, view
from tichu_core.table import ahead, attendance, partners, playing, practice, seating, votes
from tichu_core.table import commands as do
from tichu_core.table import tickets as offline
from tichu_core.table.commands import Entry, Order, Request
from tichu_core.table.current import How
from tichu_core.table.events import (
    Outcome,
    Paused,
    PauseRanOut,
    Reacted,
    Rematched,
    Reminded,
    WentOffline,
    WentQuiet,
)
from tichu_core.table.forgetting import forget
from tichu_core.table.options import Timer
from tichu_core.table.pace import is_running
from tichu_core.table.permissions import may_begin, may_manage
from tichu_core.table.source import Daily, Practice, in_club
from tichu_core.table.state import Closing, Status, Table, VoteKind

REMEMBERED_IDS = 128
REACTION_GAP = 3  # seconds between one person's reactions
REACTION_LIFE = 15  # seconds after which the next change takes a reaction down
_DIGEST = 6  # bytes
_PASS_TIMES = 8


def step(table: Table, entry: Entry) -> Outcome:
    """The table after the entry (the same one if nothing changes), and what happened. Raises `Refusal`."""
    if is_repeat(table, entry.person, entry.id):
        return table, []
    if table.closed and not isinstance(entry.command, do.Forget):
        raise Refusal("table_closed")
    if not isinstance(entry.command, Order):
        after, told = _request(table, entry.command, entry)
    elif entry.person is None:
        after, told = _order(table, entry.command, entry)
    else:
        raise Refusal("not_opener")
    if entry.front and entry.person and not after.closed and (at := after.seat_of(entry.person)) is not None:
        after, returned = attendance.reach(after, at, do.Reach(entry.person, entry.front), entry.at)
        told = returned + told
    if after.last and not any(it.at_result for it in after.people.values()):
        after = replace(after, last=None)
    if after.current.offered and not any(it.kind is VoteKind.HAND_BACK for it in after.votes):
        after = after.with_current(offered=None)
    # Forgetting always counts as a change, for saving it is what drops the log.
    if not told and after == table and not isinstance(entry.command, do.Forget):
        return table, []
    for seat, sitter in after.people.items():
        if sitter.reaction and entry.at - sitter.reacted > REACTION_LIFE:
            after = after.changed(seat, reaction=None)
    if entry.person is not None:
        recent = after.recent + (_digest(entry.person, entry.id) if entry.id else b"")
        after = replace(after, touched=entry.at, recent=recent[-_DIGEST * REMEMBERED_IDS :])
    return replace(after, seq=after.seq + 1), told


def is_repeat(table: Table, person: str | None, id: str) -> bool:
    if not id or person is None:
        return False
    place = table.recent.find(_digest(person, id))
    return place >= 0 and place % _DIGEST == 0


def _digest(person: str, id: str) -> bytes:
    return hashlib.blake2b(repr((person, id)).encode(), digest_size=_DIGEST).digest()


def _request(table: Table, command: Request, entry: Entry) -> Outcome:
    """Whoever asks for anything is back, unless it is to go, or a setting of all their tables."""
    seat = table.seat_of(entry.person)
    if seat is None or isinstance(command, do.Leave | do.AutoPass):
        return _dispatch(table, command, entry)
    table, returned = attendance.come_back(table, seat, entry.at)
    after, told = _dispatch(table, command, entry)
    return after, returned + told + partners.dropped(table, after, told)


def _dispatch(table: Table, command: Request, entry: Entry) -> Outcome:
    person, now = entry.person, entry.at
    if isinstance(table.source, Practice) and not isinstance(command, practice.REQUESTS):
        raise Refusal("practice.refusal.not_here")
    in_play = table.games if table.status is Status.PLAYING else None
    if isinstance(command, do.Vote) and command.game not in (None, in_play):
        raise Refusal("game_over")
    if isinstance(table.source, Practice) and isinstance(command, do.Vote):  # there is nobody else to ask
        return seating.leave(table, _seat(table, person))
    if (at := table.seat_of(person)) is not None and table.sitter(at).at_result:
        if isinstance(command, do.Rematch):
            return table.changed(at, at_result=False), [Rematched(at)]
        if isinstance(command, do.Vote):  # it was meant for the table as they see it
            return seating.leave(table, at)
    match command:
        case do.Sit() if table.terms.private and table.people and at is None:
            raise Refusal("table_private")
        case do.Sit() if person is not None and _needs_a_yes(table, person):
            return votes.ask_for_seat(table, person, command, entry.front, now)
        case do.Sit() if person is not None:
            return seating.sit(table, person, command)
        case do.Begin(checked) if may_begin(table, person):
            if entry.deal is None:
                raise Refusal("already_begun" if table.game else "not_now")
            if checked and (unsure := [it.name for it in table.people.values() if it.unsure]):
                raise Refusal("seat_unsure", name=unsure[0])
            return playing.begin(table, entry.deal, now)
        case do.Rematch() if may_begin(table, person):
            return seating.rematch(table, person), [] if at is None else [Rematched(at)]
        case do.Vote(True, None) if table.status is Status.LOBBY and may_manage(table, person):
            return votes.close(table, Closing.AGREED)
        case do.Configure() | do.AddComputer() | do.Remove() | do.Shuffle() if may_manage(table, person):
            return _manage(table, command, entry)
        case do.Begin() if table.game:
            raise Refusal("already_begun" if table.status is Status.PLAYING else "game_over")
        case do.Configure() | do.AddComputer() | do.Remove() | do.Shuffle() | do.Begin():
            fixed = "table_fixed" if table.terms.fixed else "not_opener"
            raise Refusal("table_locked" if table.locked else fixed)
        case do.Sit() | do.Rematch():
            raise Refusal("table_locked" if table.locked else "not_seated")
    seat = _seat(table, person)
    if isinstance(command, do.Leave):
        return seating.leave(table, seat)
    if isinstance(command, do.Practise):
        return practice.control(table, command, entry.puzzle, now)
    if isinstance(command, do.AutoPass):
        return table.changed(seat, auto_pass=command.on), []
    if isinstance(command, do.Hinted):
        return table.with_help(seat) if table.status is Status.PLAYING else table, []
    if isinstance(command, do.Convention):
        return table.changed(seat, odd_left=command.odd_left), []
    return _players_request(table, seat, command, now)


def _needs_a_yes(table: Table, person: str) -> bool:
    newcomer = table.seat_of(person) is None and not seating.has_left(table, person)
    return newcomer and table.status is Status.PLAYING and bool(table.people)


def _manage(
    table: Table, command: do.Configure | do.AddComputer | do.Remove | do.Shuffle, entry: Entry
) -> Outcome:
    match command:
        case do.Configure():
            old, new = table.options, command.applied(table.options)
            if (new.timer, new.turn_seconds) != (old.timer, old.turn_seconds):
                table = attendance.rewind(table, entry.at)
                for seat in table.people:
                    table = table.changed(seat, pass_times=())
            return seating.configure(table, new)
        case do.AddComputer(seat):
            return seating.add_computer(table, seat), []
        case do.Remove(seat, mark):
            table.require_mark(seat, mark)
            return seating.remove(table, seat, entry.person)
        case do.Shuffle():
            return seating.shuffle(table, entry.order, entry.person)


_PlayersRequest: TypeAlias = (
    do.Choose
    | do.Return
    | do.Pause
    | do.Vote
    | do.React
    | do.Reply
    | do.AskToMove
    | do.AskForPartner
    | do.OpenHands
    | do.DecideAhead
    | do.GoOffline
    | do.HandBack
)


def _players_request(table: Table, seat: Seat, command: _PlayersRequest, now: float) -> Outcome:
    sitter = table.sitter(seat)
    match command:
        case do.Choose(_, Take()):
            raise Refusal("awaiting_closing")  # the window for bombs is not the winner's to shut
        case do.Choose(_, Tichu()) if not playing.may_call(table, seen := view(table.live_game(), seat)):
            raise Refusal("someone_is_out" if seen.out else "not_now")
        case do.Choose(decision, choice):
            table = playing.counted(_timed(table, seat, choice, now), seat, choice, own=True)
            table = table.with_current(
                missed=(), accepted=table.current.accepted and replace(table.current.accepted, moved=True)
            )
            return practice.choose(table.changed(seat, misses=0, played_for=0), seat, decision, choice, now)
        case do.DecideAhead():
            return ahead.decide(table, seat, command), []
        case do.GoOffline() if not table.terms.portable:
            raise Refusal("not_now")
        case do.GoOffline() if table.counts and not table.current.offline:
            # It is a pause like any other, or whoever is behind could stall the game with it.
            table, told = _players_request(table, seat, do.Pause(True), now)
            if not table.current.paused:
                return table, told
            return table.with_current(offline=True), [WentOffline(seat)]
        case do.GoOffline():
            return offline.go_offline(table, seat)
        case do.HandBack(on):
            return offline.hand_back(table, seat, on, now)
        case do.Return():
            return table, []
        case do.Pause(on):
            table.live_game()
            if on == table.current.paused:
                return table, []
            if on and table.counts and attendance.pause_left(table, seat) < 1:
                return votes.ask_to_pause(table, seat, now)
            return attendance.pause(table, on, now, seat), [Paused(seat, on)]
        case do.Vote(_, None) if isinstance(table.source, Daily) and table.status is Status.PLAYING:
            raise Refusal("daily.refusal.no_end")  # a slip must not cost the day's one try
        case do.Vote():
            return votes.vote(table, seat, command, now)
        case do.Reply():
            return votes.reply(table, seat, command, now)
        case do.AskToMove():
            return votes.ask_to_move(table, seat, command, now)
        case do.AskForPartner():
            return partners.ask(table, seat, command, now)
        case do.OpenHands():
            return votes.open_hands(table, seat, command, now)
        case do.React(reaction):
            if sitter.reaction and now - sitter.reacted < REACTION_GAP:
                raise Refusal("too_fast")
            return table.changed(seat, reaction=reaction, reacted=now), [Reacted(seat, reaction)]


def _timed(table: Table, seat: Seat, choice: Choice, now: float) -> Table:
    """Notes how long a chosen pass took. At a slow table any move will do: the wait is until they look."""
    slow = table.options.timer is Timer.SLOW and isinstance(choice, Pass | Play)
    if not (slow or (isinstance(choice, Pass) and view(table.live_game(), seat).plays)):
        return table
    times = (*table.sitter(seat).pass_times, round(now - table.since, 1))
    return table.changed(seat, pass_times=times[-_PASS_TIMES:])


def _order(table: Table, command: Order, entry: Entry) -> Outcome:
    now = entry.at
    match command:
        case do.Act(seat, decision, choice, timed_out):
            table = playing.counted(table, seat, choice, own=not (timed_out or table.sitter(seat).automatic))
            table, missed = attendance.miss(table, seat) if timed_out else (table, [])
            table, told = practice.choose(table, seat, decision, choice, now)
            table, settled = votes.settle(table, now) if timed_out else (table, [])
            return table, missed + told + settled
        case do.NextRound():
            return playing.next_round(table, entry.deal, now)
        case do.Remind():
            late = [seat for seat in awaited(table.live_game()) if not table.sitter(seat).automatic]
            return replace(table, reminded=True), [Reminded(seat) for seat in late]
        case do.Reach(person):
            return attendance.reach(table, _seat(table, person), command, now)
        case do.StandIn(seat):
            table, told = attendance.stand_in(table, seat)
            table, settled = votes.settle(table, now)
            return table, told + settled
        case do.Admit(person, hashed, True):
            return attendance.move_seat(table, _seat(table, person), hashed)
        case do.Admit(person, hashed):
            return attendance.admit(table, _seat(table, person), hashed), []
        case do.Rehome(home, club):
            return replace(table, home=home, source=in_club(table.source, club)), []
        case do.Rewind():
            return attendance.rewind(table, now), []
        case do.Close(reason, by):
            if table.status is Status.PLAYING and (at := table.seat_of(by)) is not None:
                table = seating.departed(table, at, How.CLOSED)
            for seat in _holding_up(table) if reason is Closing.EXPIRED else ():
                table = seating.departed(table, seat, How.CLOSED)
            return votes.close(table, reason)
        case do.Place(person, name, seat, front):
            return seating.substitute(table, seat, person, name, front)
        case do.Unseat(seat, mark):
            table.require_mark(seat, mark)
            return seating.leave(table, seat, how=How.REPLACED)
        case do.Swap(a, b):
            return seating.swap(table, a, b)
        case do.LapseVote(id):
            return votes.lapse(table, id)
        case do.PauseQuiet():
            if table.options.timer is Timer.SLOW:  # two days of silence are no lost signal
                return attendance.rewind(table, now).with_current(paused=True, paused_at=now), [WentQuiet()]
            return offline.go_offline(table, None)
        case do.EndPause():
            if (pauser := table.current.paused_by) is None or table.current.paused_at is None:
                return table, []
            return attendance.pause(table, False, now), [PauseRanOut(pauser)]
        case do.OfferGame(person, game):
            return offline.offer(table, person, game, now)
        case do.GoFurther(game):
            return offline.go_further(table, game, now)
        case do.AskForDevice(seat, hashed):
            return votes.ask_for_device(table, seat, hashed, now)
        case do.Pose():
            return practice.pose(table, command, now)
        case do.Forget(person):
            return forget(table, person), []
        case _:
            assert_never(command)


def _holding_up(table: Table) -> list[Seat]:
    """Who keeps a rated game or a match waiting, if the other team has done its part."""
    if not (table.counts or table.locked) or not is_running(table):
        return []
    late = [seat for seat in awaited(table.live_game()) if seat in table.people]
    return late if len(set(map(team_of, late))) == 1 else []


def _seat(table: Table, person: str | None) -> Seat:
    seat = table.seat_of(person)
    if seat is None:
        raise Refusal("not_seated")
    return seat
