"""A season's table, from the results and events that belong to it. These are long reads."""

from datetime import date, datetime, time

from tichu_core.club import night, seasons, tournament
from tichu_core.club.calendar import Calendar
from tichu_core.club.naming import game_at
from tichu_core.club.night import Night
from tichu_core.club.outcomes import Event
from tichu_core.club.seasons import Row, Season
from tichu_core.club.signups import Member
from tichu_core.store import events, orders, outcomes, results
from tichu_core.store.database import Sql
from tichu_core.store.results import ANONYMOUS


def table(sql: Sql, calendar: Calendar, season: Season, today: date) -> list[Row]:
    """The games that count are the rated ones, and all those of nights and tournaments."""
    (start, end), dated = calendar.span(season), _dated(sql, calendar, today)
    event_times, rows = {id: at for it, at in dated for id in games_of(it)}, dict[str, Row]()
    for id, person, name, won, rated, at in sql(
        "SELECT game_id, person, name, won, rated, ended FROM results WHERE club = ? AND counted = 1 "
        "AND voided = 0 ORDER BY ended",
        calendar.club,
    ):
        if (rated or id in event_times) and start <= (event_times.get(id) or at) < end:
            row = rows.setdefault(person, Row(Member(person, name)))
            row.member, row.wins, row.losses = Member(person, name), row.wins + won, row.losses + 1 - won
    ended = [outcomes.of(sql, it) for it, at in dated if it.ended and start <= at < end]
    persons = {*rows, *(one.person for it in ended for row in it.standings for one in row.team)}
    hidden = orders.banned(sql) | {it for it in persons if it.startswith(ANONYMOUS)}

    def counts(game: str) -> bool:
        return any(it.counted and not it.voided for it in results.of_game(sql, game))

    return seasons.table(season, rows.values(), ended, hidden, counts)


def is_unsettled(sql: Sql, calendar: Calendar, season: Season, today: date) -> bool:
    """Whether one of its nights has yet to get a result."""
    start, end = calendar.span(season)
    nights = (it for it, at in _dated(sql, calendar, today) if isinstance(it, Night) and start <= at < end)
    return any(outcomes.of(sql, it).status != "over" for it in nights)


def has_event(sql: Sql, calendar: Calendar, season: Season, today: date, id: str) -> bool:
    start, end = calendar.span(season)
    return any(it.id == id and (not at or start <= at < end) for it, at in _dated(sql, calendar, today))


def has_earlier(sql: Sql, calendar: Calendar, season: Season, today: date) -> bool:
    start, _ = calendar.span(season)
    query = "SELECT 1 FROM results WHERE club = ? AND rated = 1 AND voided = 0 AND ended < ? LIMIT 1"
    played = list(sql(query, calendar.club, start))
    return bool(played) or any(0 < at < start for _, at in _dated(sql, calendar, today))


def games_of(event: Event) -> list[str]:
    if event.real:
        return [game_at(it.id) for it in event.sheets]
    if isinstance(event, Night):
        return [game_at(night.table_id(event, number + 1)) for number in range(event.numbered)]
    return [game_at(tournament.table_id(event, it)) for it in event.matches if it.attempt]


def _dated(sql: Sql, calendar: Calendar, today: date) -> list[tuple[Event, float]]:
    """Each event with the time that puts it, and all its games, in a season.

    A night's is that of its first result, and a tournament's is its end. Until then it is today's.
    It is 0 for a tournament that was over before ends were stored, whose games go by their own.
    """
    query = "SELECT game_id, MIN(ended) FROM results WHERE club = ? GROUP BY game_id"
    ends = {id: float(at) for id, at in sql(query, calendar.club)}
    now = calendar.instant(datetime.combine(today, time()))

    def time_of(it: Event) -> float:
        if isinstance(it, Night):
            return min(filter(None, [it.ended, *map(ends.get, games_of(it))]), default=now)
        return it.ended if it.ended or it.over else now

    return [(it, time_of(it)) for it in events.of_club(sql, calendar.club)]
