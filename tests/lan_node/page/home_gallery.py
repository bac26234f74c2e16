"""Walks through every screen of the Mini App's home: `python -m tests.lan_node.page.home_gallery DIRECTORY`.

Languages may follow the directory. Each screen is photographed light and dark.
"""

import asyncio
import contextlib
import sys
from functools import partial
from pathlib import Path
from unittest.mock import AsyncMock

from telegram_front.transport.places import person_of
from tests import busy_club
from tests.lan_node.page.gallery import NAMES
from tests.lan_node.page.mini_app import DARK, LIGHT, launched
from tests.lan_node.page.phone import Phone, chromium
from tests.quick_coach import quick_losses, quick_score
from tests.tables import play_out
from tests.telegram_front.fake_telegram import UNLIMITED, FakeTelegram
from tests.telegram_front.home.harness import URL, AppHarness
from tichu_core.club import commands as do
from tichu_core.club.sheets.sheet import Cards
from tichu_core.club.signups import Member
from tichu_core.club.tournament import Format
from tichu_core.coach.losses import Losses
from tichu_core.coach.moments import GameReview
from tichu_core.text import LANGUAGES

_SETTLED = """() =>
  !document.querySelector("[aria-busy=true], .busy") && !!document.querySelector(".home, [data-seq]")"""
_THEME = "theme_params => Telegram.WebView.receiveEvent('theme_changed', { theme_params })"
_CLICK = """name => new Promise((done) => {
  const it = document.querySelector(`dialog [name="${name}"]`) ?? document.querySelector(`[name="${name}"]`);
  it.click();
  requestAnimationFrame(() => requestAnimationFrame(done));
})"""


def _hurry(thinker):
    """The coach's work takes seconds of a worker process."""
    thinker.losses, thinker.coach_score = partial(quick_losses, None), partial(quick_score, None)
    thinker.notes = AsyncMock(return_value=[])
    thinker.game_review = AsyncMock(return_value=GameReview({1: Losses(0, 5, 10, 0)}, (), ()))


@contextlib.asynccontextmanager
async def staged_club(names, language):
    """A club of 32 with a past and events, whose organiser has the first name. Yields the harness."""
    async with FakeTelegram(limits=UNLIMITED) as telegram, AppHarness.serving(telegram, None, pace=0) as app:
        _hurry(app.host.thinker)
        people = await app.members(24, started=False)
        for at, person in enumerate(people):
            person.name, person.language = names[at] if at < len(names) else person.name, language
        app.group.title = f"{names[1]} Tichu"
        app.ann.say("/start")
        await app.say(app.ann, "/top", app.group)
        members = [Member(person_of(it.id), it.name) for it in people]
        members += [Member(f"test:{at}", f"{names[at % 4][:20]} {at}") for at in range(8)]
        await app.host.store.write(busy_club.fill, app.home, members, 40)
        app.organiser = busy_club.Organiser(app.bot.mini_app.home.clubs, app.home, app.group.title, members)
        yield app


async def tour(app, browser, look, language, **options):
    """`look(phone, name)` is called at each screen."""
    organiser, address = app.organiser, f"http://127.0.0.1:{app.clients.port}/"
    phone = await Phone.open(
        browser, launched(address, app.telegram.token, app.ann, theme={}), language=language, **options
    )

    async def go(*names, to=None):
        """It clicks, which the guard against a second tap lets through at once."""
        for name in names:
            await phone.control(name).wait_for(state="attached")
            await phone.page.evaluate(_CLICK, name)
            await phone.page.wait_for_function(_SETTLED)
        if to:
            await look(phone, to)

    async def visit(path, to):
        await phone.page.evaluate(
            "page => import('./browsing.js').then(({ follow }) => follow({ page }))", path
        )
        await phone.page.locator(f'main[data-path="{path}"]').wait_for()
        if to:
            await look(phone, to)

    await phone.control("home.solo").wait_for()
    await look(phone, "home")
    await go("menu.title", to="settings")
    await go("close", "home.strangers", to="search")
    await go("home.stop_looking", "home.games", to="games")
    await go("home.game", to="game")
    await go("home.replay", to="replay")
    await go("close")
    await visit("progress", "progress-none")
    await visit("daily", "daily")
    await go("home.play")
    await phone.until(lambda view: view.game)
    await play_out(await app.arbiter(app.ann))
    await go("home.title", "home.daily")
    await phone.control("home.share").wait_for()
    await look(phone, "daily-done")
    await go("home.review")
    await phone.page.locator("[data-name=review]").first.wait_for()
    await look(phone, "review")
    await visit("progress", "progress")

    await visit("", None)
    await go("home.sheet", to="sheet-new")
    await go("home.more", to="sheet-options")
    await phone.control("field.0").fill(" & ".join(it.name[:20] for it in app.people[:2]) + ", Cy & Di")
    await go("home.enter", "home.add", "home.caller", to="sheet-round")
    await go("home.cards", to="sheet-first")
    await go("home.first", "home.add", "home.double", to="sheet")

    await organiser.tournament("Winter cup", 8, Format.ROUND_ROBIN, rounds=3)
    cups = {
        "sign-up": await organiser.tournament("Summer cup", 7),
        "real-cards": await organiser.tournament(
            "Pub night", 16, Format.CHANGING_PARTNERS, 0, [lambda id: do.SetCards(id, Cards.CHAMPIONSHIP)]
        ),
        "bracket": await organiser.tournament(app.people[2].name[:20], 16, Format.KNOCKOUT, rounds=1),
        "swiss": await organiser.tournament("Spring cup", 32, rounds=2),
    }
    night = await organiser.clubs.nights.open(organiser.sender())
    for member in organiser.members[:6]:
        await organiser.clubs.nights.submit(organiser.sender(member), do.SignUp(night.id))
    await visit(f"club/{app.home}", "club")
    for tab in ("season", "ratings", "games"):
        await go(f"home.{tab}", to=f"club-{tab}")
    for name, it in {"night": night, **cups}.items():
        await visit(f"event/{it.id}", name)
    await go("home.publish", to="publish")
    await go("sure.yes")
    link = await phone.page.locator("code").inner_text()
    await phone.page.locator("code").scroll_into_view_if_needed()
    await look(phone, "published")
    television = await Phone.open(browser, link.replace(f"{URL}/", address), language=language, **options)
    await television.page.locator("main.home").wait_for()
    await look(television, "television")
    await television.page.close()

    await visit("", "home-with-club")
    await go("home.solo")
    await phone.until(lambda view: view.game)
    await go("home.title", "home.friends")
    await phone.until(lambda view: not view.game)
    await phone.control("invite").wait_for()
    await look(phone, "lobby")
    link = next(it.invite.share for it in reversed(phone.frames) if getattr(it, "invite", None))
    for person in app.people[1:4]:
        person.follow(link)
    await phone.until(lambda view: all(view.seats))
    friend = await Phone.open(
        browser, launched(address, app.telegram.token, app.bob, theme={}), language=language, **options
    )
    await friend.control("ask_partner").wait_for()
    await look(friend, "lobby-full")
    await friend.tap("ask_partner")
    await friend.control("withdraw").wait_for()
    await look(friend, "partner-asked")
    await friend.page.close()
    for text in (f"/say {app.people[0].name}", "/say " + "Good luck, everyone! " * 9):
        app.bob.say(text)
    await go("menu.react")
    await phone.page.locator(".talk li").nth(1).wait_for()
    await look(phone, "talk")
    await go("close", "begin")
    await phone.until(lambda view: view.game)
    app.bob.say("/say " + "Good luck, everyone! " * 9)
    await phone.page.locator(".toast").wait_for()
    await look(phone, "table")
    await go("home.title", to="home-with-tables")
    assert not phone.errors, phone.errors


async def photograph(directory, languages):
    async with chromium() as browser:
        for language in languages:

            async def look(phone, name, language=language):
                television = name == "television"
                if television:
                    await phone.page.set_viewport_size({"width": 1280, "height": 720})
                for shade, theme in (("dark", DARK), ("light", LIGHT)):
                    if television:
                        await phone.page.emulate_media(color_scheme=shade)
                    else:
                        await phone.page.evaluate(_THEME, theme)
                    await phone.page.locator(f"[data-theme={shade}]").wait_for()
                    await phone.page.screenshot(path=directory / f"{language}-{shade}-{name}.png")

            async with staged_club(NAMES.get(language, NAMES["en"]), language) as app:
                await tour(app, browser, look, language)


if __name__ == "__main__":
    Path(sys.argv[1]).mkdir(parents=True, exist_ok=True)
    asyncio.run(photograph(Path(sys.argv[1]), sys.argv[2:] or LANGUAGES))
