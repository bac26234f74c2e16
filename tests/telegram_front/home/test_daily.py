"""What one person does from the home: the daily deals, their progress, a review, and practice."""

import asyncio

from telegram_front.buttons import actions
from telegram_front.buttons.links import PERSONAL_LIFE, Links
from telegram_front.transport.places import person_of
from tests.tables import move, play_out, seated
from tests.telegram_front.home.harness import Visitor
from tichu_core.coach.losses import Losses
from tichu_core.coach.moments import GameReview, Review
from tichu_core.host.dailies import Dailies
from tichu_core.host.practice import practice_table
from tichu_core.records.situation import REPEATABLE, Situation
from tichu_core.rules.game import Rules
from tichu_core.table import commands as do
from tichu_core.table.state import Closing


async def test_the_daily_deals_are_played_once_and_then_ranked_shared_and_reviewed(app, monkeypatch):
    async def game_review(*_):
        await asyncio.sleep(5)
        return GameReview({1: Losses(0, 5, 10, 0)}, (), ())

    monkeypatch.setattr(app.host.thinker, "game_review", game_review)
    await app.say(app.ann, "/start")
    await app.command(app.ann, "/top")
    ann = await app.visit(app.ann)
    await ann.tap("daily", "play")
    table, begun = ann.sent_to, ann.offer("play")["action"]
    assert (await (await app.connect(app.ann, or_home=True)).frame("beside"))["name"] == "Daily deals"
    assert (await ann.ask("browse", page=f"game/{table}-1"))["type"] == "refused"
    await play_out(await app.host.table(table))
    await asyncio.sleep(40)
    assert len(ann.section("day")["grid"]["lines"]) == 5 and "t.me/" in ann.offer("share")["share"]
    assert ann.section("ranking")["title"] == "Club · place 1 of 1"
    await ann.ask("act", action=begun)
    assert "play" not in ann.names and len(await app.host.tables()) == 1
    await ann.tap("remind")
    assert "no_reminder" in ann.names
    app.group.ban(app.ann)
    await asyncio.sleep(95)
    assert ann.section("ranking")["title"] == "All players · place 1 of 1"

    await ann.tap("review")
    assert ann.section("waiting")
    await asyncio.sleep(7)
    assert ann.section("review")["lines"][0].startswith("Points lost: 15")
    assert (await ann.ask("act", action=f"{ann.page['path']}/1/0"))["code"] == "deals_hidden"
    bob = await app.visit(app.bob)
    assert (await bob.ask("browse", page=ann.page["path"]))["code"] == "losses.game.gone"

    await ann.ask("browse", page="")
    assert ann.section("tables") is None
    await ann.tap("progress")
    assert ann.section("lost")["lines"][0].endswith("over 4 rounds")


async def test_a_ranking_needs_proof_of_membership_and_a_past_try_is_named(app):
    app.group.bot_is_admin = False
    await app.command(app.bob, "/top")
    await app.say(app.bob, "/daily")
    await play_out(arbiter := await app.arbiter(app.bob))
    app.group.members.remove(app.bob)  # with no notice
    await app.skip(PERSONAL_LIFE)
    bob = await app.visit(app.bob)
    await bob.tap("daily")
    assert bob.section("ranking")["title"] == "All players · place 1 of 1"
    await app.host.reveal(arbiter.export().terms.hidden_by)
    await bob.ask("browse", page="games")
    assert bob.section("games")["rows"][0]["title"].endswith("Daily deals")


async def test_the_app_does_not_open_at_a_deal_whose_day_has_closed(app):
    await app.say(app.ann, "/daily")
    assert (await app.connect(app.ann, or_home=True)).view["kind"] == "daily"
    await app.host.reveal((await app.table(app.ann)).terms.hidden_by)
    [row] = Visitor(await app.connect(app.ann, or_home=True)).section("tables")["rows"]
    assert row["title"] == "An earlier day’s deals" and "marked" not in row


async def test_a_past_round_is_tried_again_at_the_practice_table(app):
    await app.say(app.ann, "/play")
    played = await app.finish(await app.table_of(app.ann))
    ann = await app.visit(app.ann)
    for place in ("2/0", "0/0", "x", "1/9999"):
        assert (await ann.ask("act", action=f"review/{played.id}-1/{place}"))["type"] == "refused"
    await ann.ask("act", action=f"review/{played.id}-1/1/0")
    view = (await app.connect(app.ann, table=ann.sent_to)).view
    assert view["kind"] == "practice" and view["game"]["hand"] == [
        card for card in range(56) if played.rounds()[0].round.deal.first[0] >> card & 1
    ]


async def test_a_puzzle_and_the_lesson_share_a_table_that_never_waits(app):
    await app.say(app.ann, "/start")
    ann = await app.visit(app.ann)
    await ann.tap("lesson")
    first = ann.sent_to
    await ann.tap("puzzle")
    assert (await app.connect(app.ann, table=ann.sent_to)).view["kind"] == "practice" and ann.sent_to == first
    assert (await app.connect(app.ann, or_home=True)).frames[0]["type"] == "home"


async def test_practice_from_the_home_has_the_persons_settings(app):
    settings = await app.say(app.ann, "/settings")
    [on] = [it for it in settings.buttons if actions.read_press(it.data).action == actions.SetAutoPass(True)]
    await app.tap(app.ann, on, on=settings)
    await (ann := await app.visit(app.ann)).tap("puzzle")
    await asyncio.sleep(1)
    assert (await app.connect(app.ann, table=ann.sent_to)).view["auto_pass"]


async def test_a_finished_try_leads_to_its_own_day_and_is_coached_at_no_score_on_every_front(
    app, monkeypatch
):
    asked = []

    async def review(_round, _seat, situation):
        asked.append(situation)
        return Review((), None)

    async def notes(_round, situation):
        asked.append(situation)
        return []

    async def at_once(job):
        return job()

    monkeypatch.setattr(app.host.thinker, "review", review)
    monkeypatch.setattr(app.host.thinker, "notes", notes)
    monkeypatch.setattr(app.host.thinker._reviewers, "run", at_once)
    await app.say(app.ann, "/daily")
    await play_out(arbiter := await app.arbiter(app.ann))
    assert (await app.visit(app.ann, f"daily/of/{arbiter.id}")).page["path"] == "daily"
    with monkeypatch.context() as later:
        later.setattr(Dailies, "today", arbiter.source.day + 1)
        ann = await app.visit(app.ann, f"daily/of/{arbiter.id}")
        assert ann.page["path"] == "daily/yesterday" and len(ann.section("day")["grid"]["lines"]) == 5

    await app.host.reveal(arbiter.export().terms.hidden_by)
    at_table, game = Visitor(await app.connect(app.ann, table=arbiter.id)), f"{arbiter.id}-1"
    await at_table.ask("ask", about="review")
    await app.forge(app.ann, actions.Review(1, 4))
    await ann.ask("ask", about="replay", text=f"game/{game}/4")
    assert asked == [REPEATABLE, REPEATABLE, Situation()]

    async def tried():
        start = (await practice_table(app.host, arbiter.people[0])).export().current.attempt.exercise.start
        return start.rules, start.totals

    await at_table.ask("ask", about="retry", round=4, place=0)
    assert await tried() == (Rules(), (0, 0))
    for page in ("game", "review"):
        await ann.ask("act", action=f"{page}/{game}/4/0")
        assert await tried() == (Rules(), (0, 0))


async def test_one_who_left_a_game_plays_on_from_its_replay_with_their_own_hand(app):
    await app.say(app.ann, "/start")
    ann = person_of(app.ann.id)
    arbiter = await seated(app.host, "bo", ann, "cy", "di")
    seat = arbiter.view(ann).seat
    await arbiter.submit(ann, do.Leave())
    await arbiter.order(do.Place("ed", "Ed", seat))
    while not arbiter.rounds():
        await move(arbiter, "easy")
    await (links := Links(app.host, str)).load()
    retry = actions.Retry(1, 1, links.replay(arbiter.id, 1).proof, 0)

    async def hand():
        start = (await practice_table(app.host, ann)).export().current.attempt.exercise.start
        return start.round.deal.hands[0]

    own = arbiter.rounds()[0].round.deal.hands[seat]
    await app.forge(app.ann, retry, table=arbiter.id)
    assert seat and await hand() == own
    await arbiter.order(do.Close(Closing.OPERATOR))
    await (await app.visit(app.ann)).ask("act", action=f"game/{arbiter.id}-1/1/0")
    assert await hand() == own
