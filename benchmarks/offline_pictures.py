"""Takes the pictures of a game that leaves Telegram and comes back: `python -m benchmarks.offline_pictures`.

The chats are renderings of the stand-in's. The pages are screenshots, at a real `tichu host --carry`.
"""

import asyncio
import base64
import tempfile
from pathlib import Path

from PIL import Image

from benchmarks.bot.pictures import IMAGES
from benchmarks.bot_renderings import CASTS, sensibly
from benchmarks.tickets import waiting_host
from telegram_front.transport.places import person_of
from tests.lan_node.harness import Clients
from tests.lan_node.page.phone import Phone, chromium
from tests.telegram_front import tapping
from tests.telegram_front.fake_telegram import UNLIMITED, FakeTelegram
from tests.telegram_front.fake_telegram.phone import HEIGHT, WIDTH, photograph, screen
from tests.tichu_cli.test_tickets import hand_in, sit
from tests.tichu_cli.test_tickets_end_to_end import last_ticket
from tichu_core.tickets.hand_back import FILE_NAME


async def shot(phone):
    image = base64.b64encode(await phone.page.screenshot()).decode()
    return f'<div class=phone><img src="data:image/png;base64,{image}"></div>'


async def offline(links, language):
    """The page as it waits for tickets and as play goes on, and the file for the bot."""
    async with waiting_host() as listening:
        others = Clients(listening["port"])
        async with chromium() as browser:
            second, _ = await hand_in(others, links[1])
            url = listening["url"] + links[0].partition("=")[2]
            phone = await Phone.open(browser, url, language=language, size=(WIDTH, HEIGHT), scale=2)
            await phone.control("ticket.redeal").wait_for()
            waiting = await shot(phone)
            third, _ = await hand_in(others, links[2])
            for other in (second, third):
                await sit(others, other)
            first = await phone.until(lambda view: not any(it.away for it in view.seats))
            playing = await shot(phone)
            await phone.play_until(lambda view: view.decision > first.decision)
            await phone.tap("menu.title", "hand_back", "sure.yes")
            await phone.until(lambda view: view.handed_back)
            await others.close()
            return [waiting, playing], next(
                it for it in phone.frames if getattr(it, "game_file", b"")
            ).game_file


async def screens(language):
    title, *names = CASTS[language]
    async with FakeTelegram(limits=UNLIMITED) as telegram, tapping.serving(telegram, seed=5, pace=0) as bot:
        me, *_ = people = [telegram.person(name, language) for name in names]
        await tapping.gather(people, telegram.group(title, *people))
        await me.chat.until(lambda: tapping.turn(me))
        arbiter = await bot.host.table((await bot.host.tables())[0].id)

        def mid_trick():
            game = arbiter.view(person_of(me.id)).game
            return game.asked and game.top and len(game.plays) > 1 and not game.can_call

        await asyncio.gather(
            *(tapping.play(it, choose=sensibly(arbiter, it), until=mid_trick, patience=2) for it in people)
        )
        await asyncio.sleep(5)
        panel = screen(me.chat)
        pages, file = await offline([last_ticket(it) for it in people], language)
        me.send_file(FILE_NAME, file)
        await asyncio.sleep(5)
        return [panel, *pages, screen(me.chat)]


def main():
    for language in CASTS:
        with tempfile.TemporaryDirectory() as data:
            strip, path = Path(data, "strip.png"), IMAGES / f"tickets-{language}.webp"
            photograph({strip: asyncio.run(screens(language))}, scale=1.25)
            Image.open(strip).save(path, quality=82)
        print(f"{path.name}: {path.stat().st_size // 1024} KB")


if __name__ == "__main__":
    main()
