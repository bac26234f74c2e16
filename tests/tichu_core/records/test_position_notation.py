"""A position reads back as it was written, and what is no position is refused with the word that is wrong."""

import pytest
from msgspec.structs import replace

from tests.positions import random_round
from tichu_core.records.position_notation import read_position, write_position
from tichu_core.records.turning import turned
from tichu_core.rules.game import Rules
from tichu_core.rules.refusal import Refusal
from tichu_core.rules.view import view
from tichu_core.text import LANGUAGES, Words

DEAL = (
    "4s6g6r7b8g9g9bAs+3s5r7g9s9rDr/4r5g6b7rTgJbAbAr+5sTrJrQgQrKs/"
    "Do2g3b3rTbJgQsAg+Ma2r6s8sTsPh/2s4b8b8rJsQbKgKr+2b3g4g5b7sKb"
)
EXCHANGED = f"{DEAL} 0:0 1000 no no no no 7g,Dr,6g 6b,7r,4r 3b,Ts,2g 3g,5b,2s"


@pytest.mark.parametrize("seed", range(4))
def test_every_moment_of_a_round_reads_back(seed):
    for game, _, _ in random_round(seed):
        assert read_position(write_position(game)) == game


def test_the_score_and_the_rules_read_back():
    text = f"{DEAL} -40:315 500r3h grand N:no"
    game = read_position(text)
    assert (game.totals, game.rules, game.round.calls) == ((-40, 315), Rules(500, True, 3), (200, 0, 0, 0))
    assert write_position(game) == text


def test_case_and_spacing_do_not_matter():
    text = f"{EXCHANGED} Ma wishJ Js E:tichu As"
    assert write_position(read_position(" " + text.upper().replace(" ", " \n "))) == text


@pytest.mark.parametrize(
    ("text", "code", "word"),
    [
        ("", "bad_deal", None),
        (DEAL.replace("4s", "4x"), "bad_card", "4x"),
        (DEAL.replace("4s", "6g"), "bad_deal", None),
        (DEAL.replace("As+3s", "+As3s"), "bad_deal", None),
        (DEAL, "bad_score", ""),
        (f"{DEAL} 0:0 0", "bad_rules", "0"),
        (f"{EXCHANGED} As", "bad_move", "As"),
        (f"{EXCHANGED} MaMa", "bad_move", "MaMa"),
        (f"{EXCHANGED} X:Ma", "bad_move", "X:Ma"),
        (f"{EXCHANGED} 2rPh=", "bad_move", "2rPh="),
        ("x" * 2001, "too_long", None),
    ],
)
def test_what_is_wrong_is_named(text, code, word):
    with pytest.raises(Refusal) as refused:
        read_position(text)
    assert (refused.value.code, refused.value.facts.get("word")) == (f"practice.refusal.{code}", word)
    assert all(Words(language).refusal(refused.value) for language in LANGUAGES)


@pytest.mark.parametrize("seat", range(4))
def test_a_position_that_is_turned_gives_south_that_seats_cards_and_score(seat):
    for game, _, _ in list(random_round(seat))[:-1:3]:
        game = replace(game, totals=(10, 20))
        old, new = view(game, seat), view(turned(game, seat), 0)
        assert (new.hand, new.gave, new.got, new.top) == (old.hand, old.gave, old.got, old.top)
        assert new.counts == old.counts[seat:] + old.counts[:seat]
        assert new.taken == old.taken[seat:] + old.taken[:seat]
        assert new.totals == ((20, 10) if seat % 2 else (10, 20))
