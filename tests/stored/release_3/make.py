"""How these samples were made. It runs in a checkout of 3.0.0, and they are never made again.

PYTHONPATH=. python -P PATH/make.py DIRECTORY

The bot begins on format 1's small store, which gives it opening balances. Its coach is the tests' quick one.
"""

import asyncio
import gzip
import itertools
import sqlite3
import sys
import tempfile
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from random import Random
from unittest.mock import patch

import msgpack

from lan_node.server.identity import FRONT
from tests.lan_node.simulation.fake_network import FakeNetwork
from tests.lan_node.simulation.tickets import Carrying, Collecting
from tests.lan_node.simulation.trial import strictly, until
from tests.simulated_time import run
from tests.stored import shapes
from tests.stored.readings import meaning, readings
from tests.stored.samples import laid_out, plain
from tests.tables import move, play_out
from tests.telegram_front.club import real_cards
from tests.telegram_front.club.harness import ClubHarness
from tests.telegram_front.club.test_director import void_last
from tests.telegram_front.club.test_records import quick_game
from tests.telegram_front.club.test_tournament import players
from tests.telegram_front.fake_telegram import UNLIMITED, FakeTelegram
from tests.telegram_front.game.harness import coloured
from tests.telegram_front.game.test_daily import play
from tests.telegram_front.game.test_tickets import ticket
from tichu_core.coach.ranking import answers
from tichu_core.coach.retry import game_at
from tichu_core.host.home.part import Visitor
from tichu_core.host.host import Host
from tichu_core.host.thinking import Thinker
from tichu_core.host.upkeep import Upkeep
from tichu_core.rules.round import Stage
from tichu_core.rules.view import view
from tichu_core.store import clubs, events, orders
from tichu_core.store.backup import backup
from tichu_core.table import commands as do
from tichu_core.table.exercise import Answer, Control
from tichu_core.table.options import Level, Options, Timer
from tichu_core.table.pace import DAY, HOUR
from tichu_core.table.resume import NameHashes, Resume, write_code
from tichu_core.table.source import Casual
from tichu_core.text import Words


class Wall:
    """Stands in for `time.time`, so that the date of the making plays no part."""

    start = datetime(2027, 3, 1, 6, tzinfo=UTC).timestamp()
    loop = None

    def __call__(self):
        return self.start + (self.loop.time() if self.loop else 0)


WALL = Wall()


async def first_choice(_thinker, round_, seat, situation):
    """Stands in for the coach's search: the seat's first real choice was a mistake."""
    for moves in range(len(round_.history)):
        seen = view(game_at(round_, situation, 2 + moves), seat)
        if seen.asked and seen.stage is Stage.TURN and len(answers(seen)) > 1:
            return moves, [Answer(it, 30 * at) for at, it in enumerate(answers(seen))]
    return None


def dumped(connection):
    with tempfile.TemporaryDirectory() as scratch:
        connection.execute("VACUUM INTO ?", [f"{scratch}/copy.db"])
        return Path(scratch, "copy.db").read_bytes()


def seen_at(arbiter):
    views = {person: arbiter.view(person) for person in arbiter.people.values()}
    return plain({"id": arbiter.id, "views": views, "rounds": arbiter.rounds()})


def chat_of(chat):
    messages = [
        (it.id, it.text, [[(b.text, b.data, b.url, b.style) for b in row] for row in it.keyboard])
        for it in chat.from_bot
    ]
    return {
        "id": chat.id,
        "title": chat.title,
        "members": sorted(it.id for it in chat.members),
        "messages": messages,
    }


async def another_group(club, title, *names):
    club.people = [club.telegram.person(name) for name in names]
    club.group = club.telegram.group(title, *club.people)
    club.ann, club.bob = club.people[:2]
    for person in club.people:
        await club.say(person, "/start")
    await club.defaults()
    return club.people


async def tournament(club, name, people, *settings):
    await club.skip(60)
    await club.command(club.ann, f"/tournament {name}")
    await club.all_press(people, "Sign up")
    await club.press(club.ann, "Set it up", "Over weeks", *settings, "Done", "Start")


async def into_a_trick(arbiter, rounds=0):
    """Until a person is asked to follow."""
    for _ in range(1000):
        games = [arbiter.view(it).game for it in arbiter.people.values()]
        if any(len(it.sheet) >= rounds and it.top and it.stage is Stage.TURN and it.asked for it in games):
            return arbiter
        await move(arbiter)
    raise AssertionError("Nobody was asked.")


async def the_first_days(club):
    """A season with a cup, a voided game and the daily deals, which is then over."""
    ann, _, _, _ = people = await club.members(4)
    for listing in await club.host.tables():
        await club.host.discard(await club.host.table(listing.id))
    club.group = club.group.migrate()
    await club.quiet()
    await club.defaults()
    await club.command(ann, "/timezone Seoul")
    await club.command(ann, "/season 2027-03-03")
    await club.press(ann, "March 3")
    await quick_game(club, people, winner=1)
    await void_last(club)
    await tournament(club, "Winter cup", people, "Knock-out")
    await club.all_press(people, "Ready")
    await club.finish(await club.table_of(ann))
    await club.command(ann, "/daily")
    await club.press(ann, "Post this each evening")
    await club.say(ann, "/daily")
    await play(club, ann)
    await club.tap(ann, "Show my name to all", "Remind me daily at this time")
    WALL.start += 4 * DAY
    await club.skip(HOUR)
    assert club.group.saying("season is over")


async def the_club(club, tables):
    """A league and a knock-out in play, a weekly night to come, a public link, and today's deals."""
    ann, bob, cy, _, ed, _, _, _, ivo = people = await club.members(9)
    await tournament(club, "League", people[:8], "Round robin")
    await club.command(ann, "/result 1 1000 600")
    await club.press(ivo, "Be a reserve")
    waiting = next(it for it in people if "Match 2" in it.chat.last.text)
    await club.tap(waiting, "Propose a time", "Mar 7", "19:00")
    league = next(it for it in await club.host.store.read(events.kept) if it.name == "League")
    await club.bot.mini_app.home.act(Visitor("tg:1", "Ann", Words("en"), "1"), f"event/{league.id}/publish")
    await tournament(club, "Spring cup", people[:8], "Knock-out")
    await club.command(ann, "/result Spring cup 1 400 1000")
    await club.command(ann, "/night 2027-03-12 20:00")
    await club.press(ann, "every week")
    for person, rounds in ((ed, 4), (bob, 3)):
        await club.command(person, "/daily")
        await club.say(person, "/daily")
        tables[f"daily {rounds}"] = await play(club, person, rounds)
    await into_a_trick(tables["daily 3"], 3)
    for person in (ann, ivo):
        await club.say(person, "/puzzle")
        arbiter = await club.arbiter(person)
        best = arbiter.export().current.attempt.exercise.puzzle.answers[0].choice
        await arbiter.submit(f"tg:{person.id}", do.Choose(arbiter.view(None).decision, best))
    await arbiter.submit(
        f"tg:{ivo.id}", do.Practise(Control.NEXT_PUZZLE, arbiter.view(f"tg:{ivo.id}").practice.mark)
    )
    tables["puzzle"] = arbiter
    await club.say(cy, "/sheet Cy & Oma, Opa & Joe")
    await club.say(cy, "/round 35 65")
    return f"public/{league.id}.{await club.host.key_value.get('club.public_pages', league.id, str)}"


async def the_pub(club):
    """Two nights with real cards and guests: one has ended, and at the other a sheet is open."""
    host, *_ = await another_group(club, "Pub", "Pa", "Pb")
    await club.defaults(target=300)
    for score in ("300 0", "35 65"):
        await club.skip(180)
        await club.command(host, "/night")
        await club.press(host, "Real cards", "Sign up")
        await club.command(host, "/guest Pa & Opa, Oma & Joe")
        await club.press(host, "At random")
        await club.say(host, f"/round {score}")
        if score == "300 0":
            await real_cards.tap(club, host, "Report")
            await club.press(host, "Count this result", "End the night", "End the night")


async def duplicate(club, tables):
    """One table has played the deal, and the other is in the middle of it."""
    people = await another_group(club, "Duplicate", *(f"D{it}" for it in "abcdefgh"))
    await tournament(club, "", people, "Duplicate", "Table options", "2", "Back")
    early, late = players(club, 1), players(club, 2)
    await club.all_press(early, "Ready")
    tables["sealed"] = await club.table_of(early[0])
    await play_out(tables["sealed"])
    await club.all_press(late, "Ready")
    tables["duplicate"] = await into_a_trick(await club.table_of(late[0]), 1)


async def the_night(club, tables):
    """One who was forgotten after a game, and a night's table with a follower who has made a prediction."""
    people = await another_group(club, "Night", "Na", "Nb", "Nc", "Nd", "Zebedee")
    await quick_game(club, people[1:])
    await club.say(people[4], "/daily")
    await club.say(people[4], "/leave")
    await club.tap(people[4], *coloured(people[4].chat.last, "danger"))
    await club.say(people[4], "/forgetme")
    await club.tap(people[4], "Forget me")
    await club.skip(60)
    await club.command(people[0], "/night")
    await club.all_press(people[:4], "Sign up")
    await club.press(people[0], "At random")
    tables["night"] = arbiter = await club.table_of(people[0])
    fan = club.telegram.person("Fan")
    await club.say(fan, f"/watch {arbiter.code}")
    await club.tap(fan, "Follow Night")
    await into_a_trick(arbiter)
    await club.quiet()
    await club.tap(fan, fan.chat.last.keyboard[0][0], on=fan.chat.last)


async def the_queue(club, tables):
    """Four have got their slow game, and a fifth waits for one."""
    for name in ("Qa", "Qb", "Qc", "Qd", "Qe"):
        await club.say(person := club.telegram.person(name), "/find")
        await club.tap(person, "A slow game instead")
        if name == "Qd":
            tables["slow"] = await club.table_of(person)


async def a_lan_table(place):
    """The same data directory has served `tichu host`."""
    async with Host.open(place, FRONT, chance=Random(2)) as host:
        arbiter = await host.open_table(None)
        for name in ("Ann", "Bob", "Cy", "Di"):
            await arbiter.submit(f"lan:{name}", do.Sit(name))
        await arbiter.order(do.Begin())
        return seen_at(await into_a_trick(arbiter))


async def bot(place):
    WALL.loop = asyncio.get_running_loop()
    async with FakeTelegram(limits=UNLIMITED) as telegram:
        telegram._ids = itertools.count(1)  # as in that store
        club, tables = ClubHarness(telegram, laid_out("release_1/small", place)), {}
        del telegram.chats[club.group.id]
        telegram._ids = itertools.count(5)
        club.group = telegram.group("Club", *club.people, type="group")
        hosted = await a_lan_table(place)
        await club.start(place)
        await the_first_days(club)
        public = await the_club(club, tables)
        persons = [f"tg:{it.id}" for it in club.people]
        await the_pub(club)
        await duplicate(club, tables)
        await the_night(club, tables)
        await the_queue(club, tables)

        people = await another_group(club, "Train", "Ta", "민준", "Tc", "Td")
        options = await club.host.store.read(clubs.default_options, club.home)
        away = await club.host.open_table(None, options=options, home=club.home, source=Casual(club.home))
        for seat, person in enumerate(people):
            await away.order(do.Place(f"tg:{person.id}", person.name, seat, "telegram"))
        await away.order(do.Begin())
        tables["away"] = await into_a_trick(away, rounds=1)
        await away.submit(away.people[0], do.GoOffline())
        await club.quiet()
        tickets = [ticket(it) for it in people]

        for reachable in (False, True):
            club.host.set_reachable("telegram", reachable)
            await asyncio.sleep(1)
        await club.host.store.write(orders.set_banned, "tg:999", True)
        await Upkeep(club.host, 365).once()
        await club.host.store.write(orders.ask_rescan)
        await asyncio.sleep(30)
        await club.quiet()

        chats = [it for it in telegram.chats.values() if not it.migrated_to]
        groups = [f"tg:{it.id}" for it in chats if not it.private]
        buttons = {it.data for chat in chats for each in chat.log for it in each.message.buttons if it.data}
        on_screen = {it.data for chat in chats for each in chat.from_bot for it in each.buttons}
        seen = {
            "wall": WALL(),
            "tables": {name: seen_at(it) for name, it in tables.items()},
            "hosted": hosted,
            "groups": groups,
            "persons": persons,
            "readings": await readings(club.host, groups, persons),
            "public": public,
            "buttons": {
                it: meaning(it) for it in sorted(buttons) if it in on_screen or it.startswith("club:")
            },
            "chats": [chat_of(it) for it in chats],
        }
        await club.host.store.read(backup, place / "backup")
        await club.stop()
    assert not telegram.mistakes
    with closing(sqlite3.connect(place / "tichu.db")) as connection:
        return plain(seen), tickets, dumped(connection), (place / "backup").read_bytes()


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
    chance, codes = Random(3), {}
    for target, level, timer in zip(
        itertools.cycle([1, 500, 1000, 10_000]), [*Level] * 3, itertools.cycle(Timer)
    ):
        high, watchers, hints = (chance.random() < 0.5 for _ in range(3))
        resume = Resume(
            Options(target, high, level, timer, watchers, hints, *map(chance.choice, ([0, 4], [30, 120]))),
            tuple(5 * chance.randrange(-100, 200) for _ in range(2)),
            tuple(chance.choices(["", "?", "A", "Z", "ㄱ", "ㅎ"], k=4)),
            NameHashes(chance.randrange(8), tuple(chance.randrange(32) for _ in range(4))),
        )
        codes[write_code(resume)] = plain(resume)
    return codes


def main(out):
    specimens = {name: shapes.specimens(kind) for name, kind in shapes.STORED.items()}
    with patch("time.time", WALL), patch.object(Thinker, "clear_mistake", first_choice):
        with tempfile.TemporaryDirectory() as scratch:
            seen, tickets, store, copy = run(bot(Path(scratch)))
        made = run(laptops(tickets))
    (out / "bot-backup.gz").write_bytes(copy)
    made |= {
        "bot.db": store,
        "bot.msgpack": msgpack.packb(seen),
        "away-tickets.txt": "\n".join(tickets).encode(),
        "resume-codes.msgpack": msgpack.packb(resume_codes()),
        "specimens.msgpack": msgpack.packb(specimens),
    }
    for name, data in made.items():
        (out / f"{name}.gz").write_bytes(gzip.compress(data, mtime=0))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
