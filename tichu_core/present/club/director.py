"""A director's menus, which pick people one tap at a time."""

from tichu_core.club import commands as do
from tichu_core.club import directing, signups
from tichu_core.club.outcomes import Event
from tichu_core.club.signups import mark_of
from tichu_core.club.tournament import Tournament
from tichu_core.present.club.offers import Names, Offer, Offers, joined, offer
from tichu_core.rules.refusal import Refusal
from tichu_core.text import Words

_MOST_CHOICES = 96  # the latest, which is what a message's buttons hold


def tools(words: Words, it: Tournament) -> Offers:
    possible: dict[do.Tool, bool] = {
        "strike": not it.round and bool(it.signups),
        "late": directing.takes_late_entry(it),
        "substitute": bool(it.round) and not it.over and not it.individual,
        "reinstate": any(directing.can_reinstate(it, one) for one in it.withdrawn),
    }
    return [[offer(words, f"tool_{tool}", do.Pick(it.id, tool))] for tool, can in possible.items() if can]


def picking(words: Words, it: Event, command: do.Pick, names: Names) -> tuple[str, Offers]:
    """The name of the question, and its answers."""
    question, choices = _choices(it, command, names)
    out = offer(words, "back", do.Organise(it.id)) if isinstance(it, Tournament) else offer(words, "done")
    offers = [Offer("pair", label, each) for label, each in choices[-_MOST_CHOICES:]]
    return question, [offers, [out]]


def _choices(it: Event, command: do.Pick, names: Names) -> tuple[str, list[tuple[str, do.Command]]]:
    id, picked = it.id, command.picked
    free = [(names[one.person], mark_of(one)) for one in signups.members(it.signups)]
    if command.tool == "strike":
        return "who_struck", [(name, do.Strike(id, mark)) for name, mark in free]
    if not isinstance(it, Tournament):
        raise Refusal("club.refusal.unknown_button")
    teams = list(enumerate(it.entrants))
    if command.tool == "reinstate":
        back = [(one, team) for one, team in teams if directing.can_reinstate(it, one)]
        return "who_returns", [(joined(team, names), do.Reinstate(id, one)) for one, team in back]
    if len(free) < (2 if command.tool == "late" and not it.individual else 1):
        return "no_reserves", []
    match command.tool, picked:
        case "late", ():
            if it.individual:
                return "who_enters", [(name, do.EnterLate(id, (mark,))) for name, mark in free]
            return "who_enters", [(name, do.Pick(id, "late", (mark,))) for name, mark in free]
        case "late", (first,):
            return "with_whom", [
                (name, do.EnterLate(id, (first, mark))) for name, mark in free if mark != first
            ]
        case "substitute", (entrant,) if entrant < len(teams):
            team = enumerate(it.entrants[entrant])
            return "who_leaves", [
                (names[one.person], do.Pick(id, "substitute", (entrant, at))) for at, one in team
            ]
        case "substitute", (entrant, index):
            return "who_instead", [(name, do.Substitute(id, entrant, index, mark)) for name, mark in free]
    staying = [(one, team) for one, team in teams if one not in it.withdrawn]
    return "which_pair", [(joined(team, names), do.Pick(id, "substitute", (one,))) for one, team in staying]
