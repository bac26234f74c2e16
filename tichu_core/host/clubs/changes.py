"""What a front hears of its clubs. Each is told once it is saved."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from msgspec.structs import replace

from tichu_core.club.commands import Command, Enter
from tichu_core.club.matches import Match
from tichu_core.club.night import Night
from tichu_core.club.outcomes import Event, Outcome
from tichu_core.club.seasons import Row, Season
from tichu_core.club.sheets.sheet import Sheet, Stage
from tichu_core.club.signups import Member
from tichu_core.club.tournament import Tournament
from tichu_core.host.arbiter import Arbiter
from tichu_core.rules.seats import Score


@dataclass(frozen=True)
class TablesOpening:
    """Comes before they exist. Each is then filled and begun at once."""

    home: str
    ids: list[str]


@dataclass(frozen=True)
class SeatFree:
    """At a night's table, and nobody who waits can take it."""

    arbiter: Arbiter


@dataclass(frozen=True)
class NightChanged:
    """The two are the same when only time has passed."""

    before: Night
    after: Night | None  # None once it has ended


@dataclass(frozen=True)
class NightOpened:
    """At the time that it was set for."""

    night: Night


@dataclass(frozen=True)
class NightSettled:
    """An ended night's last game is over, or one of its games has been voided."""

    outcome: Outcome


@dataclass(frozen=True)
class TournamentChanged:
    """The two are the same when only time has passed."""

    before: Tournament
    after: Tournament

    @property
    def corrects(self) -> bool:
        if self._reinstates:
            return True
        now = {match.number: match.result for match in self.after.matches}
        return any(it.number and it.result and it.result != now.get(it.number) for it in self.before.matches)

    @property
    def ends_round(self) -> bool:
        """Or changes the standings that the last one ended with."""
        before, it = self.before, self.after
        corrected = it.round == before.round and [m.result for m in it.matches] != [
            m.result for m in before.matches
        ]
        changed = it.over != before.over or corrected or self._reinstates
        return bool(it.round and not it.undecided and (before.undecided or changed))

    @property
    def _reinstates(self) -> bool:
        """After the end, which can give it another winner though no result changes."""
        return self.before.withdrawn != self.after.withdrawn and self.before.over


@dataclass(frozen=True)
class PlayerCalled:
    tournament: Tournament
    match: Match
    person: str
    ready: set[str]
    deadline: float | None  # in seconds since 1970; it can only be put off


@dataclass(frozen=True)
class MatchStuck:
    """All four came, but never at once, so the organiser is to settle it."""

    tournament: Tournament
    match: Match


@dataclass(frozen=True)
class ResultCorrected:
    tournament: Tournament
    match: Match
    person: str  # one of its players


@dataclass(frozen=True)
class MatchScored:
    """Its duplicate round has closed."""

    tournament: Tournament
    match: Match
    person: str  # one of its players


@dataclass(frozen=True)
class ResultReferred:
    """A match has ended out of the host's sight, and its score stands if the organiser sends `entry`."""

    tournament: Tournament
    entry: Enter


@dataclass(frozen=True)
class Done:
    """A director's change. `what` names its words."""

    what: str
    event: Event | None
    members: tuple[Member, ...]
    undo: Command | None = None
    score: Score | None = None
    also: tuple[str, ...] = ()  # who is told, besides those who are named

    @property
    def persons(self) -> list[str]:
        return [it for it in (*(one.person for one in self.members), *self.also) if it]


@dataclass(frozen=True)
class Concerned:
    person: str
    done: Done


@dataclass(frozen=True)
class SeasonClosed:
    club: str
    season: Season
    rows: list[Row]
    following: Season
    again: bool  # since a correction has changed its winners


@dataclass(frozen=True)
class SearchChanged:
    person: str
    how: Literal["changed", "offered", "ended", "needed", "nobody_came"]  # "offered" a seat, or computers


@dataclass(frozen=True)
class SheetChanged:
    home: str
    before: Sheet | None  # None for a new one
    after: Sheet
    club: str = ""  # of its event


def sheet_changes(before: Event, after: Event) -> list[SheetChanged]:
    """A sheet that has gone with its match is told as closed."""
    old = {it.id: it for it in before.sheets}
    new = {id: replace(it, stage=Stage.CLOSED) for id, it in old.items()} | {it.id: it for it in after.sheets}
    return [
        SheetChanged(after.home, old.get(id), it, after.club) for id, it in new.items() if it != old.get(id)
    ]


ClubChange: TypeAlias = (
    TablesOpening | SeatFree | NightChanged | NightOpened | NightSettled
    | Concerned | SeasonClosed | SearchChanged | SheetChanged
    | TournamentChanged | PlayerCalled | MatchStuck | MatchScored | ResultCorrected | ResultReferred
)  # fmt: skip
