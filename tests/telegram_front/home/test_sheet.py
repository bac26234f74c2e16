"""The score sheet for real cards, on the page."""

import asyncio
from typing import get_args

from tests.busy_club import Organiser
from tests.telegram_front.home.test_club import at_event
from tichu_core.club.commands import SetCards
from tichu_core.club.sheets import commands as do
from tichu_core.club.sheets.sheet import Cards
from tichu_core.club.signups import Member
from tichu_core.club.tournament import Format
from tichu_core.present.home.commands import packed


def totals(visitor):
    return [(it["names"], it["score"]) for it in visitor.section("totals")["rows"][0]["sides"]]


async def tap_cards(visitor, points):
    await visitor.tap("add")
    (offer,) = [
        it for group in visitor.section("question")["offers"] for it in group if it["label"] == points
    ]
    return await visitor.ask("act", action=offer["action"])


async def test_a_round_is_tapped_or_typed_and_the_chat_has_the_same_sheet(app):
    await app.say(app.ann, "/start")
    ann = await app.visit(app.ann)
    await ann.tap("sheet", "more")
    await ann.tap("enter", typed=["Ann & <i>, Cy & Di"])
    await tap_cards(ann, "35")
    await ann.tap("enter", typed=["−25 : 125"])
    assert totals(ann) == [("Ann & <i>", "10"), ("Cy & Di", "190")]
    assert "Nearest" in (await ann.tap("enter", typed=["35 60"]))["text"]
    assert (await ann.tap("enter", typed=["soon"]))["code"] == "home.refusal.round_form"
    await app.say(app.ann, "/round 200 0")
    await asyncio.sleep(2)
    assert ann.section("rounds")["chart"] == [[0, 35, 10, 210], [0, 65, 190, 190]]
    bob = await app.visit(app.bob)
    assert (await bob.ask("browse", page=ann.page["path"]))["code"] == "sheet.refusal.gone"


async def test_a_question_that_the_sheet_never_asked_is_drawn_or_refused(app):
    ann = await app.visit(app.ann)
    await ann.tap("sheet")
    here = ann.page["path"]
    id, called = here.rpartition("/")[2], (2, 2, 2, 2)
    for command in (
        *(do.Judge(id, 0, verb) for verb in get_args(do.Verb)),
        *(do.Ask(id, 0, 999, called), do.Score(id, 0, 0, called, 999, 1, 3), do.Write(id, 0, 9, (1, 2))),
        *(
            do.Remove(id, 0, 9),
            do.CallOff(id, 0, 15),
            do.Show(id, "correct"),
            do.Show("other"),
            SetCards(id, Cards.REAL),
        ),
    ):
        await asyncio.sleep(1)
        await ann.ask("browse", page=f"{here}/{packed(command)}")
    assert (await ann.ask("browse", page=f"{here}/doubt"))["type"] == "answer" and "add" in ann.names


async def test_a_groups_sheet_is_read_by_its_members_and_written_by_its_players(app):
    await app.members(4)
    await app.command(app.bob, "/sheet")
    await app.command(app.cy, "/top")
    bob, cy = await app.visit(app.bob), await app.visit(app.cy)
    for each in (bob, cy):
        await each.tap("club", "sheet")
    assert set(cy.names) == {"join"}
    refused = await cy.ask("act", action=bob.offer("enter")["action"], typed=["50 50"])
    assert refused["code"] == "sheet.refusal.join_first"
    await cy.tap("join")
    await tap_cards(cy, "60")
    await asyncio.sleep(2)
    assert [score for _, score in totals(bob)] == ["60", "40"]
    eve = await app.visit(app.telegram.person("Eve"))
    assert (await eve.ask("browse", page=bob.page["path"]))["code"] == "home.refusal.not_member"


async def test_one_side_reports_a_championship_game_and_the_other_confirms_it(app):
    members = [Member(f"tg:{it.id}", it.name) for it in await app.members(4)]
    for person in app.people:
        await app.command(person, "/top")
    organiser = Organiser(app.bot.mini_app.home.clubs, app.home, "Club", members)
    cup = await organiser.tournament("Cup", 4, Format.SWISS, 0, [lambda id: SetCards(id, Cards.CHAMPIONSHIP)])
    await app.quiet()
    cup = organiser.clubs.tournaments.states[cup.id]
    by_id = {f"tg:{it.id}": it for it in app.people}
    ours, theirs = [await at_event(app, by_id[it.person]) for it in cup.sheets[0].players[:2]]
    assert "ready" not in ours.names
    await ours.tap("sheet")
    for points in ("60", "70", "50", "20"):
        await tap_cards(ours, points)
    await ours.tap("report")
    await asyncio.sleep(2)
    assert "to be confirmed" in theirs.section("round")["rows"][0]["title"] and "confirm" not in ours.names
    await theirs.tap("sheet", "confirm")
    await theirs.ask("browse", page=theirs.page["back"])
    grid = theirs.section("standings")["grid"]
    assert (grid["head"][2], [line[2:] for line in grid["lines"]]) == ("VP", [["5", "200"], ["3", "200"]])
