"""The home screen: a person's tables, the ways to a new one, and their past games."""

import asyncio

import pytest

from lan_node.protocol import limits
from telegram_front.transport.places import person_of
from tests.telegram_front.home.harness import Visitor


async def test_a_newcomer_gets_the_home_and_a_game_from_it_once(app):
    await app.say(app.ann, "/start")
    ann = Visitor(await app.connect(app.ann))
    await asyncio.sleep(3 * limits.PUBLIC_SILENCE)
    assert {"solo", "friends", "strangers", "games"} <= set(ann.names) and ann.page["back"] is None
    for _ in range(2):
        await ann.ask("act", id="same", action=ann.offer("solo")["action"])
    await app.quiet()
    assert [it.id for it in await app.host.tables()] == [ann.sent_to]
    assert (await app.connect(app.ann, table=ann.sent_to)).view["game"]["stage"] == "grand"
    assert ann.section("tables")["rows"][0]["title"] == "With computers"


async def test_the_app_opens_at_the_timed_table_and_marks_the_other_while_it_waits(app):
    await app.members(4)
    rated = await app.new_table(app.people)
    await app.say(app.ann, "/play")
    solo = await app.table_of(app.ann)
    ann = await app.connect(app.ann, or_home=True)
    assert ann.view["id"] == rated.id != solo.id
    beside = await ann.frame("beside")
    assert (beside["name"], [it["table"] for it in beside["waiting"]]) == ("Club", [solo.id])
    rows = (await app.visit(app.ann)).section("tables")["rows"]
    assert [(it["title"], it["detail"]) for it in rows] == [
        ("Club", "waiting for you · rated"),
        ("With computers", "waiting for you"),
    ]

    ann = await app.connect(app.ann, table=solo.id)
    await ann.frame(
        "beside", waiting=[{"name": "waiting", "label": "Waiting for you: Club", "table": rated.id}]
    )
    await app.tap(app.ann, "No", on=app.ann.chat.saying("Bob"))
    await ann.frame("beside", waiting=[])


async def test_with_no_table_waiting_the_page_gets_the_home_and_another_client_the_last_table(app):
    await app.say(app.ann, "/newgame")
    assert (await app.connect(app.ann)).view["status"] == "lobby"
    home = Visitor(await app.connect(app.ann, or_home=True))
    assert [it["title"] for it in home.section("tables")["rows"]] == ["A table for friends"]


async def test_strangers_who_search_are_taken_to_their_table(app):
    visitors = [await app.visit(it) for it in await app.members(4)]
    await visitors[0].tap("strangers")
    assert "1 of 4" in visitors[0].section("search")["lines"][0]
    await visitors[0].tap("bring_partner")
    await app.follow(app.bob, visitors[0].offer("share")["share"])
    await asyncio.sleep(2)
    assert visitors[0].section("search")["lines"][1] == "Ann and Bob will be partners."
    for each in visitors[2:]:
        await each.tap("strangers")
    await app.quiet()
    table = await app.table_of(app.ann)
    for each in visitors:
        await each.client.frame("home", table=table.id)


async def test_the_rules_come_in_the_chat(app):
    await app.say(app.ann, "/start")
    ann = await app.visit(app.ann)
    await ann.tap("commands")
    await app.quiet()
    assert "/newgame" in app.ann.chat.last.text and await ann.client.frame("home", in_chat=True)


async def test_a_past_game_is_its_players_and_each_round_has_its_replay(app, monkeypatch):
    async def viewer(language, rounds, situation):
        return f"{language} {rounds[0].names[0]}"

    monkeypatch.setattr(app.host.thinker, "viewer", viewer)
    await app.say(app.ann, "/play")
    await app.finish(await app.table_of(app.ann))
    ann, bob = await app.visit(app.ann), await app.visit(app.bob)
    await ann.tap("games")
    (row,) = ann.section("games")["rows"]
    assert row["title"].endswith("Won") and [it.get("won") for it in row["sides"]] == [True, None]
    assert (await ann.tap("game", "replay"))["text"] == "en Ann"
    assert (await bob.ask("browse", page=ann.page["path"]))["code"] == "home.refusal.no_page"
    assert (await bob.ask("ask", about="replay", text=ann.offer("replay")["replay"]))["type"] == "refused"
    play_on = ann.offer("replay")["replay"] + "/5"
    assert (await bob.ask("act", action=play_on))["type"] == "refused"
    await ann.ask("act", action=play_on)
    assert len((await app.host.table(ann.sent_to)).export().current.attempt.exercise.start.round.history) == 3


@pytest.mark.parametrize("kind", ["browse", "act"])
async def test_a_path_that_leads_nowhere_is_refused_and_the_page_stays(app, kind):
    ann, club = await app.visit(app.ann), f"club/{app.home}"
    for path in (
        *(
            "nowhere",
            "/",
            "play",
            "play/x",
            "games/x",
            "games/-1",
            "games/²",
            "games/" + "9" * 200,
            "game",
            "game/\0",
        ),
        *("club", "club/tg:1", "club/x/games", f"{club}/x", f"{club}/season/99999999", f"{club}/ratings/x"),
        *("event", "event/x/publish", "public", "public/x.y"),
    ):
        await asyncio.sleep(1)
        answer = await ann.ask(kind, **{"page" if kind == "browse" else "action": path})
        assert answer["type"] == "refused" and answer["code"].startswith("home."), path
    assert (await ann.ask("act", action="find/AAAA"))["type"] == "refused"
    assert ann.page["path"] == "" and not await app.host.tables()


async def test_one_persons_pages_are_limited_over_all_their_sockets(app):
    tabs, bob = [await app.visit(app.ann) for _ in range(2)], await app.visit(app.bob)
    answers = [await tabs[at % 2].ask("browse", page="games") for at in range(limits.PAGE_BURST + 5)]
    assert (answers[0]["type"], answers[-1]["code"]) == ("answer", "too_fast")
    assert (await bob.ask("browse", page="games"))["type"] == "answer"


async def test_one_who_is_banned_loses_the_home(app):
    ann = await app.visit(app.ann)
    app.host.banned.add(person_of(app.ann.id))
    assert (await ann.tap("solo"))["code"] == "banned"
    assert await ann.client.close_reason() == "banned"
