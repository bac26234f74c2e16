"""Games that have ended. A game's score and rules stay for good, and its record until retention drops it."""

import contextlib
import logging
import os
from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from tichu_core.club import fairness
from tichu_core.records.packing import Damaged, pack, unpack
from tichu_core.records.writing import RoundRecord
from tichu_core.rules.game import Rules
from tichu_core.rules.seats import SEATS, PerSeat, Score, Seat, team_of, with_seat
from tichu_core.store import daily, losses, markers, results, revealed
from tichu_core.store.database import Row, Sql, first, insert
from tichu_core.store.events import IN_CLUB
from tichu_core.store.results import ANONYMOUS, Result
from tichu_core.store.statistics import opening_career
from tichu_core.table.current import Unrated
from tichu_core.table.played import UNNAMED, PlayedRound
from tichu_core.table.source import Daily
from tichu_core.table.state import Table

_RECORDED = "LENGTH(record) > 0"
_OPEN = f"{_RECORDED} AND {revealed.PUBLIC}"
_NO_ROUNDS = pack(())
_log = logging.getLogger(__name__)


class AsPlayed(Struct, frozen=True):
    """How a game ended, before an organiser corrected it."""

    totals: Score
    winner: int | None
    results: dict[int, tuple[bool, bool]]  # whether each was won, and rated, by its number


class PastGame(Struct, frozen=True):
    """A game that was won or, with no `winner`, given up."""

    id: str
    ended: float  # seconds since 1970
    persons: PerSeat[str | None]
    names: PerSeat[str]  # empty for a computer
    rules: Rules
    totals: Score
    winner: int | None
    rated: bool
    unrated: Unrated | None = None  # why
    rounds: tuple[RoundRecord, ...] = ()  # its record, which is stored apart
    forfeited: tuple[Seat, ...] = ()  # whose people lose it, whoever wins
    stood_in: tuple[Seat, ...] = ()  # whose people made too few moves for a win to be rated
    as_played: AsPlayed | None = None
    daily: bool = False


def has_ended(sql: Sql, table: Table) -> bool:
    return bool(first(sql("SELECT 1 FROM results WHERE game_id = ? LIMIT 1", table.game_id)))


def record(sql: Sql, table: Table, ended: float) -> None:
    """Keeps the table's game, once. One that ended in its first round is kept only for its forfeits."""
    id, verdicts = table.game_id, {it.person: it for it in fairness.verdicts(table)}
    rounds = [unpack(it, PlayedRound) for it in table.archive]
    if table.game is None or not table.terms.kept or not (rounds or verdicts) or has_ended(sql, table):
        return
    a, b, c, d = (table.sitter(seat) for seat in range(4))
    game = PastGame(
        *(id, ended, (a.person, b.person, c.person, d.person), (a.name, b.name, c.name, d.name)),
        *(table.game.rules, table.game.totals, fairness.winning_team(table), bool(verdicts)),
        unrated=fairness.why_game_is_unrated(table),
        forfeited=tuple(it.seat for it in fairness.forfeits(table)),
        stood_in=tuple(seat for seat in SEATS if not fairness.played_half(table, seat)),
        daily=isinstance(table.source, Daily),
    )
    packed = pack(rounds) if rounds else b""
    insert(sql, "games", (id, table.home, ended, pack(game), packed, table.terms.hidden_by))
    # Those who left have a row too: the record has their names, so forgetting them must find it.
    players = {who: (seat, it.names[seat]) for it in rounds for seat, who in enumerate(it.persons) if who}
    players |= {it.person: (it.seat, it.name) for it in table.current.departures}
    players |= {it.person: (seat, it.name) for seat, it in table.people.items() if it.person}
    for later, (person, (seat, name)) in enumerate(players.items(), 4):
        verdict, finished = verdicts.get(person), person in game.persons and game.winner is not None
        result = Result(
            *(
                id,
                seat if table.current.starters[seat] == person else later,
                person,
                name,
                table.club,
                ended,
                seat,
            ),
            counted=bool(verdict) or (finished and table.terms.counted),
            won=verdict.won if verdict else finished and game.winner == team_of(seat),
            rated=bool(verdict),
            computers=not verdict and not all(table.current.starters[1 - team_of(seat) :: 2]),
        )
        results.add(sql, result, results.count(rounds, person))


def correct(sql: Sql, id: str, score: Score | None) -> None:
    """Gives a game that counted an organiser's score or, with None, the one that it was played to."""
    counted = [it for it in results.of_game(sql, id) if it.counted]
    if not counted or (packed := first(sql("SELECT game FROM games WHERE id = ?", id))) is None:
        return
    game = unpack(packed, PastGame)
    was = game.as_played or AsPlayed(
        game.totals, game.winner, {it.number: (it.won, it.rated) for it in counted}
    )
    winner = int(score[1] > score[0]) if score else was.winner
    for it in counted:
        won, rated = was.results[it.number]
        if score:
            won = team_of(it.seat) == winner and it.number not in game.forfeited
            rated = rated and not (won and it.number in game.stood_in)
        query = "UPDATE results SET won = ?, rated = ? WHERE game_id = ? AND number = ?"
        sql(query, int(won), int(rated), id, it.number)
    game = replace(game, totals=score or was.totals, winner=winner, as_played=was if score else None)
    sql("UPDATE games SET game = ? WHERE id = ?", pack(game), id)


def score_of(sql: Sql, id: str) -> PastGame | None:
    """Without its record."""
    return next(
        iter(_sound((game, _NO_ROUNDS) for (game,) in sql("SELECT game FROM games WHERE id = ?", id))), None
    )


def was_in(sql: Sql, id: str, club: str) -> bool:
    return bool(first(sql(f"SELECT 1 FROM games WHERE id = ? AND {IN_CLUB}", id, club, f"{club}:%")))


def voided(sql: Sql, ids: Iterable[str]) -> set[str]:
    return {id for id in ids if any(it.voided for it in results.of_game(sql, id))}


def scores_in(sql: Sql, club: str, limit: int) -> list[PastGame]:
    """A club's last games without their records, the earliest first."""
    rows = sql(
        f"SELECT game FROM games WHERE {IN_CLUB} ORDER BY ended DESC LIMIT ?", club, f"{club}:%", limit
    )
    return _sound((game, _NO_ROUNDS) for (game,) in rows)[::-1]


def past_game(sql: Sql, id: str) -> PastGame | None:
    """None while its deals are hidden, and once its record has been dropped; here and below."""
    return next(iter(_sound(sql(f"SELECT game, record FROM games WHERE id = ? AND {_OPEN}", id))), None)


def played_game(sql: Sql, id: str) -> tuple[PastGame, list[PlayedRound]] | None:
    """With who played each round, and even while its deals are hidden: so only for a player's own review."""
    for game, record in list(sql(f"SELECT game, record FROM games WHERE id = ? AND {_RECORDED}", id)):
        with contextlib.suppress(Damaged):
            return unpack(game, PastGame), unpack(record, list[PlayedRound])
    return None


def is_hidden(sql: Sql, id: str) -> bool:
    return bool(first(sql(f"SELECT 1 FROM games WHERE id = ? AND NOT {revealed.PUBLIC}", id)))


def games_of(sql: Sql, person: str, limit: int, skip: int = 0) -> list[PastGame]:
    """A person's games, the latest first."""
    rows = sql(
        f"SELECT game, record FROM results JOIN games ON id = game_id WHERE person = ? AND {_OPEN} "
        "ORDER BY results.ended DESC LIMIT ? OFFSET ?",
        *(person, limit, skip),
    )
    return _sound(rows)


def games_at(sql: Sql, home: str, limit: int, skip: int = 0) -> list[PastGame]:
    """The games of one home, the latest first."""
    query = f"SELECT game, record FROM games WHERE home = ? AND {_OPEN} ORDER BY ended DESC"
    return _sound(sql(f"{query} LIMIT ? OFFSET ?", home, limit, skip))


def prune(sql: Sql, before: float) -> None:
    """Drops the records of the games that ended before a time."""
    sql(f"UPDATE games SET record = ? WHERE ended < ? AND {_RECORDED}", b"", before)


def forget_in_game(sql: Sql, id: str, person: str) -> None:
    """Takes a person's name and id out of one game's score and record."""
    for packed, record in list(sql("SELECT game, record FROM games WHERE id = ?", id)):
        try:
            game = unpack(packed, PastGame)
            rounds = [it.without(person) for it in unpack(record, list[PlayedRound])] if record else []
        except Damaged:
            sql("DELETE FROM games WHERE id = ?", id)
            continue
        if person in game.persons:
            seat = game.persons.index(person)
            game = replace(
                game, persons=with_seat(game.persons, seat, None), names=with_seat(game.names, seat, UNNAMED)
            )
        sql("UPDATE games SET game = ?, record = ? WHERE id = ?", pack(game), record and pack(rounds), id)


def forget(sql: Sql, person: str, done: Sequence[str] = ()) -> None:
    """Makes a person's results anonymous, and changes nobody else's figures.

    `done` are the games that `forget_in_game` has been through. The new id is taken from the person's first
    result, so it tells nothing about them, and a backup's copy of their results is given the same.
    """
    for id in set(results.game_ids(sql, person)).difference(done):
        forget_in_game(sql, id, person)
    query = "SELECT game_id, number FROM results WHERE person = ? ORDER BY ended, game_id LIMIT 1"
    firsts = [f"{ANONYMOUS}{id}:{number}" for id, number in sql(query, person)]
    alias = firsts[0] if firsts else ANONYMOUS + os.urandom(8).hex()
    for partner in opening_career(sql, person).partners:
        theirs = opening_career(sql, partner)
        if together := theirs.partners.pop(person, None):
            theirs.partners[alias] = replace(together, name=UNNAMED)
            sql("UPDATE opening_careers SET career = ? WHERE person = ?", pack(theirs), partner)
    for name in ("results", "opening_ratings") if firsts else ():
        sql(f"UPDATE {name} SET person = ?, name = ? WHERE person = ?", alias, UNNAMED, person)
    for name in ("opening_careers", "opening_ratings", "mentions"):
        sql(f"DELETE FROM {name} WHERE person = ?", person)
    sql("UPDATE games SET home = '' WHERE home = ?", person)  # a private chat is named as its person is
    losses.forget(sql, person)
    daily.forget(sql, person)
    markers.leave(sql, "person", person)


def _sound(rows: Iterable[Row]) -> list[PastGame]:
    found = []
    for game, record in rows:
        try:
            found.append(replace(unpack(game, PastGame), rounds=unpack(record, tuple[RoundRecord, ...])))
        except Damaged as error:
            _log.error("A stored game is damaged: %s", error)
    return found
