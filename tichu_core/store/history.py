"""Games that have ended, and what they add up to for each person."""

import logging
from collections.abc import Iterable, Sequence
from typing import TypeVar

from msgspec import Struct, field
from msgspec.structs import replace

from tichu_core.club import fairness
from tichu_core.records.packing import Damaged, pack, unpack
from tichu_core.records.writing import RoundRecord
from tichu_core.rules.choices import GRAND_STAKE, TICHU_STAKE
from tichu_core.rules.game import Rules
from tichu_core.rules.seats import PerSeat, Score, partner_of, team_of
from tichu_core.store import outcomes, ratings
from tichu_core.store.database import Row, Sql, first
from tichu_core.store.outcomes import Outcome, Totals
from tichu_core.table.state import Table

T = TypeVar("T")

_log = logging.getLogger(__name__)


class PastGame(Struct, frozen=True):
    """A game that was won or, with no `winner`, given up after at least one round."""

    id: str
    ended: float  # seconds since 1970
    persons: PerSeat[str | None]
    names: PerSeat[str]  # empty for a computer
    target: int
    totals: Score
    winner: int | None
    rated: bool
    rounds: tuple[RoundRecord, ...]
    high_phoenix: bool = False  # not kept by format 1, whose games count as played with the default
    unrated: fairness.Unrated | None = None  # why

    @property
    def rules(self) -> Rules:
        return Rules(self.target, self.high_phoenix)


class Partnership(Struct, frozen=True):
    name: str
    games: int = 0
    wins: int = 0


class Career(Totals):
    """Counts only games that had a result."""

    partners: dict[str, Partnership] = field(default_factory=dict)

    @property
    def best_partner(self) -> Partnership | None:
        """The person with whom most games were won; between equals, in the fewest tries."""
        return max(self.partners.values(), key=lambda it: (it.wins, -it.games), default=None)


def game_id(table: Table) -> str:
    return f"{table.id}-{table.games}"


def record(sql: Sql, table: Table, ended: float) -> None:
    """Keeps the table's game, once. One that ended in its first round leaves only its forfeits."""
    id = game_id(table)
    if table.game is None or first(sql("SELECT 1 FROM games WHERE id = ?", id)) or outcomes.of_game(sql, id):
        return
    a, b, c, d = (table.sitter(seat) for seat in range(4))
    verdicts, starters = fairness.verdicts(table), table.starters
    game = PastGame(
        id,
        ended,
        (a.person, b.person, c.person, d.person),
        (a.name, b.name, c.name, d.name),
        table.options.target,
        table.game.totals,
        table.game.winner,
        rated=bool(verdicts),
        rounds=tuple(table.rounds()),
        high_phoenix=table.options.high_phoenix,
        unrated=fairness.why_game_is_unrated(table),
    )
    if game.rounds:
        sql("INSERT INTO games VALUES (?, ?, ?, ?)", id, table.home, ended, pack(game))
        # Those who left are listed too: the record has their names, so forgetting them must find it.
        for person in filter(None, {*game.persons, *dict(table.former)}):
            sql("INSERT INTO results VALUES (?, ?, ?)", id, person, ended)
    changes = ratings.rate(sql, table.club, starters, verdicts) if verdicts else {}
    found = {it.person: replace(it, rated=False) for it in _plain_outcomes(game, table.club, starters)}
    for it in verdicts:
        found[it.person] = Outcome(
            id, it.person, it.name, table.club, ended, it.seat, it.won, True, False, *changes[it.person]
        )
    for outcome in found.values():
        _add_outcome(sql, game, outcome)


def add_missing_outcomes(sql: Sql) -> None:
    """For the games of format 1, which are in the careers already."""
    clubs = {club for (club,) in sql("SELECT DISTINCT club FROM ratings")}
    query = "SELECT id, home FROM games WHERE NOT EXISTS (SELECT 1 FROM outcomes WHERE game_id = id)"
    for id, home in list(sql(query)):
        if (game := past_game(sql, id)) and game.winner is not None:
            # A home is its club, or a part of it that is named after a colon.
            club = next((it for it in (home, home.rpartition(":")[0]) if it in clubs), "")
            for outcome in _plain_outcomes(game, club, game.names):
                outcomes.add(sql, outcome, _totals(game, outcome))


def career(sql: Sql, person: str) -> Career:
    return next(iter(_sound(sql("SELECT career FROM careers WHERE person = ?", person), Career)), Career())


def past_game(sql: Sql, id: str) -> PastGame | None:
    return next(iter(_sound(sql("SELECT game FROM games WHERE id = ?", id), PastGame)), None)


def games_of(sql: Sql, person: str, limit: int, skip: int = 0) -> list[PastGame]:
    """A person's games, the latest first."""
    rows = sql(
        "SELECT game FROM results JOIN games ON id = game_id WHERE person = ? "
        "ORDER BY results.ended DESC LIMIT ? OFFSET ?",
        *(person, limit, skip),
    )
    return _sound(rows, PastGame)


def games_at(sql: Sql, home: str, limit: int, skip: int = 0) -> list[PastGame]:
    """The games of one home, the latest first."""
    rows = sql(
        "SELECT game FROM games WHERE home = ? ORDER BY ended DESC LIMIT ? OFFSET ?", home, limit, skip
    )
    return _sound(rows, PastGame)


def rehome(sql: Sql, old: str, new: str) -> None:
    """Moves a group's games and ratings to its new id."""
    sql("UPDATE games SET home = ? WHERE home = ?", new, old)
    sql("UPDATE outcomes SET club = ? WHERE club = ?", new, old)
    ratings.move(sql, old, new)


def prune(sql: Sql, before: float) -> None:
    """Drops the games that ended before a time. Careers and ratings keep what they added."""
    sql("DELETE FROM results WHERE game_id IN (SELECT id FROM games WHERE ended < ?)", before)
    sql("DELETE FROM games WHERE ended < ?", before)


def forget(sql: Sql, person: str) -> None:
    """Removes a person's career and ratings, and their name and id from what others keep."""
    for game in games_of(sql, person, 1 << 30):
        sql("UPDATE games SET game = ? WHERE id = ?", pack(_without(game, person)), game.id)
    for partner in career(sql, person).partners:
        theirs = career(sql, partner)
        if theirs.partners.pop(person, None):
            _put_career(sql, partner, theirs)
    sql("UPDATE games SET home = '' WHERE home = ?", person)  # a private chat is named as its person is
    for kept in ("results", "outcomes", "careers", "ratings", "mentions"):
        sql(f"DELETE FROM {kept} WHERE person = ?", person)


def _sound(rows: Iterable[Row], kind: type[T]) -> list[T]:
    """Passes over what is damaged, which must not stop a game from ending."""
    found = []
    for (packed,) in rows:
        try:
            found.append(unpack(packed, kind))
        except Damaged as error:
            _log.error("A stored %s is damaged: %s", kind.__name__, error)
    return found


def _without(game: PastGame, person: str) -> PastGame:
    staying = {name for name, who in zip(game.names, game.persons, strict=True) if who not in (None, person)}

    def veiled(names: PerSeat[str]) -> PerSeat[str]:
        a, b, c, d = (
            name if not name or (name in staying and who != person) else "?"
            for name, who in zip(names, game.persons, strict=True)
        )
        return a, b, c, d

    a, b, c, d = (None if who == person else who for who in game.persons)
    rounds = tuple(replace(each, names=veiled(each.names)) for each in game.rounds)
    return replace(game, persons=(a, b, c, d), names=veiled(game.names), rounds=rounds)


def _put_career(sql: Sql, person: str, kept: Career) -> None:
    query = "INSERT INTO careers VALUES (?, ?) ON CONFLICT (person) DO UPDATE SET career = excluded.career"
    sql(query, person, pack(kept))


def _plain_outcomes(game: PastGame, club: str, starters: Sequence[str | None]) -> list[Outcome]:
    """For those who sat at the end of a game that was won. A computer's place in `starters` is empty."""
    return [
        Outcome(
            *(game.id, person, game.names[seat], club, game.ended, seat, game.winner == team_of(seat)),
            rated=game.rated and bool(club),
            computers=not all(starters[1 - team_of(seat) :: 2]),
        )
        for seat, person in enumerate(game.persons)
        if person and game.winner is not None
    ]


def _add_outcome(sql: Sql, game: PastGame, outcome: Outcome) -> None:
    totals, kept = _totals(game, outcome), career(sql, outcome.person)
    outcomes.add(sql, outcome, totals)
    for count in Totals.__struct_fields__:
        setattr(kept, count, getattr(kept, count) + getattr(totals, count))
    seat = outcome.seat
    if game.persons[seat] == outcome.person and (partner := game.persons[partner_of(seat)]):
        so_far = kept.partners.get(partner, Partnership(""))
        kept.partners[partner] = Partnership(
            game.names[partner_of(seat)], so_far.games + 1, so_far.wins + outcome.won
        )
    _put_career(sql, outcome.person, kept)


def _totals(game: PastGame, outcome: Outcome) -> Totals:
    totals, seat = Totals(games=1, wins=int(outcome.won)), outcome.seat
    for each in game.rounds:
        if each.names[seat] != outcome.name:
            continue  # played by whoever had the seat before or after them
        tally = each.round.tally
        out_first = tally.out[0] == seat
        totals.rounds += 1
        totals.tichus += tally.calls[seat] == TICHU_STAKE
        totals.tichus_won += tally.calls[seat] == TICHU_STAKE and out_first
        totals.grands += tally.calls[seat] == GRAND_STAKE
        totals.grands_won += tally.calls[seat] == GRAND_STAKE and out_first
        totals.double_victories += tally.double_victory and seat in tally.out
    return totals
