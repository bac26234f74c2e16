"""Win chances. `benchmarks/win_chances.py` measures how true they are."""

from random import Random

import pytest
from msgspec.structs import replace

from tests.dealing import deal
from tests.positions import SOUTH, hidden_shuffled, position, random_round
from tichu_core.coach import win_chances as module
from tichu_core.coach.win_chances import win_chances
from tichu_core.players.strong import forecast
from tichu_core.rules.game import Rules, new_game
from tichu_core.rules.view import view


def at_the_deal(totals, rounds=0):
    return win_chances(view(new_game(Rules(rounds=rounds), deal(), totals), None))[0]


def test_no_hidden_card_and_no_viewer_changes_them():
    for seed in range(3):
        for game, seat, _ in random_round(seed):
            chances = win_chances(view(game, None))
            assert 0 <= chances[0] == pytest.approx(1 - chances[1])
            assert win_chances(view(game, seat)) == chances
            assert win_chances(view(hidden_shuffled(game, None, Random(seed)), None)) == chances


def test_they_start_even_and_a_lead_counts_for_more_near_the_end():
    assert at_the_deal((0, 0)) == pytest.approx(0.5)
    assert 0.55 < at_the_deal((200, 0)) < at_the_deal((900, 700)) < 0.95
    assert at_the_deal((200, 0)) == pytest.approx(1 - at_the_deal((0, 200)))
    assert at_the_deal((200, 0), rounds=1) > at_the_deal((200, 0), rounds=4) > 0.55


def test_a_call_that_is_made_or_broken_moves_them():
    def chance(south, east):
        at = position(south, east, "4 5 6 7", "8 9 J Q", lead=2, calls=(200, 0, 0, 0), totals=(800, 800))
        return win_chances(at.view(None))[0]

    assert chance("", "2 3 K") > 0.9
    assert 0.15 < chance("2 3 K", "") < 0.3  # about 250 behind, with a round or two to go


def test_a_game_that_is_over_has_its_winner():
    game = list(random_round(1))[-1][0]
    assert win_chances(view(replace(game, totals=(990, 1005)), SOUTH)) == (0, 1)


def test_without_weights_they_follow_the_score(monkeypatch, tmp_path, caplog):
    monkeypatch.setattr(forecast, "WEIGHTS", tmp_path / "none.npz")
    monkeypatch.setattr(forecast, "trained", forecast.trained.__wrapped__)
    monkeypatch.setattr(module, "_has_weights", module._has_weights.__wrapped__)
    assert 0.6 < at_the_deal((500, 200)) < 0.9
    assert "none.npz is missing" in caplog.text
