"""What the samples of each release since the second hold, and the tests that they all must pass."""

import itertools
from contextlib import AsyncExitStack
from random import Random

import pytest

from lan_node.node.failover.ballots import Ballot, opened, read, redealt
from lan_node.node.state import node_states
from lan_node.server.identity import FRONT
from tests.dealing import deal
from tests.stored.samples import (
    assert_kept,
    assert_seen_as_before,
    laid_out,
    restored,
    sample,
    unzipped,
)
from tests.tables import move
from tests.telegram_front.fake_telegram import Button
from tests.tichu_core.tickets.test_tickets import laptop
from tichu_core.host.host import Host
from tichu_core.host.tickets import Tickets
from tichu_core.table import commands as do
from tichu_core.table.resume import read_code
from tichu_core.tickets.hand_back import write_file


def hosting(place, role="telegram"):
    return Host.open(place, role, chance=Random(0), start=False, tickets=role == "telegram")


class Release:
    def __init__(self, name):
        self.name, self.bot, self.laptop = name, sample(f"{name}/bot"), sample(f"{name}/laptop")
        self.tables = self.bot["tables"]

    def host_fixture(self):
        """A host that stands still, on the bot's store and on its backup in each kind of store."""

        @pytest.fixture(params=["store", "backup", "backup in postgres"])
        async def host(request, tmp_path):
            if request.param == "store":
                place = laid_out(f"{self.name}/bot", tmp_path)
            else:
                empty = (
                    tmp_path
                    if request.param == "backup"
                    else request.getfixturevalue("postgres").new_database()
                )
                place = await restored(f"{self.name}/bot", empty)
            async with hosting(place) as host:
                await Tickets.open(host)
                yield host

        return host

    def old_chats(self, telegram):
        """Gives Telegram the bot's chats, with their numbers and messages, and returns them by title."""
        for old in sorted(self.bot["chats"], key=lambda it: it["id"] < 0):
            telegram._ids = itertools.count(abs(old["id"]) % 10**12)
            if old["id"] not in telegram.chats and old["id"] > 0:
                telegram.person(old["title"])
            elif old["id"] not in telegram.chats:
                group = telegram.group(old["title"], *(telegram.people[it] for it in old["members"]))
                assert group.id == old["id"]
            chat = telegram.chats[old["id"]]
            chat.started = True
            for id, text, rows in old["messages"]:
                chat.ids = itertools.count(id)
                chat.add(
                    text=text, html=text, keyboard=tuple(tuple(Button(*it) for it in row) for row in rows)
                )
        telegram._ids = itertools.count(10**6)
        return {it["title"]: telegram.chats[it["id"]] for it in self.bot["chats"]}


class AnyRelease:
    """A subclass sets `release`, and its module has that release's `host` fixture."""

    release: Release

    async def test_everyone_sees_what_they_saw(self, host):
        for table in self.release.tables.values():
            await assert_seen_as_before(host, table)

    async def test_the_game_that_is_away_comes_back_by_its_file(self, host):
        arbiter, _ = await (await Tickets.open(host)).receive(
            next(iter(self.release.tables["away"]["views"])), unzipped(f"{self.release.name}/away.tichu")
        )
        for seat in (0, 1):
            await arbiter.submit(arbiter.people[seat], do.Reply(arbiter.view(None).votes[0].id, True))
        assert_kept(self.release.tables["away"]["rounds"] + self.release.laptop["rounds"], arbiter.rounds())
        assert_kept(
            next(iter(self.release.laptop["views"].values()))["game"]["history"],
            arbiter.view(None).game.history,
        )

    def test_the_tickets_open_the_round_that_the_bot_had(self):
        bench = laptop(unzipped(f"{self.release.name}/away-tickets.txt").decode().split())
        for view in self.release.tables["away"]["views"].values():
            seen = bench.view(bench.table.sitter(view["seat"]).person).game
            assert_kept(
                [view["game"][it] for it in ("hand", "history", "totals")],
                [seen.hand, seen.history, seen.totals],
            )

    async def test_the_laptop_plays_its_carried_game_on_and_the_bot_takes_it(self, tmp_path):
        async with (
            hosting(laid_out(f"{self.release.name}/laptop", tmp_path / "laptop"), FRONT) as host,
            hosting(laid_out(f"{self.release.name}/bot", tmp_path / "bot")) as bot,
        ):
            await assert_seen_as_before(host, self.release.laptop)
            (state,) = await node_states(host.key_value)
            assert state.hosting and len(state.key.shares) == 4
            arbiter = await host.table(state.table)
            arbiter.hold(False)
            await arbiter.submit(arbiter.people[0], do.Pause(False))
            while len(arbiter.rounds()) == len(self.release.laptop["rounds"]):
                await move(arbiter)
            sender = next(iter(self.release.tables["away"]["views"]))
            _, new = await (await Tickets.open(bot)).receive(sender, write_file(arbiter.export()))
            assert new

    async def test_the_guests_ballots_open_the_laptops_table(self, tmp_path):
        async with AsyncExitStack() as stack:
            names = ["laptop", *(f"guest-{it}" for it in range(4))]
            host, *guests = [
                await stack.enter_async_context(
                    hosting(laid_out(f"{self.release.name}/{it}", tmp_path / it), FRONT)
                )
                for it in names
            ]
            ballots = [read((await node_states(it.key_value))[0].backup.ballot, Ballot) for it in guests]
            table = (await host.table(self.release.laptop["id"])).export()
            assert opened(ballots) == table
            assert redealt(ballots[:1], deal()).game.totals == table.game.totals

    def test_every_resume_code_reads_the_same(self):
        for code, meaning in sample(f"{self.release.name}/resume-codes").items():
            assert_kept(meaning, read_code(code))
