"""Matchpoints, and a duplicate tournament's rounds."""

import csv
from collections import Counter, defaultdict
from fractions import Fraction
from random import Random
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from tests import needs
from tests.tables import Bench
from tichu_core.club import directing, duplicate, matchpoints, tournament_results, tournament_rounds
from tichu_core.club.matches import How, Match, Result, Share, Standing
from tichu_core.club.signups import Member, SignUp
from tichu_core.club.tournament import Format, Tournament
from tichu_core.rules.refusal import Refusal
from tichu_core.table.commands import Leave
from tichu_core.table.options import Options


def started(pairs, format=Format.ROUND_ROBIN, deals=2):
    entered = tuple(SignUp((Member(f"p{n}", f"P{n}"),)) for n in range(2 * pairs))
    it = Tournament("t", "h", "c", Options(rounds=deals), format, signups=entered, duplicate=True)
    return tournament_rounds.start(it, {}, Random(0), 0)


def finish(it, number, *firsts, left=None):
    """The first team's card points on each deal that was played."""
    match, deals = it.match(number), tuple((points, 100 - points) for points in firsts)
    result = Result(How.PLAYED, (), deals=deals)
    if left is not None:
        result = Result(How.LEFT, match.sides[1 - left], left=match.sides[left], deals=deals)
    it = tournament_rounds.begin_anyway(it, number)
    return duplicate.closed(duplicate.seal(it, it.match(number), result, ()), 0)


def shares(it, number):
    by_entrant = {row.entrant: row.share for row in it.standings()}
    return [(by_entrant[one].earned / 2, by_entrant[one].possible / 2) for one in it.match(number).entrants]


def test_the_sample_tournament_has_its_63_results_and_7_totals():
    if not (path := needs.SHARED / "duplicate" / "seven-pairs.csv").exists():
        pytest.skip("the sample tournament is not ours to ship")
    deals, matches = defaultdict(list), []
    for row in csv.DictReader(path.read_text().splitlines()):
        deals[int(row["deal"])].append(row)
    for deal, rows in deals.items():
        scores = [(int(it["score_02"]), int(it["score_13"])) for it in rows]
        assert matchpoints.of_deal(scores) == [
            (2 * float(it["matchpoints_02"]), 2 * float(it["matchpoints_13"])) for it in rows
        ]
        for row, score in zip(rows, scores, strict=True):
            sides = (int(row["pair_02"]) - 1,), (int(row["pair_13"]) - 1,)
            matches.append(
                Match(len(matches) + 1, deal, sides, result=Result(How.PLAYED, (), deals=(score,)))
            )
    rows = sorted(
        matchpoints.ranked([Standing(it) for it in range(7)], matches, 1), key=lambda it: it.entrant
    )
    assert len(matches) == 63
    assert [it.share.earned / 2 for it in rows] == [17, 19, 20.5, 17.5, 17, 17.5, 17.5]
    assert [it.place for it in rows] == [6, 2, 1, 3, 6, 3, 3]


def test_a_deal_is_scored_by_its_margins_and_not_by_a_pairs_own_points():
    scores = [(150, 50), (0, -100), (200, 0), (-130, 30)]
    assert matchpoints.of_deal(scores) == [(3, 3), (3, 3), (6, 0), (0, 6)]
    assert matchpoints.of_deal([(200, 0)]) == [(0, 0)]


def test_nothing_counts_until_the_round_closes_and_then_the_better_use_of_poor_cards_wins():
    it = finish(started(4), 1, 30, 40)
    assert it.match(1).result is None and {row.share for row in it.standings()} == {Share()}
    it = finish(it, 2, 20, 40)
    assert (shares(it, 1), shares(it, 2)) == ([(1.5, 2), (0.5, 2)], [(0.5, 2), (1.5, 2)])
    assert it.match(1).result.winners == it.match(1).sides[0]


def test_a_deal_that_is_not_played_gives_none_to_the_pair_at_fault_and_the_other_its_average():
    it = finish(finish(started(8), 1, 50, 50), 2, 60, 60)
    it = duplicate.closed(tournament_rounds.no_show(finish(it, 3, 55, left=0), 4), 0)
    assert shares(it, 3) == [(1, 4), (1, 2)]
    assert shares(it, 4) == [(0, 5), (0, 5)]
    assert shares(it, 2) == [(3, 3), (0, 3)]


@pytest.mark.parametrize(("moves", "leaves"), [((9, 9, 9, 9), True), ((9, 0, 9, 0), False)])
def test_what_computers_make_of_a_pairs_seats_counts_for_nobody(moves, leaves):
    it = tournament_rounds.begin_anyway(started(4), 1)
    match = it.match(1)
    people = [one.person for one in it.lineup(match)]
    bench = Bench(*people).begin()

    def score(*scores):
        sheet = tuple(SimpleNamespace(score=each) for each in scores)
        bench.table = bench.table.with_current(game=replace(bench.table.game, sheet=sheet), own_moves=moves)

    score((70, 30))
    if leaves:
        bench.send(people[1], Leave())
    score((70, 30), (0, 200))
    sealed = duplicate.finished(it, match, bench.table).match(1)
    assert replace(sealed, result=sealed.sealed).forfeited == match.sides[1]
    assert sealed.sealed.deals == ((70, 30),) * leaves and set(sealed.seen) == set(people)


def test_a_bye_is_average_and_a_voided_match_leaves_the_comparison_until_that_is_undone():
    it = finish(finish(finish(started(7), 1, 50, 50), 2, 60, 60), 3, 70, 70)
    (bye,) = (match.entrants[0] for match in it.matches if not match.number)
    assert next(row for row in it.standings() if row.entrant == bye).share.part == Fraction(1, 2)
    voided = directing.void(it, 3, 0)
    assert not voided.undecided and shares(voided, 3) == [(0, 0), (0, 0)]
    assert not it.match(2).result.winners and voided.match(2).result.winners == it.match(2).sides[0]
    assert directing.unvoid(voided, 3).standings() == it.standings()


def test_no_match_is_called_once_its_deals_are_public():
    it = tournament_rounds.no_show(started(4), 1)
    assert tournament_results.undo(it, 1, 0).match(1).deadline
    with pytest.raises(Refusal, match="seen"):
        tournament_results.undo(finish(it, 2, 50, 50), 1, 0)
    out = it.match(1).entrants[0]
    it = finish(tournament_results.withdraw(started(4), out), 2, 50, 50)
    assert not directing.reinstate(it, out, 0).undecided and not directing.takes_late_entry(it)
    with pytest.raises(Refusal, match="no_entry"):
        tournament_results.enter(it, 2, (300, 100))
    with pytest.raises(Refusal, match=r"duplicate\.refusal\.too_few"):
        started(3)


@pytest.mark.parametrize("seed", range(20))
def test_forfeiting_never_gives_a_pair_a_better_share_and_a_winner_has_played_and_stayed(seed):
    chance = Random(seed)
    it = started(chance.randint(4, 9), chance.choice((Format.SWISS, Format.ROUND_ROBIN)))
    while True:
        *others, last = (match.number for match in it.undecided)
        for number in others:
            points = chance.choices((0, 50, 100), k=2)
            gone = chance.random() < 0.15
            it = finish(it, number, *points[: 2 - gone], left=0 if gone else None)
        pair = it.match(last).entrants[0]
        lost, absent = finish(it, last, -25, -25), duplicate.closed(tournament_rounds.no_show(it, last), 0)
        part = [next(r.share.part for r in each.standings() if r.entrant == pair) for each in (absent, lost)]
        assert part[0] <= part[1]
        if (it := lost).over:
            break
        it = tournament_rounds.next_round(it, chance, 0)
    walked_out = Counter(one for match in it.matches for one in match.forfeited)
    assert it.leaders() and not walked_out.keys() & set(it.leaders())
