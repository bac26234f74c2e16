"""The guided deal, on the same panel as a real game."""

from telegram_front.buttons import actions
from telegram_front.render.bare_table import bare_table
from telegram_front.render.buttons import Buttons, keyboard
from telegram_front.render.panel import panel
from telegram_front.render.words import ChatWords, lines
from telegram_front.transport import Content
from tichu_core.coach.lesson import Step, lesson
from tichu_core.coach.wording import teaching
from tichu_core.rules.choices import Give
from tichu_core.table.view import TableView

TABLE = "learn"  # in a button, whose decision is then the step's number


def lesson_page(words: ChatWords, number: int, screen: actions.Screen) -> Content:
    step, button = lesson()[number], Buttons(words)
    heading = words.line("lesson.heading", step=number + 1, steps=len(lesson()))
    text = lines(heading, teaching(words, step))
    if not step.accepted:
        onward = [
            [button("rules", actions.Command("rules"))],
            [button("solo", actions.Command("play"), "primary")],
        ]
        return Content(text, keyboard(onward))
    if isinstance(gift := step.accepted[0], Give) and screen == actions.Main():
        screen = actions.Gifting(gift.cards)
    return panel(words, _table(words, number, step), screen, (), None, text)


def _table(words: ChatWords, number: int, step: Step) -> TableView:
    names = [words.label(f"lesson.seat_{seat}") for seat in range(4)]
    return bare_table(TABLE, names, step.shown, number)
