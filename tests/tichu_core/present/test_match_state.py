from msgspec.structs import replace

from tests.tichu_core.club.test_duplicate import started
from tichu_core.present.club.tournament import match_state


def test_no_match_waits_once_its_tournament_has_been_ended():
    it = started(4)
    assert {match_state(it, match) for match in it.matches} == {"waiting"}
    assert {match_state(replace(it, stopped=True), match) for match in it.matches} == {"unplayed"}
