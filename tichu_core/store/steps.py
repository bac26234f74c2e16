"""Saves one step of a table, with what the table's source keeps of it."""

from tichu_core.store import history, losses, solvers, tables
from tichu_core.store.database import Sql
from tichu_core.store.tables import Logged
from tichu_core.table.commands import Forget
from tichu_core.table.events import Posed, RoundOver
from tichu_core.table.practice import newly_answered
from tichu_core.table.source import Practice
from tichu_core.table.state import Status, Table


def save(sql: Sql, role: str, before: Table, table: Table, due: float, logged: Logged, wall: float) -> None:
    entry = logged.entry
    if isinstance(entry.command, Forget) or (before.game and not table.game) or Posed() in logged.events:
        tables.put(sql, role, table, due)  # drops the log; a past game is in the history
    else:
        tables.save(sql, role, before, table, due, logged)
    if isinstance(table.source, Practice):
        if entry.person and (answered := newly_answered(before, table)):
            solvers.record(sql, entry.person, answered)
        return
    if any(isinstance(it, RoundOver) for it in logged.events):
        losses.add_round(sql, table, len(table.archive), wall)
    if before.status is Status.PLAYING and table.status is not Status.PLAYING:
        history.record(sql, table, wall)
