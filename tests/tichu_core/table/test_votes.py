import pytest
from msgspec.structs import replace

from tests.positions import EAST, NORTH, SOUTH, WEST, position, refusal
from tests.tables import PEOPLE, Bench
from tichu_core import present
from tichu_core.table import commands as do
from tichu_core.table import events
from tichu_core.table.attendance import token_hash
from tichu_core.table.options import Timer
from tichu_core.table.pace import AWAY_WAIT, SEAT_VOTE_LIFE
from tichu_core.table.permissions import may_move_seat
from tichu_core.table.source import Casual
from tichu_core.table.state import Status
from tichu_core.table.view import Poll
from tichu_core.text import Words

EN = Words("en")


def playing(*people, **options):
    return Bench(*(people or PEOPLE), **options).begin(
        position(south="3 4", east="9 K", north="10", west="2")
    )


def open_votes(bench):
    return [(it.kind, it.yes) for it in bench.view(None).votes]


def test_a_second_vote_stands_beside_the_first():
    bench = playing()
    bench.send("ann", do.Vote())
    bench.send("cy", do.Vote(seat=EAST))
    assert open_votes(bench) == [("end", (SOUTH,)), ("vote_out", (NORTH,))]
    assert bench.view(None).poll == Poll(None, (SOUTH,))


def test_withdrawing_takes_back_only_ones_own_yes():
    bench = playing()
    for person in ("ann", "cy"):
        bench.send(person, do.Vote(seat=EAST))
    assert bench.answer("ann", False) == [events.Withdrew(SOUTH)]
    assert open_votes(bench) == [("vote_out", (NORTH,))]
    bench.send("cy", do.Vote(False, EAST))
    assert open_votes(bench) == []


def test_a_late_yes_opens_no_vote_of_its_own_and_its_subject_has_no_say():
    bench = playing()
    bench.send("ann", do.Vote(seat=EAST))
    late = do.Reply(bench.table.votes[0].id, True)
    assert refusal(bench.answer, "bo", False) == "no_say"
    bench.answer("cy", False)
    assert refusal(bench.send, "di", late) == "no_vote"


def test_a_game_that_was_ended_can_have_a_rematch():
    bench = playing()
    bench.send("ann", do.Vote())
    told, seen = bench.send("bo", do.Vote()), bench.view("ann")
    assert (seen.status, seen.game.choices, bool(seen.resume_code)) == (Status.OVER, (), True)
    assert told == [events.Ended()]
    bench.send("bo", do.Rematch())
    bench.send("bo", do.Begin())
    assert bench.view("ann").status is Status.PLAYING


def meaning(bench, person, name):
    shown = present.screen(EN, bench.view(person))
    found = present.offered([*shown.actions, *(it for seat in shown.seats for it in seat.offers)], name)
    return found and found.meaning


def test_a_vote_to_end_waits_for_the_other_team_as_long_as_a_stand_in_does():
    bench = playing()
    bench.drop("bo", "di")
    assert meaning(bench, "ann", "end") == "It takes a yes from each team."
    assert bench.send("ann", do.Vote()) == [events.Voted(SOUTH, True, None)]
    assert (bench.due().at, bench.order(bench.due().what)) == (AWAY_WAIT, [events.StoodIn(1)])
    assert bench.order(bench.due().what) == [events.StoodIn(3), events.Ended()]


def test_a_tap_that_will_decide_says_so():
    bench = Bench("ann", "bo", timer=Timer.LIVE).begin()
    bench.drop("bo")
    assert meaning(bench, "ann", "vote_out") is None
    assert refusal(bench.send, "ann", do.Vote(True, 1)) == "needs_two_votes"
    bench.order(do.StandIn(1))
    assert all(meaning(bench, "ann", it).startswith("Your yes decides") for it in ("end", "vote_out"))
    assert bench.send("ann", do.Vote(True, 1)) == [events.Left(1, "Bo", removed=True)]


def test_a_stand_in_never_leaves_one_vote_enough_against_a_player_who_is_here():
    bench = Bench("ann", "bo", "cy").begin()
    bench.send("ann", do.Vote(True, 1))
    assert bench.order(do.StandIn(2)) == [events.StoodIn(2)]


def test_a_vote_outlasts_its_round():
    bench = Bench(*PEOPLE).begin(position(south="3", east="4", west="5"))
    bench.send("bo", do.Vote())
    bench.play("ann", "3")
    assert bench.view("ann").game.result and bench.send("ann", do.Vote()) == [events.Ended()]


def test_a_no_says_what_it_is_a_no_to():
    bench, lines = playing(), []
    for request in (do.Vote(), do.Vote(True, 2), do.OpenHands(True)):
        bench.send("ann", request)
        lines += [EN.event(it, EN.names(bench.view(None))) for it in bench.answer("bo", False)]
    assert lines == [
        "Bo voted against ending the game.",
        "Bo voted against putting Cy out.",
        "Bo wants the hands to stay hidden.",
    ]


@pytest.mark.parametrize(("target", "allowed"), [(200, True), (300, False)])
def test_only_a_game_that_will_be_rated_refuses_open_hands(target, allowed):
    bench = Bench(*PEOPLE, target=target, hints=False)
    bench.table = replace(bench.table, source=Casual("group"))
    assert bool(meaning(bench.begin(), "ann", "open_hands")) == allowed
    assert ("count as a loss" in meaning(bench, "ann", "leave")) != allowed
    if not allowed:
        assert refusal(bench.send, "ann", do.OpenHands(True)) == "rated_game"


def test_an_open_vote_to_end_outlasts_a_locked_phone_but_not_a_stand_in():
    bench = playing("ann", "bo")
    bench.send("ann", do.Vote())
    bench.drop("bo")
    assert bench.table.status is Status.PLAYING
    assert bench.order(do.StandIn(EAST)) == [events.StoodIn(EAST), events.Ended()]


def test_a_stranger_sees_no_hand_until_someone_says_yes():
    bench = playing()
    bench.send("bo", do.Leave())
    assert bench.send("ed", do.Sit("Ed")) == [events.SeatAsked(EAST, "Ed")]
    assert (bench.view("ed").game.hand, bench.view("ed").asking) == (0, EAST)
    assert bench.send("ed", do.Sit("Ed")) == []
    assert bench.answer("di", True) == [events.Sat(EAST, "Ed")]
    assert bench.view("ed").game.hand


def test_a_no_keeps_a_stranger_out_of_this_game_and_silence_lapses():
    bench = playing()
    bench.send("bo", do.Leave())
    for person in ("ed", "flo"):
        bench.send(person, do.Sit(person))
    assert bench.answer("ann", False, 0) == [events.SeatDeclined("ed")]
    assert (refusal(bench.send, "ed", do.Sit("Ed")), bench.view("ed").may_take) == ("seat_declined", ())
    assert bench.due().at == SEAT_VOTE_LIFE
    bench.order(bench.due().what)
    assert bench.view("flo").asking is None


def test_one_who_left_comes_back_unasked_ahead_of_a_stranger():
    bench = playing()
    bench.send("bo", do.Leave())
    bench.send("ed", do.Sit("Ed"))
    assert bench.send("bo", do.Sit("Bo")) == [events.Sat(EAST, "Bo"), events.SeatDeclined("Ed")]


def test_a_latecomer_can_ask_for_a_computers_seat():
    bench = playing("ann")
    assert refusal(bench.send, "ed", do.Sit("Ed")) == "already_begun"
    bench.send("ed", do.Sit("Ed", NORTH, ask=True))
    bench.answer("ann", True)
    assert bench.view("ed").seat == NORTH


def test_an_opponents_seat_is_given_away_only_with_a_yes_from_its_team():
    bench = playing()
    assert refusal(bench.send, "ann", do.AskToMove(EAST)) == "not_opener"
    bench.drop("bo")
    allowed = [it for it in (*PEOPLE, None) if may_move_seat(bench.table, it, EAST)]
    assert allowed == ["bo", "di"]
    assert bench.send("ann", do.AskToMove(EAST)) == [events.MoveAsked(SOUTH, EAST)]
    assert refusal(bench.answer, "cy", True) == "no_say"
    assert bench.answer("di", True) == [events.Agreed(WEST, "move_seat")]
    assert bench.view("ann").seats[EAST].movable
    bench.order(do.Reach("bo", "telegram"))
    bench.drop("bo")
    assert not bench.view("ann").seats[EAST].movable


def test_with_nobody_of_its_team_there_the_opener_may_move_a_seat():
    bench = playing()
    bench.drop("bo", "di")
    assert (may_move_seat(bench.table, "ann", EAST), may_move_seat(bench.table, "cy", EAST)) == (True, False)


def test_a_seat_code_ends_the_old_tokens_and_everyone_is_told():
    bench = playing()
    bench.order(do.Admit("bo", token_hash(b"old")))
    assert bench.order(do.Admit("bo", token_hash(b"new"), moved=True)) == [events.SeatMoved(EAST)]
    assert bench.table.sitter(EAST).tokens == (token_hash(b"new"),)


def test_hands_are_open_only_while_every_person_agrees_and_only_to_spectators():
    bench = playing("ann", "bo")
    bench.send("ann", do.OpenHands(True))
    assert bench.view(None).hands is None
    assert bench.answer("bo", True) == [events.HandsShown(True)]
    assert bench.view(None).hands == bench.table.game.round.hands
    assert bench.view("ann").hands is None
    bench.send("ed", do.Sit("Ed", ask=True))
    assert events.HandsShown(False) in bench.answer("ann", True)
    assert bench.view(None).hands is None


@pytest.mark.parametrize("begun", [True, False])
def test_a_rated_game_never_has_open_hands(begun):
    bench = Bench(*PEOPLE, hints=False)
    bench.order(do.Rehome("group", "group"))
    if begun:
        assert refusal(bench.begin().send, "ann", do.OpenHands(True)) == "rated_game"
    else:
        for person in PEOPLE:
            bench.send(person, do.OpenHands(True))
        assert (bench.begin().table.open_hands, bench.view(None).rated) == (True, False)


def test_a_tap_on_end_that_comes_after_the_end_touches_neither_the_table_nor_the_next_game():
    bench = playing()
    late = present.offered(present.actions(EN, bench.view("cy")), "end").request
    for person in PEOPLE[:2]:
        bench.send(person, late)
    for status, then in ((Status.OVER, do.Rematch()), (Status.LOBBY, do.Begin()), (Status.PLAYING, None)):
        before = bench.table
        assert before.status is status
        assert refusal(bench.send, "cy", late) == "game_over" and bench.table == before
        if then:
            bench.send("ann", then)
