"""The messages that belong to no table: the welcome, help, settings and the list of one's games."""

import re
from collections.abc import Mapping, Sequence

from telegram_front.buttons import actions
from telegram_front.render.buttons import Buttons, Rows, evenly, fitted, keyboard
from telegram_front.render.words import ChatWords, escape, lines, listed, paragraphs
from telegram_front.transport import Button, Content
from tichu_core import present
from tichu_core.present import is_asked
from tichu_core.table.state import Status
from tichu_core.table.view import TableView
from tichu_core.text import LANGUAGES, Words

_GROUP_BUTTONS: tuple[actions.CommandName, ...] = (
    "night",
    "tournament",
    "daily",
    "club",
    "tables",
    "top",
    "rules",
)


def welcome(words: ChatWords, *, seated: bool, find: bool) -> Content:
    button = Buttons(words)
    rows: list[list[Button | None]] = [
        [button("my_table", actions.Command("hand"), "success") if seated else None],
        [button("solo", actions.Command("play"), None if seated else "primary")],
        [button("daily", actions.Command("daily"))],
        [button("friends", actions.Command("newgame"))],
        [button("strangers", actions.Command("find")) if find else None],
        [button("learn", actions.Command("learn")), button("rules", actions.Command("rules"))],
    ]
    return Content(words.line("welcome.private"), keyboard(rows))


def group_welcome(words: ChatWords) -> Content:
    return Content(
        words.line("welcome.group"), keyboard(_group_rows(Buttons(words), ("night", "daily", "rules")))
    )


def help_page(words: ChatWords, commands: Sequence[str], private: bool) -> Content:
    button = Buttons(words)
    about = _with_signs_kept(words.line("help.private")) if "score" in commands and private else ""
    rows = [] if private or "newgame" not in commands else _group_rows(button, commands)
    return Content(
        paragraphs(_listing(words, commands), about),
        keyboard([*rows, [button("commands", actions.Command("commands"))]]),
    )


def all_commands(words: ChatWords, commands: Mapping[str, Sequence[str]]) -> Content:
    sections = (
        lines(f"<b>{words.line(f'help.heading.{heading}')}</b>", _listing(words, names))
        for heading, names in commands.items()
    )
    return Content(paragraphs(*sections))


def _with_signs_kept(text: str) -> str:
    """So that a narrow screen does not part a card's sign from its name."""
    return re.sub(r"(?m)((?:^|· )[^\w\s]+) ", "\\1\u00a0", text)


def _listing(words: ChatWords, commands: Sequence[str]) -> str:
    return lines(*(f"/{name} — {words.line(f'command.{name}')}" for name in commands))


def _group_rows(button: Buttons, commands: Sequence[str]) -> Rows:
    """With another bot in the group, a typed command may never arrive."""
    others = [button(name, actions.Command(name)) for name in _GROUP_BUTTONS if name in commands]
    return [[button("new_table", actions.Command("newgame"), "primary")], *fitted(others)]


def settings(words: ChatWords, auto_pass: bool | None) -> Content:
    """A group has a language, but no passing."""
    button = Buttons(words)
    languages = [
        button.option(Words(it).say("core.language"), actions.SetLanguage(it), it == words.language)
        for it in LANGUAGES
    ]
    note = f"<i>{words.say('core.model_written')}</i>"
    if auto_pass is None:
        return Content(lines(words.line("settings.group"), note), keyboard(evenly(languages, 2)))
    passing = [
        button.option(words.label(f"settings.{key}"), actions.SetAutoPass(on), on == auto_pass)
        for key, on in (("by_hand", False), ("automatic", True))
    ]
    return Content(
        paragraphs(words.line("settings.private"), note), keyboard([*evenly(languages, 2), passing])
    )


def games(words: ChatWords, tables: Sequence[TableView]) -> Content:
    entries = [f"<b>{number}.</b> {_entry(words, table)}" for number, table in enumerate(tables, 1)]
    buttons = [
        Buttons(words, table).plain(str(number), actions.Turn(), "primary" if is_asked(table) else None)
        for number, table in enumerate(tables, 1)
    ]
    return Content(paragraphs(words.line("games.heading"), *entries), keyboard(evenly(buttons, 5)))


def _entry(words: ChatWords, table: TableView) -> str:
    company = ", ".join(name for seat, name in enumerate(words.names(table)) if name and seat != table.seat)
    state = "asked" if is_asked(table) else "paused" if table.paused else table.status
    score = ""
    if table.game and table.status is not Status.LOBBY:
        score = f"🔶 {table.game.totals[0]} : {table.game.totals[1]} 🔷"
    heading = listed([escape(table.name), escape(company)]) or escape(table.code)
    if shown := present.practice(words.plain, table):
        heading, score = escape(shown.title), ""
    return lines(heading, listed([score, words.line(f"games.{state}")]))
