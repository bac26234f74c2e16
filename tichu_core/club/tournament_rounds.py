"""Draws a tournament's rounds and calls its matches. Each function may raise `Refusal`."""

from collections.abc import Mapping
from random import Random

from msgspec.structs import replace

from tichu_core.club import pairings, seating, signups
from tichu_core.club.matches import How, Match, Result, Sides
from tichu_core.club.seating import Method, Team
from tichu_core.club.signups import SignUp
from tichu_core.club.tournament import FORGOTTEN, Format, Tournament, rounds_for, with_match
from tichu_core.club.tournament_results import decided, is_held_up, with_withdrawals, without_withdrawn
from tichu_core.rules.refusal import Refusal


def start(it: Tournament, ratings: Mapping[str, int], chance: Random, now: float) -> Tournament:
    """Seeds by rating. For pairs, those who came alone are paired, and an odd last one is left out."""
    people = signups.members(it.signups)
    if len(people) < 4:
        raise Refusal("club.refusal.too_few")
    if it.deals_each and len(people) < 8:
        raise Refusal("duplicate.refusal.too_few")
    if len(people) > it.most_people:
        raise Refusal("club.refusal.signups_full", limit=it.most_people)
    if it.individual:
        teams: list[Team] = [(member,) for member in people]
    else:
        teams = seating.teams_of(signups.take(it.signups, len(people) // 2 * 2), Method.RANDOM, chance, {})
    chance.shuffle(teams)
    teams.sort(key=lambda team: -seating.strength(team, ratings))
    left_out = tuple(SignUp((one,)) for one in people if not any(one in team for team in teams))
    rounds = rounds_for(it.format, len(teams), it.rounds)
    return next_round(
        replace(it, entrants=tuple(teams), signups=left_out, struck=(), rounds=rounds), chance, now
    )


def next_round(it: Tournament, chance: Random, now: float) -> Tournament:
    if it.over:
        raise Refusal("club.refusal.tournament_over")
    if it.undecided:
        raise Refusal("club.refusal.round_not_over", matches=len(it.undecided))
    it = replace(it, round=it.round + 1)
    number, drawn = max((match.number for match in it.matches), default=0), []
    for sides in sorted(_draw(it, chance), key=lambda sides: not sides[1]):
        if sides[1]:
            number += 1
            drawn.append(Match(number, it.round, sides, queued=True))
        else:
            drawn.append(Match(0, it.round, sides, result=Result(How.BYE, sides[0])))
    return call_queued(without_withdrawn(replace(it, matches=(*it.matches, *drawn))), now)


def check_in(it: Tournament, person: str, now: float) -> Tournament:
    """A player says that they are ready. When all four are, their match is to be played."""
    entrant = it.entrant_of(person)
    match = next((match for match in it.undecided if entrant in match.entrants and not match.queued), None)
    if match is None or match.sealed:
        raise Refusal("club.refusal.no_match_now")
    if match.playing:
        return it
    match = replace(match, came=tuple((dict(match.came) | {person: now}).items()))
    everyone = {member.person for member in it.lineup(match) if member}
    return with_match(it, _begun(match) if everyone <= it.ready(match, now) else match)


def call_queued(it: Tournament, now: float) -> Tournament:
    """Gives a deadline to each match that was queued, and whose players are now free."""
    for match in it.undecided:
        if match.queued and not is_held_up(it, match):
            it = with_match(it, replace(match, queued=False, deadline=it.deadline_from(now)))
    return it


def begin_anyway(it: Tournament, number: int) -> Tournament:
    """The organiser's: stand-ins play for whoever does not come."""
    return with_match(it, _begun(_waiting(it, number)))


def no_show(it: Tournament, number: int) -> Tournament:
    """Those who came win. Whoever misses two matches in a row is withdrawn."""
    match = _waiting(it, number)
    came = {*dict(match.came), FORGOTTEN.person}
    there = tuple(one for one in match.entrants if all(m.person in came for m in it.entrants[one]))
    if there == match.entrants:  # All came, but never at once, which only the organiser can settle.
        return with_match(it, replace(match, deadline=None))
    return with_withdrawals(it, decided(it, match, Result(How.WALKOVER, there)))


def reminded(it: Tournament, number: int) -> Tournament:
    return with_match(it, replace(it.match(number), reminded=True))


def _draw(it: Tournament, chance: Random) -> list[Sides]:
    size, out, left = len(it.entrants), set(it.withdrawn), it.rounds - it.round + 1
    match it.format:
        case Format.SWISS:
            return pairings.swiss(size, out, it.matches, left)
        case Format.ROUND_ROBIN:
            return pairings.round_robin(size, out, it.round, it.late)
        case Format.KNOCKOUT:
            return pairings.knockout(size, out, it.matches)
        case Format.CHANGING_PARTNERS:
            return pairings.changing_partners(size, out, it.matches, left, chance)


def _waiting(it: Tournament, number: int) -> Match:
    match = it.match(number)
    if match not in it.undecided or match.playing or match.queued:
        raise Refusal("club.refusal.changed")
    return match


def _begun(match: Match) -> Match:
    return replace(
        match, playing=True, attempt=match.attempt + 1, deadline=None, voided=None, appointment=None
    )
