from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from tichu_core.club import tournament as rules
from tichu_core.club import tournament_results, tournament_rounds
from tichu_core.club.matches import How
from tichu_core.club.signups import Member, SignUp
from tichu_core.club.tournament import Format, Tournament
from tichu_core.rules.refusal import Refusal
from tichu_core.table.options import Options


def started(format, entrants, rounds=0, seed=0):
    """Entrant N is seeded Nth, and is the people `Na` and, in a pair, `Nb`."""
    letters = "a" if format is Format.CHANGING_PARTNERS else "ab"
    signups = tuple(SignUp(tuple(Member(f"{n}{it}", f"{n}{it}") for it in letters)) for n in range(entrants))
    ratings = {f"{n}a": 2000 - n for n in range(entrants)}
    it = Tournament("id", "home", "club", Options(), format, rounds=rounds, signups=signups)
    return tournament_rounds.start(it, ratings, Random(seed), 0)


def finish_round(it, chance=None):
    """With no `chance`, the better seed wins."""
    for match in it.undecided:
        first = chance.random() < 0.5 if chance else min(match.sides[0]) < min(match.sides[1])
        low = chance.randrange(0, 1000, 100) if chance else 500
        it = tournament_results.played(it, match.number, (1000, low) if first else (low, 1000))
    return it


def each_round(it, chance, withdrawals=0.0):
    while True:
        yield it
        it = finish_round(it, chance)
        if chance.random() < withdrawals:
            it = tournament_results.withdraw(it, chance.randrange(len(it.entrants)))
        if it.over:
            return
        it = tournament_rounds.next_round(it, chance, 0)


def check_round(it):
    placed = Counter(entrant for match in it.current for entrant in match.entrants)
    due = set(range(len(it.entrants))) - set(it.withdrawn)
    if it.format is Format.KNOCKOUT:
        past = replace(it, matches=tuple(m for m in it.matches if m.round < it.round))
        due &= {row.entrant for row in past.standings() if not row.losses}
    assert set(placed.values()) == {1}
    assert set(placed) - set(it.withdrawn) == due
    byes = [row.byes for row in it.standings() if row.entrant in due]
    assert max(byes) < 2 or min(byes) >= 1


def meetings(it):
    """How often each two have been opponents or, with changing partners, partners."""
    played = [match for match in it.matches if match.sides[1]]
    if it.individual:
        return Counter(frozenset(side) for match in played for side in match.sides)
    return Counter(frozenset(match.entrants) for match in played)


@pytest.mark.parametrize("format", Format)
def test_every_size_of_field_is_placed_once_a_round_with_no_repeat_and_fair_byes(format):
    for size in range(4 if format is Format.CHANGING_PARTNERS else 2, 65):
        if format is Format.ROUND_ROBIN and 24 < size < 63:
            continue  # Its schedule is the same at every size, and the long ones are slow to play out.
        for it in each_round(started(format, size), Random(size)):
            check_round(it)
        assert it.round == it.rounds
        assert set(meetings(it).values()) == {1}
        if format is Format.ROUND_ROBIN:
            assert len(meetings(it)) == size * (size - 1) // 2


@settings(max_examples=25)
@given(st.sampled_from(Format), st.integers(4, 64), st.integers(0, 1 << 30))
def test_withdrawals_never_leave_anyone_out_or_in_twice(format, size, seed):
    size = min(size, 24) if format is Format.ROUND_ROBIN else size
    for it in each_round(started(format, size, seed=seed), Random(seed), withdrawals=0.5):
        check_round(it)
        assert not any(set(match.entrants) & set(it.withdrawn) for match in it.undecided)


@given(st.integers(2, 14), st.integers(1, rules.MOST_ROUNDS), st.integers(0, 1 << 30))
def test_a_swiss_of_many_rounds_never_repeats_a_pairing(size, rounds, seed):
    for it in each_round(started(Format.SWISS, size, rounds), Random(seed)):
        check_round(it)
    assert set(meetings(it).values()) == {1}


def test_a_swiss_pairs_the_top_half_with_the_bottom_and_then_winners_with_winners():
    it = started(Format.SWISS, 8)
    assert [match.entrants for match in it.current] == [(0, 4), (1, 5), (2, 6), (3, 7)]
    it = tournament_rounds.next_round(finish_round(it), Random(0), 0)
    assert [match.entrants for match in it.current] == [(0, 2), (1, 3), (4, 6), (5, 7)]


def test_in_a_knockout_the_top_seeds_have_the_byes_and_meet_in_the_final():
    it = started(Format.KNOCKOUT, 6)
    assert [match.entrants for match in it.current if not match.number] == [(0,), (1,)]
    for _ in range(2):
        it = tournament_rounds.next_round(finish_round(it), Random(0), 0)
    assert [match.entrants for match in it.current] == [(0, 1)]
    assert finish_round(it).over


def test_standings_go_by_wins_then_by_point_difference():
    it = tournament_results.played(
        tournament_results.played(started(Format.SWISS, 5), 1, (1000, 900)), 2, (100, 1100)
    )
    rows = [(row.entrant, row.place, row.wins, row.difference) for row in it.standings()]
    assert rows == [(3, 1, 1, 1000), (0, 2, 1, 100), (4, 3, 1, 0), (2, 4, 0, -100), (1, 5, 0, -1000)]


def test_a_match_begins_once_all_four_have_lately_said_that_they_are_ready():
    it = started(Format.SWISS, 2)
    for person, at in (("0a", 0), ("0b", 1000), ("1a", 1000), ("1b", 1000)):
        it = tournament_rounds.check_in(it, person, at)
    assert not it.match(1).playing
    assert tournament_rounds.check_in(it, "0a", 1001).match(1).playing
    assert tournament_rounds.no_show(it, 1).match(1).result is None
    with pytest.raises(Refusal, match="not_entered"):
        tournament_rounds.check_in(it, "stranger", 0)


def test_a_pair_that_does_not_come_loses_and_after_a_second_time_is_withdrawn():
    it = started(Format.ROUND_ROBIN, 4)
    for withdrawn in ((), (0,)):
        match = next(match for match in it.current if 0 in match.entrants)
        other = max(match.entrants)
        for person in ("0a", f"{other}a", f"{other}b"):
            it = tournament_rounds.check_in(it, person, 0)
        it = tournament_rounds.no_show(it, match.number)
        assert (it.match(match.number).result.winners, it.withdrawn) == ((other,), withdrawn)
        it = tournament_rounds.next_round(finish_round(it), Random(0), 0)
    assert [match.result.how for match in it.current if 0 in match.entrants] == [How.WALKOVER]


def test_a_game_that_is_given_up_is_played_again_unless_someone_walked_out():
    it = tournament_rounds.begin_anyway(started(Format.SWISS, 2), 1)
    assert tournament_rounds.begin_anyway(tournament_results.given_up(it, 1, 0), 1).match(1).attempt == 2
    assert tournament_results.forfeited(it, 1, ["0b"], (0, 0), (0, 0)).match(1).result.winners == (1,)


def test_an_entered_result_can_be_undone_back_to_what_was_there():
    it = started(Format.SWISS, 4)
    assert tournament_results.undo(tournament_results.enter(it, 1, (1000, 0)), 1, 0).match(1).result is None
    it = finish_round(it)
    corrected = tournament_results.enter(it, 1, (0, 1000))
    assert corrected.standings() != it.standings() == tournament_results.undo(corrected, 1, 0).standings()
    with pytest.raises(Refusal, match="nothing_to_undo"):
        tournament_results.undo(it, 1, 0)


def test_a_knockout_takes_a_corrected_score_but_no_other_winner_once_it_has_moved_on():
    it = tournament_rounds.next_round(finish_round(started(Format.KNOCKOUT, 4)), Random(0), 0)
    assert tournament_results.enter(it, 1, (1100, 0)).match(1).result.score == (1100, 0)
    with pytest.raises(Refusal, match="round_drawn"):
        tournament_results.enter(it, 1, (0, 1100))


def test_the_next_round_waits_for_every_result():
    with pytest.raises(Refusal, match="round_not_over"):
        tournament_rounds.next_round(started(Format.SWISS, 4), Random(0), 0)


def test_those_who_came_alone_are_paired_and_an_odd_last_one_is_left_out():
    signups = tuple(SignUp((Member(it, it),)) for it in "abcde")
    it = tournament_rounds.start(
        Tournament("id", "home", "club", Options(), signups=signups), {}, Random(0), 0
    )
    assert sorted(member.person for team in it.entrants for member in team) == list("abcd")
    assert it.signups == signups[-1:]


def test_one_who_is_forgotten_leaves_results_with_no_name():
    it = tournament_rounds.check_in(
        tournament_rounds.next_round(finish_round(started(Format.SWISS, 4)), Random(0), 0), "0a", 0
    )
    after = tournament_results.forget(it, "0a")
    assert "0a" not in repr(after)
    assert [row.wins for row in after.standings() if row.entrant == 0] == [1]
