"""Carries out a command on a sheet, for someone who has the right to it."""

from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from tichu_core.club.sheets import commands as do
from tichu_core.club.sheets import rounds, sheet
from tichu_core.club.sheets.guests import is_guest
from tichu_core.club.sheets.rounds import Round
from tichu_core.club.sheets.sheet import Sheet, Stage
from tichu_core.club.signups import Member, mark_of
from tichu_core.rules.refusal import Refusal
from tichu_core.rules.seats import SEATS, PerSeat, Score, team_of

AT_ONCE = 60  # seconds within which two people's like scores are taken for one round


class Doubt(Struct, frozen=True):
    """Typed scores that are not entered until the typist has said more."""

    kind: Literal["reading", "again"]
    number: int
    readings: list[Round]


Page: TypeAlias = do.OnSheet | Doubt | None  # what is shown with a sheet: the command that asks something


class Step(Struct, frozen=True):
    sheet: Sheet
    page: Page = None
    receipt: str = ""


def needs_organiser(it: Sheet, person: str, command: do.OnSheet) -> bool:
    if isinstance(command, do.Show | do.Join | do.NewSheet):
        return False
    if isinstance(command, do.Judge):
        return command.verb in ("settle", "reopen")
    return isinstance(command, do.CallOff) or it.stage is Stage.CONFIRMED or not it.belongs_to(person)


def needs_admin_to_confirm(it: Sheet) -> bool:
    """Whether it waits for a side that has no phone to answer with."""
    others = it.players[1 - it.reporter :: 2]
    return it.stage is Stage.REPORTED and all(not one.person or is_guest(one.person) for one in others)


def step(it: Sheet, member: Member, command: do.OnSheet) -> Step:
    match command:
        case do.Show() | do.NewSheet():
            return Step(it, command)
        case do.Join(_, seat):
            return Step(sheet.joined(it, member, seat), receipt="joined")
        case do.SetGoal(_, target):
            return Step(sheet.with_goal(it, target))
    if it.stage is Stage.CLOSED:
        raise Refusal("sheet.refusal.closed")
    if command.edits != it.edits:
        return _outdated(it, command)
    if isinstance(command, do.Judge):
        return _judged(it, member, command)
    if isinstance(command, do.CallOff):
        if not it.table or it.counts:
            raise Refusal("club.refusal.changed")
        absent = tuple(seat for seat in SEATS if command.absent >> seat & 1)
        return Step(replace(_at(it, Stage.CLOSED), absent=absent)) if command.sure else Step(it, command)
    sheet.require_place(it, command.number)
    if isinstance(command, do.Remove) and command.sure:
        return Step(sheet.with_round(it, command.number, None))
    round_ = _round(it, command)
    return Step(_entered(it, member, command.number, round_)) if round_ else Step(it, command)


def typed(it: Sheet, member: Member, number: int | None, score: Score, now: float) -> Step:
    """With a `number`, it corrects that round."""
    if it.stage is Stage.CLOSED:
        raise Refusal("sheet.refusal.closed")
    readings, place = rounds.readings(score, it.championship), number or len(it.rounds) + 1
    by_another = it.rounds and it.writer not in (0, mark_of(member)) and now - it.touched < AT_ONCE
    if number is None and by_another and it.rounds[-1].score in (score, score[::-1]):
        return Step(it, None if it.played_out else Doubt("again", place, readings))
    sheet.require_place(it, place if number is None else number)
    if readings[1:]:
        return Step(it, Doubt("reading", place, readings))
    return Step(_entered(it, member, place, readings[0]))


def stakes_of(calls: do.Calls) -> PerSeat[int]:
    a, b, c, d = (100 * it for it in calls)
    return a, b, c, d


def _entered(it: Sheet, member: Member, number: int, round_: Round) -> Sheet:
    after = sheet.with_round(it, number, round_)
    return replace(after, writer=mark_of(member)) if number > len(it.rounds) else after


def _round(it: Sheet, command: do.OnSheet) -> Round | None:
    """The round that a command enters, if it has all the facts."""
    match command:
        case do.Write(score=score, double=double):
            if (round_ := Round(score, double)) not in rounds.readings(score, it.championship):
                raise Refusal("club.refusal.changed")
            return round_
        case do.Score(cards=cards, double=double, first=first):
            calls = stakes_of(command.calls)
            makers = (
                rounds.possible_makers(calls, double) if first is None else [None if first < 0 else first]
            )
            return None if makers[1:] else rounds.scored(cards, double, calls, makers[0], it.championship)
    return None


def _outdated(it: Sheet, command: do.OnRound | do.Judge | do.CallOff) -> Step:
    """Someone else was quicker. If they did the same, all is well."""
    if isinstance(command, do.Judge):
        reached = {"report": Stage.REPORTED, "dispute": Stage.DISPUTED, "reopen": Stage.OPEN}
        if it.edits == command.edits + 1 and it.stage is reached.get(command.verb, Stage.CONFIRMED):
            return Step(it, receipt="done_already")
    elif isinstance(command, do.Score | do.Write):
        there, round_ = it.rounds[command.number - 1 : command.number], _round(it, command)
        if there and round_ and there[0].score == round_.score:
            return Step(it, receipt="entered_already")
    raise Refusal("sheet.refusal.changed")


def _judged(it: Sheet, member: Member, command: do.Judge) -> Step:
    verb, seat = command.verb, it.seat_of(member.person)
    if not it.table or it.counts != (verb == "reopen"):
        raise Refusal("sheet.refusal.changed")
    if verb == "reopen":
        return Step(_at(it, Stage.OPEN)) if command.sure else Step(it, command)
    if verb == "settle":
        sheet.require_result(it)
        return Step(_at(it, Stage.CONFIRMED)) if command.sure or it.played_out else Step(it, command)
    if seat is None:
        raise Refusal("sheet.refusal.not_at_table")
    if not it.played_out or it.stage is not (Stage.OPEN if verb == "report" else Stage.REPORTED):
        raise Refusal("sheet.refusal.changed")
    if verb == "report":
        return Step(replace(_at(it, Stage.REPORTED), reporter=team_of(seat)))
    if team_of(seat) == it.reporter:
        raise Refusal("sheet.refusal.other_side")
    return Step(_at(it, Stage.CONFIRMED if verb == "confirm" else Stage.DISPUTED))


def _at(it: Sheet, stage: Stage) -> Sheet:
    return replace(it, stage=stage, edits=it.edits + 1, writer=0)
