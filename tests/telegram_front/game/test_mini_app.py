import asyncio
import time

import pytest

from telegram_front.handlers.mini_app import LAUNCH_LIFE, verified_user
from telegram_front.notify.settings import Settings
from telegram_front.transport.places import person_of
from tests.positions import position
from tests.telegram_front.fake_telegram import launch_data
from tests.telegram_front.game.harness import ranks, rings
from tests.telegram_front.tapping import gather
from tichu_core.records.notation import read_choice
from tichu_core.rules.refusal import Refusal
from tichu_core.table.commands import Choose
from tichu_core.table.state import Status

HANDS = position(south="2 5 9 K", east="3 7 Q A", north="4 8 J", west="6 10 10")
URL = "https://tichu.example"

# The example in Telegram-Mini-Apps/telegram-apps, apps/docs/platform/init-data.md.
EXAMPLE_TOKEN = "5768337691:AAGDAe6rjxu1cUgxK4BizYi--Utc3J9v5AU"
EXAMPLE_DATA = (
    "user=%7B%22id%22%3A279058397%2C%22first_name%22%3A%22Vladislav%22%2C%22last_name%22%3A%22Kibenko%22%2C"
    "%22username%22%3A%22vdkfrost%22%2C%22language_code%22%3A%22en%22%2C%22is_premium%22%3Atrue%2C"
    "%22allows_write_to_pm%22%3Atrue%7D&chat_instance=-3788475317572404878&chat_type=private"
    "&auth_date=1709144340&hash=371697738012ebd26a111ace4aff23ee265596cd64026c8c3677956a85ca1827"
)


async def on_the_page(harness, person, move):
    arbiter = await harness.arbiter(person)
    seen = arbiter.view(person_of(person.id))
    await arbiter.submit(
        person_of(person.id), Choose(seen.decision, read_choice(move, seen.game)), front="telegram"
    )
    await harness.quiet()


def test_the_public_vector_passes():
    assert verified_user(EXAMPLE_DATA, EXAMPLE_TOKEN, 1709144400).id == 279058397


@pytest.mark.parametrize(
    "data",
    [
        "",
        "hash=zz",
        EXAMPLE_DATA.replace("279058397", "279058398"),
        EXAMPLE_DATA.replace("1709144340", "1709144341"),
        EXAMPLE_DATA.rpartition("&")[0],
        EXAMPLE_DATA + "&user=%7B%22id%22%3A1%7D",
        EXAMPLE_DATA + "&" * 5000,
        EXAMPLE_DATA + "&x=\ud800",
        launch_data("1:another-bot", 279058397, "V", date=1709144340),
    ],
    ids=range(9),
)
def test_forged_launch_data_is_refused(data):
    with pytest.raises(Refusal, match="bad_launch"):
        verified_user(data, EXAMPLE_TOKEN, 1709144400)


async def test_only_a_seated_users_fresh_launch_gets_a_seat(harness):
    ann, bob, token = harness.ann, harness.bob, harness.telegram.token

    async def sign_in(data, table):
        person = harness.bot.mini_app.sign_in(data).person
        return person, await harness.bot.mini_app.table_for(person, table or "", or_home=False)

    await harness.say(ann, "/play")
    first = await harness.arbiter(ann)
    await harness.say(ann, "/newgame")
    data = launch_data(token, ann.id, "앤")
    assert await sign_in(data, first.id) == (person_of(ann.id), first) == await sign_in(data, None)
    assert await sign_in(launch_data(token, bob.id, "Bob"), None) == (person_of(bob.id), None)
    harness.host.banned.add(person_of(ann.id))
    for code, data, table in [
        ("old_launch", launch_data(token, ann.id, "Ann", date=time.time() - LAUNCH_LIFE - 9), first.id),
        ("banned", launch_data(token, ann.id, "Ann"), first.id),
        ("not_seated", launch_data(token, bob.id, "Bob"), first.id),
    ]:
        with pytest.raises(Refusal, match=code):
            await sign_in(data, table)


async def test_panels_and_the_menu_open_the_page_only_where_there_is_one(harness):
    await harness.restart(settings=Settings(public_url=URL))
    await harness.game(HANDS)
    assert harness.ann.chat.last.buttons[0].web_app == f"{URL}/?table={(await harness.table()).id}"
    assert harness.telegram.menu_button["web_app"]["url"] == f"{URL}/"
    assert f"{URL}/#code=" in harness.group.last.html
    await harness.restart()
    await harness.say(harness.ann, "/play")
    await asyncio.sleep(5)
    assert harness.telegram.menu_button == {"type": "default"}
    assert not any(it.web_app for it in harness.ann.chat.last.buttons)


async def test_a_panel_rests_while_the_page_is_in_view_and_rings_when_it_is_not(harness):
    ann, bob, cy, di = harness.people
    await harness.game(HANDS)
    table, in_view = (await harness.table()).id, harness.bot.mini_app.set_in_view
    in_view(person_of(bob.id), table, True)
    written = len(bob.chat.log)
    await harness.tap(ann, "2")
    await asyncio.sleep(120)
    await on_the_page(harness, bob, "3")
    await harness.trick(cy, "4", "6", "9")
    assert len(bob.chat.log) == written
    start = harness.telegram.now()
    in_view(person_of(bob.id), table, False)
    await harness.quiet()
    assert ranks(bob.chat.last) == "7 Q A"
    await asyncio.sleep(30)
    assert rings(bob.chat, start)
    in_view(person_of(bob.id), table, True)
    await harness.tap(bob, "Q")
    await harness.tap(cy, "Pass")
    assert "Passed: Cy" in bob.chat.last.text and di.chat.showing("Pass")


async def test_a_restart_rings_nobody_whose_page_is_already_back_in_view(harness, tmp_path):
    await harness.restart(tmp_path)
    await harness.game(HANDS)
    table = (await harness.table()).id
    await harness.tap(harness.ann, "2")
    await harness.restart(tmp_path)
    harness.bot.mini_app.set_in_view(person_of(harness.bob.id), table, True)
    start = harness.telegram.now()
    await asyncio.sleep(60)
    assert not rings(harness.bob.chat, start)


async def test_a_table_on_the_page_does_not_count_against_the_cap(harness):
    await harness.restart(settings=Settings(public_url=URL), most_live_tables=1)
    await harness.game(HANDS, harness.people[:2])
    for person in harness.people[:2]:
        harness.bot.mini_app.set_in_view(person_of(person.id), (await harness.table()).id, True)
    await on_the_page(harness, harness.ann, "2")
    await gather(harness.people[2:], harness.telegram.group("Second", *harness.people))
    await harness.quiet()
    assert (await harness.table(harness.cy)).status is Status.PLAYING
