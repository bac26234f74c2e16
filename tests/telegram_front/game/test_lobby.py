import asyncio
import re

import pytest

from telegram_front.buttons import old as old_buttons
from telegram_front.buttons.links import PERSONAL_LIFE
from tests.positions import position
from tests.telegram_front.game.harness import panels, rings
from tests.telegram_front.tapping import gather, join
from tichu_core.host.admission import MOST_TABLES, OPENING_BURST
from tichu_core.table.options import Level, Options, Timer
from tichu_core.table.pace import LIFE
from tichu_core.table.state import Status

LAST_CARD = position(south="9", east="3", north="", west="4", totals=(950, 0))


def link_in(message):
    return re.search(r"https://t\.me/\S+", message.text)[0]


async def seats(harness):
    return [it and (it.name or "computer") for it in (await harness.table()).seats]


async def test_play_starts_at_once_with_one_message(harness):
    panel = await harness.say(harness.ann, "/play 500")
    assert "To 500" in panel.text and panel.text.count("🤖") == 3
    assert harness.ann.chat.log[0].message.button("No call") and harness.ann.chat.from_bot == [panel]


@pytest.mark.parametrize("target", ["0", "10001", "-5", "soon", "1e3", "9" * 4000, "5 00", "2.5", "3 rounds"])
async def test_a_bad_target_is_explained(harness, target):
    assert "from 1 to 10,000" in (await harness.say(harness.ann, f"/play {target}")).text
    assert not await harness.host.tables()


@pytest.mark.parametrize("target", ["2,000", "２０００", "2000점", "2.000", "2'000", "2 000 Points"])
async def test_a_target_is_read_as_people_write_it(harness, target):
    assert "To 2,000" in (await harness.say(harness.ann, f"/PLAY@Tichu_Test_Bot {target}")).text


async def test_join_gives_a_link_that_seats_that_user_alone(harness):
    lobby = await harness.say(harness.ann, "/newgame", harness.group)
    assert lobby.buttons[0].text == "Join"
    url = (await harness.bob.tap(lobby, "Join")).url
    assert "someone else's" in (await harness.follow(harness.cy, url)).text
    assert "incomplete" in (await harness.follow(harness.cy, url[:-1])).text
    assert "incomplete" in (await harness.follow(harness.cy, re.sub(r"-\w+(-\w+)$", r"-0\1", url))).text
    await harness.follow(harness.bob, url)
    await harness.follow(harness.bob, url)
    assert await seats(harness) == ["Bob", None, None, None] and len(harness.bob.chat.from_bot) == 1
    await asyncio.sleep(PERSONAL_LIFE)
    assert "expired" in (await harness.follow(harness.bob, url)).text


async def test_join_works_only_in_the_tables_own_group(harness):
    button = (await harness.say(harness.ann, "/newgame", harness.group)).button("Join")
    eve = harness.telegram.person("Eve")
    elsewhere = harness.telegram.group("Elsewhere", eve)
    for chat in (eve.chat, elsewhere):
        answer = await eve.tap(await harness.say(eve, "/help", chat), button)
        assert answer.url is None and "members of its group" in answer.text


async def test_friends_with_no_group_join_by_a_forwarded_link(harness):
    link = link_in(await harness.say(harness.ann, "/newgame"))
    for friend in (harness.bob, harness.cy):
        await harness.follow(friend, link)
    assert "Only the player who opened" in (await harness.say(harness.bob, "/begin")).text
    await harness.say(harness.ann, "/begin")
    assert await seats(harness) == ["Ann", "Bob", "Cy", "computer"]
    await harness.tap(harness.ann, "More", "Players", "Offer Koi's seat")
    await harness.follow(harness.di, link_in(harness.ann.chat.last))
    await harness.tap(harness.bob, "Yes")
    assert "Di (you)" in harness.di.chat.last.text


async def test_a_player_picks_a_seat_or_a_partner(harness):
    await harness.lobby(harness.people[:2])
    await harness.tap(harness.bob, "🔶 Ann")
    assert await seats(harness) == ["Ann", None, "Bob", None]
    await harness.tap(harness.bob, "Sit here")
    assert "🔷 Bob  +  Empty seat" in harness.group.last.text


async def test_the_opener_picks_a_partner_at_a_full_table(harness):
    await harness.lobby()
    await harness.tap(harness.ann, "🔷 Bob")
    assert await seats(harness) == ["Di", "Bob", "Cy", "Ann"]


async def test_the_opener_sets_the_options_and_the_computers(harness):
    await harness.lobby(harness.people[:2])
    await harness.tap(harness.ann, "＋ 🤖", "＋ 🤖", "－ 🤖")
    assert await seats(harness) == ["Ann", "Bob", "computer", None]
    await harness.tap(harness.ann, "Options", "500", "easy", "1 day", "Spectators", "Hints", "1½")
    assert (await harness.table()).options == Options(500, True, Level.EASY, Timer.SLOW, False, True)
    assert "To 500 · easy computers · timer: 1 day" in " ".join(harness.group.last.text.split())
    assert "Only the player who opened" in await harness.forge(harness.bob, old_buttons.SetTarget(300))


async def test_a_double_tap_shuffles_once(harness):
    await harness.lobby()
    panel, changes = harness.ann.chat.last, []
    harness.host.subscribe(changes.append)
    await asyncio.gather(harness.ann.tap(panel, "🔀"), harness.ann.tap(panel, "🔀"))
    assert len(changes) == 1 and await seats(harness) != ["Ann", "Bob", "Cy", "Di"]


async def test_removing_falls_only_on_the_player_who_was_shown(harness):
    await harness.lobby(harness.people[:2])
    await harness.tap(harness.ann, "Players", "Remove Bob")
    old = harness.ann.chat.last
    await harness.tap(harness.ann, "Remove Bob")
    assert harness.bob.chat.from_bot == [harness.bob.chat.saying("You were removed")]
    await join(harness.cy, harness.group)
    assert "seats have changed" in await harness.tap(harness.ann, "Remove Bob", on=old)
    await join(harness.bob, harness.group)
    assert await seats(harness) == ["Ann", "Cy", None, None]


async def test_a_rematch_goes_back_to_the_lobby_with_the_same_seats(harness):
    await harness.game(LAST_CARD)
    old_lobby = next(it.message for it in harness.group.log if it.message.button("Begin"))
    await harness.tap(harness.ann, "9")
    await harness.tap(harness.bob, "Rematch", on=harness.group.last)
    assert "moved on" in await harness.tap(harness.ann, "Begin", on=old_lobby)
    await harness.tap(harness.cy, "Rematch", "Begin")
    assert (await harness.table()).games == 2 and all(len(panels(person)) == 1 for person in harness.people)


async def test_a_group_can_have_a_second_table_and_each_topic_its_own(harness):
    await harness.lobby(harness.people[:1])
    await harness.say(harness.bob, "/newgame", harness.group)
    assert harness.group.saying("2 tables") and len(await harness.host.tables()) == 2
    forum = harness.telegram.group("Forum", *harness.people, forum=True)
    topics = [forum.new_topic(), forum.new_topic()]
    await gather(harness.people[:2], forum, 300, topic=topics[0])
    await harness.quiet()
    await gather(harness.people[2:], forum, 500, topic=topics[1])
    await harness.quiet()
    boards = {it.topic: it.text for it in forum.from_bot}
    assert "To 300" in boards[topics[0]] and "Ann" in boards[topics[0]] and "Cy" in boards[topics[1]]


async def test_an_empty_lobby_gives_way_to_a_new_one_but_not_at_once(harness):
    await harness.say(harness.ann, "/newgame", harness.group)
    assert "Nobody is seated" in (await harness.say(harness.ann, "/begin", harness.group)).text
    await harness.say(harness.bob, "/newgame 300", harness.group)
    assert len(await harness.host.tables()) == 2
    await asyncio.sleep(121)
    await harness.say(harness.ann, "/newgame 500", harness.group)
    assert (await harness.table()).options.target == 500 and len(await harness.host.tables()) == 1


async def test_an_anonymous_admin_can_open_a_table(harness):
    await harness.say(harness.ann, "/newgame", harness.group, anonymous=True)
    await join(harness.bob, harness.group)
    assert "anonymously" in (await harness.say(harness.ann, "/begin", harness.group, anonymous=True)).text
    await harness.tap(harness.bob, "Begin")
    assert (await harness.table()).status is Status.PLAYING


async def test_an_abandoned_lobby_expires_with_notice(harness):
    await harness.lobby(harness.people[:1])
    await asyncio.sleep(LIFE[Status.LOBBY] + 60)
    for chat in (harness.group, harness.ann.chat):
        assert chat.from_bot == [chat.saying("Nobody played for a long time")] and not chat.last.keyboard
    assert not harness.ann.chat.last.silent


async def test_one_user_sits_at_only_so_many_tables(harness):
    for _ in range(MOST_TABLES + 1):
        await harness.say(harness.ann, "/newgame")
    assert "which is the most" in harness.ann.chat.last.text
    link = link_in(await harness.say(harness.bob, "/newgame"))
    assert "which is the most" in (await harness.follow(harness.ann, link)).text
    assert len(await harness.host.tables()) == MOST_TABLES + 1


async def test_one_user_cannot_open_tables_without_end(harness):
    for _ in range(OPENING_BURST + 2):
        harness.ann.say("/newgame")
        harness.ann.say("/leave")
    await harness.quiet()
    assert harness.ann.chat.saying("opened many tables")
    assert (await harness.say(harness.bob, "/play")).button("No call")


async def test_past_the_capacity_a_new_table_is_told_to_wait(harness):
    await harness.restart(most_live_tables=1)
    first, second = harness.people[:2], harness.people[2:]
    await gather(first, harness.telegram.group("First", *first))
    await gather(second, harness.group, begin=False)
    await harness.quiet()
    assert "Please wait" in await harness.tap(harness.cy, "Begin")
    await harness.tap(harness.cy, "Options", "1 day", "Begin")
    assert (await harness.table(harness.di)).status is Status.PLAYING


async def test_idle_solo_games_lock_no_friends_out(harness):
    await harness.restart(most_live_tables=1)
    loners = [harness.telegram.person("Solo") for _ in range(7)]
    for person in loners:
        person.say("/play")
    await harness.quiet()
    assert [bool(it.chat.saying("Please wait a few minutes")) for it in loners].count(True) == 1
    await harness.game()
    assert (await harness.table(harness.ann)).status is Status.PLAYING


async def test_a_full_lobby_tells_everyone(harness):
    await harness.lobby(harness.people[:3])
    start = harness.telegram.now()
    await join(harness.di, harness.group)
    await harness.quiet()
    assert [bool(rings(it.chat, start)) for it in harness.people] == [True, True, True, False]
    assert all("All four are here" in chat.last.text for chat in (harness.group, harness.ann.chat))


async def test_the_second_half_of_a_double_tap_makes_no_move(harness):
    await harness.lobby()
    ann = harness.ann
    ann.tap(ann.chat.last, "Begin")
    panel = await ann.chat.until(lambda: ann.chat.showing("No call"))
    assert "only just appeared" in (await ann.tap(panel, "No call")).text
    assert not any((await harness.table()).game.round.decided)
    assert await harness.tap(ann, "No call") == ""


async def test_a_game_that_nobody_is_playing_takes_up_no_room(harness):
    await harness.restart(most_live_tables=1)
    await harness.game(people=harness.people[:2])
    await asyncio.sleep(300)
    await gather(harness.people[2:], harness.telegram.group("Second", *harness.people))
    await harness.quiet()
    assert harness.cy.chat.showing("No call")


async def test_a_groups_lobby_says_whether_its_game_will_be_rated(harness):
    await harness.lobby()
    assert "Rated game" in harness.group.showing("Join").text and "Rated game" in harness.bob.chat.last.text
    await harness.tap(harness.ann, "Options", "Hints")
    assert "Not rated: hints are on" in harness.group.showing("Join").text
    assert "ated" not in (await harness.say(harness.cy, "/newgame")).text


async def test_an_admin_who_does_not_play_finds_the_tables_controls_from_its_lobby(harness):
    await harness.lobby(harness.people[1:])
    lobby = harness.group.showing("Join")
    assert "admin" in await harness.tap(harness.bob, "Organiser", on=lobby)
    await harness.tap(harness.ann, "Organiser", on=lobby)
    assert harness.group.last.id != lobby.id and harness.group.last.button("Close")
