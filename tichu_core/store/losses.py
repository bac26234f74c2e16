"""Each person's points lost in each round. A row is written with its round, and waits there for the coach."""

from msgspec import Struct
from msgspec.structs import astuple

from tichu_core.coach import daily
from tichu_core.coach.losses import Losses
from tichu_core.coach.progress import MOST_ROUNDS
from tichu_core.records.packing import pack, unpack
from tichu_core.records.situation import REPEATABLE, Situation, situation_of
from tichu_core.rules.round import Finished
from tichu_core.rules.seats import Seat, team_of
from tichu_core.store.database import Sql, first, insert
from tichu_core.table.played import PlayedRound
from tichu_core.table.source import Daily
from tichu_core.table.state import Table

BACKLOG = 2000  # rounds that wait, besides daily deals. Past that, the oldest is left unjudged.
_KEY = "game_id = ? AND number = ? AND seat = ?"
_WAITING = "coach = ''"
AREAS = ", ".join(Losses.__struct_fields__)


class Key(Struct, frozen=True):
    game_id: str
    number: int  # of the round, from 1
    seat: Seat


class Job(Struct, frozen=True):
    round: Finished
    situation: Situation


class Waiting(Struct, frozen=True):
    key: Key
    person: str
    day: int  # 0 unless it is a daily deal
    job: bytes


def add_round(sql: Sql, table: Table, number: int, wall: float, only: Seat | None = None) -> None:
    """For each person whose own work this finished round was."""
    if table.game is None or not table.terms.kept:
        return
    rounds = [unpack(it, PlayedRound) for it in table.archive[number - 1 :]]
    played, source = rounds[0], table.source
    situation = situation_of(rounds, table.game, 1)._replace(sheet=table.game.sheet[: number - 1])
    job = pack(Job(played.round, REPEATABLE if played.repeatable else situation))
    day = source.day if isinstance(source, Daily) and wall < daily.closes(source.day) else 0
    scores = played.round.tally.score
    for seat, person in enumerate(played.persons):
        if person and seat not in played.helped and only in (None, seat):
            score = scores[team_of(seat)] - scores[1 - team_of(seat)]
            row = (table.game_id, number, seat, person, wall, day, score, "", *astuple(Losses()), job)
            insert(sql, "losses", row)
    others = f"FROM losses WHERE {_WAITING} AND day = 0"
    oldest = first(sql(f"SELECT ended {others} ORDER BY ended DESC LIMIT 1 OFFSET ?", BACKLOG))
    if oldest is not None:
        sql(f"DELETE {others} AND ended <= ? AND ended < ?", oldest, wall)


def waiting(sql: Sql, limit: int, daily_only: bool = False) -> list[Waiting]:
    """Daily deals in the order of their coming, and then other rounds, the latest first."""
    query = f"SELECT game_id, number, seat, person, day, job FROM losses WHERE {_WAITING} AND "
    rows = list(sql(query + "day > 0 ORDER BY day, ended LIMIT ?", limit))
    rows += [] if daily_only else sql(query + "day = 0 ORDER BY ended DESC LIMIT ?", limit - len(rows))
    return [Waiting(Key(*row[:3]), *row[3:]) for row in rows]


def find(sql: Sql, key: Key) -> Losses | Waiting | None:
    for coach, person, day, job, *areas in list(
        sql(f"SELECT coach, person, day, job, {AREAS} FROM losses WHERE {_KEY}", *astuple(key))
    ):
        return Losses(*areas) if coach else Waiting(key, person, day, job)
    return None


def backlog(sql: Sql) -> dict[str, int]:
    query = f"SELECT COUNT(*) FROM losses WHERE {_WAITING} AND day "
    return {"daily": first(sql(query + "> 0")), "other": first(sql(query + "= 0"))}


def save(sql: Sql, it: Waiting, coach: str, losses: Losses) -> bool:
    """False if its person has been forgotten meanwhile. A daily deal keeps its round, for another coach."""
    areas = ", ".join(f"{name} = ?" for name in Losses.__struct_fields__)
    values = (coach, it.job if it.day else b"", *astuple(losses), *astuple(it.key))
    sql(f"UPDATE losses SET coach = ?, job = ?, {areas} WHERE {_KEY}", *values)
    return find(sql, it.key) is not None


def drop(sql: Sql, key: Key) -> None:
    sql(f"DELETE FROM losses WHERE {_KEY}", *astuple(key))


def judge_again(sql: Sql, coach: str, wall: float) -> None:
    """So that no ranking mixes two coaches, this one takes over each day that is open, or unfinished."""
    days = {day for (day,) in sql(f"SELECT DISTINCT day FROM losses WHERE {_WAITING} AND day > 0")}
    for day in days | {daily.day_at(wall), daily.day_at(wall - daily.LATE)}:
        sql("UPDATE losses SET coach = '' WHERE day = ? AND coach != ? AND LENGTH(job) > 0", day, coach)


def of_person(sql: Sql, person: str) -> list[Losses]:
    """Their last rounds, the earliest first, as far as the coach of the very last has judged them."""
    mine, latest = "FROM losses WHERE person = ?", "ORDER BY ended DESC, number DESC LIMIT ?"
    coach = first(sql(f"SELECT coach {mine} AND coach != '' {latest}", person, 1))
    rows = sql(f"SELECT {AREAS} {mine} AND coach = ? {latest}", person, coach or "none", MOST_ROUNDS)
    return [Losses(*row) for row in rows][::-1]


def prune(sql: Sql, before: float) -> None:
    """The figures stay, as results do. The cards go with the records."""
    sql(f"DELETE FROM losses WHERE {_WAITING} AND ended < ?", before)
    sql("UPDATE losses SET job = ? WHERE LENGTH(job) > 0 AND ended < ?", b"", before)


def forget(sql: Sql, person: str) -> None:
    sql("DELETE FROM losses WHERE person = ?", person)
