"""A score sheet for real cards as a message, and its chart."""

import html
from collections.abc import Sequence

from telegram_front.club.wording import offered
from telegram_front.pictures import sheet_chart_picture
from telegram_front.pictures.canvas import number
from telegram_front.render.buttons import evenly, keyboard
from telegram_front.render.scene import TEAM_MARKS
from telegram_front.render.words import ChatWords, escape, lines, listed, paragraphs
from telegram_front.transport import Content
from tichu_core.club.sheets.rounds import written
from tichu_core.club.sheets.sheet import Sheet
from tichu_core.club.sheets.step import Page
from tichu_core.present.club.sheet import Line, SheetScreen, screen
from tichu_core.present.club.sheet_names import seat_names
from tichu_core.present.club.sheet_offers import Viewer
from tichu_core.rules.round import Tally
from tichu_core.text import Said

_ACROSS = {"cards": 7, "round": 2, "which": 1, "target": 4}  # by a group's first offer; else 2
_NOTED = 15  # of the last rounds, so that the longest sheet fits a message


def sheet(words: ChatWords, it: Sheet, viewer: Viewer, page: Page, event: str, ratings: str) -> Content:
    shown = screen(words.plain, it, viewer, page)
    at_rest = not any(each.name == "back" for group in shown.offers for each in group)
    carried = shown.carried and words.say("sheet.carried", score=written(shown.carried))
    text = paragraphs(
        lines(_heading(shown, event), *_totals(words, shown)),
        lines(carried or "", *_lines(shown.lines)),
        lines(*map(escape, shown.status)),
        ratings,
        words.line("sheet.resume", code=shown.resume_code) if shown.resume_code and at_rest else "",
        lines(escape(shown.question), _example(words, shown.example)),
    )
    groups = (evenly(list(map(offered, each)), _ACROSS.get(each[0].name, 2)) for each in shown.offers if each)
    return Content(text, keyboard(row for rows in groups for row in rows))


async def chart(it: Sheet, words: ChatWords) -> Content:
    shown = screen(words.plain, it, Viewer())
    tallies = [
        Tally(each.score, each.score, each.calls, (-1 if each.made is None else each.made,))
        for each in it.rounds
    ]
    totals = shown.lines[-1].totals if shown.lines else it.carried
    target = 0 if it.championship else it.options.target
    photo = await sheet_chart_picture(words.plain, seat_names(words.plain, it), tallies, totals, target)
    return Content(lines(*_totals(words, shown)), photo=photo)


def _heading(it: SheetScreen, event: str) -> str:
    title = listed([f"📝 <b>{escape(it.title)}</b>", escape(event)])
    return listed([title, escape(it.goal)], "\n" if event else " · ")


def _totals(words: ChatWords, it: SheetScreen) -> list[str]:
    found = []
    for team in (0, 1):
        points = f"<b>{number(it.totals[team])}</b>"
        if it.victory:
            points = f"<b>{words.say('sheet.victory', n=it.victory[team])}</b> · {number(it.totals[team])}"
        found.append(f"{TEAM_MARKS[team]} {points}  {escape(it.teams[team])}")
    return found


def _lines(rounds: Sequence[Line]) -> list[str]:
    return [
        listed(
            [
                f"{it.number}.  {written(it.score)}" + (f"  ({written(it.victory)})" if it.victory else ""),
                escape(", ".join(it.notes)) if it.number > len(rounds) - _NOTED else "",
            ]
        )
        for it in rounds
    ]


def _example(words: ChatWords, typed: str) -> str:
    return typed and words.say("sheet.example", typed=Said(html.escape(typed)))
