"""Votes: to end a game, to put a player out, to let someone have a seat, to show the hands, to pause, to
be someone's partner, and to take back a game that was played on offline.

Several can be open at once. A no ends a vote; one who had said yes withdraws only their own.
"""

from enum import StrEnum

from msgspec.structs import replace

from tichu_core.rules.refusal import Refusal
from tichu_core.rules.seats import Seat, partner_of, team_of
from tichu_core.rules.view import awaited
from tichu_core.table import attendance, events, seating
from tichu_core.table import tickets as offline
from tichu_core.table.commands import AskToMove, OpenHands, Reply, Sit, Vote
from tichu_core.table.current import How
from tichu_core.table.events import Closed, Event, Outcome, Voted
from tichu_core.table.fairness import helped
from tichu_core.table.names import clean_name
from tichu_core.table.options import Timer
from tichu_core.table.permissions import may_ask_to_move, may_move_seat
from tichu_core.table.state import Closing, OpenVote, Status, Table, VoteKind

HOLDING_UP = 300  # seconds after which one person alone may put out a player whom the table waits for
MOST_ASKERS = 3  # newcomers who may be waiting for a yes at once
_OF_THE_GAME = (VoteKind.END, VoteKind.VOTE_OUT)


class Weight(StrEnum):
    """What a person's yes would do, in a vote to end the game or to put someone out."""

    NONE = "none"
    SHARED = "shared"  # others must agree
    DECIDES = "decides"
    IF_LATE = "if_late"  # it decides, but only against one who has held the table up


def weight(table: Table, seat: Seat, against: Seat | None) -> Weight:
    if against is not None and (against == seat or against not in table.people):
        return Weight.NONE
    kind = VoteKind.END if against is None else VoteKind.VOTE_OUT
    found = _find(table, kind, against) or _new(table, kind, against, 0)
    found = replace(found, yes=tuple({*found.yes, seat}))
    if not _has_passed(table, found, _here(table) | {seat}):
        return Weight.SHARED
    if not _is_one_against_one(table, found):
        return Weight.DECIDES
    # A timer deals with a slow player, so only a table without one needs this way round them.
    return Weight.IF_LATE if table.options.timer is Timer.NONE and not table.current.paused else Weight.NONE


def vote(table: Table, seat: Seat, command: Vote, now: float) -> Outcome:
    against = command.seat
    kind = VoteKind.END if against is None else VoteKind.VOTE_OUT
    if against is not None:
        table.require_mark(against, command.mark)
        _check_target(table, seat, against, now)
    found = _find(table, kind, against)
    if found is None and not command.yes:
        raise Refusal("no_vote")
    return cast(table, seat, found or _new(table, kind, against, now), command.yes, now)


def reply(table: Table, seat: Seat, command: Reply, now: float) -> Outcome:
    found = next((it for it in table.votes if it.id == command.vote), None)
    if found is None:
        raise Refusal("no_vote")
    if found.kind is VoteKind.VOTE_OUT and found.seat is not None and command.yes:
        _check_target(table, seat, found.seat, now)
    return cast(table, seat, found, command.yes, now)


def ask_for_seat(table: Table, person: str, command: Sit, front: str, now: float) -> Outcome:
    """A newcomer to a game in play would see a hand, so one of its people must agree."""
    name, seat = clean_name(command.name), seating.seat_for(table, person, command)
    if person in table.current.declined:
        raise Refusal("seat_declined")
    askers = [it.person for it in table.votes if it.kind is VoteKind.TAKE_SEAT]
    if person in askers:
        return table, []
    if len(askers) >= MOST_ASKERS:
        raise Refusal("too_fast")
    asked = replace(_new(table, VoteKind.TAKE_SEAT, seat, now), person=person, name=name, front=front)
    return _with(table, asked), [events.SeatAsked(seat, name)]


def ask_to_move(table: Table, seat: Seat, command: AskToMove, now: float) -> Outcome:
    table.require_mark(command.seat, command.mark)
    person = table.sitter(seat).person
    if may_move_seat(table, person, command.seat) or _find(table, VoteKind.MOVE_SEAT, command.seat):
        return table, []
    if not may_ask_to_move(table, person, command.seat):
        raise Refusal("not_opener")
    asked = replace(_new(table, VoteKind.MOVE_SEAT, command.seat, now), yes=(seat,))
    return _with(table, asked), [events.MoveAsked(seat, command.seat)]


def ask_for_device(table: Table, seat: Seat, hashed: bytes, now: float) -> Outcome:
    """It takes the place of an earlier question about that seat, whose yes would be for another device."""
    found = _find(table, VoteKind.MOVE_SEAT, seat)
    if seat not in table.people:
        raise Refusal("empty_seat")
    if found and found.device == hashed:
        return table, []
    asked = replace(_new(table, VoteKind.MOVE_SEAT, seat, now), name=table.sitter(seat).name, device=hashed)
    return _with(table.without(found) if found else table, asked), [events.DeviceAsked(seat)]


def open_hands(table: Table, seat: Seat, command: OpenHands, now: float) -> Outcome:
    """It takes everyone to show the hands, and one person to hide them again."""
    if command.on == table.open_hands:
        return table, []
    if not command.on:
        return replace(table, open_hands=False), [events.HandsShown(False)]
    if table.locked or table.counts:
        raise Refusal("table_locked" if table.locked else "rated_game")
    found = _find(table, VoteKind.OPEN_HANDS, None)
    return cast(table, seat, found or _new(table, VoteKind.OPEN_HANDS, None, now), True, now)


def ask_to_pause(table: Table, seat: Seat, now: float) -> Outcome:
    found = _find(table, VoteKind.PAUSE, None)
    return cast(table, seat, found or _new(table, VoteKind.PAUSE, None, now), True, now)


def cast(table: Table, seat: Seat, vote: OpenVote, yes: bool, now: float) -> Outcome:
    if seat not in voters(table, vote) and seat not in vote.yes:
        raise Refusal("no_say")
    if not yes and seat in vote.yes:
        rest = replace(vote, yes=tuple(it for it in vote.yes if it != seat))
        return _with(table, rest) if rest.yes or vote.kind is VoteKind.HAND_BACK else table.without(vote), [
            events.Withdrew(seat)
        ]
    if not yes:
        if vote.kind is VoteKind.TAKE_SEAT:
            declined = (*table.current.declined, vote.person)[-seating.REMEMBERED :]
            return table.without(vote).with_current(declined=declined), [events.SeatDeclined(vote.name)]
        return table.without(vote), [
            Voted(seat, False, vote.seat) if vote.kind in _OF_THE_GAME else events.Declined(seat, vote.kind)
        ]
    vote = replace(vote, yes=tuple(sorted({*vote.yes, seat})))
    if _has_passed(table, vote, _here(table)):
        return _enact(table.without(vote), vote, now)
    told: Event = (
        Voted(seat, True, vote.seat) if vote.kind in _OF_THE_GAME else events.Agreed(seat, vote.kind)
    )
    return _with(table, vote), [told]


def settle(table: Table, now: float) -> Outcome:
    """Passes a vote that was waiting only for people whom computers have since stood in for."""
    here = _here(table)
    for it in table.votes:
        if (
            it.kind in _OF_THE_GAME
            and here
            and _has_passed(table, it, here)
            and not _is_one_against_one(table, it)
        ):
            return _enact(table.without(it), it, now)
    return table, []


def lapse(table: Table, id: int) -> Outcome:
    found = next((it for it in table.votes if it.id == id), None)
    if found is None:
        return table, []
    return table.without(found), [events.VoteLapsed(found.kind)]


def voters(table: Table, vote: OpenVote) -> set[Seat]:
    """The seats that have a say."""
    if vote.device:  # its own player knows best, and then their partner
        here = {seat for seat, it in table.people.items() if it.away_since is None}
        return here & {vote.seat or 0} or here & {partner_of(vote.seat or 0)} or here
    if vote.kind is VoteKind.PARTNER:
        return {vote.seat or 0}
    if vote.kind is VoteKind.MOVE_SEAT:
        return {partner_of(vote.seat or 0)} & table.people.keys()
    return table.people.keys() - ({vote.seat} if vote.kind is VoteKind.VOTE_OUT else set())


def close(table: Table, reason: Closing) -> Outcome:
    return replace(table, closed=reason, votes=()), [Closed(reason)]


def _has_passed(table: Table, vote: OpenVote, here: set[Seat]) -> bool:
    yes, teams = set(vote.yes), set(map(team_of, vote.yes))
    match vote.kind:
        case VoteKind.END:
            return table.status is Status.OVER or set(map(team_of, here)) <= teams
        case VoteKind.PAUSE:
            return set(map(team_of, here)) <= teams
        case VoteKind.VOTE_OUT:
            return here - {vote.seat} <= yes
        case VoteKind.TAKE_SEAT | VoteKind.MOVE_SEAT | VoteKind.PARTNER:
            return bool(yes & voters(table, vote))
        case VoteKind.HAND_BACK:
            return set(map(team_of, table.people)) <= teams
        case VoteKind.OPEN_HANDS:
            return table.people.keys() <= yes


def _enact(table: Table, vote: OpenVote, now: float) -> Outcome:
    seat = vote.seat or 0
    match vote.kind:
        case VoteKind.END if table.status is Status.PLAYING and len(table.people) > 1 and not table.locked:
            return replace(table, votes=()).with_current(ended=True, paused=False), [events.Ended()]
        case VoteKind.END:
            return close(table, Closing.AGREED)
        case VoteKind.VOTE_OUT:
            return seating.leave(table, seat, removed=True, how=How.PUT_OUT)
        case VoteKind.TAKE_SEAT:
            return seating.place(table, seat, vote.person, vote.name, vote.front)
        case VoteKind.MOVE_SEAT if vote.device:
            return attendance.move_seat(table, seat, vote.device)
        case VoteKind.MOVE_SEAT:
            return table.changed(seat, released=True), [events.Agreed(partner_of(seat), vote.kind)]
        case VoteKind.PARTNER:
            (asker,) = set(vote.yes) - {seat}
            table, told = seating.swap(table, asker, partner_of(seat))
            return table, [events.Agreed(seat, vote.kind), *told]
        case VoteKind.HAND_BACK:
            return offline.accept(table, now)
        case VoteKind.PAUSE if table.current.paused:
            return table.with_current(paused_by=None), [events.Agreed(vote.yes[0], vote.kind)]
        case VoteKind.PAUSE:
            return attendance.pause(table, True, now), [events.Paused(vote.yes[0], True)]
        case VoteKind.OPEN_HANDS:
            return helped(replace(table, open_hands=True)), [events.HandsShown(True)]


def _new(table: Table, kind: VoteKind, seat: Seat | None, now: float) -> OpenVote:
    return OpenVote(table.seq + 1, kind, seat, at=now)


def _find(table: Table, kind: VoteKind, seat: Seat | None) -> OpenVote | None:
    return next((it for it in table.votes if (it.kind, it.seat) == (kind, seat)), None)


def _with(table: Table, vote: OpenVote) -> Table:
    return replace(table, votes=tuple(sorted([*table.without(vote).votes, vote], key=lambda it: it.id)))


def _here(table: Table) -> set[Seat]:
    """Those whom a vote waits for. One who has gone is waited for until a computer stands in."""
    return {seat for seat, it in table.people.items() if not it.stand_in}


def _is_one_against_one(table: Table, vote: OpenVote) -> bool:
    return vote.seat in _here(table) and len(vote.yes) < 2


def _check_target(table: Table, seat: Seat, against: Seat, now: float) -> None:
    game = table.live_game()
    if against == seat or against not in table.people:
        raise Refusal("cannot_vote_out")
    late = against in awaited(game) and now - table.since >= HOLDING_UP
    if (found := weight(table, seat, against)) is Weight.NONE or (found is Weight.IF_LATE and not late):
        raise Refusal("needs_two_votes")
