"""Past games: a list of them, and one with its rounds."""

from collections.abc import Sequence, Set
from typing import Protocol

from msgspec.structs import replace

from tichu_core.club.calendar import Calendar
from tichu_core.present.club.dates import day
from tichu_core.present.home.page import (
    Offer,
    Page,
    Row,
    Section,
    Side,
    groups,
    listed,
    path,
    points,
    turning,
)
from tichu_core.records.writing import RoundRecord, start_of
from tichu_core.rules.seats import PerSeat, Score, team_of
from tichu_core.table.current import Unrated
from tichu_core.table.names import distinct
from tichu_core.text import Words

LISTED = 10  # games on a page


class Game(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def ended(self) -> float: ...
    @property
    def persons(self) -> PerSeat[str | None]: ...
    @property
    def names(self) -> PerSeat[str]: ...
    @property
    def totals(self) -> Score: ...
    @property
    def winner(self) -> int | None: ...
    @property
    def rounds(self) -> tuple[RoundRecord, ...]: ...
    @property
    def unrated(self) -> Unrated | None: ...
    @property
    def daily(self) -> bool: ...


def listing(
    words: Words,
    games: Sequence[Game],
    voided: Set[str],
    person: str,
    calendar: Calendar,
    base: str,
    page: int,
) -> Section:
    """`games` run to one past this page."""
    rows = tuple(
        Row(
            _about(words, it, it.id in voided, person, calendar),
            sides=sides(words, it),
            offer=Offer("game", words.text("home.games.one"), path("game", it.id)),
        )
        for it in games[:LISTED]
    )
    none = () if rows else (words.text("club.history.none"),)
    return Section(
        "games", "", none, rows=rows, offers=groups(turning(words, base, page, len(games) > LISTED))
    )


def game(words: Words, it: Game, voided: bool, person: str, calendar: Calendar, back: str) -> Page:
    here, totals = path("game", it.id), [start_of(it.rounds, it.totals)]
    for each in it.rounds:
        totals.append((totals[-1][0] + each.round.tally.score[0], totals[-1][1] + each.round.tally.score[1]))
    result = Section(
        "result",
        rows=(Row(_about(words, it, voided, person, calendar), sides=sides(words, it)),),
        chart=tuple(zip(*totals, strict=True)) if it.rounds[1:] else (),
    )
    rows = tuple(
        Row(
            title := words.text("present.score.round", round=number),
            aside=" : ".join(points(words, score) for score in each.round.tally.score),
            offer=Offer("replay", title, replay=path(here, number)),
        )
        for number, each in enumerate(it.rounds, 1)
    )
    review = Offer("review", words.text("losses.game.offer"), path("review", it.id))
    result = replace(result, offers=groups([review] if it.rounds and person in it.persons else []))
    note = words.text("home.games.replay" if rows else "home.games.no_record")
    return Page(
        here, words.text("home.games.one"), (result, Section("rounds", "", (note,), rows=rows)), back=back
    )


def sides(words: Words, it: Game) -> tuple[Side, ...]:
    names = distinct([name or words.text(f"core.computer.{seat}") for seat, name in enumerate(it.names)])
    return tuple(
        Side(str(words.team(names, team)), points(words, it.totals[team]), team == it.winner)
        for team in (0, 1)
    )


def _about(words: Words, it: Game, voided: bool, person: str, calendar: Calendar) -> str:
    date = day(words, calendar.local(it.ended).date())
    if not voided and (it.daily or it.unrated is Unrated.DUPLICATE):  # whose own score decides nothing
        return listed(date, words.text("daily.title" if it.daily else "duplicate.name"))
    outcome = "voided" if voided else "unfinished" if it.winner is None else ""
    if not outcome and person in it.persons:
        outcome = "victory" if team_of(it.persons.index(person)) == it.winner else "defeat"
    return listed(date, outcome and words.text(f"club.history.{outcome}"))
