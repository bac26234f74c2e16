import pytest

from tests.positions import EAST, SOUTH, cards, position, random_round, refusal
from tichu_core.records.notation import MAX_TYPED, RANK_SIGNS, card_sign, in_order, read_choice
from tichu_core.rules.choices import GiveDragon, Kind, Pass, Play, Wish
from tichu_core.rules.view import view

HAND = "1 g5 g6 g7 g8 g9 r9 s10 rK sK Phoenix Dragon Dog"


def typed(text, hand=HAND):
    return read_choice(text, position(south=hand, east="2", north="3", west="4").view(SOUTH))


@pytest.mark.parametrize(
    "text", ["kk", "KK", "k k", "K,K", " k-k ", "\ufeffkk\r\n", "ｋｋ", "king king", "ㅏㅏ", "rk sk", "K★ K▲"]
)
def test_a_pair_as_people_write_it(text):
    assert typed(text).cards == cards("rK sK")


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("t", "s10"),
        ("10", "s10"),
        ("ph", "Phoenix"),
        ("봉황", "Phoenix"),
        ("용", "Dragon"),
        ("개", "Dog"),
        ("참새", "1"),
        ("Mah Jong", "1"),
        ("jade 9", "g9"),
        ("9g", "g9"),
        ("옥9", "g9"),
        ("Mah-Jong", "1"),
        ("6-10", "g6 g7 g8 g9 s10"),
        ("6 ~ t", "g6 g7 g8 g9 s10"),
        ("6789t", "g6 g7 g8 g9 s10"),
        ("678910", "g6 g7 g8 g9 s10"),
    ],
)
def test_cards_by_their_names(text, meant):
    assert typed(text).cards == cards(meant)


def test_ranks_alone_keep_a_bomb():
    assert typed("9").cards == cards("r9")
    assert typed("5 6 7 8 9").kind is Kind.STRAIGHT
    assert typed("g5 g6 g7 g8 g9").kind is Kind.BOMB


def test_where_the_phoenix_is_typed_settles_a_straight():
    assert (typed("ph 5 6 7 8").phoenix, typed("5 6 7 8 ph").phoenix) == (4, 9)
    assert (typed("ph 8 7 6 5").phoenix, typed("8 7 6 5 ph").phoenix) == (9, 4)
    assert refusal(typed, "5 6 ph 7 8") == "two_readings"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "no_cards"),
        ("p", "pass_or_phoenix"),
        ("5-6", "no_combination"),
        ("aa", "not_held"),
        ("kkk", "not_held"),
        ("hello", "unreadable"),
        ("k=", "unreadable"),
        ("jade", "suit_without_rank"),
        ("5 k", "no_combination"),
        ("5" * (MAX_TYPED + 1), "typed_too_long"),
    ],
)
def test_what_cannot_be_read_is_refused_with_the_cause(text, reason):
    assert refusal(typed, text) == reason


def test_the_other_decisions_can_be_typed():
    round_ = position(south="1 Dragon 2", east="9", north="3", west="4")
    wishing = round_.play(SOUTH, "1").view(SOUTH)
    assert [read_choice(text, wishing) for text in ("Q", "wish 10", "없음")] == [Wish(12), Wish(10), Wish(0)]
    assert read_choice("패스", round_.play(SOUTH, "2").view(EAST)) == Pass()
    assert read_choice("left", round_.play(SOUTH, "dr").won().view(SOUTH)) == GiveDragon(3)


@pytest.mark.parametrize("seed", range(10))
def test_a_play_written_out_reads_back(seed):
    for game, seat, choice in random_round(seed):
        if isinstance(choice, Play):
            text = " ".join(map(card_sign, in_order(choice)))
            text = text.replace("Ph", f"Ph={RANK_SIGNS[choice.phoenix]}") if choice.phoenix else text
            assert read_choice(text, view(game, seat)) == choice
