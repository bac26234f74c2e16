"""A duplicate tournament's rounds. A result is sealed until the last table has played the same deals."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from tichu_core.club import fairness, matchpoints, tournament_results
from tichu_core.club import tournament as rules
from tichu_core.club.matches import How, Match, Result
from tichu_core.club.results import MOST_IN_A_ROUND
from tichu_core.club.tournament import Tournament
from tichu_core.rules.refusal import Refusal
from tichu_core.rules.seats import Score, team_of
from tichu_core.table.options import Options
from tichu_core.table.state import Table


def table_options(it: Tournament) -> Options:
    """The target is out of reach, so that a table ends with its last deal and has no winner of its own."""
    return replace(it.options, target=MOST_IN_A_ROUND * it.deals_each + 100, rounds=0, hints=False)


def sat_at(table: Table) -> set[str]:
    now = (it.person for it in table.people.values())
    return set(filter(None, (*now, *table.current.starters, *dict(table.current.former))))


def finished(it: Tournament, match: Match, table: Table) -> Tournament:
    """Seals what a match's table has come to. It is never played again, as its players know the deals."""
    scores = [tally.score for tally in table.game.sheet] if table.game else []
    players, lineup = {one.person for one in it.lineup(match) if one}, table.current.starters
    left = [each for each in fairness.forfeits(table, unless_replaced=True) if each.person in players]
    idle = [team for team in (0, 1) if scores and any(lineup) and not any(table.current.own_moves[team::2])]
    if left:
        team = team_of(left[0].seat)
        result = _result(How.LEFT, match.sides[1 - team], scores[: left[0].rounds], match.sides[team])
    elif idle:
        result = Result(How.WALKOVER, () if idle[1:] else match.sides[1 - idle[0]])
    else:
        result = _result(How.PLAYED, (), scores)
    return seal(it, match, result, sat_at(table))


def seal(it: Tournament, match: Match, result: Result, seen: Collection[str]) -> Tournament:
    return rules.with_match(it, replace(match, sealed=result, seen=tuple(sorted(seen))))


def closed(it: Tournament, now: float) -> Tournament:
    """Opens the round's results, if no table has anything left to play."""
    sealed = [(match, match.sealed) for match in it.current if match.sealed]
    if not sealed or not all(match.sealed for match in it.undecided):
        return it
    for match, result in sealed:
        it = rules.with_match(it, replace(match, sealed=None, seen=()))
        it = tournament_results.settled(it, match.number, result, now)
    return _with_winners(it, it.round)


def void(it: Tournament, match: Match) -> Tournament:
    """Both pairs get their average for it."""
    if match.result is None or match.voided:
        raise Refusal("club.refusal.changed")
    it = tournament_results.decided(it, replace(match, voided=match.result), Result(How.PLAYED, ()))
    return _with_winners(it, match.round)


def unvoid(it: Tournament, match: Match) -> Tournament:
    if match.voided is None:
        raise Refusal("club.refusal.changed")
    return _with_winners(
        tournament_results.decided(it, replace(match, voided=None), match.voided), match.round
    )


def _result(
    how: How, winners: tuple[int, ...], scores: Sequence[Score], left: tuple[int, ...] = ()
) -> Result:
    totals = sum(a for a, _ in scores), sum(b for _, b in scores)
    return Result(how, winners, totals, left, deals=tuple(scores))


def _with_winners(it: Tournament, round_: int) -> Tournament:
    """A match that was played goes to the pair with more matchpoints."""
    matches = [match for match in it.matches if match.round == round_]
    for match in matches:
        if match.result and match.result.how is How.PLAYED:
            first, second = (each.earned for each in matchpoints.of_match(match, matches, it.deals_each))
            winners = () if first == second else match.sides[second > first]
            it = rules.with_match(it, replace(match, result=replace(match.result, winners=winners)))
    return it
