"""Asking someone in a lobby to be one's partner, where another person has that seat."""

from msgspec.structs import replace

from tichu_core.rules.refusal import Refusal
from tichu_core.rules.seats import Seat, team_of
from tichu_core.table import events, seating, votes
from tichu_core.table.commands import AskForPartner
from tichu_core.table.events import Event, Outcome
from tichu_core.table.state import OpenVote, Table, VoteKind

_ANSWERS = events.Agreed | events.Declined | events.Withdrew | events.VoteDropped | events.Closed


def ask(table: Table, seat: Seat, command: AskForPartner, now: float) -> Outcome:
    """A yes makes the asker change places with that person's partner."""
    seating.require_lobby(table)
    table.require_mark(wanted := command.seat, command.mark)
    if table.locked or table.current.resumed:
        raise Refusal("table_locked" if table.locked else "teams_are_set")
    if wanted not in table.people or team_of(wanted) == team_of(seat):
        raise Refusal("seats_changed")
    for it in (each for each in table.votes if each.kind is VoteKind.PARTNER):
        if (it.seat, it.yes) == (seat, (wanted,)):  # each has asked the other
            return votes.cast(table, seat, it, True, now)
        if it.seat == wanted:
            if it.yes != (seat,):
                raise Refusal("partner_asked")
            return table, []
    asked = OpenVote(table.seq + 1, VoteKind.PARTNER, wanted, (seat,), now, name=table.sitter(seat).name)
    return replace(table, votes=(*table.votes, asked)), [events.PartnerAsked(seat, wanted)]


def dropped(before: Table, after: Table, told: list[Event]) -> list[Event]:
    """Says so when a request has gone unanswered, because the seats have changed or the game has begun."""
    gone = any(it.kind is VoteKind.PARTNER and it not in after.votes for it in before.votes)
    unanswered = gone and not any(isinstance(it, _ANSWERS) for it in told)
    return [events.PartnerLapsed()] if unanswered else []
