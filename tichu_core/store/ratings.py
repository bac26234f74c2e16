"""Each club's ratings: its opening balances, and then its results in order. These are long reads.

The model is openskill's Plackett-Luce for teams.
"""

import time
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from tichu_core.rules.seats import SEATS, team_of
from tichu_core.store import orders, results
from tichu_core.store.database import Row, Sql
from tichu_core.store.results import ANONYMOUS, Result

PROVISIONAL_GAMES = 5
_MU, _SIGMA = 25.0, 25 / 3  # openskill's newcomer


class Rating(Struct, frozen=True):
    person: str
    name: str
    mu: float = _MU
    sigma: float = _SIGMA
    games: int = 0
    wins: int = 0

    @property
    def provisional(self) -> bool:
        return self.games < PROVISIONAL_GAMES

    @property
    def points(self) -> int:
        """The estimate of skill, scaled so that a newcomer has 1,000. Its certainty earns nothing."""
        return round(1000 + 40 * (self.mu - _MU))


class _Count(Struct):
    """Where a club's ratings stood after its first rows of results."""

    rows: int = 0
    digest: int = 0  # of those rows and the opening balances
    ratings: dict[str, Rating] = {}
    changes: dict[tuple[str, int], tuple[int, int]] = {}  # points before and after, by game and seat


def top(sql: Sql, club: str, limit: int) -> list[Rating]:
    banned, everyone = orders.banned(sql), _count(sql, club).ratings.values()
    named = (it for it in everyone if not it.person.startswith(ANONYMOUS) and it.person not in banned)
    return sorted(named, key=lambda it: (it.provisional, -it.mu, it.person))[:limit]


def points_by_person(sql: Sql, club: str) -> dict[str, int]:
    return {it.person: it.points for it in top(sql, club, 1 << 30)}


def of(sql: Sql, club: str, person: str) -> Rating | None:
    return _count(sql, club).ratings.get(person)


def changes(sql: Sql, game_id: str) -> list[Result]:
    """A game's rated results, each with the points before and after it."""
    rated = [it for it in results.of_game(sql, game_id) if it.rated and not it.voided]
    if not rated or rated[0].opening:
        return rated
    found = _count(sql, rated[0].club).changes
    return [
        replace(it, rating_before=found[game_id, it.seat][0], rating_after=found[game_id, it.seat][1])
        for it in rated
    ]


@lru_cache(maxsize=64)
def _last_count(club: str) -> list[_Count]:
    return [_Count()]


def _count(sql: Sql, club: str) -> _Count:
    """Goes on from the last count if the results still begin as they did, so it can never be outdated."""
    query = "SELECT person, name, mu, sigma, games, wins FROM opening_ratings WHERE club = ? ORDER BY 1"
    opening = tuple(sql(query, club))
    rows = tuple(
        sql(
            "SELECT game_id, seat, person, name, won, rated FROM results WHERE club = ? "
            "AND number < 4 AND opening = 0 AND voided = 0 ORDER BY ended, game_id, number",
            club,
        )
    )
    (last,) = _last_count(club)
    if last.digest != hash((opening, rows[: last.rows])):
        last = _Count(ratings={it[0]: Rating(*it) for it in opening})
    count = _Count(len(rows), hash((opening, rows)), dict(last.ratings), dict(last.changes))
    for _, game in groupby(rows[last.rows :], key=lambda row: row[0]):
        _rate(count, list(game))
        time.sleep(0)  # lets the threads that play and save have the interpreter
    _last_count(club)[0] = count
    return count


def _rate(count: _Count, starters: Sequence[Row]) -> None:
    """Each is rated as if their team had had their result, since a leaver loses even where the team wins."""
    from openskill.models import PlackettLuce  # slow to import, and few tables need it

    model, persons, skills = PlackettLuce(), {it[1]: it[2] for it in starters}, {}
    old = [count.ratings.get(persons.get(seat, ""), Rating("", "")) for seat in SEATS]
    for game_id, seat, person, name, won, _ in (it for it in starters if it[5]):
        winner, was = team_of(seat) if won else 1 - team_of(seat), old[seat]
        if winner not in skills:
            # The winners first: given ranks, the library sorts them in a way that leaves garbage.
            teams = [[model.rating(it.mu, it.sigma) for it in old[team::2]] for team in (winner, 1 - winner)]
            skills[winner] = model.rate(teams)
        skill = skills[winner][team_of(seat) != winner][seat // 2]
        new = count.ratings[person] = Rating(
            person, name, skill.mu, skill.sigma, was.games + 1, was.wins + won
        )
        count.changes[game_id, seat] = was.points, new.points
