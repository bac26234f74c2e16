"""How long players and watchers wait, with recorded rounds replayed as taps through the Bot API stand-in.

python -m benchmarks.bot_latency [one|busy|capacity|harsh] [--real-time] [--minutes N] [--records DIR]
"""

import argparse
import asyncio
import statistics
import tempfile
from pathlib import Path
from random import Random

from benchmarks.bot.lags import KINDS, Lags, percentile
from benchmarks.bot.replaying import Party, Records
from telegram_front.transport.places import person_of
from tests import needs, simulated_time
from tests.telegram_front import tapping
from tests.telegram_front.fake_telegram import HARSH, PUBLISHED, FakeTelegram

ROUND_TRIP = 0.15
ONE = {"turn": 1.2, "waiting": 2, "board": 4}
BUSY = {"turn": 1.5, "waiting": 5, "board": 6, "watcher": 30}
WARM_UP = 60  # seconds over which the tables open


async def run_table(telegram, bot, lags, records, number, seconds, watchers, target, parties):
    chance = Random(number)
    await asyncio.sleep(chance.uniform(0, WARM_UP / 2))
    people = [telegram.person(name, chance.choice(["en", "ko"])) for name in ("Ann", "Bob", "민준", "Dee")]
    group = telegram.group(f"Club {number}", *people)
    await tapping.gather(people, group, target, begin=False)
    arbiter = await bot.host.table((await bot.host.tables(person=person_of(people[0].id)))[0].id)
    fans = [telegram.person("Fan") for _ in range(watchers)]
    for fan in fans:
        fan.say(f"/watch {arbiter.export().code}")
    people[0].say("/begin", group)
    await group.until(lambda: arbiter.export().game)
    parties.append(party := Party(arbiter, people, records, seconds, chance))
    lags.follow(party, group, [fan.chat for fan in fans])
    await party.play()


async def measure(args, tables, seconds, watchers=0, limits=PUBLISHED, to_the_end=False):
    """Prints one line, and returns the 95th percentiles."""
    records, parties, target = Records(args.records), [], 1000 if to_the_end else 10_000
    with tempfile.TemporaryDirectory() as data:
        async with (
            FakeTelegram(latency=ROUND_TRIP, limits=limits, history=False) as telegram,
            tapping.serving(telegram, Path(data), most_live_tables=tables, dealer=records.dealer) as bot,
        ):
            lags = Lags(telegram, bot)
            games = asyncio.gather(
                *(
                    run_table(
                        telegram, bot, lags, records, n, seconds, (watchers + n) // tables, target, parties
                    )
                    for n in range(tables)
                )
            )
            await asyncio.wait([games], timeout=WARM_UP)
            lags.restart()
            began, calls = telegram.now(), _messages(telegram)
            await asyncio.wait([games], timeout=None if to_the_end else 60 * args.minutes)
            rate = (_messages(telegram) - calls) / (telegram.now() - began)
            games.cancel()
            if not isinstance(failure := (await asyncio.gather(games, return_exceptions=True))[0], list):
                assert isinstance(failure, asyncio.CancelledError), repr(failure)
            await bot.transport.outbox.drain(300)
            stale = sum(map(bool, lags.unseen.values()))
    assert not telegram.mistakes, telegram.mistakes[0]
    answers = [
        tap.answered - ROUND_TRIP / 2 - tap.delivered for it in parties for tap in it.taps if tap.answered
    ]
    held = sum(it.description == "held" for it in telegram.too_fast)
    p95 = {kind: percentile(lags.samples[kind]) for kind in KINDS}
    turns = [time for party in parties for time in party.turn_times]
    print(
        f"{tables} tables, {watchers} watchers: {len(turns)} turns of {statistics.mean(turns):.1f} s,",
        f"{rate:.1f} messages/s, {len(telegram.too_fast) - held} 429s, {held} held,",
        f"{stale} stale chats; p95:",
        *([f"answer {1000 * percentile(answers):.0f} ms,"] if args.real_time else []),
        ", ".join(f"{kind} {p95[kind]:.2f} s" for kind in KINDS if lags.samples[kind]),
        *([f"; {len(parties)} games finished"] if to_the_end else []),
        flush=True,
    )
    return p95


def _messages(telegram):
    return sum(
        count for method, count in telegram.calls.items() if method.startswith(("send", "edit", "delete"))
    )


def met(p95, targets):
    missed = [f"{kind} over {limit} s" for kind, limit in targets.items() if p95[kind] > limit]
    print(f"  missed: {', '.join(missed)}" if missed else "  all targets met", flush=True)
    return not missed


async def one(args):
    met(await measure(args, 1, 2.5), ONE)


async def busy(args):
    met(await measure(args, 20, 5, 100), BUSY)


async def capacity(args):
    tables = 20
    while met(await measure(args, tables + 2, 5, 100), BUSY):
        tables += 2
    print(f"{tables} live tables fit beside 100 watchers")


async def harsh(args):
    await measure(args, 3, 2.5, 6, HARSH, to_the_end=True)


def main():
    cases = {case.__name__: case for case in (one, busy, capacity, harsh)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("case", nargs="?", choices=cases)
    parser.add_argument("--real-time", action="store_true", help="so that the CPU and the disk count")
    parser.add_argument("--minutes", type=float, default=20)
    parser.add_argument("--records", type=Path, default=needs.SHARED / "records" / "real")
    args = parser.parse_args()
    for name in [args.case] if args.case else cases:
        (asyncio.run if args.real_time else simulated_time.run)(cases[name](args))


if __name__ == "__main__":
    main()
