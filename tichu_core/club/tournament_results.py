"""A tournament's results, their correction, and withdrawals. Each function may raise `Refusal`."""

from collections.abc import Collection

from msgspec.structs import replace

from tichu_core.club import signups
from tichu_core.club.matches import How, Match, Result
from tichu_core.club.sheets import sheet
from tichu_core.club.sheets.sheet import Cards
from tichu_core.club.tournament import FORGOTTEN, Format, Tournament, with_match
from tichu_core.rules.refusal import Refusal
from tichu_core.rules.seats import Score


def played(it: Tournament, number: int, score: Score) -> Tournament:
    return decided(it, it.match(number), _scored(it.match(number), How.PLAYED, score))


def given_up(it: Tournament, number: int, now: float) -> Tournament:
    """A match's table has closed with no winner, by nobody's fault. It is played again."""
    return without_withdrawn(with_match(it, reopened(it, it.match(number), now)))


def forfeited(
    it: Tournament, number: int, persons: Collection[str], then: Score, final: Score, came: bool = True
) -> Tournament:
    """These people of one side walked out at the score `then`, or never `came` to a game that was begun.

    Their side loses, and gains nothing from what computers made of its seats.
    """
    match = it.match(number)
    gone = tuple(one for one in match.entrants if any(m.person in persons for m in it.entrants[one]))
    stayed = int(gone[0] in match.sides[0])
    best = max(then[stayed], final[stayed])
    score = (then[0], best) if stayed else (best, then[1])
    result = Result(How.LEFT if came else How.WALKOVER, match.sides[stayed], score, gone if came else ())
    return with_withdrawals(it, decided(it, match, result))


def referred(it: Tournament, number: int) -> Tournament:
    """A match has ended out of the host's sight. It waits for the organiser, or to be played again."""
    return with_match(it, replace(it.match(number), playing=False, came=(), deadline=None))


def enter(it: Tournament, number: int, score: Score, now: float = 0) -> Tournament:
    """The organiser's: the result of a game with real cards, or a correction."""
    if it.cards is Cards.CHAMPIONSHIP:
        raise Refusal("sheet.refusal.needs_sheet")
    if it.deals_each:
        raise Refusal("duplicate.refusal.no_entry")
    match = it.match(number)
    may_draw = it.options.rounds and it.format is not Format.KNOCKOUT and not match.attempt
    result = (
        Result(How.ENTERED, (), score)
        if may_draw and score[0] == score[1]
        else _scored(match, How.ENTERED, score)
    )
    _require_changeable(it, match, result)
    return with_withdrawals(it, decided(it, replace(match, before=match.result), result), now)


def settled(it: Tournament, number: int, result: Result | None, now: float) -> Tournament:
    """What a match's sheet has come to. With None, it is in use again."""
    match = it.match(number)
    _require_changeable(it, match, result)
    after = decided(it, match, result) if result else with_match(it, reopened(it, match, now))
    return with_withdrawals(it, after, now)


def undo(it: Tournament, number: int, now: float) -> Tournament:
    """Takes back an entered result or a walkover."""
    match = it.match(number)
    if match.result is None or not it.can_undo(match):
        raise Refusal("club.refusal.nothing_to_undo")
    if not it.can_call_again(match):
        raise Refusal("duplicate.refusal.seen")
    before = match.before if match.result.how is How.ENTERED else None  # Else it is from before a voiding.
    _require_changeable(it, match, before)
    if before:
        return with_withdrawals(it, decided(it, replace(match, before=None), before), now)
    after = with_match(it, reopened(it, match, now))
    if match.result.unopposed:  # which would come again at once
        after = replace(after, withdrawn=tuple(one for one in it.withdrawn if one not in match.entrants))
    return with_withdrawals(it, after, now)


def withdraw(it: Tournament, entrant: int) -> Tournament:
    """Their results so far stand, and a game that they are in is played out."""
    if entrant in it.withdrawn:
        return it
    return without_withdrawn(replace(it, withdrawn=(*it.withdrawn, entrant)))


def forget(it: Tournament, person: str) -> Tournament:
    """Their results stay, under no name. A tournament that is not over goes on without them."""
    formers = (replace(one, member=FORGOTTEN) if one.member.person == person else one for one in it.formers)
    struck = signups.not_naming(it.struck, person)
    matches = (
        replace(m, appointment=None) if m.appointment and person in m.appointment.yes else m
        for m in it.matches
    )
    matches = (replace(m, seen=tuple(one for one in m.seen if one != person)) for m in matches)
    it = replace(it, matches=tuple(matches), sheets=tuple(sheet.forget(each, person) for each in it.sheets))
    it = replace(it, signups=signups.remove(it.signups, person), formers=tuple(formers), struck=struck)
    if not any(one.person == person for team in it.entrants for one in team):
        return it
    it = it if it.over else withdraw(it, it.entrant_of(person))
    return replace(
        it,
        entrants=tuple(tuple(FORGOTTEN if m.person == person else m for m in team) for team in it.entrants),
        matches=tuple(replace(m, came=tuple(one for one in m.came if one[0] != person)) for m in it.matches),
    )


def reopened(it: Tournament, match: Match, now: float) -> Match:
    queued = is_held_up(it, match)
    match = replace(match, queued=queued, deadline=None if queued else it.deadline_from(now))
    return replace(match, playing=False, came=(), reminded=False, result=None, edits=match.edits + 1)


def decided(it: Tournament, match: Match, result: Result) -> Tournament:
    after = replace(match, result=result, playing=False, came=(), deadline=None, edits=match.edits + 1)
    return with_match(it, replace(after, queued=False, appointment=None))


def brought_back(it: Tournament, back: set[int], now: float) -> Tournament:
    """They are no longer withdrawn, and the walkovers that that brought are to be played."""
    it = replace(it, withdrawn=tuple(one for one in it.withdrawn if one not in back))
    for match in reversed(it.matches):  # The present round is played first.
        if (
            match.result
            and match.result.unopposed
            and back & set(match.entrants)
            and it.can_call_again(match)
        ):
            it = with_match(it, reopened(it, match, now))
    return without_withdrawn(it)


def without_withdrawn(it: Tournament) -> Tournament:
    for match in it.undecided:
        staying = tuple(one for one in match.entrants if one not in it.withdrawn)
        if staying != match.entrants and not it.is_under_way(match):
            it = decided(it, match, Result(How.WALKOVER, staying, unopposed=True))
    return it


def with_withdrawals(before: Tournament, it: Tournament, now: float = 0) -> Tournament:
    """Withdraws whoever has now missed two matches in a row, and brings back whoever no longer has."""
    were, are = _missed_twice(before), _missed_twice(it)
    back = {one for one in were - are if FORGOTTEN not in it.entrants[one]}
    return brought_back(
        replace(it, withdrawn=tuple(dict.fromkeys([*it.withdrawn, *(are - were)]))), back, now
    )


def is_held_up(it: Tournament, match: Match) -> bool:
    """Nobody is due at two tables at once."""
    called = (each for each in it.undecided if each.number != match.number and not each.queued)
    return any(set(each.entrants) & set(match.entrants) for each in called)


def _scored(match: Match, how: How, score: Score) -> Result:
    if score[0] == score[1]:
        raise Refusal("club.refusal.tie")
    return Result(how, match.sides[score[1] > score[0]], score)


def _require_changeable(it: Tournament, match: Match, result: Result | None) -> None:
    """An earlier round cannot be played again, and a knock-out has built on who won it."""
    other_winner = result and match.result and result.winners != match.result.winners
    if match.round < it.round and (result is None or (it.format is Format.KNOCKOUT and other_winner)):
        raise Refusal("club.refusal.round_drawn")


def _missed_twice(it: Tournament) -> set[int]:
    no_shows = [m for m in it.matches if m.result and m.result.how is How.WALKOVER and not m.result.unopposed]
    missed = {(one, match.round) for match in no_shows for one in match.forfeited}
    return {one for one, round_ in missed if (one, round_ + 1) in missed}
