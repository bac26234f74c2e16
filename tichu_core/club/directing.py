"""What a director changes in a tournament's field and results, each with its way back."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from tichu_core.club import duplicate, pairings, signups, tournament_results
from tichu_core.club import tournament as rules
from tichu_core.club.matches import How, Match, Result, Sides
from tichu_core.club.signups import Member, SignUp
from tichu_core.club.tournament import FORGOTTEN, MOST_ENTRANTS, Format, Former, Tournament
from tichu_core.rules.refusal import Refusal

MOST_RESERVES = 24


def toggle_reserve(it: Tournament, member: Member) -> Tournament:
    """The reserves are those whom the director can enter late, or put in as substitutes."""
    _require_running(it)
    if any(one.person == member.person for team in it.entrants for one in team):
        raise Refusal("club.refusal.entered")
    if signups.find(it.signups, member.person):
        return replace(it, signups=signups.remove(it.signups, member.person))
    return replace(it, signups=signups.add(it.signups, member, MOST_RESERVES))


def takes_late_entry(it: Tournament) -> bool:
    size = len(it.entrants)
    if it.over or not it.round or size >= MOST_ENTRANTS:
        return False
    if it.format is Format.KNOCKOUT:
        return it.round == 1 and size < len(pairings.bracket(size))
    if it.format is Format.ROUND_ROBIN:
        return not it.deals_each  # whose missed matches could not be made up for
    return it.round < it.rounds


def enter_late(it: Tournament, team: Sequence[Member]) -> Tournament:
    """In a round robin they make up for what they missed, and in a knock-out they take a bye's place.

    Otherwise they join in the next round, and have forfeited those before it.
    """
    if not takes_late_entry(it) or len(set(team)) != (1 if it.individual else 2):
        raise Refusal("club.refusal.too_late")
    new = len(it.entrants)
    it = replace(_without(it, team), entrants=(*it.entrants, tuple(team)), late=it.late + 1)
    if it.format not in (Format.ROUND_ROBIN, Format.KNOCKOUT):
        return replace(it, absences=(*it.absences, *[new] * it.round))
    number, matches = max(match.number for match in it.matches), list(it.matches)
    for round_ in range(1, it.round + 1):
        for sides in (each for each in _drawn(it, round_) if new in each[1]):
            if _takes_byes(it):
                matches = [m for m in matches if m.number or (m.round, m.sides[0]) != (round_, sides[0])]
            number += 1
            matches.append(Match(number, round_, sides, queued=True))
    return tournament_results.without_withdrawn(replace(it, matches=tuple(matches)))


def undo_late_entry(it: Tournament, entrant: int) -> Tournament:
    own = [match for match in it.matches if entrant in match.entrants]
    unplayed = all(not m.attempt and (m.result is None or m.result.unopposed) for m in own)
    paired = own and it.format not in (Format.ROUND_ROBIN, Format.KNOCKOUT)
    if not it.late or entrant != len(it.entrants) - 1 or it.over or paired or not unplayed:
        raise Refusal("club.refusal.changed")
    byes = [
        Match(0, m.round, (m.sides[0], ()), result=Result(How.BYE, m.sides[0]))
        for m in own
        if _takes_byes(it)
    ]
    return replace(
        it,
        entrants=it.entrants[:-1],
        late=it.late - 1,
        signups=(*it.signups, *(SignUp((one,)) for one in it.entrants[-1] if one.person)),
        matches=(
            *(m for m in it.matches if m not in own),
            *(m for m in byes if m.entrants[0] not in it.withdrawn),
        ),
        withdrawn=tuple(one for one in it.withdrawn if one != entrant),
        absences=tuple(one for one in it.absences if one != entrant),
        formers=tuple(one for one in it.formers if one.entrant != entrant),
    )


def can_reinstate(it: Tournament, entrant: int) -> bool:
    """Not to a knock-out that has gone on without them."""
    if entrant not in it.withdrawn or FORGOTTEN in it.entrants[entrant] or it.stopped:
        return False
    return it.format is not Format.KNOCKOUT or any(entrant in match.entrants for match in it.current)


def reinstate(it: Tournament, entrant: int, now: float) -> Tournament:
    """Each match that they lost by being withdrawn is played. A round drawn without them stays a forfeit."""
    if not can_reinstate(it, entrant):
        raise Refusal("club.refusal.changed")
    drawn = Counter(one for match in it.matches for one in match.entrants)
    missed = [entrant] * (it.round - drawn[entrant] - it.absences.count(entrant))
    return tournament_results.brought_back(replace(it, absences=(*it.absences, *missed)), {entrant}, now)


def substitute(it: Tournament, entrant: int, index: int, member: Member) -> Tournament:
    """For the rest of the tournament. The matches so far keep the name of whoever played them."""
    _require_running(it)
    if it.individual or entrant >= len(it.entrants) or entrant in it.withdrawn:
        raise Refusal("club.refusal.changed")
    if any(match.playing and entrant in match.entrants for match in it.undecided):
        raise Refusal("club.refusal.in_play")
    team = list(it.entrants[entrant])
    old, team[index] = team[index], member
    taken = {n for each in it.formers if (each.entrant, each.index) == (entrant, index) for n in each.matches}
    played = tuple({m.number for m in it.matches if m.result and m.number and entrant in m.entrants} - taken)
    it = _without(it, [member])
    return replace(
        it,
        entrants=(*it.entrants[:entrant], tuple(team), *it.entrants[entrant + 1 :]),
        signups=(*it.signups, SignUp((old,))) if old.person else it.signups,
        formers=(*it.formers, Former(old, entrant, index, played)) if played else it.formers,
        matches=tuple(replace(m, came=tuple(c for c in m.came if c[0] != old.person)) for m in it.matches),
    )


def void(it: Tournament, number: int, now: float) -> Tournament:
    """A game that was played with the bot counts for nothing, and its match is played again."""
    match = it.match(number)
    if match.result is None or it.stopped:
        raise Refusal("club.refusal.tournament_over" if it.stopped else "club.refusal.changed")
    if it.deals_each:
        return tournament_results.with_withdrawals(it, duplicate.void(it, match), now)
    if it.format is Format.KNOCKOUT and match.round < it.round:
        raise Refusal("club.refusal.round_drawn")
    again = replace(tournament_results.reopened(it, match, now), voided=match.result)
    return tournament_results.with_withdrawals(it, rules.with_match(it, again), now)


def unvoid(it: Tournament, number: int) -> Tournament:
    match = it.match(number)
    if it.deals_each:
        return tournament_results.with_withdrawals(it, duplicate.unvoid(it, match))
    if match.voided is None or (match.result and not match.result.unopposed):
        raise Refusal("club.refusal.changed")
    if it.format is Format.KNOCKOUT and match.round < it.round:
        raise Refusal("club.refusal.round_drawn")
    after = tournament_results.decided(it, replace(match, voided=None), match.voided)
    return tournament_results.with_withdrawals(it, after)


def _require_running(it: Tournament) -> None:
    if it.over or not it.round:
        raise Refusal("club.refusal.tournament_over" if it.over else "club.refusal.changed")


def _without(it: Tournament, reserves: Sequence[Member]) -> Tournament:
    for one in reserves:
        it = replace(it, signups=signups.remove(it.signups, one.person))
    return it


def _takes_byes(it: Tournament) -> bool:
    """Whether the last to enter meets those who would have had a bye."""
    return it.format is Format.KNOCKOUT or (it.late == 1 and len(it.entrants) % 2 == 0)


def _drawn(it: Tournament, round_: int) -> list[Sides]:
    if it.format is Format.KNOCKOUT:
        return pairings.knockout(len(it.entrants), set(), ())
    return pairings.round_robin(len(it.entrants), set(), round_, it.late)
