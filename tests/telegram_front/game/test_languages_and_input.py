"""Languages, menus, bad input, and what the operator admits."""

import asyncio

import pytest

from telegram_front.notify.settings import Settings
from telegram_front.transport.places import person_of
from tests.positions import position
from tests.telegram_front.tapping import gather

HANDS = position(south="2 5 9 K", east="3 7 Q A", north="4 8 J", west="6 10 10")


async def test_each_chat_has_its_own_language(harness):
    harness.bob.language = "ko-KR"
    await harness.game(HANDS)
    lobby = next(it.message for it in harness.group.log if it.message.button("Begin"))
    assert "1라운드" in harness.bob.chat.last.text and "Round 1" in harness.group.last.text
    assert await harness.tap(harness.bob, "Begin", on=lobby) == "이미 게임이 시작됐습니다."
    await harness.say(harness.bob, "/settings")
    await harness.tap(harness.bob, "English")
    assert harness.bob.chat.saying("Round 1") and harness.bob.chat.last.button("✓ English")
    settings = await harness.say(harness.cy, "/settings", harness.group)
    assert "Only an admin" in await harness.tap(harness.cy, "한국어", on=settings)
    await harness.tap(harness.ann, "한국어", on=settings)
    assert harness.group.saying("1라운드") and "Round 1" in harness.cy.chat.last.text


async def test_the_welcome_leads_on_by_taps(harness):
    welcome = await harness.say(harness.ann, "/start")
    await harness.tap(harness.ann, "Rules")
    page = harness.ann.chat.last
    await harness.tap(harness.ann, page.buttons[1].text, on=page)
    assert harness.ann.chat.last.text != page.text
    await asyncio.gather(harness.ann.tap(welcome, "Play now"), harness.ann.tap(welcome, "Play now"))
    await harness.quiet()
    assert harness.ann.chat.last.button("No call") and len(await harness.host.tables()) == 1


async def test_what_the_bot_cannot_read_gets_a_short_answer_in_private(harness):
    assert "/help lists them" in (await harness.say(harness.ann, "/dance")).text
    assert "/play starts a game" in (await harness.say(harness.ann, "hello")).text
    harness.ann.send_sticker()
    await harness.quiet()
    assert "only commands and cards" in harness.ann.chat.last.text


async def test_the_bot_keeps_quiet_in_a_group(harness):
    harness.group.bot_is_admin = True
    for text in ("kk", "/dance", "/newgame@another_bot", "see /help"):
        harness.ann.say(text, harness.group)
    harness.ann.send_sticker(harness.group)
    await harness.quiet()
    assert not harness.group.log


@pytest.mark.parametrize("name", ["<b>", "[red]", "a: b", "&amp; {x}"])
async def test_a_name_shows_as_typed(harness, name):
    harness.ann.name = harness.group.title = name
    await harness.game(position(south="9", east="3", north="", west="4"))
    await harness.tap(harness.ann, "9")
    assert f"Double victory for {name} & Cy" in harness.group.from_bot[0].text
    assert harness.bob.chat.last.text.startswith(name) and f"🔶 {name} " in harness.bob.chat.last.text


async def test_a_name_cannot_become_a_command_or_be_nothing(harness):
    harness.ann.name, harness.bob.name = "/leave", "\u3164"
    await harness.lobby()
    assert "/leave" not in harness.group.last.text and "Player" in harness.group.last.text


async def test_one_members_flood_does_not_slow_the_group_or_anyone_else(harness):
    await harness.game(HANDS)

    async def flood():
        for turn in range(200):
            harness.di.say(("/help", "/score", "/watch", "/settings")[turn % 4], harness.group)
            harness.di.tap(harness.di.chat.last, harness.di.chat.last.buttons[-1])
            await asyncio.sleep(0.3)

    flooding = asyncio.create_task(flood())
    await asyncio.sleep(45)
    start = harness.telegram.now()
    harness.ann.tap(harness.ann.chat.last, "9")
    await harness.bob.chat.until(lambda: harness.bob.chat.showing("Pass"), within=1)
    await harness.group.until(lambda: harness.group.saying("Ann:  9"), within=4)
    await flooding
    assert len([it for it in harness.group.log if it.time > start]) <= 4


async def test_a_banned_user_is_refused(harness):
    panel = await harness.say(harness.ann, "/play")
    harness.host.banned.add(person_of(harness.ann.id))
    assert "barred" in await harness.tap(harness.ann, "No call", on=panel)
    assert "barred" in (await harness.say(harness.ann, "/play")).text
    assert await harness.say(harness.ann, "/newgame", harness.group) is None


async def test_only_named_groups_are_admitted_even_once_they_have_moved(harness):
    named = harness.telegram.group("Named", harness.ann, type="group")
    await harness.restart(settings=Settings(groups=frozenset({named.id})))
    assert str(harness.group.id) in (await harness.say(harness.ann, "/newgame", harness.group)).text
    await gather([harness.ann], named.migrate())
    await harness.quiet()
    assert harness.ann.chat.showing("No call") and len(await harness.host.tables()) == 1


async def test_forgetme_drops_the_bots_own_notes(harness):
    await harness.say(harness.bob, "/play")
    await harness.say(harness.ann, f"/watch {(await harness.table()).code}")
    await harness.say(harness.ann, "/newgame")
    question = await harness.say(harness.ann, "/forgetme")
    await harness.tap(harness.ann, question.buttons[0].text, on=question)
    keys = await harness.host.store.read(lambda sql: [key for (key,) in sql("SELECT key FROM notes")])
    assert any(str(harness.bob.id) in key for key in keys)
    assert not [key for key in keys if str(harness.ann.id) in key.split(":")]
