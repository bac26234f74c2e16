import pytest
from msgspec.structs import replace

from tests.tables import PEOPLE, Bench
from tichu_core.club import fairness
from tichu_core.rules.choices import Grand
from tichu_core.rules.refusal import Refusal
from tichu_core.rules.round import Finished, Tally
from tichu_core.table import commands as do
from tichu_core.table import events
from tichu_core.table.attendance import OWN_PAUSES
from tichu_core.table.current import Unrated
from tichu_core.table.options import Timer
from tichu_core.table.source import Casual
from tichu_core.table.state import Closing


def rated_game(**options):
    bench = Bench(*PEOPLE, **{"hints": False} | options)
    bench.table = replace(bench.table, source=Casual("club"))
    return bench.begin()


def won_by(bench, team, own=(50,) * 4, computer=(0,) * 4):
    game = bench.table.game
    over = Finished(
        **dict.fromkeys(Finished.__struct_fields__) | {"tally": Tally((0, 0), (0, 0), (0,) * 4, ())}
    )
    game = replace(game, round=over, totals=(0, 2000) if team else (2000, 0))
    bench.table = bench.table.with_current(game=game, own_moves=own, computer_moves=computer)
    return results(bench)


def closed(bench, by=None):
    bench.order(do.Close(Closing.OPERATOR, by))
    return results(bench)


def results(bench):
    """Each rated person, after a plus for a win and a minus for a loss."""
    return " ".join("-+"[it.won] + it.person for it in fairness.verdicts(bench.table))


def test_a_game_between_four_counts_for_all_four():
    assert won_by(rated_game(), 1) == "-ann +bo -cy +di"


def test_leaving_while_behind_voids_nothing():
    bench = rated_game()
    bench.send("ann", do.Leave())
    assert won_by(bench, 1) == "-ann +bo -cy +di"


def test_a_leaver_loses_even_if_the_computer_wins_for_them():
    bench = rated_game()
    bench.send("ann", do.Leave())
    assert won_by(bench, 0) == "-ann -bo +cy -di"


def test_one_who_comes_back_is_rated_by_the_result():
    bench = rated_game()
    bench.send("ann", do.Leave())
    bench.send("ann", do.Sit("Ann"))
    assert won_by(bench, 0) == "+ann -bo +cy -di"


def test_following_an_opponent_out_is_no_forfeit_but_following_a_partner_is():
    bench = rated_game()
    for person in PEOPLE:
        bench.send(person, do.Leave())
    assert results(bench) == "-ann +bo -cy +di"


def test_an_admin_who_closes_their_own_game_loses_it_and_another_harms_nobody():
    assert closed(rated_game(), by="bo") == "+ann -bo +cy"
    assert closed(rated_game()) == ""


@pytest.mark.parametrize("order", [do.Place("ed", "Ed", 0), do.Unseat(0), do.Remove(0)])
def test_a_substitution_harms_nobody(order):
    bench = rated_game()
    bench.order(order)
    assert won_by(bench, 1) == "+bo -cy +di"


@pytest.mark.parametrize(
    ("computer", "expected"),
    [
        ((0, 50, 50, 50), ""),  # one person against three who never came
        ((0, 50, 0, 50), ""),  # a team that never came
        ((0, 48, 0, 48), "-bo -di"),  # a team that hardly came
        ((0, 0, 50, 0), "+ann -bo -di"),  # a winner who never came
        ((0, 0, 26, 50), "+ann -bo"),  # a winner who made under half of the moves, and a loser who made none
        ((0, 0, 25, 49), "+ann -bo +cy -di"),
        ((0, 40, 0, 40), "+ann -bo +cy -di"),  # a team that stayed away once it was behind
    ],
)
def test_a_win_is_rated_for_half_of_the_moves_and_a_loss_for_any(computer, expected):
    assert won_by(rated_game(), 0, tuple(50 - it for it in computer), computer) == expected


def test_a_team_cannot_void_a_game_by_both_leaving_early():
    bench = rated_game()
    for person in ("ann", "cy"):
        bench.send(person, do.Leave())
    assert won_by(bench, 1, (1, 50, 1, 50), (60, 0, 60, 0)) == "-ann +bo -cy +di"


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({}, None),
        ({"target": 1}, Unrated.SHORT),
        ({"rounds": 2}, Unrated.SHORT),
        ({"hints": True}, Unrated.HINTS),
    ],
)
def test_the_lobby_says_what_the_end_finds(options, why):
    assert Bench("ann", **{"hints": False} | options).view(None).unrated is why
    bench = rated_game(**options)
    assert bench.view(None).unrated is why
    assert bool(won_by(bench, 0)) == (why is None)


@pytest.mark.parametrize("at_first", [False, True])
def test_hints_that_were_ever_on_make_a_game_unrated(at_first):
    bench = rated_game(hints=at_first)
    for on in (True, False):
        bench.order(do.Configure.of(bench.table.options, hints=on))
    assert won_by(bench, 0) == ""


def test_hands_are_opened_only_before_a_game_which_is_then_not_rated():
    with pytest.raises(Refusal, match="rated_game"):
        rated_game().send("ann", do.OpenHands(True))
    bench = Bench(*PEOPLE, hints=False)
    bench.table = replace(bench.table, source=Casual("club"))
    for person in PEOPLE:
        assert bench.view(None).unrated is None
        bench.send(person, do.OpenHands(True))
    assert bench.view(None).unrated is Unrated.OPEN_HANDS
    assert won_by(bench.begin(), 0) == ""


def test_a_table_is_abandoned_after_an_hour_unless_it_is_slow_or_paused():
    live, slow, paused = rated_game(), rated_game(timer=Timer.SLOW), rated_game()
    paused.send("ann", do.Pause(True))
    assert [fairness.is_abandoned(it.view(None), 3600) for it in (live, slow, paused)] == [True, False, False]
    assert not fairness.is_abandoned(live.view(None), 3599)


def test_a_player_pauses_for_ten_minutes_in_all_and_then_needs_a_yes_from_the_other_team():
    bench = rated_game()
    bench.send("ann", do.Pause(True))
    bench.now += 400
    bench.send("bo", do.Pause(False))
    bench.send("ann", do.Pause(True))
    assert (bench.due().at, bench.view("bo").pause_ends) == (OWN_PAUSES, True)
    bench.now = OWN_PAUSES
    assert bench.order(bench.due().what) == [events.PauseRanOut(0)]
    bench.send("ann", do.Pause(True))
    bench.answer("cy", True)
    assert not bench.view(None).paused
    bench.answer("di", True)
    assert bench.view(None).paused and bench.due().what == do.Close(Closing.EXPIRED)
    bench.order(bench.due().what)
    assert results(bench) == ""


def test_saying_that_the_game_went_offline_uses_up_the_same_ten_minutes():
    bench = rated_game()
    bench.send("ann", do.Pause(True))
    bench.now += 400
    assert bench.send("ann", do.GoOffline()) == [events.WentOffline(0)]
    bench.send("bo", do.Pause(False))
    bench.send("ann", do.GoOffline())
    assert (bench.due().at, bench.view("bo").offline, bench.view("bo").pause_ends) == (OWN_PAUSES, True, True)
    bench.now = OWN_PAUSES
    assert bench.order(bench.due().what) == [events.PauseRanOut(0)]
    bench.send("ann", do.GoOffline())
    assert not bench.view(None).paused and not bench.view(None).offline
    bench.answer("di", True)
    assert bench.view(None).paused and bench.due().what == do.Close(Closing.EXPIRED)


def test_an_unrated_game_can_be_paused_for_as_long_as_it_is_kept():
    bench = rated_game(hints=True)
    bench.send("ann", do.Pause(True))
    assert bench.due().what == do.Close(Closing.EXPIRED)


def test_whoever_holds_a_game_up_until_it_expires_has_left_it():
    bench = rated_game(timer=Timer.NONE)
    for person in ("ann", "cy", "di"):
        bench.play(person, Grand(False))
    bench.order(bench.due().what)
    assert results(bench) == "+ann -bo +cy"
