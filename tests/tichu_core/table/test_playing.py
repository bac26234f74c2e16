from random import Random

import pytest

from tests.positions import EAST, hidden_shuffled, position, random_round, refusal
from tests.tables import PEOPLE, Bench
from tichu_core.records.packing import pack, unpack
from tichu_core.rules.choices import Grand, Pass, Take, Tichu
from tichu_core.table import commands as do
from tichu_core.table import events
from tichu_core.table.state import Closing, Reaction, Status, Table
from tichu_core.table.votes import HOLDING_UP


def trick(*people):
    hands = {"south": "3 4 A", "east": "9 K", "north": "10 2", "west": "7 7 7 7 2"}
    return Bench(*(people or PEOPLE)).begin(position(**hands))


def test_decisions_made_side_by_side_are_all_valid():
    bench = Bench(*PEOPLE).begin()
    asked = bench.table.decision
    for person in PEOPLE:
        bench.play(person, Grand(False), asked)
    bench.play("ann", Tichu(), asked)
    assert bench.view(None).game.calls == (100, 0, 0, 0)


def test_a_repeated_command_does_nothing():
    bench = trick()
    command = do.Choose(bench.table.decision, bench.view("ann").game.plays[0])
    assert bench.send("ann", command, "tap")
    after = bench.table
    assert (bench.send("ann", command, "tap"), bench.table) == ([], after)
    assert bench.play("bo", "9", id="tap")  # another person's ids are their own


def test_a_move_whose_decision_has_passed_is_refused_even_if_it_is_legal_again():
    bench = trick()
    bench.play("ann", "3")
    old = bench.table.decision
    for person, move in [("bo", "pass"), ("cy", "10"), ("di", "pass"), ("ann", "pass")]:
        bench.play(person, move)
    assert refusal(bench.play, "bo", Pass(), old) == refusal(bench.play, "bo", Pass(), old + 99) == "stale"


def test_a_bomb_answers_a_play_through_any_passes_but_no_later_play():
    bench = trick()
    bench.play("ann", "3")
    on_the_three = bench.table.decision
    bench.play("bo", "pass")
    waiting = bench.table
    assert bench.play("di", "7777", on_the_three)
    bench.table = waiting
    bench.play("cy", "10")
    assert refusal(bench.play, "di", "7777", on_the_three) == "stale"


def test_the_winner_cannot_shut_the_window_for_bombs():
    bench = trick()
    for person, move in zip(PEOPLE, ("A", "pass", "pass", "pass"), strict=True):
        bench.play(person, move)
    assert bench.view("ann").game.choices == bench.view("ann").game.waiting == ()
    assert refusal(bench.play, "ann", Take()) == "awaiting_closing"
    assert bench.view("di").game.bombs


def test_a_spectator_has_no_hand_and_cannot_act():
    bench = trick()
    assert bench.view("ed") == bench.view(None)
    assert (bench.view("ed").game.hand, bench.view("ed").game.choices) == (0, ())
    assert refusal(bench.play, "ed", Pass()) == "not_seated"


def test_the_last_move_tells_the_round_and_then_the_game():
    bench = Bench(*PEOPLE).begin(position(south="3", east="4", west="5", totals=(900, 0)))
    told = bench.play("ann", "3")
    assert [type(it) for it in told] == [events.Played, events.WentOut, events.RoundOver, events.GameOver]
    assert told[-1] == events.GameOver((1100, 0), 0)
    assert [it.names for it in bench.table.rounds()] == [("Ann", "Bo", "Cy", "Di")]


@pytest.mark.parametrize("seed", range(6))
def test_views_and_events_do_not_change_when_hidden_cards_are_shuffled(seed):
    chance, bench = Random(seed), Bench(*PEOPLE).begin()
    moves = list(random_round(seed))
    bench.table = bench.table.with_current(game=moves[0][0])
    for game, seat, choice in moves[:-2]:
        real = bench.table
        for viewer in (0, 1, 2, 3, None):
            person = None if viewer is None else PEOPLE[viewer]
            bench.table = real
            seen = bench.view(person)
            bench.table = real.with_current(game=hidden_shuffled(game, viewer, chance))
            assert bench.view(person) == seen
        act = do.Act(seat, real.decision, choice)
        bench.table = real.with_current(game=hidden_shuffled(game, seat, chance))
        otherwise = bench.order(act)
        bench.table = real
        told = bench.order(act)
        # Who holds the Mah Jong is hidden until the exchange ends, and public from then on.
        assert told == otherwise or isinstance(told[0], events.Exchanged)
        assert unpack(pack(bench.table), Table) == bench.table


def test_nobody_moves_while_the_table_is_paused():
    bench = trick("ann", "bo")
    lead = bench.view("ann").game.plays[0]
    bench.send("bo", do.Pause(True))
    assert refusal(bench.play, "ann", lead) == "paused"
    assert bench.view("ann").game.choices == ()
    bench.send("ann", do.Pause(False))
    assert bench.play("ann", lead)


def test_ending_needs_a_yes_from_each_team_that_has_a_person():
    bench = trick()
    bench.send("ann", do.Vote())
    bench.send("cy", do.Vote())
    assert bench.table.status is Status.PLAYING
    bench.send("di", do.Vote(yes=False))
    bench.send("bo", do.Vote())
    assert bench.table.status is Status.PLAYING
    assert bench.send("ann", do.Vote()) == [events.Ended()]
    assert trick("ann").send("ann", do.Vote()) == [events.Closed(Closing.AGREED)]


def test_all_the_others_can_vote_a_player_out():
    bench = trick()
    for person in ("ann", "cy"):
        bench.send(person, do.Vote(seat=EAST))
    assert bench.view("bo").seat == EAST
    assert bench.send("di", do.Vote(seat=EAST)) == [events.Left(EAST, "Bo", removed=True)]
    assert refusal(bench.send, "bo", do.Sit("Bo")) == "barred"


def test_one_person_can_vote_another_out_only_for_holding_the_table_up():
    bench = trick("ann", "bo")
    bench.play("ann", "3")
    assert refusal(bench.send, "ann", do.Vote(seat=EAST)) == "needs_two_votes"
    bench.now += HOLDING_UP
    assert bench.send("ann", do.Vote(seat=EAST)) == [events.Left(EAST, "Bo", removed=True)]


def test_a_reaction_is_shown_for_a_while_and_cannot_be_repeated_at_once():
    bench = trick()
    bench.send("bo", do.React(Reaction.HURRY_UP))
    assert bench.view(None).seats[EAST].reaction is Reaction.HURRY_UP
    assert refusal(bench.send, "bo", do.React(Reaction.SORRY)) == "too_fast"
    bench.now += 20
    bench.play("ann", "3")
    assert bench.view(None).seats[EAST].reaction is None
