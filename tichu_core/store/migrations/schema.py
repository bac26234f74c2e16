"""The store's layout, as the steps that lead from each format version to the next."""

import contextlib
from collections.abc import Callable
from functools import cache

from tichu_core.store.database import Database, Sql, StoreError, first
from tichu_core.store.migrations import format_3
from tichu_core.store.sqlite import Sqlite

# A released step never changes. A new format is a new step, with a stored sample in the tests.
MIGRATIONS: list[tuple[str | Callable[[Sql], None], ...]] = [
    (
        "CREATE TABLE format (version INTEGER NOT NULL)",
        "INSERT INTO format VALUES (0)",
        """CREATE TABLE tables (
            id TEXT PRIMARY KEY, role TEXT NOT NULL, code TEXT NOT NULL, name TEXT NOT NULL,
            home TEXT NOT NULL, status TEXT NOT NULL, timer TEXT NOT NULL, seq BIGINT NOT NULL,
            touched DOUBLE PRECISION NOT NULL, due DOUBLE PRECISION NOT NULL, state {blob} NOT NULL)""",
        "CREATE INDEX tables_by_code ON tables (code)",
        "CREATE INDEX tables_by_home ON tables (home)",
        "CREATE TABLE seats (table_id TEXT, person TEXT, PRIMARY KEY (table_id, person))",
        "CREATE INDEX seats_by_person ON seats (person)",
        "CREATE TABLE log (table_id TEXT, seq BIGINT, entry {blob} NOT NULL, PRIMARY KEY (table_id, seq))",
        "CREATE TABLE clocks (role TEXT PRIMARY KEY, seconds DOUBLE PRECISION NOT NULL)",
        "CREATE TABLE notes (space TEXT, key TEXT, value {blob} NOT NULL, PRIMARY KEY (space, key))",
        """CREATE TABLE games (
            id TEXT PRIMARY KEY, home TEXT NOT NULL, ended DOUBLE PRECISION NOT NULL,
            game {blob} NOT NULL)""",
        "CREATE INDEX games_by_home ON games (home, ended)",
        "CREATE INDEX games_by_age ON games (ended)",
        """CREATE TABLE results (
            game_id TEXT, person TEXT, ended DOUBLE PRECISION NOT NULL, PRIMARY KEY (game_id, person))""",
        "CREATE INDEX results_by_person ON results (person, ended)",
        "CREATE TABLE careers (person TEXT PRIMARY KEY, career {blob} NOT NULL)",
        """CREATE TABLE ratings (
            club TEXT, person TEXT, name TEXT NOT NULL, mu DOUBLE PRECISION NOT NULL,
            sigma DOUBLE PRECISION NOT NULL, games INTEGER NOT NULL, wins INTEGER NOT NULL,
            PRIMARY KEY (club, person))""",
    ),
    (
        "CREATE TABLE mentions (table_id TEXT, person TEXT, PRIMARY KEY (table_id, person))",
        "CREATE INDEX mentions_by_person ON mentions (person)",
        """CREATE TABLE outcomes (
            game_id TEXT, person TEXT, name TEXT NOT NULL, club TEXT NOT NULL,
            ended DOUBLE PRECISION NOT NULL, seat INTEGER NOT NULL, won INTEGER NOT NULL,
            rated INTEGER NOT NULL, computers INTEGER NOT NULL,
            rating_before INTEGER NOT NULL, rating_after INTEGER NOT NULL, rounds INTEGER NOT NULL,
            tichus INTEGER NOT NULL, tichus_won INTEGER NOT NULL, grands INTEGER NOT NULL,
            grands_won INTEGER NOT NULL, double_victories INTEGER NOT NULL,
            PRIMARY KEY (game_id, person))""",
        "CREATE INDEX outcomes_by_person ON outcomes (person, ended)",
        "CREATE INDEX outcomes_by_club ON outcomes (club, ended)",
    ),
    (
        "ALTER TABLE careers RENAME TO opening_careers",
        "ALTER TABLE ratings RENAME TO opening_ratings",
        "CREATE TABLE players AS SELECT game_id, person FROM results",
        "CREATE INDEX players_by_game ON players (game_id)",
        "DROP TABLE results",
        """CREATE TABLE results (
            game_id TEXT, number INTEGER, person TEXT NOT NULL, name TEXT NOT NULL, club TEXT NOT NULL,
            ended DOUBLE PRECISION NOT NULL, seat INTEGER NOT NULL, counted INTEGER NOT NULL,
            won INTEGER NOT NULL, rated INTEGER NOT NULL, computers INTEGER NOT NULL,
            voided INTEGER NOT NULL, opening INTEGER NOT NULL, rating_before INTEGER NOT NULL,
            rating_after INTEGER NOT NULL, rounds INTEGER NOT NULL, tichus INTEGER NOT NULL,
            tichus_won INTEGER NOT NULL, grands INTEGER NOT NULL, grands_won INTEGER NOT NULL,
            double_victories INTEGER NOT NULL, PRIMARY KEY (game_id, number))""",
        "CREATE INDEX results_by_person ON results (person, ended)",
        "CREATE INDEX results_by_club ON results (club, ended)",
        "ALTER TABLE games ADD COLUMN record {blob}",
        "UPDATE games SET record = game",  # which stays only where that is damaged
        "ALTER TABLE games ADD COLUMN hidden_by TEXT NOT NULL DEFAULT ''",
        "DROP INDEX games_by_age",
        "CREATE INDEX records_by_age ON games (ended) WHERE LENGTH(record) > 0",
        """CREATE TABLE events (
            id TEXT PRIMARY KEY, kind TEXT NOT NULL, home TEXT NOT NULL, opened DOUBLE PRECISION NOT NULL,
            shelved INTEGER NOT NULL, state {blob} NOT NULL)""",
        "CREATE INDEX events_by_home ON events (home)",
        "CREATE INDEX events_in_use ON events (opened, id) WHERE shelved = 0",
        """CREATE TABLE secrets (
            purpose TEXT, secret {blob}, number INTEGER NOT NULL, PRIMARY KEY (purpose, secret))""",
        "CREATE TABLE markers (hash TEXT PRIMARY KEY, stamp TEXT NOT NULL, value TEXT NOT NULL)",
        """CREATE TABLE losses (
            game_id TEXT, number INTEGER, seat INTEGER, person TEXT NOT NULL,
            ended DOUBLE PRECISION NOT NULL, day INTEGER NOT NULL, score INTEGER NOT NULL,
            coach TEXT NOT NULL, calls INTEGER NOT NULL, exchange INTEGER NOT NULL, leads INTEGER NOT NULL,
            following INTEGER NOT NULL, job {blob} NOT NULL, PRIMARY KEY (game_id, number, seat))""",
        "CREATE INDEX losses_by_person ON losses (person, ended)",
        "CREATE INDEX losses_by_day ON losses (day, ended)",
        "CREATE INDEX losses_to_judge ON losses (day, ended) WHERE coach = ''",
        """CREATE TABLE tries (
            day INTEGER, person TEXT, name TEXT NOT NULL, table_id TEXT NOT NULL, game_id TEXT NOT NULL,
            deals TEXT NOT NULL, PRIMARY KEY (day, person))""",
        "CREATE INDEX tries_by_person ON tries (person)",
        """CREATE TABLE ranked_in (
            day INTEGER, club TEXT, person TEXT, title TEXT NOT NULL, PRIMARY KEY (day, club, person))""",
        "CREATE INDEX ranked_in_by_person ON ranked_in (person, day)",
        format_3.convert,
        "DROP TABLE players",
        "DROP TABLE outcomes",
    ),
]
# Tables whose rows follow from other rows, so that neither a backup nor a salvage needs them.
DERIVED = ("format", "seats", "mentions")


def stored_version(sql: Sql, database: Database) -> int:
    return int(first(sql("SELECT version FROM format"))) if database.has_table(sql, "format") else 0


def version(database: Database) -> int:
    """The store's format, 0 if it is empty. One from a later release is refused untouched."""
    found = database.transact(lambda sql: stored_version(sql, database), writing=False)
    if found > len(MIGRATIONS):
        raise StoreError(
            f"A newer tichu wrote {database.name} (format {found}; this one reads up to {len(MIGRATIONS)}). "
            "Upgrade tichu."
        )
    return found


def migrate(database: Database, to: int | None = None) -> None:
    steps = MIGRATIONS[:to]

    def work(sql: Sql) -> None:
        for statements in steps[stored_version(sql, database) :]:
            for it in statements:
                sql(it.format(blob=database.blob)) if isinstance(it, str) else it(sql)
        sql("UPDATE format SET version = ?", len(steps))

    if version(database) < len(steps):
        database.transact(work, writing=True)


@cache
def layout(version: int) -> dict[str, dict[str, str]]:
    """The tables of a format that are not derived, each with its columns and their types."""

    def read(sql: Sql) -> dict[str, dict[str, str]]:
        names = [it for (it,) in sql("SELECT name FROM sqlite_master WHERE type = 'table'")]
        query = "SELECT name, type FROM pragma_table_info(?)"
        return {it: {row[0]: row[1] for row in sql(query, it)} for it in names if it not in DERIVED}

    with contextlib.closing(Sqlite(None)) as database:
        migrate(database, version)
        return database.transact(read, writing=False)
