"""Languages, menus, bad input, and what the operator admits."""

import asyncio

import pytest

from telegram_front.bot import Settings
from telegram_front.places import person_of
from tests.positions import position
from tests.telegram_front.tapping import gather

HANDS = position(south="2 5 9 K", east="3 7 Q A", north="4 8 J", west="6 10 10")


async def test_each_chat_has_its_own_language(salon):
    salon.bob.language = "ko-KR"
    await salon.game(HANDS)
    assert "1라운드" in salon.bob.chat.last.text and "Round 1" in salon.group.last.text
    assert await salon.tap(salon.bob, "Begin", on=salon.group.log[-2].message) == "이미 게임이 시작됐습니다."
    await salon.say(salon.bob, "/settings")
    await salon.tap(salon.bob, "English")
    assert salon.bob.chat.saying("Round 1") and salon.bob.chat.last.button("✓ English")
    await salon.tap(salon.cy, "한국어", on=await salon.say(salon.cy, "/settings", salon.group))
    assert salon.group.saying("1라운드") and "Round 1" in salon.cy.chat.last.text


@pytest.mark.parametrize("language", ["en", "ko"])
async def test_every_command_on_the_menus_is_answered(salon, language):
    await asyncio.sleep(5)
    salon.ann.language = language
    for scope, chat in (("default", salon.ann.chat), ("all_group_chats", salon.group)):
        menu = salon.telegram.menus[scope, language]
        assert all(text.isascii() == (language == "en") for text in menu.values())
        unknown = (await salon.say(salon.ann, f"/nonsense@{salon.telegram.username}", chat)).text
        for command in ("start", *menu):
            written = len(chat.log)
            await salon.say(salon.ann, f"/{command}", chat)
            assert len(chat.log) > written and chat.log[-1].message.text != unknown, command
            await asyncio.sleep(20)


async def test_the_welcome_leads_on_by_taps(salon):
    welcome = await salon.say(salon.ann, "/start")
    await salon.tap(salon.ann, "Rules")
    page = salon.ann.chat.last
    await salon.tap(salon.ann, page.buttons[1].text, on=page)
    assert salon.ann.chat.last.text != page.text
    await asyncio.gather(salon.ann.tap(welcome, "Play now"), salon.ann.tap(welcome, "Play now"))
    await salon.quiet()
    assert salon.ann.chat.last.button("No call") and len(await salon.host.tables()) == 1


async def test_what_the_bot_cannot_read_gets_a_short_answer_in_private(salon):
    assert "/help lists them" in (await salon.say(salon.ann, "/dance")).text
    assert "/play starts a game" in (await salon.say(salon.ann, "hello")).text
    salon.ann.send_sticker()
    await salon.quiet()
    assert "only commands and cards" in salon.ann.chat.last.text


async def test_the_bot_keeps_quiet_in_a_group(salon):
    salon.group.bot_is_admin = True
    for text in ("kk", "/dance", "/newgame@another_bot", "see /help"):
        salon.ann.say(text, salon.group)
    salon.ann.send_sticker(salon.group)
    await salon.quiet()
    assert not salon.group.log


@pytest.mark.parametrize("name", ["<b>", "[red]", "a: b", "&amp; {x}"])
async def test_a_name_shows_as_typed(salon, name):
    salon.ann.name = salon.group.title = name
    await salon.game(position(south="9", east="3", north="", west="4"))
    await salon.tap(salon.ann, "9")
    assert f"Double victory for {name} & Cy" in salon.group.from_bot[0].text
    assert salon.bob.chat.last.text.startswith(name) and f"🔶 {name} " in salon.bob.chat.last.text


async def test_a_name_cannot_become_a_command_or_be_nothing(salon):
    salon.ann.name, salon.bob.name = "/leave", "\u3164"
    await salon.lobby()
    assert "/leave" not in salon.group.last.text and "Player" in salon.group.last.text


async def test_one_members_flood_does_not_slow_the_group_or_anyone_else(salon):
    await salon.game(HANDS)

    async def flood():
        for turn in range(200):
            salon.di.say(("/help", "/score", "/watch", "/settings")[turn % 4], salon.group)
            salon.di.tap(salon.di.chat.last, salon.di.chat.last.buttons[-1])
            await asyncio.sleep(0.3)

    flooding = asyncio.create_task(flood())
    await asyncio.sleep(45)
    start = salon.telegram.now()
    salon.ann.tap(salon.ann.chat.last, "9")
    await salon.bob.chat.until(lambda: salon.bob.chat.showing("Pass"), within=1)
    await salon.group.until(lambda: salon.group.saying("Ann:  9"), within=4)
    await flooding
    assert len([it for it in salon.group.log if it.time > start]) <= 4


async def test_a_banned_user_is_refused(salon):
    panel = await salon.say(salon.ann, "/play")
    salon.host.banned.add(person_of(salon.ann.id))
    assert "barred" in await salon.tap(salon.ann, "No call", on=panel)
    assert "barred" in (await salon.say(salon.ann, "/play")).text
    assert await salon.say(salon.ann, "/newgame", salon.group) is None


async def test_only_named_groups_are_admitted_even_once_they_have_moved(salon):
    named = salon.telegram.group("Named", salon.ann, type="group")
    await salon.restart(settings=Settings(groups=frozenset({named.id})))
    assert str(salon.group.id) in (await salon.say(salon.ann, "/newgame", salon.group)).text
    await gather([salon.ann], named.migrate())
    await salon.quiet()
    assert salon.ann.chat.showing("No call") and len(await salon.host.tables()) == 1


async def test_forgetme_drops_the_bots_own_notes(salon):
    await salon.say(salon.bob, "/play")
    await salon.say(salon.ann, f"/watch {(await salon.table()).code}")
    await salon.say(salon.ann, "/newgame")
    question = await salon.say(salon.ann, "/forgetme")
    await salon.tap(salon.ann, question.buttons[-1].text, on=question)
    keys = await salon.host.store.read(lambda sql: [key for (key,) in sql("SELECT key FROM notes")])
    assert any(str(salon.bob.id) in key for key in keys)
    assert not [key for key in keys if str(salon.ann.id) in key.split(":")]
