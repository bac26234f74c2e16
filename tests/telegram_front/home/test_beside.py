"""Beside a table in the Mini App: inviting a friend, and talk."""

import asyncio

from telegram_front.handlers.talk import BURST, LONGEST


async def friends(app):
    """Ann on the page, at a table that Bob has joined by the link that she shared."""
    await app.members(3)
    home = await app.visit(app.ann)
    await home.tap("friends")
    ann = await app.connect(app.ann, table=home.sent_to)
    alone = await ann.frame("beside")
    assert alone["talk"] is None
    await app.follow(app.bob, alone["invite"]["share"])
    await ann.frame("beside", name="With Bob")
    return ann


async def heard(client):
    await asyncio.sleep(1)
    return [(it["name"], it["text"]) for it in (await client.frame("beside"))["talk"]["lines"]]


async def test_talk_goes_between_the_page_and_the_chat_once_and_as_text(app):
    ann = await friends(app)
    for _ in range(2):
        await ann.send("ask", id="same", about="say", text="<b>hi</b>\n/end")
    await app.quiet()
    (line,) = [it.text.splitlines()[0] for it in app.bob.chat.from_bot if "💬" in it.text]
    assert line.replace("\u2060", "") == "💬 Ann: <b>hi</b> /end"
    await app.say(app.bob, "/say hello")
    assert await heard(ann) == [("Ann", "<b>hi</b> /end"), ("Bob", "hello")]
    assert not app.ann.chat.saying("hello")
    assert len(await heard(await app.connect(app.ann))) == 2


async def test_mute_is_one_setting_for_the_page_and_the_chat(app):
    ann = await friends(app)
    await ann.ask("mute")
    await app.say(app.bob, "/say one")
    assert await heard(ann) == [] and (await ann.frame("beside"))["talk"]["muted"]
    assert "again" in (await app.say(app.ann, "/mute")).text
    await app.say(app.bob, "/say two")
    assert await heard(ann) == [("Bob", "two")]


async def test_talk_is_limited_and_is_for_the_players_alone(app):
    ann = await friends(app)
    watcher = await app.connect(code=ann.view["code"])
    assert (await watcher.ask("say", text="hi"))["code"] == "not_seated"
    for text in (" ", "x" * (LONGEST + 1)):
        assert (await ann.ask("say", text=text))["code"] == "home.refusal.talk_length"
    answers = [await ann.ask("say", text="hi") for _ in range(BURST + 1)]
    assert answers[-2]["type"] == "answer" and answers[-1]["code"] == "too_fast"
    assert not any(it["type"] == "beside" for it in watcher.frames)


async def test_a_groups_table_has_no_open_invitation_and_its_talk_is_in_the_group(app):
    await app.members(2)
    await app.new_table(app.people[:2], begin=False)
    ann = await app.connect(app.ann)
    assert await ann.frame("beside", invite=None, talk=None)
    assert (await ann.ask("say", text="hi"))["code"] == "telegram.talk.in_group"


async def test_a_partner_is_asked_for_in_the_chat_and_says_yes_on_the_page(app):
    await app.lobby()
    cy = await app.connect(app.cy)
    await app.tap(app.bob, "Cy")
    (vote,) = (await cy.frame("update"))["screen"]["votes"]
    await cy.send("request", id="yes", request=vote["offers"][0]["request"])
    await app.quiet()
    assert [it["name"] for it in cy.view["seats"]] == ["Bob", "Ann", "Cy", "Di"]
    assert not app.bob.chat.saying("would like")
