"""The opener's role, rematches, an organiser's orders, and requests that name whom they mean."""

import pytest
from msgspec.structs import replace

from tests.positions import EAST, NORTH, position, refusal
from tests.tables import PEOPLE, Bench
from tichu_core.present import options_form
from tichu_core.records.packing import pack, unpack
from tichu_core.rules.game import Rules
from tichu_core.table import commands as do
from tichu_core.table import events
from tichu_core.table.names import distinct, shortened
from tichu_core.table.source import AtNight, Casual
from tichu_core.table.state import Closing, Status, Table
from tichu_core.text import Words


def won(*people):
    bench = Bench(*(people or PEOPLE)).begin(position(south="3", east="4", west="5", totals=(900, 0)))
    bench.play("ann", "3")
    return bench


def test_removing_a_computer_does_not_remove_the_friend_who_has_just_taken_its_seat():
    bench = Bench("ann")
    bench.send("ann", do.AddComputer(EAST))
    drawn = bench.view("ann").seats[EAST].mark
    bench.send("bo", do.Sit("Bo", EAST))
    for stale in (do.Remove(EAST, drawn), do.Sit("Ann", EAST, drawn)):
        assert refusal(bench.send, "ann", stale) == "seats_changed"
    assert bench.send("ann", do.Remove(EAST, bench.view("ann").seats[EAST].mark))


def test_a_vote_against_one_player_does_not_fall_on_their_successor():
    bench = Bench(*PEOPLE).begin()
    stale = do.Vote(True, EAST, bench.view("ann").seats[EAST].mark)
    bench.order(do.Place("ed", "Bo", EAST))
    assert refusal(bench.send, "ann", stale) == "seats_changed"


def test_the_openers_role_passes_on_while_they_are_away():
    bench = Bench("ann", "bo", "cy")
    bench.drop("ann")
    seen = bench.view("bo")
    assert (seen.opener, seen.manages, seen.may_begin, seen.seats[0].movable) == (EAST, True, True, True)
    assert not bench.view("cy").manages
    bench.order(do.Reach("ann", "telegram"))
    assert not bench.view("bo").manages


def test_a_full_lobby_says_so_and_any_player_may_begin():
    bench = Bench("ann", "bo", "cy")
    assert bench.send("di", do.Sit("Di")) == [events.Sat(3, "Di"), events.Filled()]
    assert refusal(bench.send, "ed", do.Begin()) == "not_opener"
    assert events.Began() in bench.send("cy", do.Begin())


def test_one_players_rematch_leaves_the_result_to_the_others_until_they_follow():
    bench = won()
    result = bench.view("bo")
    bench.send("ann", do.Rematch())
    bench.send("ann", do.Shuffle(), order=(1, 0, 3, 2))
    bench.table = unpack(pack(bench.table), Table)
    assert bench.view("bo") == replace(result, seq=bench.table.seq, rematch_open=True)
    assert (bench.view("ann").status, len(bench.table.rounds())) == (Status.LOBBY, 1)
    for person in ("bo", "cy", "di"):
        bench.send(person, do.Rematch())
    assert (bench.view("bo").status, bench.table.last) == (Status.LOBBY, None)


def test_a_result_still_names_a_player_who_has_left_it():
    bench = won()
    bench.send("bo", do.Leave())
    assert Words("en").names(bench.view("ann")) == ("Ann", "Bo", "Cy", "Di")


def test_two_players_of_one_name_are_told_apart_and_keep_their_numbers_when_they_move():
    bench = Bench()
    for person, name, seat in (("a", "Min", 3), ("b", "min\u034f", 0), ("c", "Tiger", 2)):
        bench.send(person, do.Sit(name, seat))
    assert Words("en").names(bench.begin().view(None)) == ("min\u034f 2", "Tiger 2", "Tiger", "Min")
    assert distinct(["Min", "Min", "Min 2", ""]) == ["Min", "Min 3", "Min 2", ""]


def test_shortened_names_stay_apart():
    assert shortened(["Alexandra", "Alexandra 2", "Bo", "Christopher"], 7) == [
        "Alex…ra",
        "Alex…2",
        "Bo",
        "Christ…",
    ]
    assert len(set(shortened(["Alexander Kim", "Alexandra Kim", "", "Bo"], 7))) == 4


@pytest.mark.parametrize(("totals", "winner"), [((0, 0), 0), ((0, 500), 1), ((0, 200), None)])
def test_after_a_set_number_of_rounds_the_higher_score_wins_and_a_tie_plays_on(totals, winner):
    bench = Bench(*PEOPLE).begin(
        position(south="3", east="4", west="5", totals=totals, rules=Rules(rounds=1))
    )
    bench.play("ann", "3")
    assert bench.view(None).game.winner == winner


def test_a_locked_table_takes_only_orders_but_one_who_left_may_come_back():
    bench = Bench()
    bench.table = replace(bench.table, source=AtNight("group"))
    for seat, person in enumerate(PEOPLE[:3]):
        bench.order(do.Place(person, person, seat))
    for person, request in (
        ("ann", do.Begin()),
        ("ann", do.Sit("A", 3)),
        ("ann", do.Shuffle()),
        ("ed", do.Sit("E")),
    ):
        assert refusal(bench.send, person, request) == "table_locked"
    bench.order(do.Swap(0, NORTH))
    bench.begin().send("bo", do.Leave())
    assert bench.send("bo", do.Sit("Bo")) == [events.Sat(EAST, "Bo")]
    assert bench.view("ann").seat == NORTH


def test_the_table_keeps_how_each_person_left_and_who_made_the_moves():
    bench = Bench(*PEOPLE).begin(position(south="3 4", east="9 K", north="10", west="2"))
    bench.play("ann", "3")
    bench.order(do.Place("ed", "Ed", EAST))
    bench.send("di", do.Leave())
    assert refusal(bench.order, do.Place("di", "Di", NORTH)) == "knows_a_hand"
    bench.order(do.Act(EAST, bench.table.decision, bench.view("ed").game.choices[0], timed_out=True))
    bench.order(do.Close(Closing.OPERATOR, by="ann"))
    table = bench.table
    assert [(it.person, it.how) for it in table.current.departures] == [
        ("bo", "replaced"),
        ("di", "left"),
        ("ann", "closed"),
    ]
    assert (table.current.own_moves, table.current.computer_moves, table.current.starters) == (
        (1, 0, 0, 0),
        (0, 1, 0, 0),
        PEOPLE,
    )


def test_switching_hints_on_in_a_game_makes_it_unrated_for_good():
    bench = Bench(*PEOPLE, hints=False).begin()
    assert bench.view(None).rated
    for hints in (True, False):
        bench.send("ann", do.Configure.of(bench.table.options, hints=hints))
    assert not bench.view(None).rated


def test_hints_cannot_void_a_clubs_game_that_has_a_score():
    bench = Bench(*PEOPLE, hints=False).begin(position(south="3", east="4", west="5"))
    bench.table = replace(bench.table, source=Casual("club"))
    bench.play("ann", "3")
    assert refusal(bench.send, "ann", do.Configure.of(bench.table.options, hints=True)) == "rated_hints"
    editable = [it.name for it in options_form(Words("en"), bench.view("ann")) if it.editable]
    assert editable == ["level", "timer", "watchers"]


@pytest.mark.parametrize("when", ["in play", "at the result", "in the next lobby", "closed"])
def test_a_forgotten_person_is_nowhere_in_the_table(when):
    bench = Bench("ann", "tg:4242").begin(
        position(south="3", east="4", west="5", totals=(900 * (when != "in play"), 0))
    )
    bench.play("ann", "3")
    assert refusal(bench.order, do.Forget("tg:4242")) == "not_now"
    if when == "in the next lobby":
        bench.send("tg:4242", do.Rematch())
    if when == "closed":
        bench.order(do.Close(Closing.EXPIRED))
    else:
        bench.send("tg:4242", do.Leave())
    bench.order(do.Forget("tg:4242"))
    assert "4242" not in repr((bench.table, bench.table.rounds()))
    assert bench.view("ann").seats[0].name == "Ann"
