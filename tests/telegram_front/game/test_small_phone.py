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
from tests.practising import practising
from tests.telegram_front.fake_telegram import phone
from tests.telegram_front.game.test_render import LINKS, seen
from tichu_core.coach.lesson import guided_deal
from tichu_core.coach.puzzles import shipped
from tichu_core.table import events
from tichu_core.table.commands import Act
from tichu_core.text import LANGUAGES

CUT_OFF = """[...document.querySelectorAll(".message")].filter(
    (it) => it.getBoundingClientRect().top < it.parentNode.getBoundingClientRect().top
).map((it) => it.innerText)"""


def lesson():
    """At each of the learner's steps."""
    bench = practising(guided_deal())
    for seat, choice in guided_deal().script:
        if seat == 0 and (table := bench.view("ann")).practice.wanted:
            yield table
        bench.order(Act(seat, bench.table.decision, choice))


def leads():
    for hand, wish in (
        ("444 555 777 8 9 K AA", 0),
        ("4444 5555 6 7 8 ph AA", 0),
        ("444 555 7777 6 8 ph A", 5),
    ):
        yield seen(position(south=hand, east="2", north="3", west="9", wish=wish).game, 0)
    practice = (*lesson(), *(practising(shipped(number)).view("ann") for number in range(1, 61)))
    yield from (it for it in practice if it.game.stage == "wish" or (it.game.plays and it.game.top is None))
    for seed in range(8):
        tables = (seen(game, mover) for game, mover, _ in random_round(seed) if mover is not None)
        yield from islice((it for it in tables if it.game.top is None and it.game.plays and it.game.asked), 3)


def on_a_phone(table, language):
    news = [events.Called(seat, grand=True) for seat in range(4) if table.game.calls[seat]][:1]
    if table.practice:  # It has no name, and a puzzle no news.
        news = [] if table.practice.puzzle else news
    else:
        table = replace(table, name="Friday cards")
    links = replace(LINKS, page="https://tichu.test")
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
