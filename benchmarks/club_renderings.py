"""Renders the pictures of a club in docs/images, from an evening that is played through the stand-in.

python -m benchmarks.club_renderings [--all DIR [--language ko]]
"""

import argparse
import asyncio
import tempfile
from pathlib import Path

from benchmarks.bot.pictures import save
from tests import simulated_time
from tests.tables import play_out
from tests.telegram_front.club.harness import ClubHarness
from tests.telegram_front.fake_telegram import FakeTelegram
from tests.telegram_front.fake_telegram.phone import photograph, screen
from tichu_core.table.options import Level, Timer
from tichu_core.text import Words

CASTS = {
    "en": ("Friday cards", "Ann Bob Chris Dana Ed Flo Gus Hana Ivo Jun Kai Lea"),
    "ko": ("금요일 티츄", "민준 서연 지호 하은 도윤 수아 예준 지우 시우 하린 유나 건우"),
    "de": ("Tichu am Freitag", "Anna Beat Corinne Dieter Elke Florian Gabi Hans Irène Jürg Karin Luca"),
    "el": (
        "Tichu της Παρασκευής",
        "Άννα Βασίλης Γιώργος Δήμητρα Ελένη Ζωή Ηλίας Θάνος Ιωάννα Κώστας Λία Μάνος",
    ),
}
IN_DOCS = {
    "club-night": ("signed up", "a seat is filled", "the organiser's menu"),
    "club-tournament": ("setting up", "a round", "standings"),
    "club-duplicate": ("one table has finished", "matchpoints", "a deal"),
}


class Evening:
    def __init__(self, club, language):
        self.club, self.words, self.screens = club, Words(language), {}

    async def press(self, person, *keys):
        for key in keys:
            toast = await self.club.press(person, self.label(key))
        return toast

    def label(self, key):
        return self.words.say(f"club.button.{key}")

    def keep(self, name, chat=None, toast=""):
        self.screens[name] = screen(chat or self.club.group, toast=toast)

    async def night(self, people):
        club, ann, bob = self.club, *people[:2]
        await club.command(ann, "/club")
        self.keep("defaults")
        await self.press(ann, "done")
        await club.command(ann, "/night")
        await self.press(people[2], "as_pair")
        await club.press(people[3], people[2].name)
        await club.all_press([*people[:2], *people[4:9]], self.label("sign_up"))
        self.keep("signed up")
        await self.press(ann, "seat_rating")
        self.keep("seated")
        self.keep("a player's first cards", bob.chat)
        self.keep("left over", people[8].chat, await club.tap(people[8], self.label("wait")))
        first, second = [await club.host.table(it.id) for it in await club.playing()]
        await asyncio.gather(play_out(first, 190), play_out(second, 300))
        await club.say(people[5], "/leave")
        await club.tap(people[5], self.words.text("present.offer.leave"))
        self.keep("a seat is filled")
        self.keep("from the waiting list", people[8].chat)
        await self.press(people[9], "sign_up", "with_computers")
        self.keep("a late tenth")
        await self.press(ann, "organise")
        await club.tap(ann, first.view(None).name, on=club.group.last)
        self.keep("the organiser's menu")
        await club.tap(ann, club.group.last.buttons[1], on=club.group.last)
        self.keep("a substitute")
        await self.press(ann, "back", "done")
        await asyncio.gather(play_out(first), play_out(second))
        await club.quiet()
        self.keep("a result")
        self.keep("a player's result", bob.chat)
        await club.command(people[9], "/end")
        await self.press(ann, "end_night", "end_night")
        await club.command(bob, "/top")
        self.keep("the night is over")
        await club.command(bob, "/stats")
        self.keep("stats")

    async def tournament(self, people):
        club, ann = self.club, people[0]
        club.group.messages.clear()
        await club.command(ann, "/tournament")
        await club.all_press(people, self.label("sign_up"))
        self.keep("entries")
        await self.press(ann, "set_up")
        self.keep("setting up")
        await self.press(ann, "done", "start")
        await club.all_press(people[:5], self.label("ready"))
        self.keep("a round")
        self.keep("a call", people[6].chat)
        await club.command(ann, "/result 1 535 36")
        self.keep("a mistyped result")
        await club.press(ann, self.words.say("present.offer.no"))
        await club.command(ann, "/result 1 535 365")
        await club.command(ann, "/result 2 80 620")
        await self.press(ann, "standings")
        self.keep("standings")

    async def duplicate(self, people):
        club, ann = self.club, people[0]
        await club.command(ann, f"/tournament {club.group.title}")
        await club.all_press(people, self.label("sign_up"))
        await self.press(ann, "set_up")
        await club.press(ann, self.words.text("duplicate.button.switch"))
        self.keep("setting duplicate up")
        await self.press(ann, "done", "start")
        await club.all_press(people, self.label("ready"))
        first, *others = [await club.host.table(it.id) for it in await club.playing()]
        player = next(it for it in people if it.name == first.view(None).seats[0].name)
        await play_out(first)
        await club.quiet()
        self.keep("one table has finished")
        self.keep("a match is over", player.chat)
        await asyncio.gather(play_out(others[0], level="easy"), play_out(others[1], level="skilled"))
        await club.quiet()
        self.keep("a player's matchpoints", player.chat)
        self.keep("the round has closed")
        await self.press(ann, "standings")
        self.keep("matchpoints")
        await club.press(ann, self.words.text("duplicate.button.deals"))
        self.keep("a deal")


async def screens(language):
    title, names = CASTS[language]
    with tempfile.TemporaryDirectory() as data:
        async with FakeTelegram() as telegram:
            club = ClubHarness(telegram, Path(data))
            club.people = [telegram.person(name, language) for name in names.split()]
            club.group = telegram.group(title, *club.people)
            await club.start(club.place)
            people, evening = await club.members(10), Evening(club, language)
            await club.defaults(target=500, level=Level.NORMAL, timer=Timer.LIVE)
            await evening.night(people)
            await evening.tournament(people)
            await club.defaults(level=Level.NORMAL, rounds=2)
            await evening.duplicate(await club.members(12))
            await club.stop()
    return evening.screens


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all", type=Path, metavar="DIR", help="write every screen there, in each language")
    parser.add_argument("--language", nargs="+", default=list(CASTS), choices=CASTS, help="with --all")
    args = parser.parse_args()
    directory = args.all
    if directory is None:
        found = simulated_time.run(screens("en"))
        save({f"{name}.png": [found[it] for it in shown] for name, shown in IN_DOCS.items()})
        return
    for language in args.language:
        found = list(simulated_time.run(screens(language)).values())
        rows = {directory / f"{language}-{at // 5}.png": found[at : at + 5] for at in range(0, len(found), 5)}
        photograph(rows, scale=1)


if __name__ == "__main__":
    main()
