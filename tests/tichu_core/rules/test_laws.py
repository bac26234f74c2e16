"""What holds in every position, checked on seeded random play."""

from itertools import combinations
from random import Random

import pytest
from msgspec.structs import replace

from tests.positions import hidden_shuffled, random_round
from tichu_core.records.packing import pack, unpack
from tichu_core.rules.cards import DECK, DRAGON, PHOENIX, gather, holds, of_rank, points, spread
from tichu_core.rules.choices import Kind, Play
from tichu_core.rules.combinations import beats, readings
from tichu_core.rules.game import Game
from tichu_core.rules.objection import checked
from tichu_core.rules.plays import follows, leads
from tichu_core.rules.refusal import Refusal
from tichu_core.rules.round import Playing
from tichu_core.rules.view import view
from tichu_core.text import Words


def every_subset(hand, phoenix_height=1):
    each = spread(hand)
    subsets = (gather(some) for size in range(1, len(each) + 1) for some in combinations(each, size))
    return [play for subset in subsets for play in readings(subset, phoenix_height)]


def rich_hand(seed):
    """From a few neighbouring ranks or from two suits, where the rare combinations are."""
    chance = Random(seed)
    low = chance.randrange(0, 28)
    pool = [range(56), range(low, low + 24), [card for card in range(54) if card % 4 < 2]][seed % 3]
    size = 14 if seed < 6 else 11
    return gather(chance.sample(pool, size - 1)) | (1 << chance.choice([PHOENIX, PHOENIX, 1, DRAGON]))


@pytest.mark.parametrize("seed", range(45))
def test_the_move_generator_agrees_with_a_check_of_every_subset(seed):
    hand = rich_hand(seed)
    plain = every_subset(hand)
    assert sorted(leads(hand, 1), key=repr) == sorted(plain, key=repr)
    tops = {(top.kind, top.size, top.height): top for top in leads(rich_hand(seed + 1), 1) + plain}
    for top in tops.values():
        if top.kind is Kind.DOG:
            continue
        lone_phoenix = [] if holds(top.cards, DRAGON) else readings(hand & 1 << PHOENIX, top.height + 1)
        candidates = [play for play in plain if play.cards != 1 << PHOENIX] + lone_phoenix
        expected = [play for play in candidates if beats(play, top)]
        assert sorted(follows(hand, top), key=repr) == sorted(expected, key=repr)


def test_the_deck_holds_a_hundred_points():
    assert points(DECK) == 100


@pytest.mark.parametrize("seed", range(60))
def test_cards_are_conserved_and_a_round_ends_with_its_hundred_points(seed):
    for moves, (game, _, _) in enumerate(random_round(seed)):
        assert moves < 400
        if isinstance(round_ := game.round, Playing):
            piles = [*round_.hands, *round_.taken, round_.trick]
            assert sum(piles) == DECK
            assert sum(pile.bit_count() for pile in piles) == 56
    tally = game.round.tally
    assert sum(tally.points) == (200 if tally.double_victory else 100)


@pytest.mark.parametrize("seed", range(10))
def test_every_state_survives_msgpack(seed):
    for game, _, _ in random_round(seed):
        assert unpack(pack(game), Game) == game


@pytest.mark.parametrize("seed", range(10))
def test_a_view_does_not_change_when_the_cards_hidden_from_it_are_shuffled(seed):
    chance = Random(seed)
    differed = 0
    for game, _, _ in random_round(seed):
        for seat in (0, 1, 2, 3, None):
            other = hidden_shuffled(game, seat, chance)
            differed += other != game
            assert view(other, seat) == view(game, seat)
    assert differed > 100


@pytest.mark.parametrize("seed", range(20))
def test_a_wish_that_can_be_played_leaves_only_it_and_bombs(seed):
    for game, _, _ in random_round(seed):
        if isinstance(round_ := game.round, Playing) and round_.wish and round_.stage == "turn":
            seen = view(game, round_.turn)
            free = view(replace(game, round=replace(round_, wish=0)), round_.turn)
            granting = [play for play in free.plays if of_rank(play.cards, round_.wish)]
            allowed = {*granting, *(free.bombs if round_.top else ())} if granting else set(free.plays)
            assert set(seen.plays) == allowed
            assert seen.can_pass == (free.can_pass and not granting)


@pytest.mark.parametrize("seed", range(10))
def test_any_other_set_of_cards_is_refused_with_a_reason_in_words(seed):
    chance = Random(seed)
    for game, _, _ in random_round(seed):
        seen = view(game, chance.randrange(4))
        held = spread(seen.hand)
        for size in range(min(len(held), 5) + 1):
            picked = gather(chance.sample(held, size))
            try:
                assert checked(seen, Play(picked)) in seen.choices
            except Refusal as refused:
                assert refused.code == "two_readings" or all(play.cards != picked for play in seen.plays)
                assert Words("ko").refusal(refused) != Words("en").refusal(refused)
