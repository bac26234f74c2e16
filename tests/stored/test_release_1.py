"""Today's code goes on from what a5659f5 stored: a bot with a table in each phase, seats and buttons."""

import asyncio
from random import Random

import msgpack
import msgspec
import pytest

from lan_node.node.failover.ballots import Ballot, opened, read
from lan_node.node.state import NodeState
from lan_node.protocol import codec
from telegram_front.buttons.actions import read_press
from tests.stored.samples import (
    SAMPLES,
    as_known_to,
    assert_kept,
    assert_seen_as_before,
    laid_out,
    plain,
    restored,
    sample,
)
from tests.tables import move, play_out
from tests.telegram_front.fake_telegram import UNLIMITED, Button, StandIn
from tests.telegram_front.tapping import serving
from tichu_core.host.host import Host
from tichu_core.store import history, ratings
from tichu_core.store.migrations.table import decode_table
from tichu_core.table.commands import Begin, Pause, Reply, Rewind
from tichu_core.table.resume import read_code
from tichu_core.table.seating import has_left
from tichu_core.table.state import Status, VoteKind

TABLES = sample("release_1/bot")


@pytest.fixture
def store(tmp_path):
    return laid_out("release_1/bot", tmp_path)


async def test_everyone_sees_what_they_saw(store):
    async with Host.open(store, "telegram", start=False) as host:
        for table in TABLES.values():
            await assert_seen_as_before(host, table)


async def test_its_backup_is_restored_with_every_table_and_game(place):
    async with Host.open(await restored("release_1/bot", place), "telegram", start=False) as host:
        for table in (it for phase, it in TABLES.items() if phase != "closed"):
            arbiter = await host.table(table["id"])
            assert_kept(table["rounds"], arbiter.rounds())
            for person, view in table["views"].items():
                assert_kept(view["game"], arbiter.view(person).game)
        game = await host.store.read(history.past_game, f"{TABLES['won']['id']}-1")
        assert_kept(TABLES["won"]["rounds"], game.rounds)


@pytest.mark.parametrize("phase", [it for it in TABLES if it not in ("won", "closed")])
async def test_the_round_is_played_to_its_end(phase, store):
    async with Host.open(store, "telegram", chance=Random(0), start=False) as host:
        arbiter = await host.table(TABLES[phase]["id"])
        if phase in ("lobby", "paused"):
            await arbiter.submit(arbiter.people[0], Begin() if phase == "lobby" else Pause(False))
        before = arbiter.rounds()
        while len(arbiter.rounds()) == len(before):
            await move(arbiter)
        assert arbiter.rounds()[:-1] == before


async def test_a_game_in_the_terminal_goes_on_at_its_level(store):
    async with Host.open(store, "play", chance=Random(0)) as host:
        (listing,) = await host.tables()
        arbiter = await host.table(listing.id)
        assert arbiter.view(None).options.level == "normal"
        while arbiter.view(None).status is Status.PLAYING:
            await move(arbiter)
        assert max(arbiter.view(None).game.totals) >= 200


@pytest.mark.parametrize("phase", ["grand", "exchange", "turn", "wish", "dragon"])
async def test_a_button_that_is_still_in_a_chat_makes_its_move(phase, store):
    table = TABLES[phase]
    asked = next(it for it, view in table["views"].items() if view["seat"] in view["game"]["waiting"])
    data = next(data for _, data, _, (action, *_) in table["buttons"][asked] if action[0] <= 7)
    async with Host.open(store, "telegram", start=False) as host:
        await (await host.table(table["id"])).order(Rewind())  # its timer ran on while the others were played
    async with StandIn(limits=UNLIMITED) as telegram:
        people = {}
        for _ in TABLES:  # in the order that gave them their numbers
            friends = [telegram.person(name) for name in ("Ann", "Bob", "민준", "Di")]
            telegram.group("Club", *friends)
            people |= {f"tg:{it.id}": it for it in friends}
        person = people[asked]
        person.chat.started = True
        async with serving(telegram, store) as bot:
            arbiter = await bot.host.table(table["id"])
            await asyncio.sleep(1)
            before = arbiter.view(asked).game
            await person.tap(person.chat.add(text="An old panel"), Button("", data))
            await asyncio.sleep(1)
            assert before.asked and arbiter.view(asked).game != before


def test_the_ballots_of_its_seats_open_their_table():
    stored = (SAMPLES / "release_1/seats.msgpack").read_bytes()
    host, *voters = msgspec.msgpack.decode(stored, type=list[NodeState])
    assert host.hosting and len(host.key.shares) == len(voters) == 2
    table = opened([read(it.backup.ballot, Ballot) for it in voters])
    assert (table.id, len(table.rounds())) == (host.table, 1) and table.game.round.top


def test_every_frame_of_a_host_is_read_and_loses_nothing():
    for frame in sample("release_1/frames"):
        again = msgpack.unpackb(codec.encode(codec.from_host(msgpack.packb(frame))))
        assert as_known_to(frame, again) == frame


def test_every_button_keeps_its_fields_in_their_order():
    buttons = [it for table in TABLES.values() for panel in table["buttons"].values() for it in panel]
    assert len(buttons) > 100
    for _label, data, _coloured, (action, *rest) in buttons:
        action_today, *rest_today = plain(read_press(data))
        assert (action_today[: len(action)], rest_today[: len(rest)]) == (action, rest)


def test_every_resume_code_reads_the_same():
    for code, meaning in sample("release_1/resume-codes").items():
        assert_kept(meaning, read_code(code))


async def test_its_open_vote_goes_on(store):
    async with Host.open(store, "telegram", start=False) as host:
        arbiter = await host.table(TABLES["voting"]["id"])
        (vote,) = arbiter.view(None).votes
        assert (vote.kind, vote.yes) == (VoteKind.END, (0,))
        await arbiter.submit(arbiter.people[1], Reply(vote.id, True))
        assert arbiter.view(None).status is Status.OVER


async def test_a_game_that_it_began_stays_rated(store):
    async with Host.open(store, "telegram", chance=Random(0), start=False) as host:
        await play_out(arbiter := await host.table(TABLES["turn"]["id"]))
        top = await host.store.read(ratings.top, arbiter.club, 9)
        assert [(it.games, it.wins) for it in top] == [(1, 1), (1, 1), (1, 0), (1, 0)]


def test_one_who_left_its_game_may_take_the_seat_back_and_one_who_was_put_out_may_not():
    old = {"id": "t", "code": "C", "name": "", "options": {}, "opener": None, "games": 1, "barred": ["bo"]}
    table = decode_table(msgpack.packb(old | {"former": [["ann", 0], ["bo", 1]]}))
    assert [has_left(table, it) for it in ("ann", "bo", "cy")] == [True, False, False]
