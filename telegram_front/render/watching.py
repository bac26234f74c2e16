"""The list of games that can be watched, and the line that tells a follower of a new one."""

from collections.abc import Sequence

from telegram_front.buttons import actions
from telegram_front.render.buttons import Buttons, evenly, keyboard, short
from telegram_front.render.menu import title
from telegram_front.render.words import ChatWords, escape, lines, paragraphs
from telegram_front.transport import Button, Content
from tichu_core import present
from tichu_core.table.view import TableView


def follow_button(button: Buttons, feed: str, name: str, following: bool) -> Button:
    action = actions.Follow(actions.mark_of(feed), not following)
    return button("unfollow" if following else "follow", action, name=short(name, 20))


def live_games(words: ChatWords, tables: Sequence[TableView], followed: dict[str, str]) -> Content:
    entries = [f"<b>{number}.</b> {_entry(words, it)}" for number, it in enumerate(tables, 1)]
    numbers = [Buttons(words, it).plain(f"👀 {at}", actions.Watch()) for at, it in enumerate(tables, 1)]
    stops = [[follow_button(Buttons(words), feed, name, True)] for feed, name in followed.items()]
    text = paragraphs(words.line("watch.live" if tables else "watch.none_live"), *entries)
    return Content(text, keyboard([*evenly(numbers, 5), *stops]))


async def game_begun(table: TableView, words: ChatWords) -> Content:
    text = lines(words.line("watch.begun"), _entry(words, table))
    return Content(text, keyboard([[Buttons(words, table)("watch", actions.Watch())]]))


def _entry(words: ChatWords, table: TableView) -> str:
    sheet = present.score_sheet(words.plain, table)
    (a, b), (first, second) = sheet.totals, map(escape, sheet.teams)
    return lines(title(words, table), f"🔶 <b>{a}</b>  {first}", f"🔷 <b>{b}</b>  {second}")
