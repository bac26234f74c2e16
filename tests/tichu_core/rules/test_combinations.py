import pytest

from tests.positions import EAST, NORTH, SOUTH, WEST, cards, position, refusal
from tichu_core.rules.choices import Kind
from tichu_core.rules.combinations import beats, readings
from tichu_core.rules.game import Rules
from tichu_core.rules.shortlist import shortlist


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("9", [(Kind.SINGLE, 9)]),
        ("9 ph", [(Kind.PAIR, 9)]),
        ("9 9 ph", [(Kind.TRIPLE, 9)]),
        ("9 9 9 9", [(Kind.BOMB, 9)]),
        ("9 9 10 ph", [(Kind.STAIRS, 10)]),
        ("2 2 3 3 4 4 5 5 6 6 7 7 8 8", [(Kind.STAIRS, 8)]),
        ("3 3 3 K K", [(Kind.FULL_HOUSE, 3)]),
        ("3 3 3 K ph", [(Kind.FULL_HOUSE, 3)]),
        ("3 3 K K ph", [(Kind.FULL_HOUSE, 3), (Kind.FULL_HOUSE, 13)]),
        ("g5 g6 g7 g8 ph", [(Kind.STRAIGHT, 8), (Kind.STRAIGHT, 9)]),
        ("2 3 4 5 ph", [(Kind.STRAIGHT, 6)]),
        ("J Q K A ph", [(Kind.STRAIGHT, 14)]),
        ("1 g2 g3 g4 g5", [(Kind.STRAIGHT, 5)]),
        ("g2 g3 g4 g5 g6", [(Kind.BOMB, 6)]),
        ("1 2 3 4 5 6 7 8 9 10 J Q K A", [(Kind.STRAIGHT, 14)]),
        ("9 9 9 ph", []),
        ("9 9 9 9 ph", []),
        ("9 9 J J", []),
        ("9 9 9 10 10 10", []),
        ("9 9 9 1 ph", []),
        ("1 ph 2 2", []),
        ("A 2 3 4 5", []),
        ("J Q K A Dragon", []),
        ("Dog 1 2 3 4", []),
        ("Dragon ph", []),
        ("5 6 7 8", []),
    ],
)
def test_readings(text, expected):
    assert [(play.kind, play.rank) for play in readings(cards(text))] == expected


def test_bombs_rank_by_length_and_then_by_height():
    texts = ["2222", "AAAA", "g2 g3 g4 g5 g6", "g10 gJ gQ gK gA", "g2 g3 g4 g5 g6 g7"]
    bombs = [readings(cards(text))[0] for text in texts]
    for low, bomb in enumerate(bombs):
        assert [beats(other, bomb) for other in bombs] == [high > low for high in range(5)]


@pytest.mark.parametrize(
    ("move", "reason"),
    [("A", "other_kind"), ("g9 s10 gJ gQ gK gA", "other_length"), ("g3 s4 g5 g6 g7", "too_low")],
)
def test_a_play_must_match_and_beat_the_top(move, reason):
    east = "g3 s4 g5 g6 g7 g9 s10 gJ gQ gK gA"
    round_ = position(south="r3 b4 r5 r6 r7 2", east=east, north="2", west="2").play(SOUTH, "3 4 5 6 7")
    assert refusal(round_.play, EAST, move) == reason


def test_the_player_chooses_between_two_readings_of_the_phoenix():
    round_ = position(south="3 3 K K Phoenix 2", east="9 9 9 4 4", north="2", west="2")
    assert refusal(round_.play, SOUTH, "3 3 k k ph") == "two_readings"
    assert refusal(round_.play, SOUTH, "3 3 k k ph=5") == "phoenix_rank"
    assert round_.play(SOUTH, "3 3 k k ph=3").view(EAST).plays
    assert not round_.play(SOUTH, "3 3 k k ph=k").view(EAST).plays


def test_the_phoenix_alone_is_half_a_rank_above_the_top():
    round_ = position(south="8 2", east="Phoenix 2", north="8 9", west="2").play(SOUTH, "8").play(EAST, "ph")
    assert [play.rank for play in round_.view(NORTH).plays] == [9]


@pytest.mark.parametrize(("high", "beaten"), [(False, True), (True, False)])
def test_the_mah_jong_beats_a_led_phoenix_unless_the_table_has_it_high(high, beaten):
    round_ = position(south="Phoenix 2", east="1", north="3", west="2", rules=Rules(high_phoenix=high))
    assert bool(round_.play(SOUTH, "ph").view(EAST).plays) is beaten


def test_a_pass_does_not_bar_a_later_play():
    round_ = position(south="3 2", east="K 2", north="9 2", west="4").play(SOUTH, "3").play(EAST, "pass")
    assert round_.play(NORTH, "9").play(WEST, "pass").play(SOUTH, "pass").play(EAST, "K").owner == EAST


def test_a_trick_can_be_bombed_after_all_have_passed_until_it_is_taken():
    round_ = position(south="A 2", east="7 7 7 7 2", north="3", west="4").play(SOUTH, "A")
    assert round_.all_pass().play(EAST, "7777").turn == NORTH
    assert refusal(round_.won().play, EAST, "7777") == "bomb_needs_trick"


def test_the_leader_may_lead_a_bomb_but_not_pass():
    round_ = position(south="7 7 7 7 2", east="2", north="3", west="4")
    assert round_.play(SOUTH, "7777").top.kind is Kind.BOMB
    assert refusal(round_.play, SOUTH, "pass") == "must_lead"


def test_the_shortlist_spends_the_suits_that_keep_a_bomb():
    seen = position(south="g5 g6 g7 g8 g9 r5 s9", east="2", north="3", west="4").view(SOUTH)
    singles = [play.cards for play in shortlist(seen.plays, seen.hand) if play.size == 1]
    assert singles == [cards(text) for text in ("r5", "g6", "g7", "g8", "s9")]
