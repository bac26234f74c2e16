"""What a table does next by itself, and when. No wait that others can see depends on a hidden card."""

from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from tichu_core.rules.choices import Choice, Grand, Pass, Play, Take, Tichu
from tichu_core.rules.game import Game, Rules
from tichu_core.rules.round import Stage
from tichu_core.rules.seats import Seat
from tichu_core.rules.view import View, awaited, stage_of, view
from tichu_core.table.ahead import decided, is_certain_pass
from tichu_core.table.attendance import pause_left
from tichu_core.table.commands import (
    Act,
    Close,
    EndPause,
    LapseVote,
    NextRound,
    Order,
    PauseQuiet,
    Remind,
    StandIn,
)
from tichu_core.table.convention import with_convention
from tichu_core.table.exercise import PLAYER
from tichu_core.table.options import Timer
from tichu_core.table.state import Ahead, Closing, Sitter, Status, Table, VoteKind

HOUR = 3600
DAY = 24 * HOUR

# Pauses, in seconds, that `Conditions.pace` scales.
BOMB_WINDOW = 3.0
COMPUTER_PAUSE = 1.0
BRISK_PAUSE = 0.4  # before the first lead, and once no person holds cards
ROUND_PAUSE = 7.0

# Waits that it does not.
REMINDER = 2 / 3  # of the turn's time
AWAY_WAIT = 30
LIFE = {Status.LOBBY: 3 * HOUR, Status.PLAYING: 14 * DAY, Status.OVER: DAY}  # when no person does anything
SLOW_LOBBY_LIFE = 3 * DAY
PRACTICE_LIFE = DAY
SEAT_VOTE_LIFE = 600  # for a vote on one seat, except at a slow table, which has a day
# How long people take until their own times are known: at a slow table, until they next look.
_USUAL_TIMES, _USUAL_SLOW_TIMES = (2, 3, 4), tuple(it * HOUR for it in (0.5, 1, 2, 3.5, 5, 8, 11, 15))
_RECHECK = 5


class Outage(Struct, frozen=True):
    """A time in which a front could reach nobody or, with a `person`, not that one."""

    front: str
    start: float
    end: float | None = None
    person: str = ""


class Conditions(Struct, frozen=True):
    now: float
    pace: float = 1.0
    outages: tuple[Outage, ...] = ()
    luck: float = 0.5  # from 0 to 1, secret, and drawn anew for each decision
    watched: bool = False  # someone without a seat can see the table's timing
    tickets: bool = False  # its people hold tickets, and so may be playing on elsewhere
    hidden: bool = False  # others have yet to play its deals


class TimeOut(Struct, frozen=True):
    seat: Seat


class Due(Struct, frozen=True):
    at: float
    what: Order | TimeOut


class ComputerTurn(Struct, frozen=True):
    """Ask these views' computers in order, and make the first move that one of them wants, at `at`.

    If none wants any, `otherwise` is due.
    """

    decision: int
    at: float
    views: tuple[View, ...]
    otherwise: Due | None = None


def next_due(table: Table, conditions: Conditions) -> Due | None:
    """The next timed step. Computers' moves and the end of a trick are in `computer_turn`."""
    return min(_dues(table, conditions), key=lambda due: due.at, default=None)


def computer_turn(table: Table, pace: float, watched: bool = False) -> ComputerTurn | None:
    if not is_running(table):
        return None
    game = table.live_game()
    waiting, stage = awaited(game), stage_of(game)
    if table.current.attempt and (scripted := table.current.attempt.scripted):
        return _scripted_turn(table, *scripted, pace)
    views = [automatic_view(table, seat) for seat, it in enumerate(table.seats) if it and it.automatic]
    if not views and stage is not Stage.CLOSING:
        return None
    asked = sorted([seen for seen in views if seen.asked or seen.bombs], key=lambda seen: seen.asked)
    if table.terms.repeatable and stage is not Stage.CLOSING and any(it in table.people for it in waiting):
        return None  # or how fast the person is would decide who acts first
    counts = view(game, None).counts
    brisk = stage in (Stage.GRAND, Stage.EXCHANGE) or not any(counts[seat] for seat in table.people)
    at = table.since + pace * (BRISK_PAUSE if brisk else COMPUTER_PAUSE)
    if stage is not Stage.CLOSING:
        return ComputerTurn(table.decision, at, tuple(asked)) if asked else None
    wait = max(bomb_window(table, watched), BRISK_PAUSE)  # which also covers a computer's thought of bombing
    take = Due(table.since + pace * wait, Act(waiting[0], table.decision, Take()))
    return ComputerTurn(table.decision, at, tuple(seen for seen in asked if seen.bombs), take)


def _scripted_turn(table: Table, seat: Seat, choice: Choice, pace: float) -> ComputerTurn | None:
    if seat in table.people and choice != Take():
        return None
    followed = isinstance(choice, Play) and view(table.live_game(), PLAYER).hand
    at = table.since + pace * (COMPUTER_PAUSE if followed else BRISK_PAUSE)
    return ComputerTurn(table.decision, at, (), Due(at, Act(seat, table.decision, choice)))


def automatic_view(table: Table, seat: Seat) -> View:
    """What a computer is shown. Playing for a person, it is offered no call."""
    seen = with_convention(table, view(table.live_game(), seat))
    if table.terms.repeatable:
        seen = replace(seen, rules=Rules(high_phoenix=seen.rules.high_phoenix), sheet=(), totals=(0, 0))
    if table.sitter(seat).person is None:
        return seen
    return replace(seen, choices=tuple(it for it in seen.choices if it not in (Tichu(), Grand(True))))


def is_running(table: Table) -> bool:
    """A game does not play itself on while all its people are gone."""
    return table.attended and table.status is Status.PLAYING and not table.current.paused


def bomb_window(table: Table, watched: bool = False) -> float:
    game, people = table.live_game(), list(table.people)
    if table.options.timer is Timer.SLOW:
        return 0
    if len(people) == 1 and not watched:
        return BOMB_WINDOW if view(game, people[0]).bombs else 0
    return BOMB_WINDOW if any(view(game, None).counts[seat] for seat in people) else 0


def deadline(table: Table, seat: Seat, conditions: Conditions, share: float = 1) -> float | None:
    """When `share` of an awaited person's time will have run, if it is running."""
    sitter = table.sitter(seat)
    if table.options.timer is Timer.NONE or sitter.automatic:
        return None
    at = table.since + share * _turn_time(table)
    if not conditions.outages:
        return at
    outages = (
        it for it in conditions.outages if sitter.fronts == (it.front,) and it.person in ("", sitter.person)
    )
    return put_off(at, table.since, outages, conditions.now)


def seconds_kept(table: Table) -> float | None:
    """What a pause has left of the turn's time."""
    if not table.current.paused or table.current.paused_at is None or table.options.timer is Timer.NONE:
        return None
    return _turn_time(table) - max(0, table.current.paused_at - table.since)


def _turn_time(table: Table) -> float:
    return DAY if table.options.timer is Timer.SLOW else table.options.turn_seconds


def put_off(at: float, since: float, outages: Iterable[Outage], now: float) -> float:
    """A deadline that has run `since` then, moved by the time that outages took of it. They may overlap."""
    lasting = False
    for outage in sorted(outages, key=lambda it: it.start):
        end = now if outage.end is None else min(outage.end, now)
        at += max(0, end - max(outage.start, since))
        since, lasting = max(since, end), lasting or outage.end is None
    return max(at, now + _RECHECK) if lasting else at


def _dues(table: Table, conditions: Conditions) -> Iterator[Due]:
    if table.closed:
        return
    slow_lobby = table.status is Status.LOBBY and table.options.timer is Timer.SLOW
    life = SLOW_LOBBY_LIFE if slow_lobby else LIFE[table.status]
    if table.from_tickets and not table.from_tickets.handed_back:  # its file has yet to be taken
        life = LIFE[Status.PLAYING]
    if table.current.attempt:
        life = PRACTICE_LIFE
    yield Due(max(table.touched, table.since) + life, Close(Closing.EXPIRED))
    for vote in table.votes:
        if vote.kind in (
            VoteKind.TAKE_SEAT,
            VoteKind.MOVE_SEAT,
            VoteKind.HAND_BACK,
            VoteKind.PAUSE,
            VoteKind.PARTNER,
        ):
            patient = table.options.timer is Timer.SLOW or vote.kind is VoteKind.HAND_BACK
            yield Due(vote.at + (DAY if patient else SEAT_VOTE_LIFE), LapseVote(vote.id))
    by, at = table.current.paused_by, table.current.paused_at
    if table.counts and table.current.paused and by is not None and at is not None:
        yield Due(at + pause_left(table, by), EndPause())
    if not is_running(table):
        return
    game = table.live_game()
    for seat, sitter in table.people.items():
        if sitter.away_since is not None and not sitter.stand_in:
            yield Due(sitter.away_since + AWAY_WAIT, StandIn(seat))
    if (stage := stage_of(game)) is Stage.OVER:
        yield Due(table.since + conditions.pace * ROUND_PAUSE, NextRound())
    elif stage is not Stage.CLOSING:
        for seat in awaited(game):
            yield from _turn_dues(table, game, seat, conditions)


def _turn_dues(table: Table, game: Game, seat: Seat, conditions: Conditions) -> Iterator[Due]:
    sitter = table.sitter(seat)
    unasked = sitter.auto_pass or table.options.timer is Timer.SLOW
    if not sitter.automatic and (unasked or sitter.ahead != Ahead()):
        seen = view(game, seat)
        choice = Pass() if unasked and is_certain_pass(seen) else decided(sitter.ahead, seen)
        if choice is not None:
            yield Due(table.since + conditions.pace * COMPUTER_PAUSE, Act(seat, table.decision, choice))
        elif sitter.auto_pass and seen.can_pass and not seen.plays:
            wait = conditions.pace * _pretended_thought(table, sitter, conditions)
            yield Due(table.since + wait, Act(seat, table.decision, Pass()))
    if not table.reminded and (at := deadline(table, seat, conditions, REMINDER)) is not None:
        yield Due(at, Remind())
    if (at := deadline(table, seat, conditions)) is not None:
        quiet = conditions.tickets and any(other != seat for other in table.current.missed)
        yield Due(at, PauseQuiet() if quiet else TimeOut(seat))


def _pretended_thought(table: Table, sitter: Sitter, conditions: Conditions) -> float:
    """As long as this player takes over a pass that they chose, so that a forced one does not show."""
    if len(table.people) == 1 and not conditions.watched:
        return COMPUTER_PAUSE
    slow = table.options.timer is Timer.SLOW
    known = sitter.pass_times
    times = (*known, *_USUAL_SLOW_TIMES[len(known) :]) if slow else known or _USUAL_TIMES
    place, jitter = divmod(conditions.luck * len(times), 1)
    return min(times[int(place)], 18 * HOUR if slow else table.options.turn_seconds / 2) * (0.75 + jitter / 2)
