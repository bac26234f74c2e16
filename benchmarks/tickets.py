"""A ticket's length, and how soon play goes on after the last one: `python -m benchmarks.tickets`.

The host is a real `tichu host --carry` on the loopback. Its players are clients of the protocol, and then
pages in Chromium, which all share this machine.
"""

import argparse
import asyncio
import contextlib
import statistics
import sys
import tempfile
import time
from random import Random

from msgspec.structs import replace

from tests.lan_node.harness import Clients
from tests.lan_node.namespaces import Process
from tests.lan_node.page.phone import Phone, chromium
from tests.tables import PEOPLE, Bench
from tests.tichu_cli.cloud import cloud
from tests.tichu_cli.test_tickets import hand_in, sit
from tichu_core.players.levels import decide
from tichu_core.rules.choices import Pass
from tichu_core.rules.game import new_game
from tichu_core.rules.referee import apply
from tichu_core.rules.round import Stage, shuffled
from tichu_core.rules.view import awaited, stage_of, view
from tichu_core.table.names import MAX_NAME
from tichu_core.tickets.ticket import issue_all, write_link

MOST_CHARACTERS = 1500
MOST_SECONDS = 1.0
NAMES = {"short names": PEOPLE, "the longest Korean names": [it * MAX_NAME for it in "김이박최"]}


def sensibly(seen):
    return decide("normal", seen, 0)


def slowly(seen):
    """One card at a time, and only from the fullest hand, so that all four stay in and mostly pass."""
    if seen.stage is not Stage.TURN:
        return sensibly(seen)
    singles = [it for it in seen.plays if it.cards.bit_count() == 1]
    if seen.can_pass and not (singles and seen.counts[seen.seat] > seen.counts[seen.seat - 3]):
        return Pass()
    return (singles or seen.plays)[0]


def last_ticket(names, choose, seed):
    """Its length when the round has ended, late in a long game, and the round's moves."""
    table = Bench(*names).begin().table
    game = new_game(table.game.rules, shuffled(Random(seed)), (-1000, 500))
    while stage_of(game) is not Stage.OVER:
        seat = awaited(game)[0]
        game = apply(game, seat, choose(view(game, seat)))
    table = replace(table, id="0" * 16, seq=100_000, decision=100_000, deal_decision=100_000).with_current(
        game=game
    )
    return len(write_link(issue_all(bytes(32), table)[0])), len(game.round.history)


@contextlib.asynccontextmanager
async def waiting_host():
    """Gives its `listening` event."""
    with tempfile.TemporaryDirectory() as data:
        flags = "--carry", "--headless", "--json", "--port", "0", "--bind", "127.0.0.1", "--no-zeroconf"
        host = Process([sys.executable, "-m", "tichu_cli", "host", *flags, "--data", data])
        try:
            yield await asyncio.to_thread(host.wait_for, "listening")
        finally:
            host.kill()


async def mid_trick(seed):
    """Four tickets, and the round's moves so far."""
    async with cloud(*PEOPLE, seed=seed) as bot:
        await bot.play_until(lambda game: len(game.history) > 40 and game.top)
        return await bot.cut_off(), bot.view.game.history


async def time_clients(seed):
    """From the last ticket, until four clients of the protocol all have their hands."""
    links, history = await mid_trick(seed)
    async with waiting_host() as listening:
        clients = Clients(listening["port"])
        waiting = [(await hand_in(clients, it))[0] for it in links[:3]]
        started = time.monotonic()
        waiting.append((await hand_in(clients, links[3]))[0])
        seated = await asyncio.gather(*(sit(clients, it) for it in waiting))
        seconds = time.monotonic() - started
        assert all(len(it.view["game"]["history"]) >= len(history) for it in seated)
        await clients.close()
    return seconds


async def time_pages(seed):
    """From when the last page connects with its ticket, until all four pages have drawn the trick."""
    links, history = await mid_trick(seed)
    async with chromium() as browser, waiting_host() as listening:
        url, opened = listening["url"], []
        phones = [await Phone.open(browser, url + it.partition("=")[2]) for it in links[:3]]
        await phones[2].sees("missing from: Di.")
        phones.append(last := await Phone.open(browser, url))
        await last.control("ticket").fill(links[3])
        await asyncio.sleep(2)  # the browser goes on setting its pages up for a while
        last.page.on("websocket", lambda _: opened.append(time.monotonic()))
        await last.tap("ticket.hand_in")
        views = await asyncio.gather(*(it.until() for it in phones))
        assert all(it.game.history[: len(history)] == history for it in views)
        return time.monotonic() - opened[0]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=100)
    parser.add_argument("--runs", type=int, default=5)
    args, met = parser.parse_args(), True
    for title, names in NAMES.items():
        for choose in (sensibly, slowly):
            length, moves = max(last_ticket(names, choose, seed) for seed in range(args.rounds))
            print(f"{title}, played {choose.__name__}: at most {length} characters, after {moves} moves")
            met &= length <= MOST_CHARACTERS
    for title, timed in (("clients have their hands", time_clients), ("pages have drawn", time_pages)):
        if seconds := [asyncio.run(timed(seed)) for seed in range(args.runs)]:
            print(f"four {title}: median {statistics.median(seconds):.2f} s, worst {max(seconds):.2f} s")
            met &= max(seconds) <= MOST_SECONDS
    return not met


if __name__ == "__main__":
    sys.exit(main())
