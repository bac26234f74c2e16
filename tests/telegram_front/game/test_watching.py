import re

from tests.positions import position
from tests.tables import seated
from tichu_core.table import commands as do

HANDS = position(south="2 9", east="3 7 7 7 7", north="4", west="6")
LAST_CARD = position(south="9", east="3", north="", west="4", calls=(0, 100, 0, 0))


async def test_any_chat_can_watch_by_code_or_link(salon):
    await salon.game(HANDS)
    fan = salon.telegram.person("팬", "ko")
    group, channel = salon.telegram.group("Fans", fan), salon.telegram.channel("News", fan)
    code = re.search(r"/watch (\w+)", salon.group.last.text)[1]
    await salon.follow(fan, re.search(r'href="(.*?)"', salon.group.last.html)[1])
    payload = re.search(r'startgroup=(.*?)"', salon.group.last.html)[1]
    await salon.say(fan, f"/start@{salon.telegram.username} {payload}", group)
    channel.post(f"/watch {code.lower()}")
    await salon.tap(salon.ann, "9")
    await salon.tap(salon.bob, "💣")
    assert [len(chat.from_bot) for chat in (fan.chat, group, channel)] == [1, 1, 1]
    assert "Bob throws a bomb of 7s!" in channel.last.text
    assert all("7 폭탄을 터뜨렸습니다" in chat.last.text for chat in (fan.chat, group))


async def test_a_round_is_summed_up_above_the_one_live_board(salon):
    await salon.game(LAST_CARD)
    fan = salon.telegram.person("Fan")
    await salon.say(fan, f"/watch {(await salon.table()).code}")
    await salon.tap(salon.ann, "9")
    for chat in (salon.group, fan.chat, salon.bob.chat):
        summary, live = chat.from_bot
        assert summary.photo and summary.silent and not live.photo
        assert "Double victory for Ann & Cy" in summary.text and "Bob\u00a0Tichu\u00a0❌" in summary.text
        assert bool(summary.button("Review")) == (chat is salon.bob.chat)
    assert "200 :-100" in (await salon.say(fan, "/score")).text
    assert (await salon.say(fan, "/record")).document


async def test_a_table_can_forbid_watchers_and_keeps_its_own_board(salon):
    await salon.game(HANDS)
    fan, command = salon.telegram.person("Fan"), f"/watch {(await salon.table()).code}"
    await salon.say(fan, command)
    await salon.tap(salon.ann, "More", "Options", "Watchers", "Back", "9")
    await salon.say(fan, command)
    assert [it.text for it in fan.chat.from_bot] == ["This table does not allow watchers."] * 2
    assert "Ann:  9" in salon.group.last.text and "/watch" not in salon.group.last.text


async def test_a_watcher_can_stop(salon):
    await salon.game(HANDS)
    fan = salon.telegram.person("Fan")
    await salon.say(fan, f"/watch {(await salon.table()).code}")
    await salon.tap(fan, "Stop watching")
    await salon.tap(salon.ann, "9")
    assert [it.text for it in fan.chat.from_bot] == ["This chat has stopped watching."]
    assert "not watching" in (await salon.say(fan, "/unwatch")).text


async def test_a_wrong_or_missing_code_is_explained(salon):
    await salon.say(salon.ann, "/play")
    for code in ("ZZZZZZ", "-", "'; --", "9" * 3000):
        assert "No table has that code" in (await salon.say(salon.bob, f"/watch {code}")).text
    assert "and a table's code" in (await salon.say(salon.bob, "/watch")).text


async def test_a_table_on_the_lan_can_be_watched(salon):
    arbiter = await seated(salon.host, "lan:a", "lan:b")
    await salon.say(salon.ann, f"/watch {arbiter.table.code}")
    await arbiter.submit("lan:b", do.Pause(True))
    await salon.quiet()
    assert "Lan:B paused the game" in salon.ann.chat.last.text


async def test_a_table_can_mix_people_of_both_fronts(salon):
    await salon.say(salon.ann, "/newgame")
    arbiter = await salon.arbiter()
    await arbiter.submit("lan:x", do.Sit("Xu"), front="lan")
    assert "Xu" in (await salon.say(salon.ann, "/begin")).text
    await arbiter.submit("lan:x", do.Leave(), front="lan")
    await salon.quiet()
    assert "Xu has left" in salon.ann.chat.last.text


async def test_a_table_follows_its_group_into_a_supergroup(salon):
    salon.group = salon.telegram.group("Small", *salon.people, type="group")
    await salon.game(HANDS)
    bigger = salon.group.migrate()
    await salon.tap(salon.ann, "9")
    assert len(bigger.from_bot) == 1 and "Ann:  9" in bigger.last.text
    assert "Score" in (await salon.say(salon.bob, "/score", bigger)).text


async def test_only_a_channels_admin_changes_its_language(salon):
    channel = salon.telegram.channel("News", salon.ann, salon.bob)
    channel.post("/settings")
    await salon.quiet()
    assert "admins" in await salon.tap(salon.bob, "한국어", on=channel.last)
    await salon.tap(salon.ann, "한국어", on=channel.last)
    channel.post("/newgame")
    await salon.quiet()
    assert "관전만" in channel.last.text
