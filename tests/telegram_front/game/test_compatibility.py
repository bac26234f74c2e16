"""Buttons and links stay in chats, and notes in stores, long after the version that made them."""

from contextlib import closing
from typing import get_args

from telegram_front.buttons import actions as a
from telegram_front.buttons import old as old_buttons
from tichu_core.host.host import Host
from tichu_core.rules.choices import Kind
from tichu_core.store.database import insert
from tichu_core.store.migrations import schema
from tichu_core.store.sqlite import Sqlite
from tichu_core.table.commands import Sit
from tichu_core.table.options import Level, Timer
from tichu_core.table.state import Reaction

BUTTONS = {
    "k5QBzwBAAAAAAAAMAsOhdAc": a.Play(0b1100 | 1 << 54, 2, True),
    "k5ECoXQH": a.Pass(),
    "k5EDoXQH": a.NoGrand(),
    "k5MEw8KhdAc": a.Call(True, False),
    "k5IFkwI3A6F0Bw": a.Give((2, 55, 3)),
    "k5IGDqF0Bw": a.Wish(14),
    "k5IHA6F0Bw": a.GiveDragon(3),
    "k5EUoXQH": a.Main(),
    "k5EVoXQH": a.Menu(),
    "k5EWoXQH": a.Setup(),
    "k5EmoXQH": a.Leads(),
    "k5MXqmZ1bGxfaG91c2UFoXQH": a.Listing(Kind.FULL_HOUSE, 5),
    "k5IYw6F0Bw": a.Calling(True),
    "k5IZBKF0Bw": a.Picking(4),
    "k5MakwIDBAGhdAc": a.Gifting((2, 3, 4), 1),
    "k5MbBAOhdAc": a.Pick(4, 3),
    "k5MckxqTAgMEAgmhdAc": a.Put(a.Gifting((2, 3, 4), 2), 9),
    "k5EdoXQH": a.Why(),
    "k5EeoXQH": a.Hint(),
    "k5EfoXQH": a.Players(),
    "k5IoAaF0Bw": old_buttons.Sit(1),
    "k5IpAqF0Bw": old_buttons.AddComputer(2),
    "k5QqA87fbTSTw6F0Bw": old_buttons.Remove(3, a.mark_of("Ann"), True),
    "k5IrB6F0Bw": old_buttons.Shuffle(7),
    "k5IszQH0oXQH": old_buttons.SetTarget(500),
    "k5ItpGVhc3mhdAc": old_buttons.SetLevel(Level.EASY),
    "k5IupHNsb3ehdAc": old_buttons.SetTimer(Timer.SLOW),
    "k5MvpWhpbnRzwqF0Bw": old_buttons.Switch("hints", False),
    "k5IwpXNvcnJ5oXQH": a.React(Reaction.SORRY),
    "k5Ixw6F0Bw": a.Pause(True),
    "k5EyoXQH": a.Return(),
    "k5MzAc7vuWCOoXQH": old_buttons.VoteOut(1, a.mark_of("민준")),
    "k5E8oXQH": a.Join(),
    "k5E9oXQH": a.Begin(),
    "k5E-oXQH": a.Rematch(),
    "k5M_w8ChdAc": old_buttons.Ballot(True, None),
    "k5FAoXQH": a.Turn(),
    "k5FBoXQH": a.Sheet(),
    "k5FCoXQH": a.Record(),
    "k5NDAQKhdAc": a.Review(1, 2),
    "k5VPAQIDBKF0Bw": a.Retry(1, 2, 3, 4),
    "k5NYpnJlbWluZM1OIKF0Bw": a.Daily("remind", 20_000),
    "k5FEoXQH": a.Unwatch(),
    "k5EgoXQH": a.Story(),
    "k5IhB6F0Bw": a.Confirming(7),
    "k5I0zoAAAAChdAc": a.Accept(1 << 31),
    "k5JFB6F0Bw": a.Reply(7),
    "k5FGoXQH": a.SendStory(),
    "k5EioXQH": a.Ahead(),
    "k5FHoXQH": a.Watch(),
    "k5NIB8OhdAc": a.Follow(7, True),
    "k5VJAQLOgAAAAAOhdAc": a.Replay(1, 2, 1 << 31, 3),
    "k5NKAQehdAc": a.ReplayPage(1, 7),
    "k5JLpzEuMC4wLjGhdAc": a.Respond("1.0.0.1"),
    "k5JQomtvoXQH": a.SetLanguage("ko"),
    "k5JRw6F0Bw": a.SetAutoPass(True),
    "k5JSpHBsYXmhdAc": a.Command("play"),
}
NOTES = {
    ("telegram", "link secret"): "c406736563726574",
    ("telegram.chats", "1001"): "86a663686f73656ea26b6fa56865617264a2656ea96175746f5f70617373c3a5746162"
    "6c65a174a561696d6564930102a174a6666f726d6572fb",
    ("telegram.watching", "tg:1002"): "a174",
    ("telegram.shown", "t"): "ff",
}
LINK = "?start=join-t-0-a2daa7655aabf7fcd3f1"


def test_every_old_button_means_what_it_meant():
    assert {data: a.read_press(data) for data in BUTTONS} == {
        data: a.Press(action, "t", 7) for data, action in BUTTONS.items()
    }
    assert set(map(type, BUTTONS.values())) == set(get_args(a.Action))


async def test_old_notes_and_links_still_work(harness, tmp_path):
    def put(sql):
        for (space, key), packed in NOTES.items():
            sql("INSERT INTO notes VALUES (?, ?, ?)", space, key, bytes.fromhex(packed))
        insert(sql, "tables", table)

    async with Host.open(tmp_path, "telegram") as host:
        await (await host.open_table("tg:9", id="t", home="tg:9")).submit("lan:x", Sit("Xu"))
        (table,) = await host.store.read(lambda sql: list(sql("SELECT * FROM tables")))
    with closing(Sqlite(tmp_path / "old")) as database:
        schema.migrate(database, to=2)
        database.transact(put, writing=True)
    harness.bob.chat.started = True
    await harness.restart(tmp_path / "old")
    await harness.quiet()
    assert "Xu" in harness.bob.chat.last.text
    assert (
        "티츄 테이블" in (await harness.follow(harness.ann, f"t.me/{harness.telegram.username}{LINK}")).text
    )
    assert (await harness.table()).sitter(1).auto_pass
