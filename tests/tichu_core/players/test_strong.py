"""What the strong player knows, and how it uses it."""

from statistics import fmean

import pytest

from tests.dealing import deal
from tests.positions import EAST, NORTH, SOUTH, cards, position
from tests.tichu_core.players.rounds import played
from tichu_core.players.arena import margin, seatings, summary
from tichu_core.players.levels import decide
from tichu_core.players.normal import Normal
from tichu_core.players.partnership import options
from tichu_core.players.round_runner import RoundRunner
from tichu_core.players.strong.model import WEIGHTS
from tichu_core.players.strong.player import NetworkPlayer, Skilled
from tichu_core.players.strong.stakes import break_even
from tichu_core.rules.cards import spread
from tichu_core.rules.choices import Give, Grand, Kind
from tichu_core.rules.game import Rules, new_game
from tichu_core.rules.view import view


def test_the_shipped_network_beats_normal_even_without_search():
    rounds = seatings(NetworkPlayer, Normal, 1, range(100))
    assert summary([margin(RoundRunner().play(game, players), n) for n, game, players in rounds]).mean > 20
    assert WEIGHTS.stat().st_size < 2_000_000


def test_skilled_mostly_plays_as_the_network_does_but_not_always():
    seen = [view(game, seat) for seed in range(4) for game, seat, _ in played(seed, Skilled)[0]]
    open_ = [it for it in seen if it.asked and it.got and len(options(it)) > 1]
    same = [decide("skilled", it, number) == decide("network", it, 0) for number, it in enumerate(open_)]
    assert 0.5 < fmean(same) < 0.95


def test_it_cashes_a_sure_winner_before_its_last_low_card():
    at = position(south="3 Dr", east="9", north="4 5 6", west="K", calls=(100, 0, 0, 0))
    assert decide("strong", at.view(SOUTH), 0).cards == cards("Dr")


def test_it_bombs_out_of_turn_when_waiting_would_let_a_caller_out():
    gifts = (Give((2, 3, *spread(cards("A")))),) * 4  # so it knows West's last card
    at = position("8 8 8 8", "5 7 9", "2 4 6", "A", lead=EAST, calls=(0, 0, 0, 100), gifts=gifts)
    at = at.play(EAST, "5").play(NORTH, "pass")
    assert decide("strong", at.view(SOUTH), 0).kind is Kind.BOMB


@pytest.mark.parametrize(("hand", "call"), [("Dr Ph A A A K K Q", True), ("2 3 5 7 8 9 J Q", False)])
def test_it_calls_grand_tichu_on_a_strong_eight_only(hand, call):
    assert decide("strong", view(new_game(Rules(), deal(south=hand)), SOUTH), 0) == Grand(call)


def test_it_is_bolder_when_about_to_lose_and_careful_when_about_to_win():
    def needed(totals):
        return break_even(view(new_game(Rules(), deal(), totals), SOUTH), 200)

    assert needed((600, 950)) < 0.35 < 0.45 < needed((0, 0)) < 0.55 < 0.65 < needed((950, 600))


def test_in_a_last_round_it_needs_no_call_to_keep_a_lead_and_any_to_catch_up():
    def needed(totals):
        return break_even(view(new_game(Rules(rounds=1), deal(), totals), SOUTH), 200)

    assert needed((0, 200)) < 0.3 < 0.7 < needed((200, 0))


def test_the_score_changes_a_call():
    def calls(totals):
        game = new_game(Rules(), deal(south="Dr A K Q 9 7 4 3"), totals)
        return decide("strong", view(game, SOUTH), 0).call

    assert calls((600, 950))
    assert not calls((950, 600))
