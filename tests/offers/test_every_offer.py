"""Every offer at every moment is accepted, keeps the laws, and leaves a table that each front can draw."""

import sys

import pytest
from msgspec.structs import replace

from tests.offers import laws
from tests.offers.walk import Walk
from tichu_core.table import attendance, game_view, playing, seating, view, votes
from tichu_core.table.state import Status

STORY, SEATS = (sys.modules[f"tichu_core.present.{it}"] for it in ("story", "seats"))


@pytest.mark.parametrize("first", [0, 10])
def test_every_offer_at_every_moment(first, caplog):
    done = set()
    for seed in range(first, first + 10):
        assert Walk(seed, done).run() == {}, f"seed {seed}"
        assert not caplog.records, f"seed {seed}"


def test_a_part_that_cannot_be_drawn_is_found(monkeypatch, caplog):
    monkeypatch.setattr(STORY, "_after_the_dog", lambda game, owner: game.waiting[0])
    Walk(0, set()).run(until=(fault := "a table cannot be drawn: page"))[fault]
    assert "IndexError" in caplog.text


def without_events(step):
    return lambda *facts: (step(*facts)[0], [])


def forgetting_votes(step):
    return lambda *facts: (replace((after := step(*facts))[0], votes=()), after[1])


def always_in_the_lobby(table, by):
    return table if by == "ed" and table.status is Status.OVER else REMATCH(table, by)


REMATCH = seating.rematch
PLANTED = {
    laws.a_vote_that_was_promised_is_held: (2, view, "weight", lambda *_: votes.Weight.SHARED),
    laws.whoever_acts_plays_their_own_cards: (3, attendance, "come_back", lambda table, *_: (table, [])),
    laws.a_new_game_begins_with_no_stand_in: (3, playing, "_afresh", lambda sitter, now: sitter),
    laws.no_call_is_offered_that_must_fail: (1, game_view, "Tichu", object),
    laws.a_result_goes_on_naming_those_who_played: (2, seating, "rematch", always_in_the_lobby),
    laws.a_change_of_options_in_a_game_is_told: (1, seating, "configure", without_events(seating.configure)),
    laws.whoever_is_moved_to_the_other_team_is_told: (2, seating, "team_of", lambda seat: 0),
    laws.nobody_changes_score_by_one_tap: (1, SEATS, "team_of", lambda seat: 0),
    laws.no_vote_vanishes_in_silence: (4, playing, "choose", forgetting_votes(playing.choose)),
}


@pytest.mark.parametrize("law", laws.LAWS, ids=lambda law: law.__name__)
def test_each_law_fails_on_a_planted_fault(law, monkeypatch):
    seed, *planted = PLANTED[law]
    monkeypatch.setattr(*planted)
    monkeypatch.setattr(Walk, "draw", lambda *_: None)
    assert law.__name__ in Walk(seed, set()).run(until=law.__name__)
