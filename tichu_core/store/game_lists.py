"""Past games as a page lists them: by their scores, and none whose deals are still hidden."""

from collections.abc import Iterable
from typing import NamedTuple

from tichu_core.club.naming import game_at
from tichu_core.club.night import Night, table_id
from tichu_core.store import history, results, revealed
from tichu_core.store.database import Row, Sql, first
from tichu_core.store.history import PastGame

MOST_OF_NIGHT = 48  # the latest
_LATEST = (
    "SELECT DISTINCT game_id, results.ended FROM results JOIN games ON id = game_id "
    f"WHERE {{}} = ? AND {revealed.PUBLIC} ORDER BY results.ended DESC, game_id LIMIT ? OFFSET ?"
)


class Listed(NamedTuple):
    games: list[PastGame]  # the latest first
    voided: set[str]


class Kept(NamedTuple):
    game: PastGame  # with no rounds once its record has been dropped
    club: str
    players: set[str]
    voided: bool


def of_person(sql: Sql, person: str, limit: int, skip: int) -> Listed:
    return _listed(sql, sql(_LATEST.format("person"), person, limit, skip))


def of_club(sql: Sql, club: str, limit: int, skip: int) -> Listed:
    return _listed(sql, sql(_LATEST.format("club"), club, limit, skip))


def of_night(sql: Sql, night: Night) -> list[PastGame]:
    """Those that count."""
    found = _listed(
        sql, [(game_at(table_id(night, it + 1)),) for it in range(night.numbered)[-MOST_OF_NIGHT:]]
    )
    return [it for it in found.games if it.id not in found.voided]


def find(sql: Sql, id: str) -> Kept | None:
    if not first(sql(f"SELECT 1 FROM games WHERE id = ? AND {revealed.PUBLIC}", id)):
        return None
    game, rows = history.past_game(sql, id) or history.score_of(sql, id), results.of_game(sql, id)
    if game is None or not rows:
        return None
    return Kept(game, rows[0].club, {it.person for it in rows}, any(it.voided for it in rows))


def _listed(sql: Sql, rows: Iterable[Row]) -> Listed:
    ids = [row[0] for row in rows]
    return Listed([game for id in ids if (game := history.score_of(sql, id))], history.voided(sql, ids))
