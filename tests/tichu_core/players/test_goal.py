"""Near the end of a game, a move is worth what it does to the chance of winning."""

from random import Random

import numpy as np
import pytest
from msgspec.structs import replace

from tests.tichu_core.players.rounds import played
from tichu_core.players.strong.batch import outlooks
from tichu_core.players.strong.endings import FIRST, FROM_SEAT, ending, scores
from tichu_core.players.strong.features import AIMS, EVEN_AIM
from tichu_core.players.strong.goal import goal_at
from tichu_core.players.strong.model import trained
from tichu_core.players.strong.search import Search
from tichu_core.rules.game import Rules
from tichu_core.rules.seats import SEATS
from tichu_core.rules.view import view
from training.opening import opening


@pytest.mark.parametrize(
    ("totals", "rules", "rounds", "near"),
    [
        ((0, 0), Rules(), 0, False),
        ((695, 400), Rules(), 5, False),
        ((400, 700), Rules(), 5, True),
        ((200, 0), Rules(target=500), 1, True),
        ((0, 0), Rules(rounds=4), 1, False),
        ((0, 0), Rules(rounds=4), 2, True),
    ],
)
def test_the_end_is_near_by_the_target_or_by_the_rounds(totals, rules, rounds, near):
    assert (goal_at(totals, rules, rounds) is not None) == near


def test_an_ending_is_the_same_from_every_seat_and_has_about_the_true_score():
    for seed in range(12):
        tally = played(seed)[1].sheet[-1]
        assert {FROM_SEAT[seat, ending(tally, seat)] for seat in SEATS} == {ending(tally, 0)}
        assert np.array(scores(list(tally.calls)))[:, ending(tally, 0)] == pytest.approx(tally.score, abs=12)


def test_the_chances_of_the_endings_add_up_to_those_of_being_first_out():
    found, _ = outlooks(trained(), opening(trained(), 12, np.random.default_rng(1))[0], endings=True)
    assert found[:, 5:] @ (FIRST[:, None] == np.arange(4)) == pytest.approx(found[:, 1:5], abs=1e-5)


def test_far_behind_in_a_last_round_only_a_double_victory_is_aimed_at():
    aims = np.array(list(goal_at((0, 180), Rules(rounds=1), 0).aims([0] * 4))).reshape(4, AIMS) - EVEN_AIM
    assert set(aims[0].argsort()[-2:]) == {2, 8}  # with this seat first, or with its partner
    assert set(aims[1].argsort()[:2]) == {5, 11}  # and the opponents fear just those


def test_in_a_last_round_the_search_values_winning_and_hardly_the_margin():
    seen = view(*played(3)[0][30][:2])

    def estimates(**changes):
        return Search(replace(seen, **changes), Random(1)).estimate([seen.choices[:1]], 256, 100)

    early = estimates()
    assert (early.worths == early.margins).all()
    lead = 2 - round(np.median(early.margins))  # so that about half of the deals win, and none ties
    totals = (lead, 0) if seen.seat % 2 == 0 else (0, lead)
    late = estimates(totals=totals, rules=Rules(rounds=1))
    won, lost = late.worths[late.margins + lead > 0], late.worths[late.margins + lead < 0]
    assert won.min() - lost.max() > 5 * max(np.ptp(won), np.ptp(lost))
