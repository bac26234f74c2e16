import pytest

from tests.dealing import deal
from tests.positions import EAST, NORTH, SOUTH, WEST, Position, cards, position, refusal
from tichu_core.rules.cards import count, holds, spread
from tichu_core.rules.choices import Give, Grand, Tichu
from tichu_core.rules.game import Rules, new_game


def fresh():
    return Position(new_game(Rules(), deal(south="2 3 4", east="5 6 7 1", north="8 9 10", west="J Q K")))


def exchanging(*callers):
    round_ = fresh()
    for seat in range(4):
        round_ = round_.play(seat, Grand(seat in callers))
    return round_


def exchanged():
    round_ = exchanging()
    for seat, gift in enumerate(("g2 g3 g4", "g5 g6 g7", "g8 g9 g10", "gJ gQ gK")):
        round_ = round_.play(seat, gift)
    return round_


def test_nobody_sees_their_other_six_cards_before_deciding():
    round_ = fresh().play(EAST, Grand(True))
    assert [count(round_.view(seat).hand) for seat in range(4)] == [8, 14, 8, 8]
    assert refusal(round_.play, EAST, Grand(False)) == "grand_too_late"


def test_tichu_needs_all_fourteen_cards_but_not_the_others_decisions():
    assert refusal(fresh().play, SOUTH, Tichu()) == "tichu_too_early"
    assert fresh().play(SOUTH, Grand(False)).play(SOUTH, Tichu()).calls == (100, 0, 0, 0)


def test_one_player_cannot_make_both_calls_but_both_partners_may_call():
    assert refusal(exchanging(SOUTH).play, SOUTH, Tichu()) == "already_called"
    assert exchanging(SOUTH).play(NORTH, Tichu()).calls == (200, 0, 100, 0)


def test_nobody_sees_a_gift_until_all_have_given():
    round_ = exchanging()
    before = round_.view(EAST)
    after = round_.play(SOUTH, "g2 g3 g4").view(EAST)
    assert (after.hand, after.got, after.waiting) == (before.hand, None, (EAST, NORTH, WEST))


def test_gifts_go_to_the_next_seat_the_partner_and_the_previous_seat():
    seen = exchanged().view(SOUTH)
    assert seen.got == tuple(spread(cards("g7 g9 gJ")))
    assert all(holds(seen.hand, card) for card in seen.got)
    assert not seen.hand & cards("g2 g3 g4")


def test_a_gift_is_three_different_cards_of_ones_own_given_once():
    two, three, _ = spread(cards("g2 g3 g4"))
    assert refusal(exchanging().play, SOUTH, Give((two, two, three))) == "give_three"
    assert refusal(exchanging().play, EAST, Give((two, three, 99))) == "not_held"
    assert refusal(exchanging().play(SOUTH, "g2 g3 g4").play, SOUTH, Give((2, 6, 10))) == "already_given"


def test_the_holder_of_the_mah_jong_leads():
    assert exchanged().turn == EAST


def test_tichu_may_be_called_out_of_turn_and_after_a_pass_but_not_after_playing():
    round_ = exchanged().play(EAST, "1").play(EAST, "none").play(NORTH, "pass")
    assert round_.play(NORTH, Tichu()).play(SOUTH, Tichu()).calls == (100, 0, 100, 0)
    assert refusal(round_.play, EAST, Tichu()) == "tichu_too_late"


def test_the_last_players_tricks_go_to_the_first_out_and_their_hand_to_the_opponents():
    taken = (cards("10 10"), cards("5"), cards("Phoenix"), 0)
    round_ = position(south="K", east="3", north="", west="", lead=EAST, taken=taken)
    assert round_.play(EAST, "3").tally.score == (20 - 25, 5 + 10)


def test_a_call_is_won_only_by_going_out_first():
    round_ = position(south="3", east="4", north="", west="", calls=(100, 200, 0, 100))
    assert round_.play(SOUTH, "3").tally.score == (-100, -300)


@pytest.mark.parametrize(
    ("totals", "winner"), [((795, 0), None), ((800, 0), 0), ((800, 1000), None), ((800, 1005), 1)]
)
def test_the_higher_score_wins_once_a_team_has_the_target_and_a_tie_plays_on(totals, winner):
    round_ = position(south="3", east="4", north="", west="5", totals=totals)
    assert round_.game.winner is None
    assert round_.play(SOUTH, "3").game.winner == winner
