"""Photographs every screen: python -m tests.lan_node.page.gallery DIRECTORY [LANG] [light] [WxH...]"""

import asyncio
import sys
from pathlib import Path

from msgspec import to_builtins

from lan_node.protocol.frames import Gathering
from tests.lan_node.page.phone import chromium
from tests.lan_node.page.scene import GIFTS, staged
from tichu_core.records.notation import read_cards
from tichu_core.table import commands as do
from tichu_core.table.options import Timer
from tichu_core.table.state import Closing, Reaction
from tichu_core.text import LANGUAGES, Words

NAMES = {"en": ("Mina", "Jun", "Sora", "Theo"), "ko": ("민아", "준호", "소라", "태오")}
SIZES = ((360, 560), (360, 640), (640, 280), (640, 360), (667, 331), (844, 390), (1920, 1080))
# What would take a second host or a broken network, and a toast, is put up for as long as it takes to look.
CHANGE = "fields => import('./state.js').then(({ change }) => change(fields))"
TOAST = "text => import('./state.js').then(({ change }) => change({ toast: text && { text } }))"


async def tour(scene, look, names, **device):
    """Takes a phone and a shared screen through a game, and awaits `look(phone, name)` at each screen."""

    async def see(name, *taps, then=(), toast=None):
        await phone.tap(*taps)
        await scene.shown(phone)
        await phone.page.evaluate(TOAST, toast)
        await look(phone, name)
        await phone.page.evaluate(TOAST, None)
        await phone.tap(*then)

    phone, words = await scene.phone(**device), Words(device.get("language", "en"))
    await phone.control("name").fill(names[0])
    await look(phone, "join")
    await phone.tap("ticket.title")
    await look(phone, "paste")
    text = words.text("lan.carry.missing", names=names[3])
    waiting = Gathering("", names, (True, True, True, False), (3,), 0, text, may_redeal=True, agreed=(1,))
    await phone.page.evaluate(CHANGE, {"carrying": {"sent": True, "gathering": to_builtins(waiting)}})
    await look(phone, "tickets")
    await phone.page.evaluate(CHANGE, {"carrying": None})
    await phone.sit(names[0])
    await scene.send(1, do.Sit(names[1], 1))
    await see("lobby")
    await see("options", "options.title", then=["close"])
    for seat in (2, 3):
        await scene.send(seat, do.Sit(names[seat], seat))
    await see("lobby-full", then=["begin"])
    await phone.until(lambda view: view.game)
    await scene.play(1, "no")
    await see("grand")
    await see("grand-sure", "grand", then=["sure.no"])
    await scene.play(2, "no", "no", "no", GIFTS[1])
    await scene.shown(phone)
    for card in read_cards("3 2", phone.view.game.hand):
        await phone.card(card).tap()
    await see("exchange")
    await phone.card(read_cards("9", phone.view.game.hand)[0]).tap()
    await phone.page.locator(".toast.loud").wait_for()
    await see("warning")
    await scene.play(2, *GIFTS[2:], GIFTS[0])
    await scene.play(1, "tichu")
    await see("lead")
    await phone.pick("5 6 7 8 ph")
    await see("crowded", toast=words.text("lan.notice.redealt"))
    await see("readings", "play", then=["close"])
    await phone.move("1")
    await phone.tap("hint")
    await phone.control("advice").wait_for()
    await see("wish", then=["advice"])
    await scene.play(0, "k")
    await see("wished")
    await scene.play(1, "k", "a", "x")
    await scene.send(2, do.React(Reaction.WELL_PLAYED))
    await scene.shown(phone)
    await phone.pick("9 9")
    await phone.page.locator(".reason").wait_for()
    await see("reason")
    await phone.tap("hint")
    await phone.control("advice").wait_for()
    await see("hint", then=["advice"])
    await scene.play(0, "dr", "x", "x", "x")
    await see("window", "play.bomb")
    await scene.take()
    await see("dragon")
    await scene.play(0, "left")
    await scene.play(0, "4 5 6 7 8", "x", "x", "x")
    await scene.take()
    await scene.play(0, "j", "q", "k")
    await scene.send(3, do.Vote())
    await see("vote", then=["no"])
    await scene.play(3, "a")
    await scene.shown(phone)
    await phone.pick("ph")
    await see("turn")
    await scene.arbiter.order(do.Configure.of(scene.arbiter.view(None).options, timer=Timer.SLOW))
    await scene.play(0, "x")
    await see("ahead", "ahead", then=["pass_partner"])
    await see("decided")
    await scene.arbiter.order(do.Configure.of(scene.arbiter.view(None).options, timer=Timer.NONE))
    await phone.page.evaluate(CHANGE, {"connected": False})
    await look(phone, "lost")
    await phone.page.evaluate(CHANGE, {"connected": True})
    await see("menu", "menu.title")
    await see("round", "story", then=["close"])
    await see("players", "menu.title", "menu.players", then=["move_seat"])
    await phone.page.locator("dialog p").last.wait_for()
    await see("invite", then=["close"])

    screen = await scene.phone(**device)
    await screen.watch()
    await look(screen, "watching")
    await screen.tap("audience.predict")
    await look(screen, "predict")
    await screen.tap("close")
    for seat in range(4):
        await scene.send(seat, do.OpenHands(True))
    await scene.shown(screen)
    await screen.page.evaluate(TOAST, None)
    await look(screen, "open-hands")
    await see("hands-shown")
    await scene.send(0, do.OpenHands(False))
    await scene.finish_round()
    await see("result")
    await see("sheet", "score", then=["review"])
    await phone.page.locator(".lesson").first.wait_for()
    await see("review", then=["close"])
    await see("story-over", "story", then=["close"])
    await phone.tap("replay.title")
    await phone.page.frame_locator("iframe").locator("#next-trick").tap()
    await see("replay", then=["close"])
    while scene.arbiter.view(None).status == "playing":
        await scene.arbiter.order(do.NextRound())
        if len(scene.arbiter.view(None).game.sheet) == 13:
            await scene.play_on(until=lambda game: game.result or len(game.trick) > 2)
            await scene.shown(screen)
            await screen.page.evaluate(TOAST, None)
            await look(screen, "shared-long")
        await scene.finish_round()
    await see("over")
    await scene.shown(screen)
    await look(screen, "shared-over")
    await phone.tap("rematch")
    await phone.until(lambda view: view.status == "lobby")
    await scene.arbiter.order(do.Close(Closing.OPERATOR))
    await see("closed")


async def photograph(directory, *choices):
    language = next((it for it in choices if it in LANGUAGES), "en")
    sizes = [tuple(map(int, it.split("x"))) for it in choices if "x" in it] or SIZES

    async def look(phone, name):
        for width, height in sizes:
            await phone.page.set_viewport_size({"width": width, "height": height})
            await phone.page.screenshot(path=Path(directory, f"{width}x{height}", f"{name}.png"))

    async with chromium() as browser, staged(browser, target=10_000, rounds=14) as scene:
        await tour(
            scene, look, NAMES.get(language, NAMES["en"]), language=language, dark="light" not in choices
        )


if __name__ == "__main__":
    asyncio.run(photograph(*sys.argv[1:]))
