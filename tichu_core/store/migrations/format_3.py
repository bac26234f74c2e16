"""The part of the step to format 3 that SQL cannot do. It takes what format 1 left, too."""

import contextlib
from collections import defaultdict
from typing import Any

import msgspec

from tichu_core.records.packing import Damaged, pack, unpack
from tichu_core.store import markers, results, secrets
from tichu_core.store.database import Sql, insert
from tichu_core.store.migrations.table import unpack_table, with_persons
from tichu_core.store.results import Counts, Result
from tichu_core.table.forgetting import mentioned
from tichu_core.table.played import PlayedRound


def convert(sql: Sql) -> None:
    _notes(sql)
    _logs(sql)
    _games(sql)


def _notes(sql: Sql) -> None:
    """Events, secrets and lifted bans get tables of their own."""
    test = "space IN ('club.nights', 'club.tournaments', 'ticket secret') OR key = 'link secret'"
    for space, key, packed in list(sql(f"SELECT * FROM notes WHERE {test}")):
        with contextlib.suppress(msgspec.DecodeError):
            value = msgspec.msgpack.decode(packed)
            if isinstance(value, bytes):
                secrets.keep(sql, "links" if key == "link secret" else f"tickets {key}", value)
            else:
                insert(sql, "events", (value["id"], space[len("club.") : -1], key, 0, 0, pack(value)))
    for (person,) in list(sql("SELECT key FROM notes WHERE space = 'unbanned'")):
        markers.leave(sql, "note", f"banned {person}")
    sql(f"DELETE FROM notes WHERE {test} OR space = 'unbanned'")


def _logs(sql: Sql) -> None:
    """A sound table's log begins afresh, as its entries were meant for the old rules of a table."""
    sql("INSERT INTO mentions SELECT * FROM seats WHERE 1 = 1 ON CONFLICT DO NOTHING")
    for (id,) in list(sql("SELECT id FROM tables")):
        ((seq, state),) = sql("SELECT seq, state FROM tables WHERE id = ?", id)
        with contextlib.suppress(Damaged):
            table = unpack_table(state)
            sql("DELETE FROM log WHERE table_id = ?", id)
            insert(sql, "log", (id, seq, state))
            for person in filter(None, mentioned(table)):
                insert(sql, "mentions", (id, person))


def _games(sql: Sql) -> None:
    """Parts each game from its record. Careers and ratings hold every result so far."""
    clubs = {club for (club,) in sql("SELECT DISTINCT club FROM opening_ratings")}
    found: dict[str, dict[str, tuple[Result, Counts]]] = defaultdict(dict)
    for id, person, name, club, ended, seat, won, rated, computers, before, after, *sums in sql(
        "SELECT * FROM outcomes"
    ):
        facts = (seat, True, won, rated, computers, False, True, before, after)
        found[id][person] = Result(id, 0, person, name, club, ended, *facts), Counts(*sums)
    for id, home in list(sql("SELECT id, home FROM games")):
        ((packed,),) = sql("SELECT game FROM games WHERE id = ?", id)
        with contextlib.suppress(Damaged):
            # A home is its club, or a part of it that is named after a colon.
            club = next((it for it in (home, home.rpartition(":")[0]) if it in clubs), "")
            _game(sql, unpack(packed, dict), club, found[id])
    for rows in found.values():
        for number, (result, counts) in enumerate(sorted(rows.values(), key=lambda it: it[0].person)):
            results.add(sql, msgspec.structs.replace(result, number=number), counts)


def _game(sql: Sql, game: dict[str, Any], club: str, rows: dict[str, tuple[Result, Counts]]) -> None:
    id, persons, names, winner = game["id"], game["persons"], game["names"], game["winner"]
    listed = {it for (it,) in sql("SELECT person FROM players WHERE game_id = ?", id)} | set(persons)
    known = {(seat, names[seat]): it for seat, it in enumerate(persons) if it}
    known |= {(it.seat, it.name): person for person, (it, _) in rows.items()}
    kept = dict(enumerate(persons)) if listed <= set(persons) else {}
    rounds = [msgspec.convert(with_persons(it, known, kept), PlayedRound) for it in game.pop("rounds")]
    # The limit of rounds was not stored, but it shows where it ended the game.
    limit = len(rounds) if winner is not None and max(game["totals"]) < game["target"] else 0
    rules = {"target": game.pop("target"), "high_phoenix": game.pop("high_phoenix", False), "rounds": limit}
    sql("UPDATE games SET game = ?, record = ? WHERE id = ?", pack(game | {"rules": rules}), pack(rounds), id)
    # Format 1 had no outcomes, and neither format had one for someone who neither won nor lost.
    for person in listed - {None, *rows}:
        seat = persons.index(person) if person in persons else 0
        counted = person in persons and winner is not None
        result = Result(
            *(id, 0, person, names[seat] if person in persons else "", club, game["ended"], seat, counted),
            won=counted and winner == seat % 2,
            rated=counted and game["rated"] and bool(club),
            computers=not all(names[1 - seat % 2 :: 2]),
            opening=True,
        )
        rows[person] = result, results.count(rounds, person)
