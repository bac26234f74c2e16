from tests.positions import EAST, NORTH, SOUTH, WEST, position, refusal
from tichu_core.rules.choices import Take, Wish
from tichu_core.rules.round import Stage


def wished(rank, south="1 2", lead="1", north="3", west="4", **hands):
    return position(south=south, north=north, west=west, **hands).play(SOUTH, lead).play(SOUTH, Wish(rank))


def test_a_player_who_can_play_the_wish_must():
    round_ = wished(8, east="8 9")
    assert refusal(round_.play, EAST, "pass") == refusal(round_.play, EAST, "9") == "wish_owed"
    assert round_.play(EAST, "8").wish == 0


def test_a_player_who_cannot_play_it_legally_is_free():
    assert wished(8, east="9 2", north="8 K").play(EAST, "9").play(NORTH, "K").wish == 8


def test_the_wish_stands_across_tricks_and_binds_the_leader():
    round_ = wished(8, south="1 8 K", east="9").won()
    assert refusal(round_.play, SOUTH, "K") == "wish_owed"


def test_the_wish_is_owed_even_if_it_takes_a_bomb():
    round_ = wished(8, east="9 2", north="8 8 8 8 K").play(EAST, "9")
    assert [choice.size for choice in round_.view(NORTH).choices] == [4]


def test_the_wish_is_owed_even_if_it_takes_the_phoenix():
    round_ = wished(8, south="1 2 3 4 5 K", lead="1 2 3 4 5", east="6 7 8 9 Phoenix")
    assert refusal(round_.play, EAST, "pass") == "wish_owed"


def test_the_phoenix_neither_owes_nor_grants_the_wish():
    round_ = wished(8, south="1 2 3 4 5 K", lead="1 2 3 4 5", east="6 7 Phoenix 9 10 2")
    assert round_.view(EAST).can_pass
    assert round_.play(EAST, "6 7 ph 9 10").wish == 8


def test_any_bomb_may_beat_a_trick_despite_the_wish_but_may_not_lead():
    assert wished(8, east="8 7 7 7 7").play(EAST, "7777").wish == 8
    leading = position(south="8 7 7 7 7", east="2", north="3", west="4", wish=8)
    assert refusal(leading.play, SOUTH, "7777") == "wish_owed"


def test_a_bomb_out_of_turn_grants_the_wish_but_is_never_owed():
    round_ = wished(8, east="9 2", west="8 8 8 8 K")
    assert round_.view(WEST).waiting == (EAST,)
    assert round_.play(WEST, "8888").wish == 0


def test_the_winner_of_a_trick_need_not_bomb_it_for_the_wish():
    assert Take() in wished(8, south="1 8 8 8 8", east="9").all_pass().view(SOUTH).choices


def test_a_straight_does_not_grant_the_wish_that_it_makes():
    assert wished(3, south="1 2 3 4 5 K", lead="1 2 3 4 5", east="9").wish == 3


def test_a_player_who_goes_out_with_the_mah_jong_still_wishes():
    round_ = position(south="1", east="9", north="3", west="4").play(SOUTH, "1")
    assert (round_.stage, round_.turn) == (Stage.WISH, SOUTH)
    assert refusal(round_.play, SOUTH, Wish(1)) == refusal(round_.play, SOUTH, Wish(15)) == "bad_wish"
