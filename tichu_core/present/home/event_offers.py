"""Who looks at an event's page, and what they can do there."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from tichu_core.club import commands as do
from tichu_core.club import signups
from tichu_core.club.night import Night
from tichu_core.club.outcomes import Event
from tichu_core.club.sheets.commands import Show
from tichu_core.club.tournament import Tournament
from tichu_core.present.club import night as at_night
from tichu_core.present.club import offers
from tichu_core.present.club import tournament as at_tournament
from tichu_core.present.club.offers import Names, joined
from tichu_core.present.home import sheet
from tichu_core.present.home.commands import acting
from tichu_core.present.home.page import (
    Offer,
    Side,
    path,
)
from tichu_core.text import Words

# What is done on the page. An organiser's menus are in the group.
Taken = do.OnSignUps | do.LeftOver | do.Ready | do.Reserve | do.Withdraw | do.NextRound | do.SeatAll


class Viewer(NamedTuple):
    here: str  # the page's path, without a round
    now: float  # on the host's clock
    person: str = ""  # none on a public page, which offers nothing and leads to no game
    organiser: bool = False
    link: str = ""  # to the public page, if there is one
    games: Mapping[str, tuple[Side, ...]] = {}  # a night's that have ended, by id


def offered(words: Words, it: Event, names: Names, viewer: Viewer) -> Iterator[Iterable[Offer]]:
    """The group's message offers everything to everyone. A page is one person's."""
    if isinstance(it, Night):
        every = [] if it.ended else at_night.offers(words, it, names)
    else:
        every = at_tournament.offers(words, it, names)
    for each in every:
        yield [_offer(words, it, one, names, viewer) for one in each if _fits(it, one.command, viewer)]


def to_deals(viewer: Viewer, offer: offers.Offer) -> Offer:
    command = offer.command
    assert isinstance(command, do.Deals)
    return Offer(offer.name, offer.label, path(viewer.here, command.round, command.deal))


def _offer(words: Words, it: Event, offer: offers.Offer, names: Names, viewer: Viewer) -> Offer:
    match offer.command:
        case do.Withdraw(id) if isinstance(it, Tournament):
            team = joined(it.entrants[it.entrant_of(viewer.person)], names)
            sure = acting(viewer.here, replace(offer, command=do.Withdraw(id, sure=True)))
            return replace(sure, question=words.text("club.tournament.withdraw", names=team))
        case Show(id):
            return Offer("sheet", offer.label, sheet.at(it.club, id), urged=True)
        case do.Reserve():
            offer = replace(offer, chosen=signups.find(it.signups, viewer.person) is not None)
    return acting(viewer.here, offer)


def _fits(it: Event, command: do.Command | None, viewer: Viewer) -> bool:
    person, own = viewer.person, signups.find(it.signups, viewer.person)
    teams = it.entrants if isinstance(it, Tournament) else ()
    entrant = next((at for at, team in enumerate(teams) if any(one.person == person for one in team)), None)
    match command, it:
        case do.SignUp(seeking=seeking), _:
            return own is None or (seeking and not own.seeking and len(own.members) == 1)
        case do.Partner(person=other), _:
            return other != person
        case do.DropOut(), _:
            return own is not None
        case do.LeftOver(), Night():
            return person in it.waiting
        case do.Ready(), Tournament():
            due = (each for each in it.undecided if not (each.playing or each.queued))
            return any(entrant in each.entrants and person not in it.ready(each, viewer.now) for each in due)
        case do.Withdraw(), Tournament():
            return entrant is not None and entrant not in it.withdrawn
        case Show(id), _:
            return any(each.id == id and each.belongs_to(person) for each in it.sheets)
        case do.Reserve(), _:
            return entrant is None
    return isinstance(command, Taken) and (viewer.organiser or not offers.needs_organiser(command))
