"""Nights and tournaments with real cards: table numbers, sheets, reports, disputes and guests."""

import csv
import html
import io
import re
from random import Random

import pytest
from msgspec.structs import replace

from telegram_front.club.render.sheet import sheet
from telegram_front.club.render.tournament import tournament
from telegram_front.render.words import words_for
from tests.telegram_front.club.real_cards import GUESTS, Championship, settle_down, sheet_of, tap, teams_on
from tests.telegram_front.club.test_season import exported
from tichu_core.club import real_cards
from tichu_core.club.sheets.rounds import Round
from tichu_core.club.sheets.sheet import MOST_ROUNDS, Cards, Stage
from tichu_core.club.signups import Member, SignUp
from tichu_core.club.tournament import Tournament
from tichu_core.club.tournament_rounds import start
from tichu_core.present.club.sheet_offers import Viewer
from tichu_core.store import events, outcomes, statistics
from tichu_core.table.options import Options
from tichu_core.table.pace import DAY, HOUR
from tichu_core.text import LANGUAGES


async def stored(club):
    (event,) = await club.host.store.read(events.kept)
    return await club.host.store.read(outcomes.of, event)


def sides(club, person):
    named = {it.name: it for it in club.people}
    return [[named.get(name) for name in team] for team in teams_on(sheet_of(person))]


async def finish(club, teams, *scores):
    for score in scores:
        await club.say(teams[0][0], f"/round {score}")
    await tap(club, teams[0][0], "Report")
    await tap(club, teams[1][0], "Confirm")


async def test_fourteen_people_and_two_guests_play_a_championship(club):
    evening = Championship(club, await club.members(14))
    await evening.open()
    await club.skip(HOUR)  # Nobody is asked whether they are ready.
    assert sorted(evening.tables()) == [1, 2, 3, 4] and not await club.host.tables()
    for round_ in range(1, 7):
        await settle_down(club)
        tables = evening.tables()
        odd = [it for it, teams in tables.items() if all(map(evening.phones, teams))][:1] * (round_ == 2)
        await evening.round(but=odd)
        for table in odd:
            assert not club.group.showing("Next round")
            await evening.mistype_and_dispute(tables[table])
        if round_ < 6:
            await club.press(club.ann, "Next round")
    await settle_down(club)
    rows = evening.standings()
    assert {*GUESTS} < {it[0] for it in rows} and len(rows) == 16 and max(evening.partners.values()) == 1
    assert [it[1:] for it in rows] == sorted((it[1:] for it in rows), reverse=True)
    assert all((evening.victory[name], evening.score[name]) == (vp, score) for name, vp, score in rows)
    assert f"{rows[0][0]} won the tournament" in club.group.last.text
    assert {name: it[0] for name, it in (await club.records()).items()} == dict(evening.wins)
    await club.command(club.bob, "/top")
    await club.press(club.bob, "Season")
    assert f"{rows[0][0]} 12 · {evening.wins[rows[0][0]]}–" in club.group.last.text


async def test_a_night_seats_guests_and_everything_follows_its_sheets(club):
    ann, bob, cy, di, ed = await club.members(5)
    await club.defaults(target=300)
    await club.command(ann, "/night")
    assert "only with real cards" in (await club.command(ann, "/guest Oma")).text
    await club.press(ann, "Real cards")
    await club.all_press([bob, cy], "Sign up")
    assert "Only an admin" in (await club.command(bob, "/guest Oma")).text
    await club.command(ann, "/guest Oma & Opa, bob & cy")
    assert "cannot deal to guests" in await club.press(ann, "The bot deals")
    await club.press(ann, "At random")
    assert sorted(map(sorted, teams_on(sheet_of(bob)))) == [["Bob", "Cy"], ["Oma", "Opa"]]
    ours = "🔶" if "Bob" in teams_on(sheet_of(bob))[0] else "🔷"
    await club.press(di, "Table 1")
    assert "Only this sheet's players" in await club.press(di, "Round 1")
    await tap(club, bob, "➕", "Bob", f"{ours} Double victory", "Bob")
    await tap(club, cy, "Report")
    assert "an admin counts it" in club.group.last.text and not club.group.last.silent
    assert "Only an admin" in await club.press(bob, "Count this result")
    await club.press(ann, "End the night", "End the night")
    assert (await stored(club)).status == "running" and not await club.records()
    await club.restart(club.place)
    await club.press(ann, "Count this result")
    assert "Best of the night: Bob, Cy" in club.group.last.text and "📈 Bob" in sheet_of(cy).text
    career = await club.host.store.read(statistics.career, f"tg:{bob.id}")
    assert (career.wins, career.tichus_won, career.double_victories) == (1, 1, 1)
    assert "Only an admin can correct" in (await club.say(bob, "/round 1: 0 300")).text
    assert "no score sheet" in (await club.say(ed, "/round 1: 0 300")).text
    await club.say(cy, "/forgetme")
    await club.tap(cy, "Forget me")
    await club.press(ann, "All sheets")
    await club.tap(ann, "1", on=club.group.last)
    await club.press(ann, "Correct", "1. ", "Oma", "Oma", f"{'🔶🔷'.replace(ours, '')} Double victory", "Oma")
    assert "Best of the night: Oma, Opa" in club.group.last.text and "Oma & Opa won" in bob.chat.last.text
    assert await club.records() == {"Bob": (0, 1), "Oma": (1, 0), "Opa": (1, 0)}
    export = (await club.command(bob, "/export")).document[1].decode("utf-8-sig")
    (game,) = (it for it in csv.DictReader(io.StringIO(export)) if it["kind"] == "game")
    assert {game["score"], game["opponent_score"]} == {"400", "-100"} and "Cy" not in export
    await club.press(ann, "Sheet options", "Reopen", "Reopen")
    assert not await club.records() and not (await stored(club)).winners


async def test_a_night_gives_a_table_to_any_four_who_wait_and_reuses_its_number(club):
    people = await club.members(8)
    await club.defaults(rounds=2)
    await club.command(club.ann, "/night")
    await club.press(club.ann, "Real cards")
    await club.all_press(people[:5], "Sign up")
    await club.press(club.ann, "At random")
    assert "no seat for you yet" in people[4].chat.last.text and not people[4].chat.last.button("computers")
    await finish(club, sides(club, club.ann), "35 65", "65 35")
    assert "It is a draw" in sheet_of(club.ann).text
    await club.all_press(people[5:], "Sign up")
    assert "Table 1" in sheet_of(people[4]).text
    await club.say(people[4], "/round 50 50")
    await club.press(club.ann, "Table 1", "Sheet options", "Call the game off", "Ed", "Call the game off")
    await club.skip(DAY)
    outcome = await stored(club)
    rows = {it.team[0].name: (it.wins, it.draws, it.forfeits) for it in outcome.standings}
    assert "Score sheet" in (await club.say(people[5], "/sheet")).text
    assert (rows["Ann"], rows["Ed"], len(outcome.winners)) == ((0, 1, 0), (0, 0, 1), 2)
    drawn, left = (it for it in await exported(club) if it["kind"] == "game")
    stayed = "opponents" if "Ed" in (left["player_1"], left["player_2"]) else "players"
    assert (drawn["how"], left["how"], left["score"], left["winner"]) == ("played", "left", "50", stayed)
    assert left["date"] >= drawn["date"]


async def test_a_knock_out_with_real_cards_needs_the_other_side_and_a_winner(club):
    ann, people = club.ann, await club.members(8)
    await club.defaults(rounds=2)
    await club.command(ann, "/tournament")
    await club.press(ann, "Set it up", "Real cards", "Knock-out", "Done")
    await club.all_press(people, "Sign up")
    await club.press(ann, "Start")
    assert not club.group.showing("Ready")
    first, second = (
        sides(club, next(it for it in people if f"Table {n}" in sheet_of(it).text)) for n in (1, 2)
    )
    (one, partner), (other, _) = first
    for score in ("50 50", "50 50", "60 40"):
        await club.say(one, f"/round {score}")
    await tap(club, one, "Report")
    question = sheet_of(other)
    assert not question.silent and not sheet_of(partner).button("Confirm")
    assert "other side answers" in await club.tap(partner, question.button("Confirm"), on=sheet_of(partner))
    await club.say(one, "/round 3: 70 30")
    assert "just changed" in await club.tap(other, "Confirm", on=question)
    await tap(club, one, "Report")
    await club.press(partner, "Withdraw", "Yes, withdraw")
    await tap(club, other, "Confirm")
    await club.press(ann, "Undo", "Table 2", "Sheet options", "Call the game off")
    assert "First tap who" in await club.press(ann, "Call the game off")
    await club.press(ann, second[0][0].name, "Call the game off")
    assert "closed" in (told := sheet_of(second[0][0])).text and not told.silent
    await club.press(ann, "Next round")
    assert "Table 1" in sheet_of(second[1][0]).text
    await club.command(ann, "/result 3 80 120")
    outcome = await stored(club)
    assert [it.result.score for it in outcome.event.matches] == [(170, 130), (0, 0), (80, 120)]
    assert "An admin has entered" in sheet_of(one).text and len(outcome.winners) == 1


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_largest_field_and_the_longest_sheet_fit_a_message(language):
    words, members = words_for(language), [Member(f"tg:{n}", f"{n:03}" * 8) for n in range(128)]
    it = Tournament("t", "", "", Options(), signups=tuple(SignUp((one,)) for one in members), name="x" * 40)
    it = real_cards.in_step(start(replace(it, cards=Cards.CHAMPIONSHIP), {}, Random(1), 0), 0)
    deal = Round((-100, -100), 0, (200, 200, 200, 200))
    it = replace(
        it, sheets=tuple(replace(each, rounds=(deal,) * 4, stage=Stage.REPORTED) for each in it.sheets)
    )
    longest = replace(it.sheets[0], rounds=(deal,) * MOST_ROUNDS, championship=False)
    for content in (tournament(words, it, 0), sheet(words, longest, Viewer(), None, it.name, "")):
        assert len(re.sub("</?b>", "", html.unescape(content.text)).encode("utf-16-le")) <= 2 * 4096
        assert sum(map(len, content.buttons)) <= 100
