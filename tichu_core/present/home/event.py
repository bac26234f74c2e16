"""A night's or a tournament's page: who is in it, its rounds, its standings, and what a member can do."""

from collections.abc import Iterable, Iterator, Mapping, Set
from typing import NamedTuple

from msgspec.structs import replace

from tichu_core.club import commands as do
from tichu_core.club import naming, night, signups, tournament
from tichu_core.club.fixtures import Slot, fixtures
from tichu_core.club.matches import How, Match
from tichu_core.club.night import Night
from tichu_core.club.outcomes import Event, Outcome
from tichu_core.club.signups import Member, SignUps
from tichu_core.club.tournament import Format, Tournament
from tichu_core.present.club import events, offers
from tichu_core.present.club import night as at_night
from tichu_core.present.club import tournament as at_tournament
from tichu_core.present.club.offers import Names, joined
from tichu_core.present.home.commands import acting
from tichu_core.present.home.page import (
    Column,
    Grid,
    Offer,
    Page,
    Row,
    Section,
    Side,
    groups,
    listed,
    path,
    points,
    said,
)
from tichu_core.table.names import distinct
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


def page(words: Words, outcome: Outcome, viewer: Viewer, round_: int, back: str | None) -> Page:
    it = outcome.event
    names = names_in(it, outcome)
    if isinstance(it, Night):
        play = _night_tables(words, it, names, viewer)
    else:
        play = _rounds(words, it, names, viewer, round_)
    sections = (
        _state(words, outcome, names, viewer),
        play,
        _standings(words, outcome, names, viewer.person),
        _publishing(words, viewer),
    )
    here = path(viewer.here, round_) if round_ else viewer.here
    return Page(
        here, events.name_of(words, it), tuple(filter(None, sections)), it.title, back, follows=it.club
    )


def names_in(it: Event, outcome: Outcome) -> dict[str, str]:
    """Of two with one name, the same one is numbered however they stand."""
    members: list[Member] = [
        *(one for row in outcome.standings for one in row.team),
        *signups.members(it.signups),
    ]
    if isinstance(it, Night):
        members += [one for table in it.tables for one in table.lineup if one]
    else:
        members += [one.member for one in it.formers]
    given = dict(sorted((one.person, one.name) for one in members))
    return dict(zip(given, distinct(list(given.values()), range(len(given))), strict=True)) | {"": "?"}


def winners_of(words: Words, it: Outcome) -> str:
    won = ", ".join(" & ".join(one.name for one in team) for team in it.winners[:4])
    return f"🥇 {won}" if won else words.text("club.events.no_winner")


def _state(words: Words, outcome: Outcome, names: Names, viewer: Viewer) -> Section | None:
    it = outcome.event

    def listing(key: str, entered: SignUps) -> str:
        each = ", ".join(joined(one.members, names) + " & ?" * one.seeking for one in entered)
        return each and words.text(f"home.event.{key}", count=len(signups.members(entered)), names=each)

    if outcome.status == "over":
        lines = said(winners_of(words, outcome))
    elif outcome.status == "sign_up":
        about = words.text(f"club.about.{it.format}") if isinstance(it, Tournament) else ""
        lines = said(about, listing("signed_up", it.signups) or words.text("club.nobody_yet"))
    elif isinstance(it, Night):
        lines = said(listing("signed_up", at_night.free(it)), listing("waiting", it.queue()))
    else:
        between = "" if it.undecided else words.text("club.tournament.round_over")
        lines = said(between, listing("reserves", it.signups))
    taken = groups(*_offers(words, it, names, viewer)) if viewer.person else ()
    return Section("state", lines=lines, offers=taken) if lines or taken else None


def _offers(words: Words, it: Event, names: Names, viewer: Viewer) -> Iterator[Iterable[Offer]]:
    """The group's message offers everything to everyone. A page is one person's."""
    if isinstance(it, Night):
        every = [] if it.ended else at_night.offers(words, it, names)
    else:
        every = at_tournament.offers(words, it, names)
    for each in every:
        yield [_offer(words, it, one, names, viewer) for one in each if _fits(it, one.command, viewer)]


def _offer(words: Words, it: Event, offer: offers.Offer, names: Names, viewer: Viewer) -> Offer:
    match offer.command:
        case do.Withdraw(id) if isinstance(it, Tournament):
            team = joined(it.entrants[it.entrant_of(viewer.person)], names)
            sure = acting(viewer.here, replace(offer, command=do.Withdraw(id, sure=True)))
            return replace(sure, question=words.text("club.tournament.withdraw", names=team))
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
        case do.Reserve(), _:
            return entrant is None
    return isinstance(command, Taken) and (viewer.organiser or not offers.needs_organiser(command))


def _night_tables(words: Words, it: Night, names: Names, viewer: Viewer) -> Section | None:
    rows, playing = [], {table.number: table.lineup for table in it.tables}
    for number in range(it.numbered, 0, -1):
        title, id = words.text("club.night.table", number=number), naming.game_at(night.table_id(it, number))
        if id in viewer.games:
            offer = Offer("game", title, path("game", id)) if viewer.person else None
            rows.append(Row(title, sides=viewer.games[id], offer=offer))
        elif lineup := playing.get(number):
            seated = [names[one.person] if one else "🤖" for one in lineup]
            sides = tuple(Side(" & ".join(seated[team::2])) for team in (0, 1))
            own = bool(viewer.person) and any(one and one.person == viewer.person for one in lineup)
            rows.append(Row(listed(title, words.text("club.match.playing")), marked=own, sides=sides))
    return Section("round", rows=tuple(rows)) if rows else None


def _rounds(words: Words, it: Tournament, names: Names, viewer: Viewer, round_: int) -> Section | None:
    if not it.round:
        return None
    shown, last = events.page_of(it, round_), events.pages_of_rounds(it)[-1][-1]
    turns = groups(
        Offer(name, words.text(f"club.button.{name}"), path(viewer.here, to))
        for name, to in (("round_before", shown[0] - 1), ("round_after", shown[-1] + 1))
        if 0 < to <= last
    )
    rounds = tuple(_round(words, it, names, viewer, each) for each in shown)
    return (
        Section(
            "bracket",
            columns=tuple(Column(each.title, each.rows, each.notes) for each in rounds),
            offers=turns,
        )
        if rounds[1:]
        else replace(rounds[0], offers=turns)
    )


def _round(words: Words, it: Tournament, names: Names, viewer: Viewer, round_: int) -> Section:
    def slot(each: Slot) -> str:
        if isinstance(each, Match):
            return words.text("club.events.winner_of", number=each.number)
        return words.text("club.events.open") if each is None else joined(it.entrants[each], names)

    title = events.round_name(words, it, round_)
    if round_ <= it.round:
        drawn = [match for match in it.matches if match.round == round_]
        rows = [_match(words, it, match, names, viewer) for match in drawn if match.number]
        resting = [slot(match.entrants[0]) for match in drawn if not match.number]
    elif it.format in (Format.ROUND_ROBIN, Format.KNOCKOUT):
        planned = fixtures(it, round_)
        rows = [Row("", sides=tuple(Side(slot(each)) for each in two)) for two in planned if two[1:]]
        resting = [slot(one[0]) for one in planned if not one[1:]]
    else:
        return Section("round", title, (words.text("club.events.undrawn"),))
    byes = (words.text("club.tournament.byes", names=", ".join(resting)),) * bool(resting)
    return Section("round", title, rows=tuple(rows), notes=byes)


def _match(words: Words, it: Tournament, match: Match, names: Names, viewer: Viewer) -> Row:
    result = match.result
    state = result.how if result else "playing" if match.playing else "queued" if match.queued else "waiting"
    ready: Set[str] = it.ready(match, viewer.now) if state == "waiting" else set()
    teams = [it.team(match, team) for team in (0, 1)]
    sides = tuple(
        Side(
            " & ".join(names[one.person] + " ✓" * (one.person in ready) for one in team),
            points(words, result.score[at]) if result and result.how is not How.WALKOVER else "",
            result is not None and set(match.sides[at]) <= set(result.winners),
        )
        for at, team in enumerate(teams)
    )
    title = words.text("club.tournament.table", number=match.number)
    played = viewer.person and result and match.attempt and result.how in (How.PLAYED, How.LEFT)
    game = path("game", naming.game_at(tournament.table_id(it, match)))
    return Row(
        listed(title, "" if state == How.PLAYED else words.text(f"club.match.{state}")),
        marked=bool(viewer.person) and any(one.person == viewer.person for team in teams for one in team),
        sides=sides,
        offer=Offer("game", title, game) if played else None,
    )


def _standings(words: Words, outcome: Outcome, names: Names, person: str) -> Section | None:
    rows = outcome.standings
    if not any(row.wins or row.losses or row.draws for row in rows):
        return None
    lines = tuple(
        (
            str(row.place),
            joined(row.team, names),
            f"{_halves(row.wins, row.draws)}–{_halves(row.losses, row.draws)}",
            points(words, row.difference, sign=True),
        )
        for row in rows
    )
    head = "", "", words.text("club.standings.wins"), words.text("club.standings.difference")
    own = tuple(at for at, row in enumerate(rows) if person and any(one.person == person for one in row.team))
    title = words.text("club.standings.final" if outcome.status == "over" else "home.event.standings")
    return Section("standings", title, grid=Grid(head, lines, own=own))


def _halves(whole: int, draws: int) -> str:
    whole += draws // 2
    return f"{whole or ''}½" if draws % 2 else str(whole)


def _publishing(words: Words, viewer: Viewer) -> Section | None:
    def offer(name: str) -> Offer:
        label, question, meaning = (
            words.text(f"home.{name}.{it}") for it in ("label", "question", "meaning")
        )
        return Offer(name, label, action=path(viewer.here, name), question=question, meaning=meaning)

    if not viewer.link:
        return Section("public", offers=groups([offer("publish")])) if viewer.organiser else None
    share = Offer("share", words.text("home.event.share"), share=viewer.link)
    taken = groups([share, offer("unpublish") if viewer.organiser else None])
    return Section("public", lines=(words.text("home.event.public"),), link=viewer.link, offers=taken)
