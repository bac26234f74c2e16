"""A night's or a tournament's page: who is in it, its games, its standings, and its public link."""

from tichu_core.club import signups
from tichu_core.club.night import Night
from tichu_core.club.outcomes import Event, Outcome
from tichu_core.club.sheets.sheet import Cards
from tichu_core.club.signups import Member, SignUps
from tichu_core.club.tournament import Tournament
from tichu_core.present.club import duplicate, events
from tichu_core.present.club import night as at_night
from tichu_core.present.club.offers import Names, joined
from tichu_core.present.home import deals, event_rounds
from tichu_core.present.home.event_offers import Viewer, offered
from tichu_core.present.home.page import (
    Grid,
    Offer,
    Page,
    Section,
    groups,
    listed,
    path,
    points,
    said,
)
from tichu_core.table.names import distinct
from tichu_core.text import Words


def page(words: Words, outcome: Outcome, viewer: Viewer, round_: int, deal: int, back: str | None) -> Page:
    """With no `round_`, the present one. With a `deal`, that duplicate deal alone. Raises `Refusal`."""
    it = outcome.event
    names = names_in(it, outcome)
    if deal and isinstance(it, Tournament):
        return deals.page(words, it, names, viewer, round_, deal)
    if isinstance(it, Night):
        play = event_rounds.of_night(words, it, names, viewer)
    else:
        play = event_rounds.of_tournament(words, it, names, viewer, round_)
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
        cards = words.text(f"sheet.cards.{it.cards}") if it.real else ""
        cards = cards or (duplicate.about(words, it) if isinstance(it, Tournament) else "")
        lines = said(about, cards, listing("signed_up", it.signups) or words.text("club.nobody_yet"))
    elif isinstance(it, Night):
        lines = said(listing("signed_up", at_night.free(it)), listing("waiting", it.queue()))
    else:
        between = "" if it.undecided else words.text("club.tournament.round_over")
        lines = said(between, listing("reserves", it.signups))
    if isinstance(it, Night) and outcome.status != "over" and viewer.organiser and at_night.is_seatable(it):
        lines = (*lines, words.text("club.night.organiser"))
    taken = groups(*offered(words, it, names, viewer)) if viewer.person else ()
    return Section("state", lines=lines, offers=taken) if lines or taken else None


def _standings(words: Words, outcome: Outcome, names: Names, person: str) -> Section | None:
    rows = outcome.standings
    if not any(row.wins or row.losses or row.draws for row in rows):
        return None
    if outcome.event.cards is Cards.CHAMPIONSHIP:
        keys = "sheet.standings.victory", "sheet.standings.score"
        figures = [(str(row.victory), points(words, row.score)) for row in rows]
    elif shares := [row.share for row in rows if row.share]:
        keys = "duplicate.share", "duplicate.column"
        figures = [(duplicate.percent(words, it), duplicate.out_of(it)) for it in shares]
    else:
        keys = "club.standings.wins", "club.standings.difference"
        figures = [
            (
                f"{duplicate.halves(2 * it.wins + it.draws)}–{duplicate.halves(2 * it.losses + it.draws)}",
                points(words, it.difference, sign=True),
            )
            for it in rows
        ]
    head = "", "", *map(words.text, keys)
    # Forfeits are told, as they can put better figures below worse.
    forfeits = (words.text("club.standings.forfeits", n=row.forfeits) if row.forfeits else "" for row in rows)
    lines = tuple(
        (str(row.place), listed(joined(row.team, names), note), *more)
        for row, note, more in zip(rows, forfeits, figures, strict=True)
    )
    own = tuple(at for at, row in enumerate(rows) if person and any(one.person == person for one in row.team))
    title = words.text("club.standings.final" if outcome.status == "over" else "home.event.standings")
    return Section("standings", title, grid=Grid(head, lines, own=own))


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
