"""All that a club has played, as it is exported."""

from msgspec import Struct

from tichu_core.club.outcomes import Outcome
from tichu_core.club.seasons import Row, Season
from tichu_core.rules.seats import PerSeat, Score


class Game(Struct, frozen=True):
    id: str
    ended: float
    names: PerSeat[str]  # of those who began it; empty for a computer
    totals: Score
    winner: int | None
    forfeited: bool


class Rated(Struct, frozen=True):
    name: str
    points: int
    games: int
    wins: int
    provisional: bool


class ClubResults(Struct, frozen=True):
    games: list[Game]  # the earliest first
    events: list[Outcome]
    event_of: dict[str, Outcome]  # by the id of a game
    seasons: list[tuple[Season, list[Row]]]  # the last and the present one
    ratings: list[Rated]
