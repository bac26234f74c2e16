"""What a practice table adds to a panel, and the ways to it from a review."""

from collections.abc import Iterable

from telegram_front.buttons import actions
from telegram_front.render.buttons import Buttons, Rows, Style, fitted, keyboard
from telegram_front.render.offers import offer_button
from telegram_front.render.words import ChatWords, escape, lines, paragraphs
from telegram_front.transport import Button, Content
from tichu_core import present
from tichu_core.table.view import TableView

ON_THE_PANEL = ("show_answer", "take_back", "play_on", "next_puzzle")  # the other offers are in the menu
_FORMS = {
    "task": "🧩 {}",
    "best": "✅ <b>{}</b>",
    "other": "▫️ {}",
    "why": "💡 {}",
    "cards": "<i>{}</i>",
    "themes": "<i>{}</i>",
}
_SIGNS = {"take_back": "↩️", "next_puzzle": "🧩", "play_on": "▶️", "start_over": "⏮", "deal_again": "🔁"}


def heading(table: TableView, shown: present.PracticeInfo) -> str:
    assert table.practice is not None
    return f"{'🧩' if table.practice.puzzle else '🎓'} <b>{escape(shown.title)}</b>"


def told(shown: present.PracticeInfo) -> str:
    return lines(*(_FORMS.get(it.kind, "{}").format(escape(it.text)) for it in shown.lines))


def offer_rows(button: Buttons, table: TableView, offers: Iterable[present.Offer]) -> Rows:
    """The next puzzle is at the foot, where a thumb goes on."""
    each: dict[bool, list[Button]] = {False: [], True: []}
    for it in offers:
        style: Style = "success" if it.name == "next_puzzle" else None
        label = f"{_SIGNS.get(it.name, '')} {it.label}".strip()
        each[bool(style)].append(offer_button(button, table, it, label, style))
    return [*fitted(each[False]), each[True]]


def practice_ending(words: ChatWords, table: TableView) -> Content:
    shown, button = present.practice(words.plain, table), Buttons(words, table)
    if shown is None or table.practice is None or table.closed:
        return Content(words.say("practice.line.closed"))
    if table.practice.lesson is not None:
        onward = [
            [button("rules", actions.Command("rules")), button("puzzles", actions.Command("puzzle"))],
            [button("solo", actions.Command("play"), "primary")],
        ]
        return Content(paragraphs(heading(table, shown), told(shown)), keyboard(onward))
    result = f"<b>{escape(present.prompt(words.plain, table).text)}</b>"
    rows = [[button("story", actions.SendStory())], *offer_rows(button, table, shown.offers)]
    return Content(paragraphs(heading(table, shown), lines(result, told(shown))), keyboard(rows))


def retry_row(words: ChatWords, table: str, round_: actions.Replay, retry: present.Retry) -> list[Button]:
    action = actions.Retry(round_.game, round_.round, round_.proof, retry.place)
    return [Buttons(words, table).plain(retry.label, action)]
