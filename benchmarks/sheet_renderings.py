"""Renders the pictures of docs/real-cards.md, from games that are entered through the stand-in.

python -m benchmarks.sheet_renderings [--all DIR]
"""

import argparse
import contextlib
import tempfile
from pathlib import Path

from benchmarks.bot.pictures import save
from benchmarks.club_renderings import CASTS
from tests import simulated_time
from tests.telegram_front.club.harness import ClubHarness
from tests.telegram_front.club.real_cards import Championship, settle_down
from tests.telegram_front.fake_telegram import FakeTelegram
from tests.telegram_front.fake_telegram.phone import photograph, screen
from tichu_core.text import Words

IN_DOCS = {
    "score-sheet": ("a sheet", "a round", "the end"),
    "championship": ("the tables", "reported", "standings"),
}


@contextlib.asynccontextmanager
async def running(language=None):
    with tempfile.TemporaryDirectory() as data:
        async with FakeTelegram() as telegram:
            club = ClubHarness(telegram, Path(data) / "store")
            if language:
                club.people = [telegram.person(name, language) for name in CASTS[language][1].split()]
                club.group = telegram.group(CASTS[language][0], *club.people)
            await club.start(club.place)
            yield club
            await club.stop()


async def kitchen_table(language):
    found, words = {}, Words(language)
    async with running(language) as club:
        keeper, *others = club.people[:4]
        a, b, c, d = (it.name for it in (keeper, *others))
        await club.say(keeper, "/sheet")
        found["a new sheet"] = screen(keeper.chat)
        await club.say(keeper, f"/sheet {a} & {b}, {c} & {d} 500")
        await club.tap(keeper, "➕", "35", "➕", b, "70", b)
        await club.say(keeper, "/round 35 60")
        await club.say(keeper, "/round -25 225")
        found["a sheet"] = screen(keeper.chat)
        await club.tap(keeper, "➕", a)
        found["a round"] = screen(keeper.chat)
        await club.tap(keeper, words.text("present.score.double_victory"), a)
        await club.say(keeper, "/round 55 45")
        found["the end"] = screen(keeper.chat)
        await club.command(keeper, "/night")
        await club.press(keeper, words.text("sheet.cards.real"))
        await club.all_press(await club.members(7), words.text("club.button.sign_up"))
        await club.command(keeper, "/guest Oma")
        await club.press(keeper, words.text("club.button.seat_random"))
        await club.say(keeper, "/round 135 65")
        found["a night"] = screen(club.group)
    return found


async def championship():
    found = {}

    def keep(name, chat):
        found[name] = screen(chat)

    async with running() as club:
        evening = Championship(club, await club.members(14), keep)
        await evening.open()
        await settle_down(club)
        keep("the tables", club.group)
        keep("a player's table", club.bob.chat)
        tables = evening.tables()
        odd = next(it for it, teams in tables.items() if all(map(evening.phones, teams)))
        await evening.round(but=[odd])
        await evening.mistype_and_dispute(tables[odd])
        await club.press(club.ann, "All sheets")
        keep("all sheets", club.group)
        await club.press(club.ann, "Standings")
        keep("standings", club.group)
    return found


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all", type=Path, metavar="DIR", help="write every screen there, in each language")
    directory = parser.parse_args().all
    evening = simulated_time.run(championship())
    if directory is None:
        found = simulated_time.run(kitchen_table("en")) | evening
        save({f"{name}.png": [found[it] for it in shown] for name, shown in IN_DOCS.items()})
        return
    rows = {f"sheet-{it}": list(simulated_time.run(kitchen_table(it)).values()) for it in CASTS}
    rows |= {
        f"championship-{at // 5}": list(evening.values())[at : at + 5] for at in range(0, len(evening), 5)
    }
    photograph({directory / f"{name}.png": screens for name, screens in rows.items()}, scale=1)


if __name__ == "__main__":
    main()
