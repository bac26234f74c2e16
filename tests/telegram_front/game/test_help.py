"""`/start`, `/help` and the menus offer the few commands that fit, and the full list has the rest."""

import asyncio
import re

import pytest

from telegram_front.handlers import menus
from telegram_front.render.room import rows_left
from tichu_core.text import LANGUAGES


@pytest.fixture(autouse=True)
def _answers_at_once_who_is_an_admin(harness):
    harness.group.bot_is_admin, harness.telegram.latency = True, 0.05


def commands(message):
    return re.findall(r"(?m)^/([a-z]+)", message.text)


async def test_help_in_private_follows_what_the_person_is_doing(harness):
    ann, bob = harness.ann, harness.bob
    assert commands(await harness.say(ann, "/help"))[:5] == ["play", "daily", "puzzle", "newgame", "find"]
    await harness.lobby([ann, bob])
    assert commands(await harness.say(ann, "/help")) == ["begin", "hand", "rules", "leave"]
    assert commands(await harness.say(bob, "/help")) == ["hand", "rules", "leave"]
    await harness.say(ann, "/begin")
    assert commands(await harness.say(bob, "/help")) == ["hand", "score", "rules", "settings", "leave", "end"]
    await harness.say(bob, "/play")
    assert commands(await harness.say(bob, "/help")) == ["hand", "score", "games", "rules", "settings", "end"]


async def test_help_in_a_group_shows_the_organisers_commands_to_admins(harness):
    assert commands(await harness.say(harness.bob, "/help", harness.group)) == [
        "newgame",
        "watch",
        "top",
        "rules",
    ]
    page = await harness.say(harness.ann, "/help", harness.group)
    assert {"night", "tournament", "club"} <= set(commands(page))
    await harness.tap(harness.ann, "Club night", on=page)
    assert "Nobody has signed up yet" in harness.group.last.text


async def test_start_leads_back_to_a_table_only_for_one_who_has_one(harness):
    assert not (await harness.say(harness.ann, "/start")).button("Back to my table")
    await harness.say(harness.ann, "/play")
    await harness.say(harness.ann, "/start")
    await harness.tap(harness.ann, "Back to my table")
    assert "Round 1" in harness.ann.chat.last.text


async def test_each_menu_is_short_and_in_its_language(harness):
    await asyncio.sleep(5)
    for scope in ("default", "all_group_chats", "all_chat_administrators"):
        each = [harness.telegram.menus[scope, language] for language in LANGUAGES]
        assert all(len(menu) <= 7 and menu.keys() <= menus.KNOWN for menu in each)
        assert len({menu["newgame"] for menu in each}) == len(LANGUAGES)


@pytest.mark.parametrize("private", [True, False])
async def test_every_command_in_the_full_list_is_answered(harness, private):
    ann, chat = harness.ann, harness.ann.chat if private else harness.group
    await harness.tap(ann, "All commands", on=await harness.say(ann, "/help", chat))
    listed = commands(chat.last)
    assert len(listed) > 15
    unknown = (await harness.say(ann, f"/nonsense@{harness.telegram.username}", chat)).text
    for command in ("start", *listed):
        written = len(chat.log)
        await harness.say(ann, f"/{command}", chat)
        assert len(chat.log) > written and chat.log[-1].message.text != unknown, command
        await asyncio.sleep(20)


@pytest.mark.parametrize("language", LANGUAGES)
async def test_help_fits_one_screen(harness, language):
    person = harness.telegram.person("New", language)
    group = harness.telegram.group("Club", person)
    pages = [await harness.say(person, "/help"), await harness.say(person, "/help", group)]
    await harness.say(person, "/play")
    for page in (*pages, await harness.say(person, "/help")):
        assert len(page.keyboard) <= rows_left(page.html)


@pytest.mark.parametrize("label", ["Play now", "Daily deals"])
async def test_a_newcomer_is_one_tap_from_cards(harness, label):
    await harness.say(harness.ann, "/start")
    await harness.tap(harness.ann, label)
    assert "Grand Tichu?" in harness.ann.chat.last.text


async def test_an_admin_who_has_added_the_bot_reaches_a_first_night_by_buttons(harness):
    people = harness.ann, harness.bob, harness.cy, harness.di
    for person in people:
        await harness.say(person, "/start")
    group = harness.telegram.group("New club", *people)
    group.add_bot(harness.ann)
    await harness.tap(harness.ann, "Club night", on=await group.until(lambda: group.showing("Daily deals")))
    for person in people:
        await harness.tap(person, "Sign up", on=group.showing("Sign up"))
    await harness.tap(harness.ann, "At random", on=group.showing("At random"))
    assert all("Grand Tichu?" in person.chat.last.text for person in people)
