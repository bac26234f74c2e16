"""How the samples were made. It runs in a checkout of a5659f5, and they are never made again.

PYTHONPATH=. python -P PATH/make.py DIRECTORY
tichu backup DIRECTORY/bot-backup.gz    # of the store in bot.db.gz
"""

import asyncio
import gzip
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path
from random import Random
from typing import get_args

import msgpack
import msgspec
from tests.lan_node.rig import CODE, hosted
from tests.telegram_front.stand_in import UNLIMITED, StandIn

from lan_node.protocol import codec, frames
from telegram_front.buttons.actions import read_press
from tests.simulated_time import run
from tests.tables import move, seated
from tests.telegram_front.tapping import gather, serving
from tichu_core.host import Host
from tichu_core.players.levels import decide
from tichu_core.rules.round import Stage
from tichu_core.table import commands as do
from tichu_core.table import events
from tichu_core.table.options import Level, Options, Timer
from tichu_core.table.resume import Resume, write_code
from tichu_core.table.state import Closing, Reaction, Status

PHASES = {
    "lobby": lambda view: True,
    "grand": lambda view: len(view.game.waiting) == 2,
    "exchange": lambda view: view.game.stage is Stage.EXCHANGE and len(view.game.waiting) == 2,
    "turn": lambda view: view.game.sheet and view.game.stage is Stage.TURN and view.game.top,
    "wish": lambda view: view.game.stage is Stage.WISH,
    "closing": lambda view: view.game.stage is Stage.CLOSING,
    "dragon": lambda view: view.game.stage is Stage.DRAGON,
    "between rounds": lambda view: view.game.stage is Stage.OVER,
    "paused": lambda view: view.game.top,
    "voting": lambda view: view.game.top,
    "won": lambda view: view.status is Status.OVER,
    "closed": lambda view: view.game.top,
}
LAST_STEP = {"paused": do.Pause(True), "voting": do.Vote()}


def plain(value):
    return msgpack.unpackb(msgspec.msgpack.encode(value))


async def store(place):
    """A bot's table in each phase, with what its people saw and the buttons that they were left with."""
    tables = {}
    async with StandIn(limits=UNLIMITED) as telegram, serving(telegram, place) as bot:
        for phase, reached in PHASES.items():
            people = [telegram.person(name) for name in ("Ann", "Bob", "민준", "Di")]
            group = telegram.group(phase, *people)
            await gather(people, group, "1" if phase == "won" else "500", begin=phase != "lobby")
            await asyncio.sleep(3)
            arbiter = await bot.host.table((await bot.host.tables(person=f"tg:{people[0].id}"))[0].id)
            while not reached(arbiter.view(None)):
                await move(arbiter)
            arbiter.hold(True)
            if phase in LAST_STEP:
                await arbiter.submit(arbiter.people[0], LAST_STEP[phase])
            if phase == "closed":
                await arbiter.order(do.Close(Closing.OPERATOR))
            await asyncio.sleep(5)
            await bot.transport.outbox.drain(90)
            panels = [[m for m in it.chat.from_bot if m.keyboard][-1:] for it in people]
            tables[phase] = {
                "id": arbiter.id,
                "group": group.id,
                "views": {it: plain(arbiter.view(it)) for it in arbiter.people.values()},
                "rounds": plain(arbiter.rounds()),
                "buttons": {
                    f"tg:{person.id}": [
                        [it.text, it.data, bool(it.style), plain(read_press(it.data))]
                        for message in panel
                        for it in message.buttons
                        if it.data
                    ]
                    for person, panel in zip(people, panels, strict=True)
                },
            }
    async with Host.open(place, "play", chance=Random(5)) as host:
        arbiter = await seated(host, "local:player", target=200)
        while not arbiter.view(None).game.top:
            await move(arbiter)
    with closing(sqlite3.connect(place / "tichu.db")) as database:
        database.execute("VACUUM INTO ?", [str(place / "copy.db")])
    return tables


async def host_frames():
    """A frame of each shape from a game of three nodes and a spectator, and the rare ones from the codec."""
    async with hosted(pace=1, target=300) as table:
        seeker = await table.connect()
        await seeker.send("seek", version=1)
        await seeker.frame("here")
        await table.sit("Eve", code="WRONG")
        guests = [
            await table.sit("Ann", port=8434, records=True),
            await table.sit("민준", language="ko"),
            await table.sit("Cy", language="en"),
        ]
        await table.hello(code=CODE, language="en")
        await guests[1].request("begin")
        await guests[0].request("begin")
        await asyncio.sleep(1)
        await guests[2].ask("invite", seat=2)
        asked = False
        while (arbiter := table.arbiter).table.status is Status.PLAYING:
            view = arbiter.view(arbiter.people[2])
            if view.game.plays and view.game.asked and not asked:
                asked = await guests[2].ask("pick", cards=list(codec._listed(view.game.plays[0].cards)))
            await move(arbiter)
        await guests[2].ask("record")
        await asyncio.sleep(1)
        view, hint = arbiter.view(None), decide("normal", view.game, 0)
        shapes = {}
        for frame in (frame for client in table.all for frame in client.frames):
            game = frame.get("view", {}).get("game") or {}
            told = tuple(it["event"] for it in frame.get("events", ()))
            filled = tuple(name for name, value in frame.items() if value)
            shapes.setdefault(
                (frame["type"], filled, game.get("stage"), game.get("seat") is None, told), frame
            )
    rare = (
        *(events.Left(1, "Bob", True), events.Called(0, True), events.Wished(0, 8), events.DragonGiven(0, 1)),
        *(events.Reminded(0), events.TimedOut(0), events.WentAway(0), events.StoodIn(0), events.Returned(0)),
        *(events.Paused(0, True), events.Voted(0, True, 1), *(events.Reacted(0, it) for it in Reaction)),
        *map(events.Closed, Closing),
    )
    others = (
        frames.Ping(),
        frames.Call(),
        frames.Release(),
        frames.Answer("a", choice=hint),
        frames.Update(view, rare),
    )
    found = [*shapes.values(), *(msgpack.unpackb(codec.encode(it)) for it in others)]
    assert {it["type"] for it in found} == {it.__struct_config__.tag for it in get_args(frames.FromHost)}
    told = {event["event"] for it in found for event in it.get("events", ())}
    assert told == {it.__struct_config__.tag for it in get_args(events.Event)}
    return found


def resume_codes():
    chance, codes = Random(1), {}
    for _ in range(40):
        switches = [chance.random() < 0.5 for _ in range(3)]
        target, level, timer = (
            chance.choice([1, 500, 1000, 10_000]),
            chance.choice([*Level]),
            chance.choice([*Timer]),
        )
        totals = tuple(5 * chance.randrange(-100, 200) for _ in range(2))
        initials = tuple(chance.choices(["", "?", "A", "M", "Z", "ㄱ", "ㅇ", "ㅎ"], k=4))
        resume = Resume(Options(target, switches[0], level, timer, *switches[1:]), totals, initials)
        codes[write_code(resume)] = plain(resume)
    return codes


def main(out):
    with tempfile.TemporaryDirectory() as scratch:
        made = {"bot": run(store(Path(scratch))), "frames": run(host_frames())}
        (out / "bot.db.gz").write_bytes(gzip.compress(Path(scratch, "copy.db").read_bytes(), mtime=0))
    for name, value in (made | {"resume-codes": resume_codes()}).items():
        (out / f"{name}.msgpack.gz").write_bytes(gzip.compress(msgpack.packb(value), mtime=0))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
