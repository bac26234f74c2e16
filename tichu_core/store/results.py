"""Each person's result in each game. These rows are never dropped, and all figures follow from them."""

from collections.abc import Iterable, Sequence

from msgspec import Struct, convert
from msgspec.structs import astuple

from tichu_core.rules.choices import GRAND_STAKE, TICHU_STAKE
from tichu_core.rules.seats import Seat
from tichu_core.store import markers
from tichu_core.store.database import Sql, insert
from tichu_core.table.played import PlayedRound

ANONYMOUS = "anonymous:"  # begins the id under which a forgotten person's results stay


class Counts(Struct):
    rounds: int = 0
    tichus: int = 0
    tichus_won: int = 0
    grands: int = 0
    grands_won: int = 0
    double_victories: int = 0


class Result(Struct, frozen=True):
    game_id: str
    number: int  # the seat of one who began the game; those who came later have 4 and up
    person: str
    name: str
    club: str
    ended: float
    seat: Seat
    counted: bool  # as a win or a loss. It is not for one who was replaced, or in a game that was given up.
    won: bool
    rated: bool
    computers: bool  # a computer was among the opponents
    voided: bool = False
    opening: bool = False  # the opening balances hold it already
    rating_before: int = 0  # stored only for those, as the others' are worked out
    rating_after: int = 0


def add(sql: Sql, result: Result, counts: Counts) -> None:
    values = (*astuple(result), *astuple(counts))
    insert(sql, "results", [int(it) if isinstance(it, bool) else it for it in values])


def count(rounds: Iterable[PlayedRound], person: str) -> Counts:
    counts = Counts()
    for each in (it for it in rounds if person in it.persons):
        seat, tally = each.persons.index(person), each.round.tally
        out_first = tally.out[0] == seat
        counts.rounds += 1
        counts.tichus += tally.calls[seat] == TICHU_STAKE
        counts.tichus_won += tally.calls[seat] == TICHU_STAKE and out_first
        counts.grands += tally.calls[seat] == GRAND_STAKE
        counts.grands_won += tally.calls[seat] == GRAND_STAKE and out_first
        counts.double_victories += tally.double_victory and seat in tally.out
    return counts


def of_game(sql: Sql, game_id: str) -> list[Result]:
    fields = Result.__struct_fields__
    rows = sql(f"SELECT {', '.join(fields)} FROM results WHERE game_id = ? ORDER BY seat, number", game_id)
    return [convert(dict(zip(fields, row, strict=True)), Result, strict=False) for row in rows]


def ends(sql: Sql, games: Sequence[str]) -> dict[str, float]:
    """When each of them ended, if it has results."""
    marks = ", ".join("?" * len(games))
    query = f"SELECT game_id, MIN(ended) FROM results WHERE game_id IN ({marks}) GROUP BY game_id"
    return {str(id): float(at) for id, at in sql(query, *games)} if games else {}


def game_ids(sql: Sql, person: str) -> list[str]:
    return [id for (id,) in sql("SELECT game_id FROM results WHERE person = ?", person)]


def set_voided(sql: Sql, game_id: str, voided: bool) -> None:
    """A voided game counts for nothing. Only what the opening balances hold of it stays."""
    sql("UPDATE results SET voided = ? WHERE game_id = ?", int(voided), game_id)
    markers.leave(sql, "voided", game_id, "yes" if voided else "no")
