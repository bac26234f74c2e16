"""A lead's panel, in a browser's likeness of a phone of 375 by 740 points."""

from itertools import islice
from types import SimpleNamespace

from msgspec.structs import replace
from playwright.sync_api import sync_playwright

from telegram_front.buttons import actions
from telegram_front.render.panel import panel
from telegram_front.render.words import words_for
from telegram_front.transport import Quiet
from tests import needs
from tests.positions import position, random_round
from tests.telegram_front.fake_telegram import phone
from tests.telegram_front.game.test_render import LINKS, seen
from tichu_core.table import events
from tichu_core.text import LANGUAGES

CUT_OFF = """[...document.querySelectorAll(".message")].filter(
    (it) => it.getBoundingClientRect().top < it.parentNode.getBoundingClientRect().top
).map((it) => it.innerText)"""


def leads():
    yield seen(position(south="444 555 777 8 9 K AA", east="2", north="3", west="6").game, 0)
    for seed in range(8):
        tables = (seen(game, mover) for game, mover, _ in random_round(seed) if mover is not None)
        yield from islice((it for it in tables if it.game.top is None and it.game.plays and it.game.asked), 3)


def on_a_phone(table, language):
    news = [events.Called(seat, grand=True) for seat in range(4) if table.game.calls[seat]][:1]
    table, links = replace(table, name="Friday cards"), replace(LINKS, page="https://tichu.test")
    content = panel(words_for(language), table, actions.Main(), news, links, ticket=Quiet("http://ticket", 1))
    chat = SimpleNamespace(private=True)
    parts = {"author": None, "photo": None, "document": None, "topic": None}
    chat.messages = {1: SimpleNamespace(chat=chat, html=content.text, keyboard=content.buttons, **parts)}
    return phone.screen(chat)


def test_the_whole_panel_of_a_lead_fits():
    screens = [on_a_phone(table, language) for table in leads() for language in LANGUAGES]
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(
            executable_path=needs.program("chromium", "chromium-browser")
        ).new_page()
        page.set_content(f"<meta charset=utf-8><style>{phone.STYLE}</style>{''.join(screens)}")
        assert page.locator(".message").count() == len(screens) > 80
        assert page.evaluate(CUT_OFF) == []
