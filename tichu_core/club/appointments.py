"""A match's times: the one that its players agree on, and a deadline that is put off."""

from msgspec.structs import replace

from tichu_core.club.matches import Appointment, Match
from tichu_core.club.tournament import Schedule, Tournament, with_match
from tichu_core.rules.refusal import Refusal
from tichu_core.table.pace import DAY

RUNG_BEFORE = 10 * 60  # seconds, so that a Ready still holds at the time
EXTENSIONS = {Schedule.EVENING: (15 * 60,), Schedule.WEEKS: (DAY, 7 * DAY)}


def own_match(it: Tournament, number: int, person: str) -> Match:
    """One of this person's that waits for its players."""
    match = it.match(number)
    if match not in it.undecided or match.playing or match.queued or person not in players(it, match):
        raise Refusal("club.refusal.no_match_now")
    return match


def players(it: Tournament, match: Match) -> set[str]:
    return {member.person for member in it.lineup(match) if member}


def is_agreed(it: Tournament, match: Match) -> bool:
    return match.appointment is not None and players(it, match) <= set(match.appointment.yes)


def propose(it: Tournament, match: Match, person: str, at: int) -> Tournament:
    """To propose the time that stands is to accept it."""
    old = match.appointment if match.appointment and match.appointment.at == at else Appointment(at)
    return with_match(
        it, replace(match, appointment=replace(old, yes=tuple(dict.fromkeys((*old.yes, person)))))
    )


def rung(it: Tournament, match: Match) -> Tournament:
    return with_match(
        it, replace(match, appointment=match.appointment and replace(match.appointment, rung=True))
    )


def extend(it: Tournament, match: Match, deadline: float) -> Tournament:
    if match not in it.undecided or match.playing or match.queued:
        raise Refusal("club.refusal.changed")
    return with_match(it, replace(match, deadline=deadline, reminded=False, edits=match.edits + 1))
