"""Today's code goes on from what 3.0.0 stored, under another coach and with other puzzles."""

import asyncio
import time

import pytest

from lan_node.server.identity import FRONT
from telegram_front.transport.places import person_of
from tests.stored.any_release import AnyRelease, Release, hosting
from tests.stored.readings import meaning, readings
from tests.stored.samples import assert_kept, assert_seen_as_before, laid_out
from tests.telegram_front.club.harness import ClubHarness
from tests.telegram_front.fake_telegram import UNLIMITED, FakeTelegram
from tests.telegram_front.game.test_daily import play
from tests.telegram_front.tapping import moves, turn
from tichu_core.coach.daily import Stand
from tichu_core.host import dailies, judging
from tichu_core.host.dailies import Dailies
from tichu_core.host.home.part import Visitor
from tichu_core.host.practice import practise
from tichu_core.rules.refusal import Refusal
from tichu_core.store import markers, solvers
from tichu_core.table import commands as do
from tichu_core.table.exercise import Control
from tichu_core.table.pace import DAY
from tichu_core.text import Words

RELEASE = Release("release_3")
BOT, TABLES = RELEASE.bot, RELEASE.tables
host = RELEASE.host_fixture()


@pytest.fixture(autouse=True)
def _a_minute_later_under_another_coach(monkeypatch):
    monkeypatch.setattr(time, "time", lambda: BOT["wall"] + 60)
    for module in (dailies, judging):
        monkeypatch.setattr(module, "coach_id", lambda: "a later one")


class TestAsAnyRelease(AnyRelease):
    release = RELEASE


def person_at(table):
    (person,) = TABLES[table]["views"]
    return person


async def test_every_event_figure_sheet_and_day_is_what_it_was(host):
    assert_kept(BOT["readings"], await readings(host, BOT["groups"], BOT["persons"]))
    (forgotten,) = (person_of(it["id"]) for it in BOT["chats"] if it["title"] == "Zebedee")
    assert await host.store.read(markers.has, "person", forgotten)
    assert await Dailies(host).play(forgotten, "Zebedee") is None


async def test_a_duplicate_deal_stays_hidden_and_a_prediction_stands(host):
    assert all([(await host.table(TABLES[it]["id"])).hidden for it in ("sealed", "duplicate", "daily 4")])
    (note,) = (await host.key_value.all("predictions", dict)).items()
    (table, _, fan), (((question, answer),)) = note[0].partition(":"), note[1]["answers"]
    other = "{game}.{round}.{seat}.{0}".format(1 - answer, **question)
    with pytest.raises(Refusal, match="already_predicted"):
        await host.audience.respond(await host.table(table), fan, "Fan", other)


async def test_a_puzzle_on_the_table_keeps_its_answer_and_ones_own_mistake_comes_back(host):
    arbiter, person = await host.table(TABLES["puzzle"]["id"]), person_at("puzzle")
    best = arbiter.export().current.attempt.exercise.puzzle.answers[0].choice
    await arbiter.submit(person, do.Choose(arbiter.view(person).decision, best))
    solver = await host.store.read(solvers.solver, person)
    assert (solver.form, len(solver.tried)) == (2, 2)
    await arbiter.submit(person, do.Practise(Control.NEXT_PUZZLE, arbiter.view(person).practice.mark))
    assert arbiter.view(person).practice.phase == "asked"

    own = (await practise(host, "tg:1", "Ann", None)).export().current.attempt.exercise.puzzle
    assert_kept(BOT["readings"]["tg:1"]["puzzles"]["due"]["answers"], own.answers)


async def test_a_lan_table_in_the_same_store_is_as_it_was(tmp_path):
    async with hosting(laid_out("release_3/bot", tmp_path), FRONT) as host:
        await assert_seen_as_before(host, BOT["hosted"])


def begins(old, new):
    """A button's fields are known by their order, so a later release may only add to the end."""
    if isinstance(old, list) and isinstance(new, list):
        return len(old) <= len(new) and all(map(begins, old, new))
    if isinstance(old, dict) and isinstance(new, dict):
        return all(name in new and begins(it, new[name]) for name, it in old.items())
    return old == new


def test_every_button_means_what_it_meant():
    assert len(BOT["buttons"]) > 100
    assert [data for data, old in BOT["buttons"].items() if not begins(old, meaning(data))] == []


async def test_people_go_on_under_their_old_buttons(tmp_path):
    async with FakeTelegram(limits=UNLIMITED) as telegram:
        club = ClubHarness(telegram, laid_out("release_3/bot", tmp_path))
        telegram.chats.clear()
        chats = RELEASE.old_chats(telegram)
        people = {it.name: it for it in telegram.people.values() if it.id in telegram.chats}
        club.group = chats["Club"]
        ann, bob, cy = (telegram.people[it] for it in (1, 2, 3))
        panel = turn(bob)
        await club.start(club.place)
        await club.quiet()

        daily = await club.host.table(TABLES["daily 3"]["id"])
        before = daily.view("tg:2").game.history
        await club.tap(bob, moves(panel)[0], on=panel)
        assert daily.view("tg:2").game.history[len(before)].seat == 0
        await play(club, bob)
        assert "place" in bob.chat.saying("New deals come").text
        standing = await Dailies(club.host).standing("tg:2", clubs=[club.home])
        assert (standing.stand, len(standing.coach_scores)) == (Stand.DONE, 4)
        assert [it.players for it in standing.rankings] == [2, 2]  # with one whom the old coach had judged
        earlier = await Dailies(club.host).standing("tg:1", standing.day - 4, BOT["groups"])
        assert_kept(BOT["readings"]["tg:1"]["days"][0], earlier)

        await club.tap(cy, "Round 2", "60")
        assert "95" in cy.chat.saying("📝").text
        await club.tap(people["Pa"], "Round 2", "50")
        assert "115" in people["Pa"].chat.saying("📝").text

        page = await club.bot.mini_app.home.page(Visitor("", "", Words("en")), BOT["public"])
        assert page.title == "League"
        await club.command(ann, "/result Spring cup 2 1000 0")
        await club.press(ann, "Next round")
        assert club.group.saying("Spring cup · Final")

        await club.say(late := telegram.person("Late"), "/find")
        await club.tap(late, "A slow game instead")
        assert "slow game: 2 of 4" in people["Qe"].chat.last.text

        await club.finish(await club.host.table(TABLES["night"]["id"]))
        assert chats["Fan"].saying("of 1 were right")
        await play(club, people[next(iter(TABLES["duplicate"]["views"].values()))["seats"][0]["name"]])
        await asyncio.sleep(3)
        assert "%" in chats["Duplicate"].saying("tandings").text

        club.host.wall = lambda: BOT["wall"] + 7 * DAY + 5 * 3600  # just after eight in Seoul
        await club.skip(3600)
        assert club.group.saying("Club night").button("Sign up")
        await club.stop()
    assert not telegram.mistakes
