"""Tables on the page while people browse a large club: `python -m benchmarks.club_browsing [--people 0]`.

The tables are those of `page_load`. The club has 10,000 rated games between 200 members, 20 finished
tournaments and one of 64 pairs in its third round. Each person opens one of its pages every 5 s on average,
by a random offer of the page that they are on, and Telegram is asked each time whether they are a member.
"""

import argparse
import asyncio
import os
import statistics
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from random import Random

import msgspec

from benchmarks import page_load
from lan_node.protocol import codec, frames
from telegram_front.transport.places import FRONT, person_of
from tests import busy_club
from tests.telegram_front.fake_telegram import FakeTelegram, launch_data
from tests.telegram_front.home.harness import offers
from tichu_core.club.signups import Member
from tichu_core.host.clubs.clubs import Clubs
from tichu_core.host.host import Host
from tichu_core.host.tasks import BackgroundTasks
from tichu_core.text import Words

GAMES, MEMBERS, LOOK = 10_000, 200, 5.0  # LOOK: seconds on a page


async def fill(host, club, people):
    async def english(_):
        return Words("en")

    async def reachable(_):
        return True

    members = [Member(person_of(it.id), it.name) for it in people]
    await host.store.write(busy_club.fill, club, members, GAMES, 600)  # all in this season or the last
    async with (clubs := Clubs(host, FRONT, english, reachable)).running():
        organiser = busy_club.Organiser(clubs, club, "Club", members)
        for number in range(20):
            await organiser.tournament(f"Cup {number}", 32, rounds=4)
        await organiser.tournament("Open", 128, rounds=2)


class Browsing:
    def __init__(self, telegram, club):
        self.telegram, self.club, self.chance = telegram, club, Random(2)
        self.seconds, self.kinds, self.refused = [], Counter(), Counter()

    async def run(self, http, number, person):
        await asyncio.sleep(self.chance.uniform(0, LOOK))
        socket = await http.ws_connect("/ws", headers={"X-Forwarded-For": f"10.9.0.{number}"})
        data = launch_data(self.telegram.token, person.id, person.name)
        await socket.send_bytes(codec.encode(frames.Hello(init_data=data, language="en", page=self.club)))
        shown = {"page": None, "asked": 0.0}
        async with BackgroundTasks() as tasks:
            tasks.start(self._ask(socket, shown))
            async for message in socket:
                frame = msgspec.msgpack.decode(message.data)
                if frame["type"] == "ping":
                    await socket.send_bytes(page_load.PONG)
                elif frame["type"] == "home":
                    shown["page"] = frame["page"]
                elif frame["type"] == "answer":
                    self.seconds.append(time.perf_counter() - shown["asked"])
                else:
                    self.refused[frame["code"]] += 1

    async def _ask(self, socket, shown):
        while True:
            await asyncio.sleep(self.chance.uniform(0.5, 1.5) * LOOK)
            if page := shown["page"]:
                paths = [it["page"] for it in offers(page) if "page" in it and it["name"] != "review"]
                path = self.chance.choice([*paths[:14], *[self.club] * (1 + 4 * ("tabs" not in page))])
                self.kinds[path.split("/")[2 * path.startswith("club/") * (path != self.club)]] += 1
                shown["asked"] = time.perf_counter()
                await socket.send_bytes(codec.encode(frames.Browse(str(shown["asked"]), path)))

    def report(self):
        cuts = [1000 * it for it in statistics.quantiles(self.seconds, n=100)]
        print(
            f"{len(self.seconds)} pages ({dict(self.kinds)}): median {cuts[49]:.0f} ms, "
            f"95th percentile {cuts[94]:.0f}, 99th {cuts[98]:.0f}; refused: {dict(self.refused)}"
        )


async def measure(place, args):
    async with FakeTelegram() as telegram:
        run = page_load.Run(telegram, args.tables, args.turn)
        people = [telegram.person(f"Member {n}") for n in range(MEMBERS)]
        (group := telegram.group("Club", *people)).bot_is_admin = True
        async with Host.open(place, FRONT, start=False) as host:
            await fill(host, f"tg:{group.id}", people)
        browsing = Browsing(telegram, f"club/tg:{group.id}")
        async with run.bot(place):
            await run.open_pages(args.tables)
            for number, person in enumerate(people[: args.people]):
                run.tasks.start(browsing.run(run.http, number, person))
            await asyncio.sleep(LOOK)
            print(sample := await run.sample(args.seconds), flush=True)
        if args.people:
            browsing.report()
        return sample.met and not browsing.refused


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=300)
    parser.add_argument("--people", type=int, default=MEMBERS, help="0 gives the tables alone, to compare")
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--turn", type=float, default=page_load.TURN, help="in seconds")
    args = parser.parse_args()
    print(f"load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores", flush=True)
    page_load.allow_many_sockets()
    with tempfile.TemporaryDirectory() as scratch:
        return not asyncio.run(measure(Path(scratch), args))


if __name__ == "__main__":
    sys.exit(main())
