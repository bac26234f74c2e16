import pytest

from tests.positions import EAST, NORTH, SOUTH, WEST, refusal
from tests.tables import PEOPLE, Bench
from tichu_core import present
from tichu_core.table import commands as do
from tichu_core.table import events
from tichu_core.table.pace import SEAT_VOTE_LIFE
from tichu_core.text import Words

EN = Words("en")


def ask(bench, person, seat):
    return bench.send(
        person, present.offered(present.seats(EN, bench.view(person))[seat].offers, "ask_partner").request
    )


def seated(bench):
    return [it.person for it in bench.table.seats]


def test_any_player_of_a_full_lobby_can_ask_for_a_partner_who_alone_answers():
    bench = Bench(*PEOPLE)
    assert ask(bench, "bo", NORTH) == [events.PartnerAsked(EAST, NORTH)]
    assert present.votes(EN, bench.view("cy"))[0].question == "Bo would like Cy as a partner."
    assert refusal(bench.answer, "ann", True) == "no_say"
    assert refusal(bench.send, "di", do.AskForPartner(NORTH)) == "partner_asked"
    bench.answer("cy", True)
    assert seated(bench) == ["bo", "ann", "cy", "di"] and not bench.table.votes
    assert [bench.view(it).moved for it in PEOPLE] == [True, True, False, False]


def test_two_who_ask_each_other_are_partners():
    bench = Bench(*PEOPLE)
    ask(bench, "di", NORTH)
    bench.send("cy", do.AskForPartner(WEST))
    assert seated(bench) == ["di", "bo", "cy", "ann"]


@pytest.mark.parametrize("person", ["cy", "bo"])
def test_a_no_or_a_withdrawal_leaves_the_seats(person):
    bench = Bench(*PEOPLE)
    ask(bench, "bo", NORTH)
    bench.answer(person, False)
    assert seated(bench) == list(PEOPLE) and not bench.table.votes


@pytest.mark.parametrize("command", [do.Begin(), do.Sit("Ann", EAST)])
def test_a_request_that_is_overtaken_lapses_in_words(command):
    bench = Bench(*PEOPLE)
    ask(bench, "bo", NORTH)
    assert events.PartnerLapsed() in bench.send("ann", command) and not bench.table.votes


def test_a_request_lapses_in_time():
    bench = Bench(*PEOPLE)
    ask(bench, "bo", NORTH)
    assert (bench.due().at, type(bench.due().what)) == (SEAT_VOTE_LIFE, do.LapseVote)


def test_only_an_opponent_in_a_lobby_can_be_asked():
    bench = Bench(*PEOPLE)
    for seat in (EAST, WEST, 7):
        assert refusal(bench.send, "bo", do.AskForPartner(seat)) == "seats_changed"
    assert refusal(bench.begin().send, "bo", do.AskForPartner(SOUTH)) == "already_begun"
