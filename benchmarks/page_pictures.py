"""Takes the page's pictures in docs/images: `python -m benchmarks.page_pictures`."""

import asyncio
import io
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image

from benchmarks.bot.pictures import IMAGES
from tests.lan_node.page import home_gallery, test_mini_app
from tests.lan_node.page.gallery import NAMES, TOAST, tour
from tests.lan_node.page.phone import chromium
from tests.lan_node.page.scene import staged
from tichu_core.table.commands import NextRound

GAP = 24


async def shot(phone):
    return Image.open(io.BytesIO(await phone.page.screenshot()))


async def screens(language, dark):
    """Every screen of the gallery's game, by name."""
    taken = {}

    async def look(phone, name):
        taken[name] = await shot(phone)

    async with chromium() as browser, staged(browser, target=10_000, rounds=14) as scene:
        await tour(scene, look, NAMES[language], language=language, dark=dark, scale=2)
    return taken


async def television():
    """Late in the fourth round."""
    async with chromium() as browser, staged(browser) as scene:
        await scene.to_first_lead(await scene.seated(NAMES["en"][0], NAMES["en"][1:]))
        for _ in range(3):
            await scene.finish_round()
            await scene.arbiter.order(NextRound())
        screen = await scene.phone(size=(960, 540), scale=2)
        await screen.watch()
        await scene.play_on(until=lambda game: len(game.history) > 40 and game.top and game.top.size > 1)
        await scene.shown(screen)
        await screen.page.evaluate(TOAST, None)
        return await shot(screen)


async def home_screens():
    taken = {}

    async def look(phone, name):
        if name == "television":
            await phone.page.set_viewport_size({"width": 1280, "height": 720})
        taken[name] = await shot(phone)

    async with chromium() as browser, home_gallery.staged_club(NAMES["en"], "en") as app:
        await home_gallery.tour(app, browser, look, "en", scale=2)
    return taken


def save_home():
    home = asyncio.run(home_screens())
    save("home", [home["home-with-tables"], home["bracket"], home["sheet"]], 720)
    save("event-page", [home["television"]], 620)


def mini_app_screens():
    with tempfile.TemporaryDirectory() as directory:
        test = [sys.executable, "-m", "pytest", "-q", test_mini_app.__file__]
        subprocess.run(test, env=os.environ | {"PICTURES": directory}, check=True)
        return [Image.open(Path(directory, f"{name}.png")).copy() for name in ("light", "dark", "no-signal")]


def save(name, row, height):
    strip = Image.new("RGBA", (len(row) * (row[0].width + GAP) - GAP, row[0].height))
    for place, screen in enumerate(row):
        strip.paste(screen, (place * (screen.width + GAP), 0))
    strip.thumbnail((strip.width, height), Image.Resampling.LANCZOS)
    strip.save(path := IMAGES / f"{name}.webp", quality=82)
    print(f"{path.name}: {path.stat().st_size // 1024} KB")


def main():
    english, korean = asyncio.run(screens("en", dark=True)), asyncio.run(screens("ko", dark=False))
    save("phone-en", [english["turn"], english["exchange"]], 900)
    save("phone-ko", [korean["turn"], korean["exchange"]], 900)
    save("watching", [english["open-hands"], english["predict"], english["replay"]], 720)
    save("shared-screen", [asyncio.run(television())], 620)
    save("mini-app", mini_app_screens(), 640)
    save_home()


if __name__ == "__main__":
    main()
