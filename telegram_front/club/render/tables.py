"""A group's overview of its tables, and what it is told of free seats, results and ratings."""

from collections.abc import Sequence

from telegram_front.buttons import actions
from telegram_front.club.wording import button, offered, say
from telegram_front.pictures.canvas import number
from telegram_front.render.buttons import Buttons, evenly, keyboard, short_names
from telegram_front.render.scene import TEAM_MARKS
from telegram_front.render.words import ChatWords, escape, lines, listed, paragraphs
from telegram_front.transport import Button, Content
from tichu_core.club import commands as do
from tichu_core.present.club.tables import free_seats, label, to_fill
from tichu_core.table.events import GameOver
from tichu_core.table.state import Status
from tichu_core.table.view import TableView

MOST_LISTED = 24  # so that the overview fits a message, with Telegram's 100 pieces of formatting


def summary(table: TableView) -> object:
    """All that the overview shows of a table, to tell cheaply whether it has changed."""
    seats = [it and (it.name, it.vacated, it.stand_in) for it in table.seats]
    return table.status, table.paused, seats, table.game and (len(table.game.sheet), table.game.totals)


def overview(words: ChatWords, tables: Sequence[TableView], bot: str) -> Content:
    if not tables:
        return Content(say(words, "tables.none"))
    listed = listing(words, tables, bot, MOST_LISTED)
    return Content(paragraphs(say(words, "tables.heading", tables=len(tables)), listed.text), listed.buttons)


def listing(words: ChatWords, tables: Sequence[TableView], bot: str, most: int) -> Content:
    shown = tables[:most]
    more = say(words, "tables.more", tables=len(tables) - most) if tables[most:] else ""
    joins = [_join(words, it) for it in shown if not it.locked and free_seats(it)]
    foot = [Buttons(words).link("my_hand", bot), button(words, "organise", do.Manage(anew=True))]
    return Content(paragraphs(*(entry(words, it) for it in shown), more), keyboard([*evenly(joins, 2), foot]))


def entry(words: ChatWords, table: TableView) -> str:
    game = table.game if table.status is Status.PLAYING else None
    state = (
        say(words, "tables.lobby")
        if game is None
        else say(words, "match.playing")
        if table.hidden
        else words.say("present.score.round", round=len(game.sheet) + 1)
    )
    heading = [
        f"<b>{escape(label(table))}</b>",
        escape(table.code) if table.locked else "",
        say(words, "tables.paused") if table.paused else state,
        say(words, "tables.free", seats=len(free)) if (free := free_seats(table)) else "",
    ]
    return lines(listed(heading), *_teams(words, table, scores=game is not None))


def free_seat(words: ChatWords, table: TableView, night: str) -> Content:
    """`night` is the one that is on, if the table is its."""
    take = offered(to_fill(words.plain, table, night)) if table.locked else _join(words, table)
    text = lines(say(words, "tables.seat_free", table=label(table)), *_teams(words, table, scores=True))
    return Content(text, keyboard([[take]]))


def ending(words: ChatWords, table: TableView, rating_changes: str) -> Content:
    game = table.game
    if game and game.winner is not None:
        won = words.event(GameOver(game.totals, game.winner), words.names(table))
        text = f"🏆 <b>{escape(label(table))}</b>: {won}"
    else:
        text = lines(say(words, "tables.closed", table=label(table)), *_teams(words, table, scores=True))
    return Content(paragraphs(text, rating_changes))


def seat_names(words: ChatWords, table: TableView) -> list[str]:
    """Plain text, with a sign on each seat that a computer plays."""
    names = short_names(words.names(table))
    return [
        "—" if it is None or it.vacated else f"{name} 🤖" if it.computer or it.stand_in else name
        for it, name in zip(table.seats, names, strict=True)
    ]


def _teams(words: ChatWords, table: TableView, scores: bool) -> list[str]:
    names = seat_names(words, table)
    game = table.game if scores and not table.hidden else None
    points = [f"<b>{number(it)}</b>  " for it in game.totals] if game else ["", ""]
    return [f"{TEAM_MARKS[team]} {points[team]}{words.team(names, team)}" for team in (0, 1)]


def _join(words: ChatWords, table: TableView) -> Button:
    text = words.plain.say("club.button.join", table=label(table))
    return Buttons(words, table).plain(text, actions.Join(), "primary")
