"""The score sheet for real cards, as a page."""

from collections.abc import Sequence

from tichu_core.club.sheets import commands as do
from tichu_core.club.sheets.sheet import Sheet
from tichu_core.club.sheets.step import Page as Asking
from tichu_core.present.club import sheet as present
from tichu_core.present.club.sheet_names import MARKS, team_names
from tichu_core.present.club.sheet_offers import Viewer
from tichu_core.present.home.commands import acting
from tichu_core.present.home.page import (
    Field,
    Form,
    Grid,
    Offer,
    Page,
    Row,
    Section,
    Side,
    groups,
    listed,
    path,
    points,
    said,
)
from tichu_core.rules.seats import Score
from tichu_core.text import Words

OWN = "own"  # stands in a path for the club, where a sheet is a person's own


def at(club: str, id: str) -> str:
    return path("sheet", club or OWN, id)


def own_row(words: Words) -> Row:
    title = words.text("sheet.title")
    return Row(title, words.text("home.sheet.about"), offer=Offer("sheet", title, action="sheet"))


def in_club(words: Words, club: str, sheets: Sequence[Sheet], person: str) -> Section:
    """Those that its members have opened for themselves."""
    title = words.text("sheet.title")
    rows = tuple(
        Row(
            title,
            marked=it.belongs_to(person),
            sides=sides(words, it),
            offer=Offer("sheet", title, at(club, it.id)),
        )
        for it in sheets
    )
    return Section("sheets", rows=rows)


def sides(words: Words, it: Sheet) -> tuple[Side, ...]:
    won = it.leader if it.counts or (it.finished and not it.table) else None
    return tuple(
        Side(name, score(words, it.totals, it.victory if it.championship else None, team), team == won)
        for team, name in enumerate(team_names(words, it))
    )


def score(words: Words, totals: Score, victory: Score | None, team: int) -> str:
    return listed(
        words.text("sheet.victory", n=victory[team]) if victory else "", points(words, totals[team])
    )


def page(words: Words, it: Sheet, club: str, viewer: Viewer, asking: Asking, here: str, back: str) -> Page:
    """One who may not change the sheet is offered only a place on it."""
    base, may_write = at(club, it.id), viewer.organiser or it.belongs_to(viewer.person)
    shown = present.screen(words, it, viewer if may_write else Viewer(), asking)
    offers = [
        [acting(base, one) for one in each if one.name != "chart" and (may_write or one.name == "join")]
        for each in shown.offers
    ]
    figures = [one for each in offers for one in each if one.name == "cards"]  # one block, not a chat's three
    offers = [
        figures if figures[:1] == each[:1] else [one for one in each if one not in figures] for each in offers
    ]
    names = {one.name for each in offers for one in each}
    naming = isinstance(asking, do.Show) and asking.page == "more" and not it.table
    question = () if naming or not may_write else tuple(shown.question.splitlines())
    totals = Section("totals", rows=(Row("", sides=sides(words, it)),))
    asked = Section("question", lines=(*shown.status, *question), offers=groups(*offers))
    typed = _form(words, base, "round" if "add" in names else "names" if naming and not club else "")
    sections = (totals, asked, typed, *([] if "back" in names else [_rounds(words, shown)]))
    return Page(here, shown.title, tuple(filter(None, sections)), shown.goal, back, follows=club)


def _form(words: Words, base: str, what: str) -> Section | None:
    if not what:
        return None
    example = "35 65" if what == "round" else words.text("sheet.typed.names").removeprefix("/sheet ")
    field = Field(words.text(f"home.sheet.{what}"), example=example)
    return Section(
        "typed", form=Form((field,), Offer("enter", words.text("home.sheet.enter"), action=path(base, what)))
    )


def _rounds(words: Words, it: present.SheetScreen) -> Section | None:
    if not it.lines:
        return None
    lines = tuple(
        (
            str(line.number),
            ", ".join(line.notes),
            *(score(words, line.score, line.victory, team) for team in (0, 1)),
        )
        for line in it.lines
    )
    totals = [it.carried or (0, 0), *(line.totals for line in it.lines)]
    code = it.resume_code and f"{words.text('present.score.resume_code')}: {it.resume_code}"
    return Section(
        "rounds",
        grid=Grid(("", "", *MARKS), lines),
        chart=tuple(zip(*totals, strict=True)) if it.lines[1:] else (),
        notes=said(code or ""),
    )
