"""Votes to end a game, or to put a player out."""

from msgspec.structs import replace

from tichu_core.rules.refusal import Refusal
from tichu_core.rules.seats import Seat, team_of
from tichu_core.rules.view import awaited
from tichu_core.table.commands import Vote
from tichu_core.table.events import Closed, Outcome, Voted
from tichu_core.table.options import Timer
from tichu_core.table.seating import leave
from tichu_core.table.state import Closing, Poll, Status, Table

HOLDING_UP = 300  # seconds after which one person alone may put out a player whom the table waits for


def vote(table: Table, seat: Seat, command: Vote, now: float) -> Outcome:
    against = command.seat
    if against is not None:
        _check_target(table, seat, against, now)
    poll = table.poll if table.poll and table.poll.seat == against else None
    told = Voted(seat, command.yes, against)
    if not command.yes:
        if poll is None:
            raise Refusal("no_vote")
        return replace(table, poll=None), [told]
    yes = {*(poll.yes if poll else ()), seat}
    if against is None:
        teams = {team_of(other) for other in table.people}
        if teams <= set(map(team_of, yes)) or (table.status is Status.OVER):
            return close(table, Closing.AGREED)
    elif _jury(table, against) <= yes:
        return leave(table, against, removed=True)
    return replace(table, poll=Poll(against, tuple(sorted(yes)))), [told]


def close(table: Table, reason: Closing) -> Outcome:
    return replace(table, closed=reason, poll=None), [Closed(reason)]


def _jury(table: Table, against: Seat) -> set[Seat]:
    return {seat for seat, sitter in table.people.items() if sitter.present and seat != against}


def _check_target(table: Table, seat: Seat, against: Seat, now: float) -> None:
    game = table.live_game()
    if against == seat or against not in table.people:
        raise Refusal("cannot_vote_out")
    # A timer deals with a slow player, so only a table without one needs this way round them.
    untimed = table.options.timer is Timer.NONE and not table.paused
    holding_up = untimed and against in awaited(game) and now - table.since >= HOLDING_UP
    if len(_jury(table, against)) < 2 and table.sitter(against).present and not holding_up:
        raise Refusal("needs_two_votes")
