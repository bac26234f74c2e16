"""A person's tables: what each is called, and which of them wait for that person."""

import math
from collections.abc import Iterable

from tichu_core.present.home.page import Offer, Row, Section, listed, points
from tichu_core.present.prompt import is_asked
from tichu_core.rules.seats import team_of
from tichu_core.table.options import Timer
from tichu_core.table.source import Kind
from tichu_core.table.state import Status
from tichu_core.table.view import TableView
from tichu_core.text import Words

_NAMED = {Kind.DAILY: "daily.title", Kind.PRACTICE: "practice.title.again"}


def name_of(words: Words, table: TableView) -> str:
    if _is_outdated(table):
        return words.text("daily.earlier")
    if table.kind in _NAMED:
        return words.text(_NAMED[table.kind])
    names = words.names(table)
    others = [names[at] for at, it in enumerate(table.seats) if it and not it.computer and at != table.seat]
    if table.name or others:
        return table.name or words.text("home.table.with", names=", ".join(others))
    return words.text("home.table.friends" if table.game is None else "home.table.alone")


def waits(table: TableView) -> bool:
    """Whether play cannot go on as it should without the viewer."""
    if table.kind is Kind.PRACTICE or _is_outdated(table):
        return False
    if table.status is Status.LOBBY:
        return table.may_begin and all(it and not it.computer for it in table.seats)
    asked = any(table.seat in it.voters and table.seat not in it.yes for it in table.votes)
    return is_asked(table) or (table.status is Status.PLAYING and (asked or table.stood_in))


def is_live(table: TableView) -> bool:
    """Whether others are playing it now, against a clock. Its next turn is never far off."""
    timed = table.options.timer is Timer.LIVE
    return timed and table.status is Status.PLAYING and not (table.paused or table.alone)


def by_urgency(tables: Iterable[TableView]) -> list[TableView]:
    """Tables that are alike in this keep their order."""

    def calm(it: TableView) -> tuple[float, ...]:
        waiting = waits(it)
        left = it.seconds_left if waiting and it.seconds_left is not None else math.inf
        return not is_live(it), not waiting, waiting and it.alone, left, it.status is Status.OVER

    return sorted(tables, key=calm)


def most_urgent(tables: Iterable[TableView]) -> TableView | None:
    """The one at which the app opens."""
    return next((it for it in by_urgency(tables) if is_live(it) or waits(it)), None)


def is_listed(table: TableView) -> bool:
    """Practice and the daily deals have their own places on the home screen."""
    return table.kind is not Kind.PRACTICE and not (
        table.kind is Kind.DAILY and table.status is not Status.PLAYING
    )


def section(words: Words, tables: Iterable[TableView]) -> Section:
    rows = tuple(_row(words, it) for it in by_urgency(tables))
    return Section("tables", words.text("home.table.title"), rows=rows)


def _is_outdated(table: TableView) -> bool:
    """A daily deal whose day has closed can still be finished, but must not pass for today's."""
    return table.kind is Kind.DAILY and not table.hidden


def _row(words: Words, table: TableView) -> Row:
    name, ours, waiting = name_of(words, table), team_of(table.seat or 0), waits(table)
    state = "waits" if waiting else "paused" if table.paused else table.status.value
    totals = table.game.totals if table.game else None
    return Row(
        name,
        listed(words.text(f"home.table.{state}"), words.text("home.table.rated") if table.counts else ""),
        " : ".join(points(words, totals[team]) for team in (ours, 1 - ours)) if totals else "",
        waiting,
        offer=Offer("table", name, table=table.id),
    )
