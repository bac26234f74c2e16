"""How long turns and the overview take with a club night's tables in one group that talks all the while.

python -m benchmarks.club_tables [--tables N] [--minutes N] [--records DIR]
"""

import argparse
import asyncio
import tempfile
from pathlib import Path
from random import Random

from benchmarks.bot.lags import Lags, percentile
from benchmarks.bot.replaying import Party, Records
from benchmarks.bot_latency import ROUND_TRIP
from telegram_front.club.render.tables import entry
from telegram_front.render.words import words_for
from tests import needs, simulated_time
from tests.telegram_front.club.harness import ClubHarness, keep_talking
from tests.telegram_front.fake_telegram import FakeTelegram
from tichu_core.host.tasks import BackgroundTasks
from tichu_core.table.options import Timer
from tichu_core.table.state import Status

TURN = 2.5  # seconds


class OverviewLags:
    """Times each change of what the overview says of a table, until the group has been sent it."""

    def __init__(self, club):
        self.samples, self.unseen, self._said, self._now = [], {}, {}, club.telegram.now
        club.host.subscribe(self._changed)
        club.group.listeners.append(self._arrived)

    def _changed(self, change):
        table = change.arbiter.view(None)
        if table.status is Status.PLAYING:
            said = entry(words_for("en"), table)
            if said != self._said.get(table.id):
                self._said[table.id] = said
                self.unseen.setdefault(table.id, []).append(self._now())

    def _arrived(self, sent):
        for id in list(self.unseen):
            if sent.action != "delete" and self._said[id] in sent.message.html:
                self.samples += [sent.time - since for since in self.unseen.pop(id)]


async def measure(args, pinned):
    records = Records(args.records)
    with tempfile.TemporaryDirectory() as data:
        async with FakeTelegram(latency=ROUND_TRIP) as telegram, BackgroundTasks() as tasks:
            club = ClubHarness(telegram, Path(data))
            club.group.bot_is_admin = pinned
            await club.start(club.place, dealer=records.dealer)
            people = await club.members(4 * args.tables)
            await club.defaults(target=10_000, timer=Timer.LIVE)
            tasks.start(keep_talking(club.group, people))
            await club.command(club.ann, "/night")
            await club.all_press(people, "Sign up")
            lags, overview = Lags(telegram, club.bot), OverviewLags(club)
            await club.press(club.ann, "At random")
            parties = []
            for number, listing in enumerate(await club.playing()):
                parties.append(
                    Party(await club.host.table(listing.id), people, records, TURN, Random(number))
                )
                lags.follow(parties[-1], club.group, [])
            games = [tasks.start(it.play()) for it in parties]
            sent = len(club.group.log)
            ended, _ = await asyncio.wait(games, timeout=60 * args.minutes)
            assert not ended and not telegram.mistakes, (ended, telegram.mistakes)
            for game in games:
                game.cancel()
            sent = len(club.group.log) - sent
            await club.quiet()
            await club.stop()
    print(
        f"{len(parties)} tables, {'pinned' if pinned else 'not pinned'}: {len(telegram.too_fast)} 429s,",
        f"{sent / args.minutes:.1f} messages a minute to the group;",
        f"p95 of {len(lags.samples['turn'])} turns {percentile(lags.samples['turn']):.2f} s,",
        f"p95 of {len(overview.samples)} changes to the overview {percentile(overview.samples):.2f} s",
        f"(worst {max(overview.samples):.2f} s, {len(overview.unseen)} never shown)",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=6, choices=range(2, 7))
    parser.add_argument("--minutes", type=float, default=20)
    parser.add_argument("--records", type=Path, default=needs.SHARED / "records" / "real")
    args = parser.parse_args()
    for pinned in (True, False):
        simulated_time.run(measure(args, pinned))


if __name__ == "__main__":
    main()
