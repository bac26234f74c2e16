"""Keeps the results of an event's games with real cards equal to what its sheets say."""

from collections.abc import Sequence

from msgspec.structs import astuple

from tichu_core.club.naming import game_at
from tichu_core.club.sheets.sheet import Sheet
from tichu_core.rules.choices import GRAND_STAKE, TICHU_STAKE
from tichu_core.rules.seats import Seat, team_of
from tichu_core.store import results
from tichu_core.store.database import Sql
from tichu_core.store.results import Counts, Result

_CHANGING = ("counted", "won", "rated", *Counts.__struct_fields__)


def follow(sql: Sql, club: str, before: Sequence[Sheet], after: Sequence[Sheet]) -> None:
    old = {it.id: it for it in before}
    for it in after:
        if it.ended and it != old.get(it.id):
            _record(sql, club, it)


def _record(sql: Sql, club: str, it: Sheet) -> None:
    """A row stays when its game stops counting, so that no restore brings it back. A draw is no result."""
    id, counted = game_at(it.id), it.counts and it.leader is not None
    stored = {row.number for row in results.of_game(sql, id)}
    for seat, player in enumerate(it.players):
        won, counts = counted and it.leader == team_of(seat), _counts(it, seat)
        rated = counted and it.rated and seat not in it.substituted
        if seat in stored:
            values = (int(counted), int(won), int(rated), *astuple(counts), id, seat)
            settings = ", ".join(f"{name} = ?" for name in _CHANGING)
            sql(f"UPDATE results SET {settings} WHERE game_id = ? AND number = ?", *values)
            if player.person:  # One who has been forgotten keeps the anonymous row.
                query = "UPDATE results SET person = ?, name = ? WHERE game_id = ? AND number = ?"
                sql(query, player.person, player.name, id, seat)
        elif player.person:
            row = Result(
                id, seat, player.person, player.name, club, it.ended, seat, counted, won, rated, False
            )
            results.add(sql, row, counts)


def _counts(it: Sheet, seat: Seat) -> Counts:
    counts = Counts()
    for each in () if it.ruling else it.rounds:
        stake, made = each.calls[seat], each.made == seat
        counts.rounds += 1
        counts.tichus += stake == TICHU_STAKE
        counts.tichus_won += stake == TICHU_STAKE and made
        counts.grands += stake == GRAND_STAKE
        counts.grands_won += stake == GRAND_STAKE and made
        counts.double_victories += each.double == team_of(seat)
    return counts
