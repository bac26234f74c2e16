"""A tournament's standings as a picture, with a caption that says the same for those who cannot see it."""

import asyncio
from collections.abc import Sequence

from telegram_front.club.render import real_cards
from telegram_front.club.render.tournament import names_in
from telegram_front.club.wording import say
from telegram_front.pictures import canvas as look
from telegram_front.pictures.canvas import MARGIN, WIDTH, Canvas, signed
from telegram_front.render.words import ChatWords, escape, lines, listed
from telegram_front.transport import Content
from tichu_core.club.matches import Standing
from tichu_core.club.outcomes import Event, Placing
from tichu_core.club.sheets.sheet import Cards
from tichu_core.club.tournament import Tournament
from tichu_core.present.club import duplicate
from tichu_core.present.club.offers import joined
from tichu_core.text import Words

ROWS = 16  # in a picture, so that a phone shows it whole and its caption fits
_HEAD, _ROW = 196, 68
_WINS, _DIFFERENCE = WIDTH - MARGIN - 220, WIDTH - MARGIN - 20
_MEDALS = {1: look.GOLD, 2: "#d5dde2", 3: "#e0a070"}


def pages(it: Tournament) -> int:
    return -(-len(it.entrants) // ROWS)


async def page(it: Tournament, number: int, words: ChatWords) -> Content:
    rows, names = it.standings()[number * ROWS :][:ROWS], names_in(it)
    listing = [standing(words, it, row, joined(it.entrants[row.entrant], names)) for row in rows]
    caption = lines(f"<b>{listed([escape(it.name), _title(words, it)])}</b>", *listing)
    return Content(caption, photo=await asyncio.to_thread(draw, words.plain, it, rows))


def standing(words: ChatWords, it: Event, row: Standing | Placing, names: str) -> str:
    if it.cards is Cards.CHAMPIONSHIP:
        return real_cards.standing(words, row.place, names, row.victory, row.score)
    if row.share:
        shown = duplicate.percent(words.plain, row.share), duplicate.out_of(row.share)
        return listed([f"{row.place}. {escape(names)}", *shown])
    wins, losses = _halves(row.wins, row.draws), _halves(row.losses, row.draws)
    facts = {"wins": wins, "losses": losses, "difference": signed(row.difference)}
    return say(words, "standings.row", place=row.place, names=names, **facts)


def draw(words: Words, it: Tournament, rows: Sequence[Standing]) -> bytes:
    canvas, names = Canvas(_HEAD + _ROW * len(rows) + MARGIN), names_in(it, 24)
    canvas.text((MARGIN, 56), _title(words, it), look.LARGE, bold=True, widest=WIDTH - 2 * MARGIN)
    about = listed([it.name, words.say(f"club.format.{it.format}")])
    canvas.text((MARGIN, 110), about, look.SMALL, look.PALE, widest=WIDTH - 2 * MARGIN)
    for right, key in zip((_WINS, _DIFFERENCE), _heads(it), strict=True):
        canvas.text((right, _HEAD - 28), words.say(key), look.SMALL, look.PALE, align="right")
    for at, row in enumerate(rows):
        top, out = _HEAD + at * _ROW, row.entrant in it.withdrawn
        middle, medal = top + _ROW / 2, _MEDALS.get(row.place) if row.wins and not out else None
        if at % 2 == 0:
            canvas.box((MARGIN, top), WIDTH - 2 * MARGIN, _ROW, radius=14)
        if medal:
            canvas.dot((MARGIN + 38, middle), 25, medal)
        colour = look.INK if medal else look.PALE
        canvas.text((MARGIN + 38, middle), str(row.place), look.SMALL, colour, bold=True, align="centre")
        note = words.say("club.standings.forfeits", n=row.forfeits) if row.forfeits else ""
        note = words.say("club.standings.withdrawn") if out else note
        room = _WINS - MARGIN - (230 if row.share else 200) - (150 if note else 0)
        name = joined(it.entrants[row.entrant], names)
        taken = canvas.text(
            (MARGIN + 84, middle), name, colour=look.PALE if out else look.WHITE, bold=not out, widest=room
        )
        canvas.text((MARGIN + 100 + taken, middle), note, look.SMALL - 4, look.PALE)
        first, second, colour = _figures(words, it, row)
        canvas.text((_WINS, middle), first, bold=True, align="right")
        canvas.text((_DIFFERENCE, middle), second, colour=colour, align="right")
    return canvas.photo()


def _heads(it: Tournament) -> tuple[str, str]:
    if it.cards is Cards.CHAMPIONSHIP:
        return "sheet.standings.victory", "sheet.standings.score"
    if it.deals_each:
        return "duplicate.share", "duplicate.column"
    return "club.standings.wins", "club.standings.difference"


def _figures(words: Words, it: Tournament, row: Standing) -> tuple[str, str, str]:
    """The two columns, and the second's colour."""
    if it.cards is Cards.CHAMPIONSHIP:
        return str(row.victory), look.number(row.score), look.PALE
    if row.share:
        return duplicate.percent(words, row.share), duplicate.out_of(row.share), look.PALE
    colour = look.WON if row.difference > 0 else look.LOST if row.difference < 0 else look.PALE
    return f"{_halves(row.wins, row.draws)}–{_halves(row.losses, row.draws)}", signed(row.difference), colour


def _halves(whole: int, draws: int) -> str:
    """A draw is half a win and half a loss."""
    whole += draws // 2
    return f"{whole or ''}½" if draws % 2 else str(whole)


def _title(words: Words, it: Tournament) -> str:
    key = "final" if it.over else "during" if it.undecided else "after"
    return words.say(f"club.standings.{key}", round=it.round, rounds=it.rounds)
