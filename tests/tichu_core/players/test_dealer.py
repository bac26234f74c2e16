"""The hands that the strong player imagines."""

from random import Random
from statistics import fmean

from msgspec.structs import replace

from tests.dealing import deal
from tests.positions import EAST, NORTH, SOUTH, WEST, Position, position, random_round
from tests.tichu_core.players.rounds import played
from tichu_core.players.levels import decide
from tichu_core.players.partnership import options
from tichu_core.players.plan import burden, plan, power, turns
from tichu_core.players.strong.dealer import Dealer
from tichu_core.players.strong.dealing import Unseen, describe_true_deal
from tichu_core.players.strong.features import OBSERVATION_WIDTH, OPTION_WIDTH, Rows, describe_decision
from tichu_core.players.strong.player import NetworkPlayer
from tichu_core.players.strong.rollout import MARGIN_ALONE
from tichu_core.players.strong.sampling import dealt_around, in_play, with_blanks
from tichu_core.players.tracker import tracked
from tichu_core.rules.cards import count, holds, of_rank
from tichu_core.rules.choices import Grand
from tichu_core.rules.game import Rules, new_game
from tichu_core.rules.plays import has_bomb
from tichu_core.rules.referee import advance
from tichu_core.rules.round import Playing, shuffled
from tichu_core.rules.seats import others, with_seat
from tichu_core.rules.trick import Tricks
from tichu_core.rules.view import awaited, view


def imagined(seen, deals, seed=1):
    return Dealer(seen, tracked(seen)).deal(deals, Random(seed))


def in_play_states(seeds):
    for seed in seeds:
        for game, seat, _ in random_round(seed):
            if isinstance(game.round, Playing):
                seen = view(game, seat)
                yield game.round, seen, tracked(seen)


def test_sampled_deals_count_the_cards_and_remember_the_gifts():
    for round_, seen, tracker in in_play_states(range(8)):
        [hands] = imagined(seen, 1)
        assert sum(hands) == sum(round_.hands)
        assert tuple(map(count, hands)) == seen.counts
        assert not any(shown.lacks & hand for shown, hand in zip(tracker.seats, hands, strict=True))
        for card, other in zip(seen.gave, others(seen.seat), strict=True):
            assert holds(hands[other], card) == holds(round_.hands[other], card)


def test_sampled_hands_are_as_tidy_as_those_of_self_play_and_nearer_to_them_than_chance():
    real = sampled = right = by_chance = 0
    steps = [step for seed in range(30) for step in played(seed, NetworkPlayer)[0][20:60:4]]
    for number, (game, seat, _) in enumerate(steps):
        seen, true = view(game, seat), game.round.hands
        [hands] = imagined(seen, 1, number)
        real += sum(turns(plan(hand)) for hand in true)
        sampled += sum(turns(plan(hand)) for hand in hands)
        unseen = Unseen(game.round, seat, tracked(seen))
        right += sum(count(hands[other] & true[other] & unseen.cards) for other in others(seat))
        by_chance += sum(room**2 for room in unseen.room) / max(1, sum(unseen.room))
    assert 0.96 < sampled / real < 1.04
    assert right > 1.1 * by_chance


def first_leads(seeds):
    for seed in seeds:
        game, seat, _ = next(step for step in played(seed)[0] if isinstance(step[0].round, Playing))
        yield view(game, seat), seed


def test_a_caller_is_dealt_a_hand_that_is_easier_to_shed():
    eased = []
    for seen, seed in first_leads(range(60)):
        right = others(seen.seat)[0]
        silent, called = (replace(seen, calls=with_seat((0, 0, 0, 0), right, stake)) for stake in (0, 100))
        without, with_call = (burden(imagined(it, 1, seed)[0][right]) for it in (silent, called))
        eased.append(without - with_call)
    assert 60 < fmean(eased) < 200


def test_at_the_first_lead_sampled_hands_are_as_hard_to_shed_as_real_ones():
    gaps = []
    for seed in range(300):
        game = new_game(Rules(), shuffled(Random(seed)))
        while not isinstance(game.round, Playing):
            seat = awaited(game)[0]
            game = advance(game, seat, decide("network", view(game, seat), 0))
        for hands in imagined(view(game, game.round.turn), 4, seed):
            gaps.append((sum(map(burden, hands)) - sum(map(burden, game.round.hands))) / 3)
    assert abs(fmean(gaps)) < 20


def test_about_one_sampled_hand_in_ten_has_a_bomb():
    armed = [
        has_bomb(hands[other])
        for seen, seed in first_leads(range(60))
        for hands in imagined(seen, 10, seed)
        for other in others(seen.seat)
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
    deals = imagined(seen, 30)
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
        for hands in (list(round_.hands), *imagined(seen, 1)):
            known, rows = Rows(OBSERVATION_WIDTH, 1), Rows(OPTION_WIDTH, len(options(seen)))
            tricks = Tricks(in_play(seen, tracker, hands))
            exchanged = [*seen.gave, *seen.got]
            describe_decision(known, rows, tricks, seen.seat, tracker, exchanged, MARGIN_ALONE, options(seen))
            described.append((known.data, rows.data))
        assert described[0] == described[1]


def test_the_dealer_is_shown_in_training_just_what_it_is_shown_in_play():
    for round_, seen, tracker in in_play_states(range(2)):
        trained, playing = (
            describe_true_deal(Unseen(it, seen.seat, tracker), list(round_.hands))[0].data
            for it in (round_, with_blanks(seen, tracker))
        )
        assert trained == playing


def test_a_position_without_its_earlier_plays_is_dealt_hands_of_the_right_size():
    seen = position(south="3 Dr", east="9", north="4 5 6", west="K").view(SOUTH)
    deals = imagined(replace(seen, history=()), 20)
    assert {tuple(map(count, hands)) for hands in deals} == {seen.counts}
    assert all(count(hands[0] | hands[1] | hands[2] | hands[3]) == 7 for hands in deals)
    assert len({hands[NORTH] for hands in deals}) > 10
