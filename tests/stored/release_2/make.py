"""How these samples were made. It runs in a checkout of 3cf28de, and they are never made again.

PYTHONPATH=. python -P PATH/make.py DIRECTORY
"""

import asyncio
import gzip
import sqlite3
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from random import Random

import msgpack
import msgspec
from tests.lan_node.simulation.fallback import Carrying, Collecting
from tests.telegram_front.game.test_fallback import ticket

from tests.lan_node.simulation.fake_network import FakeNetwork
from tests.lan_node.simulation.trial import strictly, until
from tests.simulated_time import run
from tests.tables import move, play_out
from tests.telegram_front.club.harness import ClubHarness
from tests.telegram_front.club.test_tournament import players
from tests.telegram_front.fake_telegram import UNLIMITED, FakeTelegram
from tichu_core.store import clubs, history, orders, outcomes, ratings
from tichu_core.store.backup import backup
from tichu_core.table import commands as do
from tichu_core.table.options import Level, Options, Timer
from tichu_core.table.resume import NameHashes, Resume, write_code


def plain(value):
    return msgpack.unpackb(msgspec.msgpack.encode(value))


def dumped(connection):
    with tempfile.TemporaryDirectory() as scratch:
        connection.execute("VACUUM INTO ?", [f"{scratch}/copy.db"])
        return Path(scratch, "copy.db").read_bytes()


def seen_at(arbiter):
    views = {person: arbiter.view(person) for person in arbiter.people.values()}
    return plain({"id": arbiter.id, "views": views, "rounds": arbiter.rounds()})


async def another_group(club, title, *names):
    club.people = [club.telegram.person(name) for name in names]
    club.group = club.telegram.group(title, *club.people)
    await club.members(0)
    for person in club.people:
        await club.say(person, "/start")
    await club.defaults(target=300)
    return club.people


async def table_of(club, people):
    persons, options = (
        [f"tg:{it.id}" for it in people],
        await club.host.store.read(clubs.default_options, club.home),
    )
    arbiter = await club.host.open_table(persons[0], options=options, home=club.home, club=club.home)
    for person, it in zip(persons, people, strict=True):
        await arbiter.submit(person, do.Sit(it.name), front="telegram")
    await arbiter.submit(persons[0], do.Begin())
    return arbiter


async def into_a_trick(arbiter, rounds=0):
    while not (len((game := arbiter.view(None).game).sheet) >= rounds and game.top and game.waiting):
        await move(arbiter)


async def past_games(club):
    """Rated ones, of which one is dropped and one was left; one against computers; one limited by rounds."""
    ann, bob, cy, di, ed = await club.members(5)
    await club.defaults(target=300)
    for number, people in enumerate([(ann, bob, cy, di), (ann, cy, bob, ed), (bob, ann, di, cy), (ann, ed)]):
        await play_out(await table_of(club, people))
        if not number:
            await club.host.store.write(history.prune, time.time())
    arbiter = await table_of(club, (ed, di, ann, bob))
    await into_a_trick(arbiter, rounds=1)
    await arbiter.submit(arbiter.people[1], do.Leave())
    await play_out(arbiter)
    await club.defaults(target=2000, rounds=3)
    await play_out(arbiter := await table_of(club, (cy, di, bob, ann)))
    await club.quiet()
    return arbiter


async def bot(place):
    async with FakeTelegram(limits=UNLIMITED) as telegram:
        club, tables = ClubHarness(telegram, place), {}
        await club.start(place)
        tables["finished"], home = await past_games(club), club.home
        regulars = [f"tg:{it.id}" for it in club.people]

        tables["rematch"] = await table_of(club, await another_group(club, "Rematch", "Ra", "Rb", "Rc", "Rd"))
        await play_out(tables["rematch"])
        await tables["rematch"].submit(tables["rematch"].people[0], do.Rematch())

        people = await another_group(club, "Train", "Ta", "민준", "Tc", "Td")
        await club.defaults()
        tables["away"] = await table_of(club, people)
        await into_a_trick(tables["away"], rounds=1)
        await tables["away"].submit(tables["away"].people[0], do.GoOffline())
        await club.quiet()
        tickets = [ticket(it) for it in people]

        people = await another_group(club, "Night", "Na", "Nb", "Nc", "Nd", "Ne")
        await club.command(people[0], "/night")
        await club.all_press(people, "Sign up")
        await club.press(people[0], "At random")
        tables["night"] = await club.table_of(people[0])

        people = await another_group(club, "Cup", *(f"C{it}" for it in "abcdefgh"))
        await club.command(people[0], "/tournament")
        await club.all_press(people, "Sign up")
        await club.press(people[0], "Start")
        await club.command(people[0], "/result 1 355 145")
        await club.all_press(second := players(club, 2), "Ready")
        await play_out(await club.table_of(second[0]))
        await club.quiet()
        await club.press(people[0], "Next round")
        await club.all_press(third := players(club, 3), "Ready")
        tables["match"] = await club.table_of(third[0])
        await into_a_trick(tables["match"])
        await club.all_press(players(club, 4)[:2], "Ready")

        people = await another_group(club, "Vote", "Va", "Vb", "Vc", "Vd")
        await club.defaults()
        tables["voting"] = await table_of(club, people)
        await into_a_trick(tables["voting"], rounds=1)
        await tables["voting"].submit(tables["voting"].people[0], do.Vote())

        for name in ("Qa", "Qb"):
            await club.say(telegram.person(name), "/find")
        for person, banned in (("tg:7", True), ("tg:8", True), ("tg:8", False)):
            await club.host.store.write(orders.set_banned, person, banned)
        await asyncio.sleep(3)
        await club.quiet()

        read, everything = club.host.store.read, 99
        seen = {
            "tables": {name: seen_at(it) for name, it in tables.items()},
            "club": home,
            "ratings": await read(ratings.top, home, everything),
            "pairs": await read(outcomes.pairs, home, everything),
            "season": await read(outcomes.season, home, 0, time.time(), everything),
            "games": await read(history.games_at, home, everything),
            "careers": {it: await read(history.career, it) for it in regulars},
            "against computers": {it: await read(outcomes.against_computers, it) for it in regulars},
            "rivals": {it: await read(outcomes.head_to_head, it, everything) for it in regulars},
            **{
                space: await club.host.key_value.all(space, object)
                for space in (clubs.NIGHTS, clubs.TOURNAMENTS, clubs.QUEUE)
            },
            "chats": [
                chat_of(it) for _, it in sorted(telegram.chats.items(), key=lambda it: abs(it[0]) % 10**12)
            ],
        }
        await read(backup, place / "backup")
        await club.stop()
    with closing(sqlite3.connect(place / "tichu.db")) as connection:
        return plain(seen), tickets, dumped(connection), (place / "backup").read_bytes()


def chat_of(chat):
    messages = [
        (
            it.id,
            it.text,
            [[(button.text, button.data, button.url, button.style) for button in row] for row in it.keyboard],
        )
        for it in chat.from_bot
    ]
    members = sorted(it.id for it in chat.members)
    return {"id": chat.id, "title": chat.title, "members": members, "messages": messages}


async def laptops(tickets):
    """The tickets open their game on a laptop, which is played on into the next round."""
    chance = Random(1)
    network = FakeNetwork(chance)
    laptop = Collecting(network, 1, seated=False)
    guests = [Carrying(network, 2 + it) for it in range(4)]
    async with strictly([laptop, *guests]):
        laptop.start()
        for guest, link in zip(guests, tickets, strict=True):
            guest.link, guest.token = link, chance.randbytes(16)
            guest.start()
        await until(lambda: (view := guests[0].view) and len(view.game.sheet) == 2 and view.game.top)
        for guest in guests:
            guest.playing = False
        await guests[0].node.send(do.Pause(True))
        await asyncio.sleep(3)
        stores = {f"guest-{n}.db": dumped(it.disk.database._connection) for n, it in enumerate(guests)}
        return stores | {
            "laptop.db": dumped(laptop.disk.database._connection),
            "laptop.msgpack": msgpack.packb(seen_at(laptop.node.role.room.arbiter)),
            "away.tichu": laptop.node.game_file,
        }


def resume_codes():
    chance, codes = Random(2), {}
    for _ in range(40):
        high, watchers, hints = (chance.random() < 0.5 for _ in range(3))
        target, level, timer, rounds, seconds = map(
            chance.choice, ([1, 500, 1000, 10_000], [*Level], [*Timer], [0, 1, 4], [30, 60, 120])
        )
        resume = Resume(
            Options(target, high, level, timer, watchers, hints, rounds, seconds),
            tuple(5 * chance.randrange(-100, 200) for _ in range(2)),
            tuple(chance.choices(["", "?", "A", "M", "Z", "ㄱ", "ㅇ", "ㅎ"], k=4)),
            NameHashes(chance.randrange(8), tuple(chance.randrange(32) for _ in range(4))),
        )
        codes[write_code(resume)] = plain(resume)
    return codes


def main(out):
    with tempfile.TemporaryDirectory() as scratch:
        seen, tickets, store, copy = run(bot(Path(scratch)))
    (out / "bot-backup.gz").write_bytes(copy)
    made = run(laptops(tickets)) | {
        "bot.db": store,
        "bot.msgpack": msgpack.packb(seen),
        "away-tickets.txt": "\n".join(tickets).encode(),
        "resume-codes.msgpack": msgpack.packb(resume_codes()),
    }
    for name, data in made.items():
        (out / f"{name}.gz").write_bytes(gzip.compress(data, mtime=0))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
