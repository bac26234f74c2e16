"""The laws of results and draws, over random tournaments with no-shows, withdrawals and corrections."""

import contextlib
from collections import Counter
from functools import cache
from itertools import combinations
from random import Random

import pytest
from msgspec.structs import replace

from tests.tichu_core.club.test_night import entered
from tests.tichu_core.club.test_tournament import finish_round, meetings, started
from tichu_core.club import night as nights
from tichu_core.club import tournament_results, tournament_rounds
from tichu_core.club.matches import How, standings
from tichu_core.club.night import Night
from tichu_core.club.seating import Method
from tichu_core.club.tournament import Format
from tichu_core.present.club import tournament as present
from tichu_core.rules.refusal import Refusal
from tichu_core.table.options import Options


def persons(it, entrants):
    return [one.person for entrant in entrants for one in it.entrants[entrant]]


def stays_away(it, match, absent):
    for person in persons(it, set(match.entrants) - set(absent)):
        it = tournament_rounds.check_in(it, person, 0)
    return tournament_rounds.no_show(it, match.number)


def any_score(chance):
    return tuple(chance.sample([1000, chance.randrange(-200, 1000, 100)], 2))


def lived(format, seed):
    """Each state of a tournament in which anything may happen."""
    chance = Random(seed)
    it = started(format, chance.randint(4, 9), chance.randint(0, 5), seed)
    while True:
        yield (it := tournament_rounds.call_queued(it, 0))
        roll, one = chance.random(), chance.randrange(len(it.entrants))
        if roll < 0.1 and (decided := [m.number for m in it.matches if m.result and m.number]):
            with contextlib.suppress(Refusal):
                number = chance.choice(decided)
                it = (
                    tournament_results.enter(it, number, any_score(chance))
                    if roll < 0.07
                    else tournament_results.undo(it, number, 0)
                )
        elif it.over:
            return
        elif roll < 0.15:
            it = tournament_results.withdraw(it, one)
        elif not it.undecided:
            it = tournament_rounds.next_round(it, chance, 0)
        elif (match := next(m for m in it.undecided if not m.queued)) and roll < 0.35:
            it = stays_away(it, match, chance.sample(match.entrants, chance.randint(1, 2)))
        elif roll < 0.45:
            leaver = persons(it, [chance.choice(match.entrants)])[:1]
            it = tournament_results.forfeited(it, match.number, leaver, (0, 0), any_score(chance))
        else:
            it = tournament_results.played(it, match.number, any_score(chance))


@cache
def lives(format):
    return [list(lived(format, seed)) for seed in range(40)]


def place(it, entrant):
    return next(row.place for row in it.standings() if row.entrant == entrant)


@pytest.mark.parametrize("format", Format)
def test_a_winner_has_won(format):
    for *_, it in lives(format):
        assert present.lacks_winner(it) == (not it.leaders())
        for winner in it.leaders():
            results = [match.result for match in it.matches if winner in match.entrants]
            assert winner not in it.withdrawn and not any(winner in each.left for each in results)
            assert any(
                winner in each.winners and each.how != How.BYE and not each.unopposed for each in results
            )
            assert format is not Format.KNOCKOUT or all(winner in each.winners for each in results)
    assert sum(bool(life[-1].leaders()) for life in lives(format)) > 10


def test_a_finalist_who_withdraws_leaves_the_cup_to_the_other():
    it = tournament_results.played(
        tournament_results.played(started(Format.KNOCKOUT, 4), 1, (1000, 200)), 2, (1000, 900)
    )
    it = tournament_results.withdraw(it, 0)
    assert it.over and it.leaders() == [1] and [row.entrant for row in it.standings()][:2] == [1, 0]


def test_a_knockout_to_which_nobody_comes_has_no_winner():
    it = tournament_rounds.no_show(tournament_rounds.no_show(started(Format.KNOCKOUT, 4), 1), 2)
    assert it.over and not present.winners(it) and present.lacks_winner(it)


@pytest.mark.parametrize("format", Format)
def test_giving_up_never_pays(format):
    for seed, life in enumerate(lives(format)):
        chance = Random(seed)
        for it in (each for each in life[::3] if each.undecided):
            match, team = chance.choice(it.undecided), chance.randrange(2)
            one, then = chance.choice(match.sides[team]), (chance.randrange(900), chance.randrange(900))
            routed = tournament_results.played(it, match.number, (-2000, 1000)[:: -1 if team else 1])
            left = tournament_results.forfeited(it, match.number, persons(it, [one]), then, any_score(chance))
            for gave_up in (stays_away(it, match, [one]), tournament_results.withdraw(it, one), left):
                assert one not in gave_up.match(match.number).result.winners
                assert place(gave_up, one) >= place(routed, one)
            result = left.match(match.number).result
            assert result.winners == match.sides[1 - team]
            assert result.score[1 - team] >= then[1 - team] and result.score[team] <= then[team]


def test_one_who_lost_ranks_above_those_who_stayed_away_or_left():
    it = tournament_rounds.no_show(tournament_results.played(started(Format.SWISS, 6), 1, (1000, -500)), 2)
    it = tournament_results.forfeited(it, 3, ["2a"], (0, 900), (1000, 950))
    rows = [(row.entrant, row.wins, row.forfeits, row.difference) for row in it.standings()]
    assert rows[:3] == [(0, 1, 0, 1500), (5, 1, 0, 950), (3, 0, 0, -1500)] and rows[-1] == (2, 0, 1, -950)


def test_the_match_between_those_who_are_level_decides():
    it = started(Format.ROUND_ROBIN, 4)
    beats = {(1, 0), (0, 2), (0, 3), (1, 2), (3, 1), (2, 3)}
    while not it.over:
        for match in it.undecided:
            it = tournament_results.played(
                it, match.number, (1000, 500) if match.entrants in beats else (500, 1000)
            )
        it = it if it.over else tournament_rounds.next_round(it, Random(0), 0)
    assert [(row.entrant, row.place) for row in it.standings()] == [(1, 1), (0, 2), (2, 3), (3, 4)]


def test_only_a_match_of_so_many_rounds_with_real_cards_can_be_drawn():
    it = replace(started(Format.SWISS, 4), options=Options(rounds=4))
    drawn = finish_round(tournament_results.enter(it, 1, (200, 200)))
    assert [(row.place, row.draws, row.losses) for row in drawn.standings()][1:3] == [(2, 1, 0)] * 2
    for other in (
        started(Format.SWISS, 4),
        replace(it, format=Format.KNOCKOUT),
        tournament_rounds.begin_anyway(it, 1),
    ):
        with pytest.raises(Refusal, match="tie"):
            tournament_results.enter(other, 1, (200, 200))


@pytest.mark.parametrize("format", Format)
def test_a_correction_gives_the_standings_that_the_right_result_would_have(format):
    for seed, life in enumerate(lives(format)):
        for it in (each for each in life[::3] if each.undecided):
            match, score = it.undecided[0], any_score(Random(seed))
            wrong = stays_away(it, match, match.sides[0])
            corrected, right = (
                tournament_results.enter(wrong, match.number, score),
                tournament_results.enter(it, match.number, score),
            )
            assert (corrected.standings(), corrected.leaders()) == (right.standings(), right.leaders())
            assert set(corrected.withdrawn) == set(right.withdrawn)
            assert set(tournament_results.undo(corrected, match.number, 0).withdrawn) == set(wrong.withdrawn)


def test_a_withdrawal_goes_with_its_walkover_and_so_does_the_walkover_that_it_brought():
    it = started(Format.ROUND_ROBIN, 4)
    for _ in range(2):
        it = stays_away(it, next(match for match in it.current if 0 in match.entrants), [0])
        it = tournament_rounds.next_round(finish_round(it), Random(0), 0)
    assert it.withdrawn == (0,) and len(it.undecided) == 1
    it = tournament_results.enter(
        it, next(match.number for match in it.matches if 0 in match.entrants), (1000, 0)
    )
    assert not it.withdrawn and len(it.undecided) == 2


def test_an_entrant_who_is_back_makes_up_for_each_walkover_one_match_at_a_time():
    it = started(Format.ROUND_ROBIN, 6)
    for _ in range(2):
        it = stays_away(it, next(match for match in it.current if 0 in match.entrants), [0])
        it = tournament_rounds.next_round(finish_round(it), Random(0), 0)
    it = tournament_rounds.next_round(finish_round(it), Random(0), 0)
    first, _, earlier, present_one = (match.number for match in it.matches if 0 in match.entrants)
    it = tournament_rounds.call_queued(tournament_results.enter(it, first, (1000, 0)), 0)
    assert not any(match.result and match.result.unopposed for match in it.matches)
    assert it.match(earlier).queued and it.match(earlier).deadline is None
    assert tournament_rounds.check_in(it, persons(it, [0])[0], 0).match(present_one).came
    for match in it.current:
        it = tournament_results.played(it, match.number, (1000, 0))
    (left,) = tournament_rounds.call_queued(it, 50).undecided
    assert (left.number, left.queued, left.deadline) == (earlier, False, 50 + 15 * 60)


def can_last(left, met, rounds):
    """By trying every schedule, for an even field."""

    def splits(rest):
        if not rest:
            yield frozenset()
        for other in rest[1:]:
            if (two := frozenset((rest[0], other))) not in met:
                yield from ({two} | more for more in splits([it for it in rest[1:] if it != other]))

    return not rounds or any(can_last(left, met | split, rounds - 1) for split in splits(left))


@pytest.mark.parametrize(
    ("format", "size"), [(Format.SWISS, 7), (Format.SWISS, 9), (Format.CHANGING_PARTNERS, 9)]
)
def test_after_a_withdrawal_nothing_repeats_if_any_schedule_avoids_it(format, size):
    avoidable = 0
    for seed in range(25):
        chance = Random(seed)
        it, after = started(format, size, size - 2, seed), chance.randint(1, size - 3)
        while not (it := finish_round(it, chance)).over:
            if it.round == after:
                it = tournament_results.withdraw(it, gone := chance.randrange(size))
                left = [one for one in range(size) if one != gone]
                possible = can_last(left, set(meetings(it)), it.rounds - it.round)
            it = tournament_rounds.next_round(it, chance, 0)
        avoidable += possible
        assert not possible or set(meetings(it).values()) == {1}
    assert avoidable > 10


@pytest.mark.parametrize(
    ("format", "size"), [(Format.SWISS, 7), (Format.SWISS, 13), (Format.CHANGING_PARTNERS, 6)]
)
def test_a_bye_goes_to_the_lowest_who_has_had_no_win_without_playing(format, size):
    for seed in range(30):
        chance, it = Random(seed), started(format, size, 3 if size < 13 else 5, seed)
        it = stays_away(it, it.match(1), it.match(1).sides[0])
        while not (it := finish_round(it, chance)).over:
            due = [row.entrant for row in standings(size, it.matches) if not row.free_wins]
            it = tournament_rounds.next_round(it, chance, 0)
            byes = {match.entrants[0] for match in it.current if not match.number}
            assert set(due[-len(byes) :]) <= byes


def test_at_a_night_nobody_sits_out_twice_before_everyone_has_once():
    for seed, (singles, pairs) in enumerate([(22, 0), (5, 0), (11, 0), (6, 2), (2, 4)]):
        letters = map(chr, range(0x100, 0x200))
        words = ["".join(next(letters) for _ in range(size)) for size in [1] * singles + [2] * pairs]
        Random(seed).shuffle(words)
        night, sat_out = Night("id", "home", "club", 0, entered(" ".join(words))), Counter()
        for _ in range(12):
            night = nights.seat_everyone(night, Method.RANDOM, Random(seed), {}, (), set())
            sat_out.update(night.waiting)
            assert all(abs(sat_out[a] - sat_out[b]) <= 1 for a, b in combinations("".join(words), 2))
            for table in night.tables:
                night = nights.with_table(night, table.number, None)
