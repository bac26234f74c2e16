import asyncio
import gzip
import zlib
from datetime import UTC, datetime

import pytest

from telegram_front.club.records import TOP
from tests.tables import move, seated
from tests.telegram_front.fake_telegram import Button
from tests.telegram_front.game.harness import labels
from tichu_core.store import ratings, statistics
from tichu_core.store.backup import backup
from tichu_core.table import commands as do
from tichu_core.table.options import Options
from tichu_core.table.source import Casual


async def quick_game(club, people, winner=0, target=300):
    arbiter = await club.host.open_table(
        None, options=Options(target, hints=False), home=club.home, source=Casual(club.home)
    )
    for seat, person in enumerate(people):
        await arbiter.order(do.Place(f"tg:{person.id}", person.name, seat))
    await arbiter.order(do.Begin())
    return await club.finish(arbiter, winner)


async def test_an_empty_club_says_how_to_begin(club):
    club.ann.name = "<b>Ann"
    assert (
        await club.say(club.ann, "/stats")
    ).text == "<b>Ann has not finished a game yet. /play starts one."
    assert "/newgame" in (await club.command(club.ann, "/top")).text
    assert "send /top there" in (await club.say(club.ann, "/top")).text
    assert "no past games" in (await club.say(club.ann, "/history")).text
    assert "No table" in (await club.command(club.ann, "/tables")).text
    assert not (await club.command(club.ann, "/forgetme")).keyboard


async def test_stats_keep_computers_apart_and_show_head_to_head(club):
    await quick_game(club, await club.members(4))
    await quick_game(club, club.people[:1], winner=1)
    people, computers = (await club.command(club.ann, "/stats")).text.split("Against computers")
    assert "Games won: 1 of 1 (100%)" in people and "Games won: 0 of 1" in computers
    assert "Best partner: Cy, with 1 win in 1 game" in people and "Rating in this group" in people
    assert "Head to head\nBob: won 1, lost 0\nDi: won 1, lost 0" in computers
    club.bob.language = "ko"
    assert "1전 0승 (승률 0%)" in (await club.say(club.bob, "/stats")).text
    assert "패배" in (await club.say(club.bob, "/history")).text


async def test_top_has_pages_seasons_and_pairs(club):
    people, start = await club.members(4), datetime(2031, 1, 1, tzinfo=UTC).timestamp()
    for time, winner in ((start - 1, 1), (start, 0), (start + 9, 0)):
        club.host.wall = lambda time=time: time
        await quick_game(club, people, winner)
    top = (await club.command(club.bob, "/top")).text.splitlines()[1:5]
    assert [line.split()[:2] for line in top] == [["🥇", "Ann"], ["🥇", "Cy"], ["🥉", "Bob"], ["🥉", "Di"]]
    await club.press(club.bob, "Pairs")
    assert "🥇 Ann & Cy · won 2, lost 1" in club.group.last.text
    await club.press(club.bob, "Season")
    assert "2031 Q1" in club.group.last.text and "🥇 Ann · won 2, lost 0" in club.group.last.text
    await club.press(club.bob, "Season before")
    assert "2030 Q4" in club.group.last.text and "🥇 Bob · won 1, lost 0" in club.group.last.text
    assert labels(club.group.last)[-1] == ["Season after ›"]

    for n in range(TOP):
        row = (club.home, f"tg:{n}", f"Pro{n}", 40 + n, 1, 9, 9)
        await club.host.store.write(
            lambda sql, row=row: sql("INSERT INTO opening_ratings VALUES (?,?,?,?,?,?,?)", *row)
        )
    await club.press(club.bob, "Ratings", "Lower")
    assert club.group.last.text.splitlines()[1].startswith(f"{TOP + 1}. Ann")


async def test_history_turns_its_pages_and_sends_the_game_that_was_listed(club):
    people = await club.members(5)
    games = [(await quick_game(club, people[:1])).view(None).game for _ in range(6)]
    await club.command(club.ann, "/history")
    await club.press(club.ann, "Older")
    page = club.group.last
    assert [button.text for button in page.buttons] == ["6", "‹ Newer"]
    await quick_game(club, people[:1])
    await club.tap(club.ann, "6", on=page)
    chart, record = club.group.from_bot[-2:]
    assert chart.photo and record.button("Replay")
    assert record.document[1].decode().endswith("Ergebnis: {} - {}\n".format(*games[0].sheet[-1].score))

    theirs = await club.say(people[4], "/stats")
    assert "no longer kept" in await club.tap(people[4], page.buttons[0], on=theirs)
    for forged in "page:-1", "page:²", "game:1", "", "=", "=kQE":
        assert "no longer works" in await club.tap(people[4], Button("x", f"club:{forged}"), on=theirs)
    await club.tap(club.ann, Button("of release 1", "club:page:5"), on=(own := club.ann.chat.last))
    assert "6. Won" in club.ann.chat.messages[own.id].text


async def test_forgetting_needs_a_yes_and_no_running_game(club):
    await quick_game(club, await club.members(4))
    assert labels(await club.say(club.ann, "/forgetme")) == [["Forget me", "Keep it all"]]
    await club.tap(club.ann, "Keep")
    await seated(club.host, me := f"tg:{club.ann.id}")
    await club.say(club.ann, "/forgetme")
    await club.tap(club.ann, "Forget me")
    assert club.ann.chat.saying("/leave")
    assert (await club.host.store.read(statistics.career, me)).games == 1


async def test_a_finished_table_outlasts_a_late_end_and_says_nothing_to_one_who_is_forgotten(club):
    ann, bob, *_ = people = await club.members(4)
    arbiter = await club.finish(await club.new_table(people))
    assert (await club.say(ann, "/end")).text == "The game is over."
    assert (await club.command(bob, "/end")).text == "The game is over." and not arbiter.closed
    question = await club.say(bob, "/forgetme")
    await club.tap(bob, "Forget me")
    assert bob.chat.last.id == question.id and not bob.chat.showing("Rematch")


def unpacked(data):
    """The bytes, and all that is compressed inside them, however deep."""
    yield data
    at = -1
    while (at := data.find(b"\x78\x01", at + 1)) >= 0:
        try:
            yield from unpacked(zlib.decompressobj().decompress(data[at:]))
        except zlib.error:
            continue


async def everything(club, tmp_path):
    """Every value in the store, its files as they lie on the disk, and a fresh backup."""
    await club.host.store.read(backup, tmp_path / "backup")
    files = [it.read_bytes() for it in club.place.glob("tichu.db*")]

    def values(sql):
        names = [name for (name,) in sql("SELECT name FROM sqlite_master WHERE type = 'table'")]
        cells = (cell for name in names for row in sql(f"SELECT * FROM {name}") for cell in row)
        return [it if isinstance(it, bytes) else str(it).encode() for it in cells]

    stored = [
        *files,
        gzip.decompress((tmp_path / "backup").read_bytes()),
        *await club.host.store.read(values),
    ]
    return b"\0".join(part for it in stored for part in unpacked(it))


@pytest.mark.parametrize("game_ends_first", [False, True])
async def test_one_who_is_forgotten_is_nowhere_in_the_store_or_in_a_fresh_backup(
    club, tmp_path, game_ends_first
):
    ann, bob, cy, di = await club.members(4)
    zed = club.telegram.person("Zebedee")
    zed.id = zed.chat.id = 987654321
    club.telegram.people[zed.id], club.telegram.chats[zed.id] = zed, zed.chat
    club.group.members.add(zed)
    await club.defaults()
    await club.say(zed, "/play")
    await club.finish(await club.table_of(zed))
    await club.finish(await club.new_table([zed, ann, bob, cy]))
    await club.new_table([di, zed], begin=False)
    await club.say(zed, "/leave")
    await club.command(ann, "/tournament")
    await club.all_press([ann, bob, cy, zed], "Sign up")
    await club.press(ann, "Start")
    await club.press(zed, "Ready")
    await club.command(ann, "/night")
    await club.all_press([ann, bob, cy, zed], "Sign up")
    await club.press(ann, "At random")
    arbiter = await club.table_of(zed)
    while not arbiter.rounds():
        await move(arbiter)
    await club.say(zed, "/leave")
    await club.tap(zed, "Leave")
    await club.say(zed, "/find")
    if game_ends_first:
        await club.finish(arbiter)
    traces = (b"Zebedee", b"987654321", zed.id.to_bytes(4))
    before = await everything(club, tmp_path)
    assert traces[0] in before and traces[1] in before

    await club.say(zed, "/forgetme")
    await club.tap(zed, "Forget me")
    assert zed.chat.saying("Done")
    if not game_ends_first:
        await club.finish(arbiter)
    await asyncio.sleep(60)
    after = await everything(club, tmp_path)
    assert [after[max(0, after.find(it) - 60) :][:120] for it in traces if it in after] == []
    assert b"Bob" in after and len(await club.host.store.read(ratings.top, club.home, 9)) == 3
