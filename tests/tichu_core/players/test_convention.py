"""The passing convention: who keeps it, and a person's wish for the opposite one."""

from random import Random

import pytest
from msgspec.structs import replace

from tests.positions import cards
from tichu_core.players.convention import conventional
from tichu_core.players.levels import decide
from tichu_core.players.suggestions import suggested_gift
from tichu_core.rules.cards import rank_of, spread
from tichu_core.rules.choices import Give
from tichu_core.rules.game import Game, Rules
from tichu_core.rules.round import Exchanging, shuffled
from tichu_core.rules.view import view


def gift(right, left):
    return Give((*spread(cards(right)), *spread(cards("Dr")), *spread(cards(left))))


@pytest.mark.parametrize("pair", ["3 2", "5 8", "J Q", "K A", "3 7", "9 K", "6 2", "A 10"])
def test_odd_goes_right_as_does_the_lower_of_two_odd_and_the_higher_of_two_even(pair):
    right, left = pair.split()
    for meant in gift(right, left), gift(left, right):
        assert conventional(meant) == gift(right, left)
        assert conventional(meant, opposite=True) == gift(left, right)


@pytest.mark.parametrize("special", ["Dog", "1", "Ph"])
def test_a_special_card_goes_to_whom_it_was_meant_for(special):
    for meant in gift(special, "4"), gift("4", special), gift(special, "5"), gift("5", special):
        assert conventional(meant) == conventional(meant, opposite=True) == meant


@pytest.mark.parametrize("odd_left", [False, True])
@pytest.mark.parametrize("level", ["skilled", "network", "strong", "suggested"])
def test_the_computers_and_the_suggestion_keep_it(level, odd_left):
    odd_went_left = []
    for seed in range(60):
        game = Game(Rules(), Exchanging(shuffled(Random(seed)), (0, 0, 0, 0), (None,) * 4))
        seen = replace(view(game, seed % 4), odd_left=odd_left)
        given = suggested_gift(seen) if level == "suggested" else decide(level, seen, seed)
        right, left = (rank_of(card) for card in given.cards[::2])
        if min(right, left) > 1 and (right + left) % 2:
            odd_went_left.append(left % 2 == 1)
        if len(odd_went_left) == 6:
            break
    assert odd_went_left == [odd_left] * 6
