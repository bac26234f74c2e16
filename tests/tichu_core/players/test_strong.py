"""What the strong player knows, and how it uses it."""

from random import Random
from statistics import fmean

import pytest
from msgspec.structs import replace

from tests.dealing import deal
from tests.positions import EAST, NORTH, SOUTH, WEST, Position, cards, position, random_round
from tests.tichu_core.players.rounds import played
from tichu_core.players.arena import margin, seatings, summary
from tichu_core.players.levels import decide
from tichu_core.players.normal import Normal
from tichu_core.players.partnership import options
from tichu_core.players.plan import burden, plan, power, turns
from tichu_core.players.round_runner import RoundRunner
from tichu_core.players.strong.features import OBSERVATION_WIDTH, OPTION_WIDTH, Rows, describe_decision
from tichu_core.players.strong.model import WEIGHTS
from tichu_core.players.strong.player import NetworkPlayer, Skilled
from tichu_core.players.strong.rollout import MARGIN_ALONE
from tichu_core.players.strong.sampling import dealt_around, hidden_hands, in_play
from tichu_core.players.strong.stakes import break_even
from tichu_core.players.tracker import Tracker, tracked
from tichu_core.rules.cards import count, holds, of_rank, spread
from tichu_core.rules.choices import Give, Grand, Kind
from tichu_core.rules.game import Rules, new_game
from tichu_core.rules.plays import has_bomb
from tichu_core.rules.round import Playing
from tichu_core.rules.seats import others, with_seat
from tichu_core.rules.trick import Tricks
from tichu_core.rules.view import view

EVEN = [[1 / 3] * 3] * 17


def in_play_states(seeds):
    for seed in seeds:
        for game, seat, _ in random_round(seed):
            if isinstance(game.round, Playing):
                seen = view(game, seat)
                yield game.round, seen, tracked(seen)


def test_sampled_deals_count_the_cards_and_remember_the_gifts():
    for round_, seen, tracker in in_play_states(range(8)):
        hands = hidden_hands(seen, tracker, EVEN, Random(1))
        assert sum(hands) == sum(round_.hands)
        assert tuple(map(count, hands)) == seen.counts
        for card, other in zip(seen.gave, others(seen.seat), strict=True):
            assert holds(hands[other], card) == holds(round_.hands[other], card)


def test_sampled_hands_are_about_as_tidy_as_those_of_self_play():
    real = sampled = 0
    steps = [step for seed in range(30) for step in played(seed, NetworkPlayer)[0][20:60:4]]
    for number, (game, seat, _) in enumerate(steps):
        seen = view(game, seat)
        hands = hidden_hands(seen, tracked(seen), EVEN, Random(number))
        real += sum(turns(plan(hand)) for hand in game.round.hands)
        sampled += sum(turns(plan(hand)) for hand in hands)
    assert 0.92 < sampled / real < 1.08


def first_leads(seeds):
    for seed in seeds:
        game, seat, _ = next(step for step in played(seed)[0] if isinstance(step[0].round, Playing))
        yield view(game, seat), Random(seed)


def test_a_caller_is_dealt_a_hand_that_is_easier_to_shed():
    eased = []
    for seen, chance in first_leads(range(60)):
        right = others(seen.seat)[0]
        silent, called = (replace(seen, calls=with_seat((0, 0, 0, 0), right, stake)) for stake in (0, 100))
        without, with_call = (
            burden(hidden_hands(it, Tracker(), EVEN, chance)[right]) for it in (silent, called)
        )
        eased.append(without - with_call)
    assert 60 < fmean(eased) < 200


def test_about_one_sampled_hand_in_ten_has_a_bomb():
    armed = [
        has_bomb(hidden_hands(seen, Tracker(), EVEN, chance)[other])
        for seen, chance in first_leads(range(60))
        for other in others(seen.seat) * 10
    ]
    assert 0.07 < fmean(armed) < 0.14


def test_a_sampled_deal_with_the_true_hands_is_the_true_round():
    for round_, seen, tracker in in_play_states(range(8)):
        sampled = in_play(seen, tracker, list(round_.hands))
        assert replace(sampled, deal=round_.deal, gifts=round_.gifts) == round_


def test_what_it_infers_from_a_wish_is_never_wrong():
    inferred = 0
    for round_, _, tracker in in_play_states(range(40)):
        for shown, hand in zip(tracker.seats, round_.hands, strict=True):
            assert not shown.lacks & hand
            inferred += bool(shown.lacks)
    assert inferred > 100


def test_a_player_who_passed_on_a_wish_is_dealt_none_of_that_rank():
    at = Position(new_game(Rules(), deal("1 2 3 4", "2 2 3 3 4 4 5 5 6 6 7 7 8 8", "2 3 5", "4 5 6")))
    for seat in range(4):
        at = at.play(seat, Grand(False))
    for seat, gift in enumerate(["2 3 4", "2 3 4", "2 3 5", "4 5 6"]):
        at = at.play(seat, gift)
    seen = at.play(SOUTH, "1").play(SOUTH, "9").play(EAST, "pass").view(WEST)
    deals = [hidden_hands(seen, tracked(seen), EVEN, Random(seed)) for seed in range(30)]
    assert not any(of_rank(hands[EAST], 9) for hands in deals)
    assert any(of_rank(hands[NORTH], 9) for hands in deals)


def test_a_grand_caller_is_imagined_with_a_strong_hand():
    seen = Position(new_game(Rules(), deal())).play(WEST, Grand(True)).view(SOUTH)
    deals = [dealt_around(seen, Random(seed)).hands for seed in range(40)]
    assert all(hands[SOUTH] & seen.hand == seen.hand and sum(hands) == 2**56 - 1 for hands in deals)
    assert sum(power(hands[WEST]) for hands in deals) > 1.5 * sum(power(hands[EAST]) for hands in deals)


def test_the_network_is_trained_on_nothing_that_a_seat_cannot_see():
    for round_, seen, tracker in in_play_states(range(2)):
        described = []
        for hands in (list(round_.hands), hidden_hands(seen, tracker, EVEN, Random(1))):
            known, rows = Rows(OBSERVATION_WIDTH, 1), Rows(OPTION_WIDTH, len(options(seen)))
            tricks = Tricks(in_play(seen, tracker, hands))
            exchanged = [*seen.gave, *seen.got]
            describe_decision(known, rows, tricks, seen.seat, tracker, exchanged, MARGIN_ALONE, options(seen))
            described.append((known.data, rows.data))
        assert described[0] == described[1]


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
