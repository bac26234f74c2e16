"""A club's pages: its events, its season, its ratings and its games."""

from collections.abc import Iterable, Sequence
from datetime import date
from typing import Protocol

from tichu_core.club import seasons
from tichu_core.club.calendar import Calendar
from tichu_core.club.outcomes import Outcome
from tichu_core.club.tournament import Tournament
from tichu_core.present.club import events
from tichu_core.present.club.dates import day, moment
from tichu_core.present.club.seasons import name_of
from tichu_core.present.home.event import winners_of
from tichu_core.present.home.page import (
    Grid,
    Offer,
    Page,
    Row,
    Section,
    groups,
    listed,
    path,
    points,
    turning,
)
from tichu_core.text import Words

RANKED = 25  # people on a page
TABS = ("events", "season", "ratings", "games")
_UP_AND_DOWN = ("higher", "lower")


class Rated(Protocol):
    @property
    def person(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def games(self) -> int: ...
    @property
    def wins(self) -> int: ...
    @property
    def points(self) -> int: ...
    @property
    def provisional(self) -> bool: ...


def at(club: str, *parts: object) -> str:
    return path("club", club, *parts)


def section(words: Words, clubs: Iterable[tuple[str, str, bool]]) -> Section:
    """Each club comes as its id, its name, and whether it has an event on."""
    rows = tuple(
        Row(
            title := name or words.text("home.club.nameless"),
            words.text("home.club.event_on") * on,
            offer=Offer("club", title, at(id)),
        )
        for id, name, on in clubs
    )
    notes = () if rows else (words.text("home.club.none"),)
    return Section("clubs", words.text("home.club.title"), rows=rows, notes=notes)


def page(words: Words, club: str, name: str, tab: str, here: str, sections: Iterable[Section]) -> Page:
    tabs = tuple(Offer(it, words.text(f"home.club.{it}"), at(club, it), chosen=it == tab) for it in TABS)
    return Page(here, name or words.text("home.club.nameless"), tuple(sections), tabs=tabs, follows=club)


def event_list(words: Words, found: Sequence[Outcome], calendar: Calendar, number: int) -> Section:
    """`found` runs to one past this page."""
    plans = [
        Row(words.text("club.events.night"), moment(words, calendar, calendar.instant(it.at)))
        for it in calendar.plans
        if not number
    ]
    shown = [_event(words, it, calendar) for it in found[: events.LISTED]]
    rows = (*(it for it in shown if it.marked), *plans, *(it for it in shown if not it.marked))
    turns = turning(words, at(calendar.club, "events"), number, len(found) > events.LISTED)
    return Section(
        "events", "", () if rows else (words.text("club.events.none"),), rows=rows, offers=groups(turns)
    )


def season(
    words: Words,
    club: str,
    it: seasons.Season,
    rows: Sequence[seasons.Row],
    person: str,
    number: int,
    others: tuple[date | None, date | None],
) -> Section:
    """`others` are a day of the season before and of the one after, where there are those."""
    shown = rows[number * RANKED :][:RANKED]
    grid = Grid(
        ("", "", words.text("club.standings.wins"), words.text("home.club.points")),
        tuple((str(r.place or "–"), r.member.name, f"{r.wins}–{r.losses}", str(r.points)) for r in shown),
        own=tuple(line for line, row in enumerate(shown) if row.member.person == person),
    )
    more = len(rows) > (number + 1) * RANKED
    turns = [
        Offer(name, words.text(f"club.button.{name}"), at(club, "season", to.toordinal(), 0))
        for name, to in zip(("earlier_season", "later_season"), others, strict=True)
        if to
    ]
    return Section(
        "season",
        name_of(words, it),
        () if shown else (words.text("home.club.unrated"),),
        grid=grid if shown else None,
        offers=groups(
            turning(words, at(club, "season", it.first.toordinal()), number, more, _UP_AND_DOWN), turns
        ),
        notes=(words.text("home.club.too_few", games=it.minimum),) * any(not row.place for row in shown),
    )


def ratings(
    words: Words, club: str, rated: Sequence[Rated], person: str, number: int, sure_after: int
) -> Section:
    """`rated` is everyone, the best first."""
    shown, merits = rated[number * RANKED :][:RANKED], [(it.provisional, it.points) for it in rated]
    lines = tuple(
        (
            str(1 + merits.index((it.provisional, it.points))),
            it.name,
            f"{it.wins}–{it.games - it.wins}",
            points(words, it.points) + "?" * it.provisional,
        )
        for it in shown
    )
    head = "", "", words.text("club.standings.wins"), words.text("home.club.rating")
    own = tuple(line for line, it in enumerate(shown) if it.person == person)
    more = len(rated) > (number + 1) * RANKED
    return Section(
        "ratings",
        lines=() if shown else (words.text("home.club.unrated"),),
        grid=Grid(head, lines, own=own) if shown else None,
        offers=groups(turning(words, at(club, "ratings"), number, more, _UP_AND_DOWN)),
        notes=(words.text("home.club.provisional", games=sure_after),) * any(it.provisional for it in shown),
    )


def _event(words: Words, it: Outcome, calendar: Calendar) -> Row:
    event, name = it.event, events.name_of(words, it.event)
    if it.status == "over":
        ended = day(words, calendar.local(event.ended).date()) if event.ended else ""
        state = listed(winners_of(words, it), ended)
    elif isinstance(event, Tournament) and event.round:
        state = f"▶️ {events.round_name(words, event, event.round)}"
    else:
        state = words.text(f"club.events.{it.status}")
    return Row(name, state, marked=it.status != "over", offer=Offer("event", name, path("event", event.id)))
