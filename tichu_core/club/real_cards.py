"""Nights and tournaments with real cards: each table has a sheet, and the event follows what is confirmed."""

from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import count
from typing import TypeVar

from msgspec.structs import replace

from tichu_core.club import night as nights
from tichu_core.club import signups, tournament_results
from tichu_core.club.matches import How, Match, Result
from tichu_core.club.night import Night
from tichu_core.club.outcomes import Played
from tichu_core.club.seating import Lineup
from tichu_core.club.sheets.guests import is_guest
from tichu_core.club.sheets.sheet import Cards, Sheet, Stage, sheet_id
from tichu_core.club.signups import Member
from tichu_core.club.tournament import FORGOTTEN, Format, Tournament
from tichu_core.rules.refusal import Refusal
from tichu_core.rules.seats import SEATS, PerSeat, team_of
from tichu_core.table.options import Options

E = TypeVar("E", Night, Tournament)

CHAMPIONSHIP_ROUNDS = 6


def with_cards(it: E, cards: Cards) -> E:
    """Before anyone is seated. A championship brings its own format, which can then be changed."""
    if it.numbered if isinstance(it, Night) else it.round or it.stopped:
        raise Refusal("sheet.refusal.cards_set")
    if cards is Cards.DEALT and any(is_guest(one.person) for one in signups.members(it.signups)):
        raise Refusal("sheet.refusal.has_guests")
    if isinstance(it, Tournament) and cards is Cards.CHAMPIONSHIP and it.cards is not cards:
        it = replace(it, format=Format.CHANGING_PARTNERS, rounds=CHAMPIONSHIP_ROUNDS)
    if isinstance(it, Night):
        it = replace(it, for_computers=(), computers_at=None)
    if cards is Cards.DEALT:  # or Undo could bring a guest back
        it = replace(it, struck=tuple(each for each in it.struck if not any(map(is_guest, each.persons))))
    return replace(it, cards=cards)


def after_match(it: Tournament, sheet: Sheet, now: float, wall: float) -> Tournament:
    """After a change of one of its sheets."""
    old = next(each for each in it.sheets if each.id == sheet.id)
    it = _with_sheet(it, sheet, wall)
    if sheet.stage is Stage.CLOSED and not sheet.absent:
        raise Refusal("sheet.refusal.who_forfeits")
    if not (old.finished or sheet.finished):
        return it
    if it.stopped and not sheet.finished:
        raise Refusal("club.refusal.tournament_over")
    return tournament_results.settled(it, sheet.number, _result(it, it.match(sheet.number), sheet), now)


def open_tables(it: Night, options: Options, wall: float) -> Night:
    """Gives a sheet to each table that has just been drawn."""
    for table in (each for each in it.tables if not each.opened):
        sheet = replace(blank(it, options), id=sheet_id(it.id, table.number), touched=wall)
        sheet = replace(sheet, players=_players(table.lineup), table=_free_table(it.sheets))
        it = replace(it, sheets=(*it.sheets, sheet))
    return replace(it, tables=tuple(replace(each, opened=True) for each in it.tables))


def in_step(it: Tournament, wall: float) -> Tournament:
    """Gives a sheet to each match that is called, and closes those whose matches were decided otherwise."""
    if not it.real:
        return it
    old, sheets = {each.number: each for each in it.sheets}, dict[int, Sheet]()
    for match in sorted(
        (each for each in it.matches if each.number), key=lambda each: each.number not in old
    ):
        entered = match.result and match.result.how is How.ENTERED
        if match.number not in old and not entered and (match.result or match.queued or it.stopped):
            continue
        was = old.pop(match.number, None)
        sheet = was or replace(
            blank(it, it.options), id=sheet_id(it.id, match.number), must_win=it.format is Format.KNOCKOUT
        )
        sheet = _following(it, match, sheet)
        if was is None or (was.finished and not sheet.finished):
            sheet = replace(sheet, table=_free_table([*old.values(), *sheets.values()]), touched=wall)
        sheets[match.number] = _stamped(sheet, wall)
    if any(each.rounds for each in old.values()):  # Its match would go, with a late entry that is taken back.
        raise Refusal("club.refusal.changed")
    return replace(it, sheets=tuple(sheets[number] for number in sorted(sheets)))


def blank(it: Night | Tournament, options: Options) -> Sheet:
    """A sheet with the event's rules. Nobody has a hint at it, or is watched, whatever the options say."""
    championship = it.cards is Cards.CHAMPIONSHIP
    rules = Options() if championship else Options(options.target, rounds=options.rounds)
    return Sheet("", rules, championship=championship, table=1)


def played(it: Night) -> Iterator[Played]:
    """Whoever left a game that had begun has lost it, and a side that stayed has won it."""
    unnamed = {place: number for number, places in enumerate(it.unnamed) for place in places}
    for sheet in it.sheets:
        if not (sheet.counts or (sheet.absent and sheet.rounds)):
            continue
        stayed = [team for team in (0, 1) if team not in map(team_of, sheet.absent)]
        for seat, member in enumerate(sheet.players):
            team, left = team_of(seat), seat in sheet.absent
            if left or team in stayed:
                yield Played(
                    member,
                    sheet.leader == team if sheet.counts else not left,
                    sheet.totals[team] - sheet.totals[1 - team],
                    left,
                    drawn=sheet.counts and sheet.leader is None,
                    victory=0 if left else sheet.victory[team],
                    score=min(0, sheet.totals[team]) if left else sheet.totals[team],
                    unnamed=unnamed.get((sheet.number, seat)),
                )


def is_in_play(it: Night) -> bool:
    """Once the night has ended, nobody waits for a game that was never begun, or that has lapsed."""
    seated = {table.number for table in it.tables}
    return any(sheet.number in seated or sheet.ended for sheet in unfinished(it))


def unfinished(it: Night) -> list[Sheet]:
    return [sheet for sheet in it.sheets if sheet.rounds and not sheet.finished]


def lapsed(it: Night) -> Night:
    """Everyone has gone home. A game that was played out counts, and only a dispute is still waited for.

    The sheet of any other stays open, so that it can yet be counted.
    """
    seated = {table.number for table in it.tables}
    for sheet in (each for each in it.sheets if each.number in seated and each.stage is not Stage.DISPUTED):
        if sheet.played_out:
            confirmed = replace(sheet, stage=Stage.CONFIRMED, edits=sheet.edits + 1, writer=0)
            it = _with_sheet(it, confirmed, sheet.touched)  # It ended with its last entry.
        it = nights.with_table(it, sheet.number, None)
    return it


def after_game(it: Night, sheet: Sheet, now: float, wall: float) -> Night:
    """After a change of one of its sheets. Its players are free once that is finished."""
    it = replace(_with_sheet(it, sheet, wall), touched=now)
    if not sheet.finished or all(table.number != sheet.number for table in it.tables):
        return it
    gone = [sheet.players[seat].person for seat in sheet.absent]
    return nights.with_table(
        replace(it, signups=reduce(signups.remove, gone, it.signups)), sheet.number, None
    )


def _with_sheet(it: E, sheet: Sheet, wall: float) -> E:
    return replace(
        it, sheets=tuple(_stamped(sheet, wall) if old.id == sheet.id else old for old in it.sheets)
    )


def _result(it: Tournament, match: Match, sheet: Sheet) -> Result | None:
    victory = sheet.victory if sheet.championship else (0, 0)
    if sheet.counts:
        winners = () if sheet.leader is None else match.sides[sheet.leader]
        return Result(How.PLAYED, winners, sheet.totals, victory=victory)
    if not sheet.finished:
        return None
    gone = {match.sides[team_of(seat)][seat // 2 if it.individual else 0] for seat in sheet.absent}
    came = tuple(one for one in match.entrants if one not in gone)
    left = tuple(sorted(gone)) if sheet.rounds else ()
    return Result(How.WALKOVER, came, sheet.totals, left, victory=victory)


def _following(it: Tournament, match: Match, sheet: Sheet) -> Sheet:
    result, stage = match.result, sheet.stage
    if result is None and not (it.stopped or match.queued):
        stage = Stage.OPEN if sheet.finished else stage
    else:
        stage = Stage.CONFIRMED if result and result.how is How.PLAYED else Stage.CLOSED
    ruling = result.score if result and result.how is How.ENTERED else None
    if (stage, ruling) != (sheet.stage, sheet.ruling):
        sheet = replace(sheet, stage=stage, ruling=ruling, absent=(), edits=sheet.edits + 1)
    (a, c), (b, d) = (it.team(match, team) for team in (0, 1))
    if sheet.players == (players := (a, b, c, d)):
        return sheet
    changed = [seat for seat in SEATS if sheet.rounds and players[seat] != sheet.players[seat]]
    return replace(sheet, players=players, substituted=(*sheet.substituted, *changed))


def _stamped(sheet: Sheet, wall: float) -> Sheet:
    return replace(sheet, ended=wall) if sheet.counts and not sheet.ended else sheet


def _players(lineup: Lineup) -> PerSeat[Member]:
    a, b, c, d = (it or FORGOTTEN for it in lineup)
    return a, b, c, d


def _free_table(sheets: Iterable[Sheet]) -> int:
    taken = {it.table for it in sheets if not it.finished}
    return next(number for number in count(1) if number not in taken)
