from collections import Counter
from itertools import combinations
from random import Random

import pytest

from tests.tichu_core.club.test_tournament import finish_round, started
from tichu_core.club import directing, tournament_results, tournament_rounds
from tichu_core.club.signups import Member
from tichu_core.club.tournament import Format


def late(it):
    return directing.enter_late(it, [Member(f"late{len(it.entrants)}{at}", "L") for at in "ab"])


def played_out(it):
    while not (it := finish_round(it)).over:
        it = tournament_rounds.next_round(it, Random(0), 0)
        called = Counter(one for match in it.undecided if not match.queued for one in match.entrants)
        assert set(called.values()) == {1}
    return it


@pytest.mark.parametrize("size", [3, 4, 5, 6])
@pytest.mark.parametrize("more", [1, 2, 3])
def test_late_entrants_to_a_round_robin_meet_everyone_once(size, more):
    it = tournament_rounds.next_round(finish_round(started(Format.ROUND_ROBIN, size)), Random(0), 0)
    for _ in range(more):
        before, it = it, late(it)
        undone = directing.undo_late_entry(it, len(before.entrants))
        assert (set(undone.matches), undone.standings()) == (set(before.matches), before.standings())
    met = sorted(tuple(sorted(match.entrants)) for match in played_out(it).matches)
    assert met == list(combinations(range(size + more), 2))


def test_a_late_entrant_takes_a_knockouts_bye_and_forfeits_a_swiss_round():
    cup = late(started(Format.KNOCKOUT, 7))
    assert not directing.takes_late_entry(cup) and all(match.number for match in cup.matches)
    assert len(played_out(cup).matches) == 7
    swiss = played_out(late(started(Format.SWISS, 5)))
    (row,) = (it for it in swiss.standings() if it.entrant == 5)
    assert (row.forfeits, row.wins + row.losses) == (1, 2)


def test_a_match_keeps_the_name_of_whoever_played_it_until_they_are_forgotten():
    it = finish_round(started(Format.ROUND_ROBIN, 4))
    old, new = it.entrants[0][1], Member("new", "New")
    it = tournament_rounds.next_round(directing.substitute(it, 0, 1, new), Random(0), 0)
    first, second = (match for match in it.matches if 0 in match.entrants)
    assert old in it.lineup(first) and new in it.lineup(second) and old not in it.lineup(second)
    it = tournament_results.forget(it, old.person)
    assert repr(old) not in repr(it) and not it.withdrawn
