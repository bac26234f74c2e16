"""A club on the page: what its members see and do there, and what everyone else does not."""

import asyncio

import msgpack

from telegram_front.buttons.links import PERSONAL_LIFE
from telegram_front.handlers.roles import RECENT
from tests.busy_club import Organiser
from tests.tables import play_out
from tests.telegram_front.home.harness import URL, offers
from tichu_core.club.commands import Ready, SetDuplicate
from tichu_core.club.signups import Member


async def at_event(app, person):
    visitor = await app.visit(person)
    await visitor.tap("club", "event")
    return visitor


async def test_members_sign_up_play_and_follow_a_tournament_on_the_page(app):
    people = await app.members(4)
    await app.defaults(target=1)
    await app.command(app.ann, "/tournament Spring cup")
    for person in people[1:]:
        await app.command(person, "/top")
    ann, bob, cy, di = visitors = [await at_event(app, it) for it in people]
    assert bob.names == ["sign_up", "as_pair"] and {"start", "publish"} <= set(ann.names)
    await bob.tap("as_pair")
    await asyncio.sleep(2)
    await cy.tap("With Bob")
    await ann.tap("sign_up")
    await di.tap("sign_up")
    await app.quiet()
    assert app.group.saying("Bob & Cy") and di.names == ["as_pair", "drop_out"]
    assert (await bob.ask("act", action=ann.offer("start")["action"]))["code"] == "club.refusal.not_admin"

    await ann.tap("start")
    await asyncio.sleep(2)
    assert bob.offer("withdraw")["question"].startswith("Withdraw Bob & Cy")
    for each in visitors:
        await each.tap("ready")
    await app.quiet()
    table = await app.table_of(app.bob)
    await bob.client.frame("home", table=table.id)
    await app.finish(table, winner=table.view(f"tg:{app.bob.id}").seat % 2)
    await asyncio.sleep(2)
    assert di.section("state")["lines"] == ["🥇 Bob & Cy"]
    grid = di.section("standings")["grid"]
    assert grid["lines"][0][:3] == ["1", "Bob & Cy", "1–0"] and grid["own"] == [1]
    await di.tap("game")
    assert di.names == ["review", "replay"]

    await di.ask("browse", page=f"club/{app.home}")
    assert "🥇 Bob & Cy" in di.section("events")["rows"][0]["detail"]
    await di.tap("season")
    assert di.section("season")["grid"]["lines"][0][1:] == ["Bob", "1–0", "12"]
    await di.tap("games")
    assert di.section("games")["rows"][0]["title"].endswith("Lost")


async def test_a_knock_out_is_a_bracket_and_a_night_has_its_tables(app):
    people = await app.tournament(8, "Knock-out")
    bob = await at_event(app, app.bob)
    semis, final = bob.section("bracket")["columns"]
    assert (len(semis["rows"]), final["title"]) == (2, "Final")
    assert [it["names"] for it in final["rows"][0]["sides"]] == [f"the winners of match {n}" for n in (1, 2)]

    await app.press(app.ann, "Manage the tournament", "End the tournament", "End the tournament")
    await app.command(app.ann, "/night")
    await app.all_press(people[1:4], "Sign up")
    ann = await at_event(app, app.ann)
    assert "🪑" in ann.section("state")["lines"][-1]
    await ann.tap("sign_up", "seat_random")
    await app.quiet()
    await app.finish(await app.table_of(app.ann))
    await asyncio.sleep(2)
    assert (
        ann.section("round")["rows"][0]["sides"][0]["won"]
        and len(ann.section("standings")["grid"]["lines"]) == 4
    )


async def test_an_outsider_and_one_who_has_left_get_nothing_of_a_club(app):
    await app.tournament(4)
    await app.all_press(app.people, "Ready")
    await app.finish(await app.table_of(app.ann))
    eve, (*_, ed) = await app.visit(app.telegram.person("Eve")), await app.members(5)
    await app.command(ed, "/top")
    member = await at_event(app, ed)
    event, game = member.page["path"], member.offer("game")["page"]
    private = [event, game, *(f"club/{app.home}/{it}" for it in ("events", "season", "ratings", "games"))]
    for path in private:
        assert (await member.ask("browse", page=path))["type"] == "answer"
    watching = await at_event(app, ed)

    app.group.ban(ed)
    for outsider in (eve, member):
        for path in private:
            assert (await outsider.ask("browse", page=path))["code"] == "home.refusal.not_member"
        assert (await outsider.ask("ask", about="replay", text=f"{game}/1"))[
            "code"
        ] == "home.refusal.not_member"
        assert (await outsider.ask("act", action=f"{event}/publish"))["code"] == "home.refusal.not_member"
    await asyncio.sleep(2 * RECENT)
    for outsider in (watching, await app.visit(ed, event), eve):
        assert outsider.page["path"] == "" and "club" not in outsider.names
    assert b"Bob" not in msgpack.packb(eve.client.frames)
    assert await (await app.connect(page=event)).close_reason() == "needs_telegram"


async def test_where_telegram_will_not_say_a_tap_in_the_group_is_the_proof_for_a_while(app):
    app.group.bot_is_admin = False
    await app.members(4)
    for person in (app.ann, app.bob):
        await app.command(person, "/top")
    ann, bob = await app.visit(app.ann), await app.visit(app.bob)
    assert (await bob.ask("browse", page=f"club/{app.home}"))["type"] == "answer"
    await asyncio.sleep(PERSONAL_LIFE + 60)
    assert bob.page["path"] == "" and "admin" in (await bob.tap("club"))["text"]
    assert (await ann.tap("club"))["type"] == "answer"


async def test_a_group_that_becomes_a_supergroup_is_still_listed_once(app):
    await app.tournament(4)
    new = app.group.migrate()
    new.bot_is_admin = True
    await app.quiet()
    await asyncio.sleep(RECENT)
    bob = await app.visit(app.bob)
    assert [it["page"] for it in offers(bob.page) if it["name"] == "club"] == [f"club/tg:{new.id}"]
    await bob.tap("club", "event")
    assert bob.page["title"] == "Spring cup"


async def test_a_public_link_shows_one_event_outlives_a_restart_and_can_be_ended(app):
    await app.tournament(4)
    ann, bob = await at_event(app, app.ann), await at_event(app, app.bob)
    event = ann.page["path"]
    assert (await bob.ask("act", action=f"{event}/publish"))["code"] == "club.refusal.not_admin"
    await ann.tap("publish")
    link = ann.section("public")["link"]
    path = "public/" + link.removeprefix(f"{URL}/#event=")

    await app.restart(app.place)
    television = await app.visit(page=path)
    await app.all_press(app.people, "Ready")
    await app.finish(await app.table_of(app.ann))
    await asyncio.sleep(2)
    assert television.section("standings") and television.names == [] and television.page["back"] is None
    assert b"tg:" not in msgpack.packb(television.client.frames)
    for other in ("", event, f"club/{app.home}"):
        assert (await television.ask("browse", page=other))["code"] == "lan.refusal.needs_telegram"
    assert await (await app.connect(page=path[:-1])).close_reason() == "home.refusal.not_public"

    await (await app.visit(app.ann, event)).tap("unpublish")
    assert await television.client.close_reason() == "home.refusal.not_public"


async def test_a_duplicate_deal_and_its_scores_are_on_no_page_until_its_round_has_closed(app):
    await app.command(app.bob, "/top")
    members = [Member(f"test:{at}", f"P{at}") for at in range(8)]  # who have no chats to draw
    organiser = Organiser(app.bot.mini_app.home.clubs, app.home, "Club", members)
    cup = await organiser.tournament("Cup", 8, rounds=0, settings=[lambda id: SetDuplicate(id, True)])
    for member in members:
        await organiser.send(Ready(cup.id), member)
    await app.quiet()
    first, second = [await app.host.table(it.id) for it in await app.playing()]
    await play_out(first)
    await app.quiet()
    bob = await at_event(app, app.bob)
    event, rows = bob.page["path"], bob.section("round")["rows"]
    assert not any("offer" in row or "score" in side for row in rows for side in row["sides"])
    for path in (f"{event}/1/1", f"game/{first.id}-1"):
        assert (await bob.ask("browse", page=path))["type"] == "refused"
    await bob.ask("browse", page=f"club/{app.home}/games")
    assert "rows" not in bob.section("games")

    await play_out(second)
    await app.quiet()
    await bob.ask("browse", page=event)
    assert bob.section("standings")["grid"]["head"][2:] == ["Share", "MP"]
    await bob.tap("deals", "after")
    assert bob.page["title"].startswith("Deal 2 of")
    replays = {row["offer"]["replay"] for row in bob.section("deal")["rows"]}
    assert replays == {f"game/{it.id}-1/2" for it in (first, second)}
