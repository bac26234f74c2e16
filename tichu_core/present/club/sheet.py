"""What a score sheet for real cards shows, as plain text. The first team comes first, for everyone."""

from msgspec import Struct

from tichu_core.club.sheets.rounds import Round
from tichu_core.club.sheets.sheet import Sheet, Stage, resume_code
from tichu_core.club.sheets.step import Page, needs_admin_to_confirm
from tichu_core.present.club.offers import Offers
from tichu_core.present.club.sheet_names import call_name, seat_names, team_names
from tichu_core.present.club.sheet_offers import Viewer, asked, example
from tichu_core.rules.seats import PerSeat, Score
from tichu_core.text import Words


class Line(Struct, frozen=True):
    number: int
    score: Score
    totals: Score  # after it
    victory: Score | None
    notes: list[str]  # its double victory and its calls, as far as they were entered


class SheetScreen(Struct, frozen=True):
    id: str
    title: str
    goal: str
    teams: tuple[str, str]
    carried: Score | None
    lines: list[Line]
    totals: Score
    victory: Score | None  # under championship scoring
    winner: int | None
    status: list[str]  # who has won, and where the result stands
    question: str  # what the offers answer, or else a hint
    example: str  # of a command that does the same in a chat
    offers: Offers
    resume_code: str | None


def screen(words: Words, it: Sheet, viewer: Viewer, page: Page = None) -> SheetScreen:
    question, offers = asked(words, it, viewer, page)
    names, totals, lines = seat_names(words, it), it.carried, []
    for number, each in enumerate(it.rounds, 1):
        totals = (totals[0] + each.score[0], totals[1] + each.score[1])
        victory = each.victory if it.championship else None
        lines.append(Line(number, each.score, totals, victory, _notes(words, names, each)))
    return SheetScreen(
        it.id,
        words.text("club.night.table", number=it.table) if it.table else words.text("sheet.title"),
        goal(words, it),
        team_names(words, it),
        it.carried if it.resumed else None,
        lines,
        it.totals,
        it.victory if it.championship else None,
        it.leader if _has_result(it) else None,
        _status(words, it),
        question,
        example(words, it, page),
        offers,
        resume_code(it),
    )


def goal(words: Words, it: Sheet) -> str:
    if it.championship:
        return words.text("sheet.championship_goal", rounds=it.length)
    key = "present.score.goal" if it.length else "present.option.target.summary"
    return words.text(key, value=words.number(it.options.target), rounds=it.length)


def _has_result(it: Sheet) -> bool:
    return it.counts or (it.played_out and it.stage not in (Stage.CLOSED, Stage.DISPUTED))


def _status(words: Words, it: Sheet) -> list[str]:
    teams, found = team_names(words, it), []
    if _has_result(it):
        won = it.leader is not None and words.text("sheet.status.won", team=teams[it.leader])
        found.append(won or words.text("sheet.status.drawn"))
    if it.stage is not Stage.OPEN:
        key = "ruled" if it.ruling else "for_admin" if needs_admin_to_confirm(it) else it.stage
        found.append(words.text(f"sheet.status.{key}", team=teams[it.reporter], other=teams[1 - it.reporter]))
    return found


def _notes(words: Words, names: PerSeat[str], it: Round) -> list[str]:
    notes = [] if it.double is None else [words.text("present.score.double_victory")]
    for seat, stake in enumerate(it.calls):
        if stake:
            how = "made" if seat == it.made else "failed"
            call = words.text(f"present.score.{how}", call=call_name(words, stake))
            notes.append(words.text("present.score.call", name=names[seat], call=call))
    return notes
