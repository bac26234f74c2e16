"""A group's overview of its tables, and what it is told of free seats, results and ratings."""

from collections.abc import Sequence

from tichu_core.store.history import PastGame
from tichu_core.store.results import Result
from tichu_core.table.events import GameOver
from tichu_core.table.source import Kind
from tichu_core.table.state import Status
from tichu_core.table.view import TableView

from ... import actions as game_actions
from ...pictures.canvas import number, signed
from ...render.buttons import Buttons, evenly, keyboard, short_names
from ...render.scene import TEAM_MARKS
from ...render.words import ChatWords, escape, lines, listed, paragraphs
from ...transport import Button, Content
from .. import actions
from ..wording import button, say

MOST_LISTED = 24  # so that the overview fits a message, with Telegram's 100 pieces of formatting


def label(table: TableView) -> str:
    """Plain text. A night and a tournament number their tables; any other has its group's name."""
    return table.name if table.locked else table.code


def summary(table: TableView) -> object:
    """All that the overview shows of a table, to tell cheaply whether it has changed."""
    seats = [it and (it.name, it.vacated, it.stand_in) for it in table.seats]
    return table.status, table.paused, seats, table.game and (len(table.game.sheet), table.game.totals)


def overview(words: ChatWords, tables: Sequence[TableView], bot: str, night: str) -> Content:
    if not tables:
        return Content(say(words, "tables.none"))
    shown = tables[:MOST_LISTED]
    more = say(words, "tables.more", tables=len(tables) - len(shown)) if tables[MOST_LISTED:] else ""
    text = paragraphs(
        say(words, "tables.heading", tables=len(tables)), *(entry(words, it) for it in shown), more
    )
    joins = [_join(words, it) for it in shown if not it.locked and _free(it)]
    rows = [
        *evenly(joins, 2),
        [button(words, "join_night", actions.SignUp(night), "primary")] if night else [],
        [Buttons(words).link("my_hand", bot), button(words, "organise", actions.Manage(anew=True))],
    ]
    return Content(text, keyboard(rows))


def entry(words: ChatWords, table: TableView) -> str:
    game = table.game if table.status is Status.PLAYING else None
    state = (
        say(words, "tables.lobby")
        if game is None
        else words.say("present.score.round", round=len(game.sheet) + 1)
    )
    heading = [
        f"<b>{escape(label(table))}</b>",
        escape(table.code) if table.locked else "",
        say(words, "tables.paused") if table.paused else state,
        say(words, "tables.free", seats=_free(table)) if _free(table) else "",
    ]
    return lines(listed(heading), *_teams(words, table, scores=game is not None))


def free_seat(words: ChatWords, table: TableView, night: str) -> Content:
    if not table.locked:
        take = _join(words, table)
    elif night and table.kind is Kind.NIGHT:
        take = button(words, "take_seat", actions.SignUp(night), "primary")
    else:
        take = button(words, "find_substitute", actions.Manage(table.id, anew=True))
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


def ratings(words: ChatWords, rated: Sequence[Result], game: PastGame | None) -> str:
    changes = [
        say(
            words,
            "rating_change",
            sign="📈" if it.rating_after > it.rating_before else "📉",
            name=it.name,
            points=it.rating_after,
            change=signed(it.rating_after - it.rating_before),
        )
        for it in sorted(rated, key=lambda it: not it.won)
    ]
    why = game.unrated if game and game.winner is not None and not changes else None
    return lines(*changes, say(words, f"unrated.{why}") if why else "")


def seat_names(words: ChatWords, table: TableView) -> list[str]:
    """Plain text, with a sign on each seat that a computer plays."""
    names = short_names(words.names(table))
    return [
        "—" if it is None or it.vacated else f"{name} 🤖" if it.computer or it.stand_in else name
        for it, name in zip(table.seats, names, strict=True)
    ]


def _teams(words: ChatWords, table: TableView, scores: bool) -> list[str]:
    names = seat_names(words, table)
    points = [f"<b>{number(it)}</b>  " for it in table.game.totals] if scores and table.game else ["", ""]
    return [f"{TEAM_MARKS[team]} {points[team]}{words.team(names, team)}" for team in (0, 1)]


def _free(table: TableView) -> int:
    return sum(it is None or it.vacated for it in table.seats)


def _join(words: ChatWords, table: TableView) -> Button:
    text = words.plain.say("club.button.join", table=label(table))
    return Buttons(words, table).plain(text, game_actions.Join(), "primary")
