import asyncio

from telegram_front.notify.checkpoints import QUIET
from telegram_front.notify.settings import Settings
from telegram_front.transport.places import person_of
from tests.positions import position
from tests.telegram_front.game.harness import panels, rings
from tichu_core.host.host import Host
from tichu_core.records.notation import read_choice
from tichu_core.store.database import StoreError
from tichu_core.table import commands as do
from tichu_core.table.options import Timer
from tichu_core.table.state import Closing

HANDS = position(south="2 5 9 K", east="3 7 Q A", north="4 8 J", west="6 10 10")


async def on_the_lan(arbiter, person, move):
    seen = arbiter.view(person_of(person.id))
    await arbiter.submit(
        person_of(person.id), do.Choose(seen.decision, read_choice(move, seen.game)), front="lan"
    )


def overheard(telegram):
    """Keeps the updates, so that they can come again as after a crash."""
    heard, push = {}, telegram.updates.push

    def pushing(*arguments):
        push(*arguments)
        heard.update(telegram.updates.waiting)

    telegram.updates.push = pushing
    return heard


async def test_a_restart_redraws_what_was_saved_but_never_told(harness, tmp_path):
    await harness.restart(tmp_path)
    await harness.game(HANDS, timer=Timer.SLOW)
    fan = harness.telegram.person("Fan")
    await harness.say(fan, f"/watch {(await harness.table()).code}")
    await asyncio.sleep(3 * QUIET)
    await harness.stop()
    async with Host.open(tmp_path, "telegram") as harness.host:
        await on_the_lan(await harness.arbiter(), harness.ann, "9")
    start = harness.telegram.now()
    await harness.start(tmp_path)
    await harness.quiet()
    for chat in (harness.group, fan.chat, *(person.chat for person in harness.people)):
        assert [it.action for it in chat.log if it.time > start] == ["edit"] and "Ann:  9" in chat.last.text
    await asyncio.sleep(60)
    assert rings(harness.bob.chat, start) and not rings(harness.cy.chat, start)


async def test_a_store_error_does_not_end_the_catch_up(harness, tmp_path, monkeypatch):
    await harness.restart(tmp_path)
    for person in harness.people:
        await harness.say(person, "/newgame")
    await harness.stop()
    async with Host.open(tmp_path, "telegram") as harness.host:
        for person in harness.people:
            await (await harness.arbiter(person)).submit("lan:x", do.Sit("Xu"))
    load, failures = Host.table, [StoreError("the database is restarting")] * 2

    async def flaky(host, id):
        if failures:
            raise failures.pop()
        return await load(host, id)

    monkeypatch.setattr(Host, "table", flaky)
    await harness.start(tmp_path)
    await harness.quiet()
    assert not failures and all("Xu" in person.chat.last.text for person in harness.people)


async def test_a_restart_tells_of_a_table_that_closed_unheard(harness, tmp_path):
    await harness.restart(tmp_path)
    await harness.game(HANDS)
    await harness.stop()
    async with Host.open(tmp_path, "telegram") as harness.host:
        await (await harness.arbiter()).order(do.Close(Closing.OPERATOR))
    await harness.start(tmp_path)
    await asyncio.sleep(3 * QUIET)
    assert "closed this table" in harness.ann.chat.last.text and not panels(harness.ann)
    for space in ("telegram.shown", "telegram.live"):
        assert not await harness.host.key_value.all(space, int)


async def test_a_restart_does_not_say_twice_that_a_table_has_closed(harness, tmp_path):
    await harness.restart(tmp_path)
    await harness.say(harness.ann, "/play")
    closed = await harness.say(harness.ann, "/end")
    await harness.restart(tmp_path)
    await harness.quiet()
    assert harness.ann.chat.from_bot == [closed]


async def test_a_restart_leaves_an_idle_table_alone(harness, tmp_path, monkeypatch):
    await harness.restart(tmp_path)
    await harness.game(HANDS, timer=Timer.SLOW)
    await asyncio.sleep(3 * QUIET)
    await harness.stop()
    start, loaded = harness.telegram.now(), []
    monkeypatch.setattr(Host, "table", lambda _, id: loaded.append(id))
    await harness.start(tmp_path)
    await asyncio.sleep(3 * QUIET)
    assert not loaded and all(it.time <= start for chat in harness.telegram.chats.values() for it in chat.log)


async def test_no_update_is_applied_twice(harness, tmp_path):
    await harness.restart(tmp_path)
    ann, heard = harness.ann, overheard(harness.telegram)
    await harness.game(HANDS)
    await harness.tap(ann, "More", "Pause", "Go on", "2")
    await harness.trick(harness.bob, "pass", "pass", "pass")
    await harness.say(harness.bob, "/play")
    await harness.say(harness.bob, "/end")
    await harness.say(harness.cy, "/play")
    await harness.tap(ann, "5")
    before = await harness.host.tables()
    await harness.stop()
    harness.telegram.updates.waiting = dict(heard)
    await harness.start(tmp_path)
    await harness.quiet()
    assert not harness.telegram.updates.waiting and await harness.host.tables() == before


async def test_timers_wait_for_telegram_and_chats_catch_up_with_one_redraw(harness):
    await harness.game(HANDS, timer=Timer.LIVE)
    arbiter, start = await harness.arbiter(), harness.telegram.now()
    harness.telegram.go_down()
    await asyncio.sleep(5)
    for person, move in zip(harness.people, ("2", "3", "4"), strict=False):
        await on_the_lan(arbiter, person, move)
    await asyncio.sleep(600)
    assert len(await harness.history()) == 3
    harness.telegram.come_back()
    await asyncio.sleep(12)
    for chat in (harness.group, *(person.chat for person in harness.people)):
        (drawn,) = [it for it in chat.log if it.time > start and it.action != "delete"]
        assert "Cy:  4" in drawn.message.text
    assert await harness.tap(harness.di, "6") == ""


async def test_a_full_disk_refuses_a_move_until_there_is_room(harness, monkeypatch):
    async def full(*_):
        raise StoreError("the disk is full")

    await harness.game(HANDS)
    eve = harness.telegram.person("Eve")
    with monkeypatch.context() as patch:
        patch.setattr(harness.host.store, "write", full)
        assert "could not save" in await harness.tap(harness.ann, "9")
        assert "could not save" in (await harness.say(eve, "/play")).text
    assert await harness.tap(harness.ann, "9") == ""


async def test_a_player_gets_their_lan_link_in_private(harness):
    async def seat_link(arbiter, person):
        return f"http://192.0.2.1:8765/#table={arbiter.id}&seat={person}"

    assert "does not serve" in (await harness.say(harness.ann, "/lan")).text
    await harness.restart(settings=Settings(seat_link=seat_link))
    await harness.game(HANDS)
    assert "private chat" in (await harness.say(harness.bob, "/lan", harness.group)).text
    message = await harness.say(harness.bob, "/lan")
    assert message.photo.startswith(b"\x89PNG")
    assert await seat_link(await harness.arbiter(), person_of(harness.bob.id)) in message.text
    assert "lan" in harness.telegram.menus["default", "ko"]
