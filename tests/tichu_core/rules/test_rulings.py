"""Rulings that other Tichu programs have got wrong."""

import pytest

from tests.positions import EAST, NORTH, SOUTH, WEST, cards, position, refusal
from tichu_core.records.notation import card_sign
from tichu_core.rules.cards import spread
from tichu_core.rules.choices import GiveDragon, Kind, Take
from tichu_core.rules.round import Stage


def test_the_dog_skips_a_partner_who_is_out():
    round_ = position(south="Dog 4", east="9", north="", west="K K")
    assert round_.play(SOUTH, "Dog").turn == WEST


def test_the_dog_comes_back_when_the_partner_and_the_next_seat_are_out():
    round_ = position(south="Dog 4", east="9", north="", west="")
    assert round_.play(SOUTH, "Dog").turn == SOUTH


def test_the_dog_as_the_last_card_completes_a_double_victory():
    round_ = position(south="Dog", east="9", north="", west="K K")
    assert round_.play(SOUTH, "Dog").tally.score == (200, 0)


def test_a_double_victory_ends_the_round_in_mid_trick():
    round_ = position(south="5 6", east="9", north="K K", west="").play(SOUTH, "5").play(EAST, "9")
    assert round_.tally.score == (0, 200)


def test_the_third_player_out_ends_the_round_and_takes_the_unfinished_trick():
    round_ = position(south="5 K", east="10", north="", west="").play(SOUTH, "5").play(EAST, "10")
    assert round_.tally.out == (NORTH, WEST, EAST)
    assert round_.tally.score == (0, 25)  # the trick's 15, and the King left in South's hand


def test_the_third_player_out_with_the_dragon_still_gives_the_trick_away():
    round_ = position(south="5 3", east="Dragon", north="", west="").play(SOUTH, "5").play(EAST, "Dragon")
    assert round_.stage is Stage.DRAGON
    assert round_.play(EAST, GiveDragon(NORTH)).tally.score == (30, 0)


def test_a_dragon_given_to_the_last_player_goes_on_to_the_first_out():
    round_ = position(south="5 3", east="Dragon", north="", west="", out=(WEST, NORTH))
    assert round_.play(SOUTH, "5").play(EAST, "Dragon").play(EAST, GiveDragon(SOUTH)).tally.score == (0, 30)


def test_a_dragon_that_completes_a_double_victory_is_not_given():
    assert position(south="Dragon", east="3", north="", west="4").play(SOUTH, "Dragon").tally.score == (
        200,
        0,
    )


def test_a_player_goes_out_with_a_bomb_out_of_turn():
    round_ = position(south="5 3", east="9", north="4", west="7 7 7 7").play(SOUTH, "5").play(WEST, "7777")
    assert (round_.out, round_.turn) == ((WEST,), SOUTH)
    assert round_.won().turn == SOUTH


def test_the_phoenix_beats_an_ace_and_the_dragon_beats_that():
    round_ = position(south="A 2", east="Phoenix 2", north="A Dragon", west="3")
    round_ = round_.play(SOUTH, "A").play(EAST, "Phoenix")
    assert refusal(round_.play, NORTH, "A") == "too_low"
    assert round_.play(NORTH, "Dragon").owner == NORTH


def test_the_phoenix_cannot_be_played_on_the_dragon():
    round_ = position(south="Dragon 2", east="Phoenix 2", north="4", west="3").play(SOUTH, "Dragon")
    assert refusal(round_.play, EAST, "Phoenix") == "dragon_is_highest"


@pytest.mark.parametrize(("seat", "move"), [(EAST, "9"), (EAST, "pass"), (WEST, "7777")])
def test_nobody_acts_before_the_wish_is_named(seat, move):
    round_ = position(south="1 2", east="9 8", north="4", west="7 7 7 7").play(SOUTH, "1")
    assert refusal(round_.play, seat, move) == "awaiting_wish"


@pytest.mark.parametrize("opponent", [EAST, WEST])
def test_the_dragon_as_a_last_card_goes_to_either_opponent_even_one_who_is_out(opponent):
    round_ = position(south="Dragon", east="", north="4", west="3").play(SOUTH, "Dragon").won()
    assert round_.view(SOUTH).choices == (GiveDragon(EAST), GiveDragon(WEST))
    round_ = round_.play(SOUTH, GiveDragon(opponent))
    assert round_.taken[opponent] == cards("Dragon")
    assert (round_.stage, round_.turn) == (Stage.TURN, NORTH)


def test_the_game_waits_for_the_dragons_gift_and_no_longer():
    round_ = position(south="Dragon 2", east="7 7 7 7", north="4", west="3").play(SOUTH, "Dragon").won()
    assert refusal(round_.play, SOUTH, "2") == "awaiting_dragon"
    assert refusal(round_.play, EAST, "7777") == "awaiting_dragon"
    assert refusal(round_.play, SOUTH, GiveDragon(NORTH)) == "dragon_to_opponent"
    assert round_.play(SOUTH, GiveDragon(WEST)).play(SOUTH, "2").out == (SOUTH,)


def test_a_player_who_bombs_their_own_dragon_keeps_it():
    round_ = position(south="Dragon 7 7 7 7 2", east="9", north="4", west="3")
    round_ = round_.play(SOUTH, "Dragon").play(SOUTH, "7777").won()
    assert (round_.stage, round_.taken[SOUTH]) == (Stage.TURN, cards("Dragon 7777"))


def test_the_phoenix_with_the_mah_jong_is_no_pair():
    round_ = position(south="1 Phoenix", east="9", north="4", west="3")
    assert refusal(round_.play, SOUTH, "1 ph") == "mah_jong_no_pair"


def test_one_two_three_phoenix_five_is_a_straight():
    top = position(south="1 2 3 Phoenix 5 K", east="9", north="4", west="3").play(SOUTH, "1 2 3 ph 5").top
    assert (top.kind, top.rank, top.phoenix) == (Kind.STRAIGHT, 5, 4)


def test_seat_0_is_next_after_seat_3_bombs():
    round_ = position(south="5 3", east="9", north="4", west="7 7 7 7 2").play(SOUTH, "5")
    assert round_.play(WEST, "7777").turn == SOUTH


def test_the_dog_cannot_be_bombed():
    round_ = position(south="Dog 3", east="7 7 7 7", north="4", west="2").play(SOUTH, "Dog")
    assert refusal(round_.play, EAST, "7777") == "bomb_needs_trick"
    assert refusal(round_.play, SOUTH, Take()) == "not_now"


def test_the_first_lead_need_not_hold_the_mah_jong():
    assert position(south="1 K K", east="9", north="4", west="3").play(SOUTH, "kk").top.kind is Kind.PAIR


def test_nine_and_ten_sort_as_numbers():
    assert [card_sign(card)[:-1] for card in spread(cards("10 2 J 9"))] == ["2", "9", "10", "J"]
    round_ = position(south="9 2", east="10 2", north="9 2", west="3").play(SOUTH, "9").play(EAST, "10")
    assert refusal(round_.play, NORTH, "9") == "too_low"


def test_when_both_partners_call_the_second_out_still_pays():
    round_ = position(south="4", east="9", north="", west="3", calls=(100, 0, 200, 0))
    assert round_.play(SOUTH, "4").tally.score == (200 + 200 - 100, 0)
