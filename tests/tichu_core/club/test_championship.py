"""Standings by victory points, with byes and forfeits."""

from itertools import product
from random import Random

from msgspec.structs import replace

from tichu_core.club import real_cards, tournament, tournament_results, tournament_rounds
from tichu_core.club.sheets.rounds import Round
from tichu_core.club.sheets.sheet import Cards, Stage
from tichu_core.club.signups import Member, SignUp
from tichu_core.table.options import Options


def started(people):
    entered = tuple(SignUp((Member(f"p{number}", f"P{number}"),)) for number in range(people))
    it = real_cards.with_cards(
        tournament.Tournament("t", "", "", Options(), signups=entered), Cards.CHAMPIONSHIP
    )
    return real_cards.in_step(tournament_rounds.start(it, {}, Random(1), 0), 1)


def with_sheet(it, table, *deals, absent=()):
    sheet = replace(
        it.sheets[table], rounds=deals, stage=Stage.CLOSED if absent else Stage.CONFIRMED, absent=absent
    )
    return real_cards.in_step(real_cards.after_match(it, sheet, 0, 1), 1)


def row(it, table, seat):
    entrant = it.entrant_of(it.sheets[table].players[seat].person)
    found = next(each for each in it.standings() if each.entrant == entrant)
    return found.place, found.victory, found.score


def test_victory_points_come_before_wins_and_score_and_a_bye_is_the_narrowest_win():
    it = with_sheet(started(9), 0, *[Round((55, 45))] * 3, Round((-25, 225)))
    it = with_sheet(it, 1, *[Round((100, 0), double=0), Round((0, 100), double=1)] * 2)
    rows = [row(it, table, seat) for table in (0, 1) for seat in (0, 1)]
    assert rows == [(5, 6, 140), (8, 2, 360), (1, 6, 200), (1, 6, 200)]
    assert [(each.place, each.victory, each.score) for each in it.standings() if each.byes] == [(7, 5, 200)]


def test_a_forfeit_ranks_below_the_worst_loss_and_those_who_stayed_keep_what_they_had():
    it = with_sheet(started(8), 0, *[Round((-200, 100), double=1)] * 4)
    it = with_sheet(it, 1, *[Round((0, 100), double=1)] * 2, Round((60, 40)), absent=(0,))
    assert (row(it, 0, 0), row(it, 1, 0)) == ((6, 0, -800), (8, 0, 0))
    assert (row(it, 1, 1)[1:], row(it, 1, 2)[1:]) == ((6, 240), (5, 200))
    undone = real_cards.in_step(tournament_results.undo(it, 2, 0), 2)
    assert (undone.sheets[1].stage, len(undone.sheets[1].rounds), undone.sheets[1].table) == (
        Stage.OPEN,
        3,
        1,
    )


def test_a_leader_gains_no_place_by_denying_the_other_side_a_high_win():
    rout, other_table = [Round((100, 0), double=0)] * 4, [Round((50, 50))] * 4
    it = with_sheet(with_sheet(started(8), 0, *rout), 1, *other_table)
    it = real_cards.in_step(tournament_rounds.next_round(it, Random(1), 0), 1)
    for table, seat in product((2, 3), range(4)):
        rest = with_sheet(it, 5 - table, *other_table)
        lost = [Round((0, 100), double=1)] * 4 if seat % 2 == 0 else rout
        worst = row(with_sheet(rest, table, *lost), table, seat)[0]
        for played in range(4):
            assert row(with_sheet(rest, table, *lost[:played], absent=(seat,)), table, seat)[0] >= worst


def test_whoever_leaves_a_game_that_has_begun_cannot_win_the_tournament():
    it = with_sheet(replace(started(4), rounds=2), 0, *[Round((100, 0), double=0)] * 4)
    assert not it.is_under_way(it.match(1))
    leader = it.entrant_of(it.sheets[0].players[0].person)
    it = real_cards.in_step(tournament_rounds.next_round(it, Random(1), 0), 1)
    for deals, may_win in (((), True), ((Round((50, 50)),), False)):
        assert (leader in with_sheet(it, 1, *deals, absent=(0, 1, 2, 3)).leaders()) is may_win
