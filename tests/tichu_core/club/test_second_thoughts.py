"""Where voiding, undoing, substituting and forgetting meet."""

from datetime import date
from random import Random

import pytest
from msgspec.structs import replace

from tests.tichu_core.club.test_tournament import finish_round, started
from tichu_core.club import directing, night, outcomes, real_cards, seasons, tournament_rounds
from tichu_core.club import tournament_results as results
from tichu_core.club.sheets.rounds import Round
from tichu_core.club.sheets.sheet import Cards, Sheet, Stage
from tichu_core.club.signups import Member
from tichu_core.club.tournament import Format
from tichu_core.present.club import tournament as present
from tichu_core.rules.refusal import Refusal
from tichu_core.table.options import Options
from tichu_core.text import Words

WORDS, NEW = Words("en"), Member("new", "New")


def points(outcome, *gone):
    season = seasons.Season(date(2030, 1, 1), date(2030, 2, 1))
    rows = seasons.table(season, [], [outcome], set(gone), lambda _: False)
    return {it.member.person: it.points for it in rows}


def test_forgetting_the_best_and_the_worst_of_a_tournament_moves_nobody_elses_season_points():
    it = started(Format.CHANGING_PARTNERS, 8, rounds=2)
    it = finish_round(tournament_rounds.next_round(finish_round(it, Random(1)), Random(0), 0), Random(2))
    before = outcomes.of_tournament(it)
    gone = [before.standings[at].team[0].person for at in (0, -1)]
    after = outcomes.of_tournament(results.forget(results.forget(it, gone[0]), gone[1]))
    assert points(after) == points(before, *gone) and not after.standings[-1].winner


def test_a_night_with_real_cards_keeps_its_standings_and_its_winner_when_people_are_forgotten():
    sheets = tuple(
        Sheet(
            f"n.{number}",
            Options(),
            tuple(Member(it, it) for it in names),
            rounds=(Round((100, 0)),),
            table=1,
            stage=Stage.CONFIRMED,
        )
        for number, names in enumerate(("abcd", "acbd", "abdc"), 1)
    )
    it = night.Night("n", "", "", 0, cards=Cards.REAL, sheets=sheets, ended=1)
    before, after = (
        outcomes.of_night(each, real_cards.played(each), False)
        for each in (it, night.forget(night.forget(it, "a"), "d"))
    )
    assert [(row.place, row.wins) for row in after.standings] == [(1, 3), (2, 1), (2, 1), (2, 1)]
    assert after.winners == [(Member("", "?"),)] and points(after) == points(before, "a", "d")


def test_undo_brings_back_no_pair_with_someone_who_has_been_forgotten():
    it = results.forget(started(Format.KNOCKOUT, 4), "0a")
    assert it.match(1).forfeited == (0,) and not present.undo(WORDS, it, it.match(1))
    with pytest.raises(Refusal, match="nothing_to_undo"):
        results.undo(it, 1, 0)


def test_undoing_a_walkover_does_not_bring_back_a_voided_game():
    it = results.enter(finish_round(started(Format.SWISS, 4)), 1, (0, 1000))
    it = tournament_rounds.no_show(directing.void(it, 1, 0), 1)
    assert results.undo(it, 1, 0).match(1).result is None


def test_a_result_that_is_entered_for_a_voided_game_is_not_called_voided():
    it = results.enter(directing.void(finish_round(started(Format.SWISS, 4)), 1, 0), 1, (0, 1000))
    assert present.match_note(WORDS, it, it.match(1)) == "entered by the organiser"


def test_a_withdrawal_goes_and_comes_with_the_voided_game_that_caused_it():
    def missed(it):
        (number,) = (match.number for match in it.current if 3 in match.entrants)
        return finish_round(results.forfeited(it, number, ["3a"], (0, 0), (1000, 1000), came=False)), number

    it, number = missed(tournament_rounds.next_round(missed(started(Format.ROUND_ROBIN, 4))[0], Random(0), 0))
    voided = directing.void(it, number, 0)
    assert (it.withdrawn, voided.withdrawn, voided.match(number).result) == ((3,), (), None)
    assert directing.unvoid(voided, number).withdrawn == (3,)


def with_real_cards():
    return real_cards.in_step(replace(started(Format.ROUND_ROBIN, 4), cards=Cards.REAL), 1)


def at_stage(it, stage):
    sheet = replace(it.sheets[0], rounds=(Round((100, 0)),), stage=stage)
    return real_cards.in_step(real_cards.after_match(it, sheet, 0, 1), 1)


def test_a_substitute_gets_the_game_that_they_play_once_a_walkover_is_undone():
    it = real_cards.in_step(results.withdraw(with_real_cards(), 3), 1)
    it = real_cards.in_step(directing.reinstate(directing.substitute(it, 0, 0, NEW), 3, 0), 1)
    sheet = at_stage(it, Stage.CONFIRMED).sheets[0]
    assert sheet.players[0] == NEW and not sheet.substituted


def test_a_reopened_sheet_keeps_the_player_who_has_since_been_replaced():
    before = at_stage(with_real_cards(), Stage.CONFIRMED)
    reopened = at_stage(directing.substitute(before, 0, 0, NEW), Stage.OPEN)
    for it in (reopened, at_stage(reopened, Stage.CONFIRMED)):
        assert it.sheets[0].players == before.sheets[0].players and not it.sheets[0].substituted
