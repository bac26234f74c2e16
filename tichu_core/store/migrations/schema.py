"""The store's layout, as the steps that lead from each format version to the next."""

from tichu_core.store import history, tables
from tichu_core.store.database import Database, Sql, StoreError, first

# A released step never changes. A new format is a new step, with a stored sample in the tests.
MIGRATIONS: list[tuple[str, ...]] = [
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
    (),
]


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


def migrate(database: Database) -> None:
    def work(sql: Sql) -> None:
        for statements in MIGRATIONS[stored_version(sql, database) :]:
            for statement in statements:
                sql(statement.format(blob=database.blob))
        derive(sql)
        sql("UPDATE format SET version = ?", len(MIGRATIONS))

    if version(database) < len(MIGRATIONS):
        database.transact(work, writing=True)


def derive(sql: Sql) -> None:
    """Adds the rows that follow from others, which an older format or a damaged store lacks."""
    tables.index_all_mentions(sql)
    history.add_missing_outcomes(sql)
