import asyncio
import re

import pytest

from telegram_front.notify.settings import Settings
from tichu_core.club.queue import COMPUTERS_AFTER, GIVE_UP_AFTER
from tichu_core.rules.refusal import Refusal
from tichu_core.table.commands import Configure
from tichu_core.table.options import Timer


async def find(club, *people):
    for person in people:
        await club.say(person, "/find")


async def test_a_pair_and_two_strangers_get_a_table_through_a_restart(club):
    ann, bob, cy, di = club.people
    await find(club, ann, ann)
    await club.tap(ann, "Bring a partner")
    link = re.search(r"https://\S+", ann.chat.last.text)[0]
    await club.follow(bob, link)
    assert "no longer looking" in (await club.follow(cy, link)).text
    await find(club, cy)
    assert "3 of 4" in ann.chat.last.text
    await club.restart(club.place)
    await find(club, di)
    people = (await club.table_of(di)).people
    assert (people[0], people[2], len(people)) == (f"tg:{ann.id}", f"tg:{bob.id}", 4)
    assert all(it.chat.showing("More") and not it.chat.saying("Looking for") for it in club.people)


async def test_computers_are_offered_after_a_wait_and_the_search_ends_by_itself(club):
    await find(club, club.ann, club.bob)
    assert not club.ann.chat.showing("With computers")
    await asyncio.sleep(COMPUTERS_AFTER)
    assert not club.ann.chat.showing("With computers").silent
    await club.tap(club.ann, "With computers")
    assert len((await club.table_of(club.ann)).people) == 1
    await asyncio.sleep(GIVE_UP_AFTER)
    assert "stopped looking" in club.bob.chat.last.text


async def test_one_on_call_is_rung_for_a_fourth_and_for_a_seat_that_is_given_up(club):
    ann, bob, cy, di, ed = await club.members(5)
    await find(club, di)
    await club.tap(di, "Call me later")
    await find(club, ann, bob)
    assert not di.chat.saying("needs one more")
    await find(club, cy)
    await club.tap(di, "Take the seat")
    arbiter = await club.table_of(di)
    await find(club, ed)
    await club.tap(ed, "Call me later")
    await club.say(bob, "/leave")
    await club.tap(ed, "Take the seat")
    assert await club.table_of(ed) is arbiter


async def test_friends_find_a_fourth_only_if_they_ask(club):
    await club.say(club.ann, "/newgame")
    await find(club, club.di)
    assert not club.di.chat.showing("free seat")
    await find(club, club.ann)
    await club.tap(club.ann, "my own table")
    await club.tap(club.di, "free seat")
    assert await club.table_of(club.di) is await club.table_of(club.ann)


async def test_one_who_stops_is_not_dealt_in(club):
    await find(club, *club.people[:3])
    await club.tap(club.ann, "Stop")
    await find(club, club.di)
    assert await club.playing() == []


async def test_the_operator_can_turn_it_off(club):
    await find(club, club.ann)
    await club.restart(club.place, Settings(find=False))
    assert "does not find" in (await club.say(club.bob, "/find")).text
    assert "/find" not in (await club.say(club.bob, "/help")).text
    assert not club.ann.chat.saying("Looking for")


async def test_strangers_can_change_nothing_and_get_no_hints(club):
    await find(club, *club.people)
    arbiter = await club.table_of(club.ann)
    for person in arbiter.people.values():
        table = arbiter.view(person)
        assert (table.options.timer, table.hints, table.manages, table.opener) == (
            Timer.LIVE,
            False,
            False,
            None,
        )
        with pytest.raises(Refusal, match="table_fixed"):
            await arbiter.submit(person, Configure.of(table.options, hints=True))


async def test_those_who_want_a_slow_game_wait_for_hours_and_meet_only_each_other(club):
    *slow, late, live = await club.members(5)
    for person in slow:
        await find(club, person)
        await club.tap(person, "A slow game instead")
    await find(club, live, slow[0])
    assert "1 of 4" in live.chat.last.text and "slow game: 3 of 4" in slow[0].chat.last.text
    await asyncio.sleep(5 * 3600)
    await club.restart(club.place)
    assert "stopped looking" in live.chat.last.text and not slow[1].chat.showing("With computers")
    await find(club, late)
    await club.tap(late, "A slow game instead")
    arbiter = await club.table_of(late)
    assert set(arbiter.people.values()) == {f"tg:{it.id}" for it in (*slow, late)}
    assert (arbiter.view(None).options.timer, arbiter.view(None).options.hints) == (Timer.SLOW, False)
