"""A season's table, from the results and events that ended in it. This is a long read."""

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


def table(sql: Sql, calendar: Calendar, season: Season) -> list[Row]:
    """The games that count are the rated ones, and all those of nights and tournaments.

    One that outlasts its event is in the season that has the event's points.
    """
    (start, end), kept = calendar.span(season), events.of_club(sql, calendar.club)
    event_ends, rows = {id: it.ended for it in kept for id in games_of(it)}, dict[str, Row]()
    for id, person, name, won, rated, at in sql(
        "SELECT game_id, person, name, won, rated, ended FROM results WHERE club = ? AND counted = 1 "
        "AND voided = 0 AND ended >= ? ORDER BY ended",
        *(calendar.club, start),
    ):
        if (rated or id in event_ends) and start <= min(at, event_ends.get(id) or at) < end:
            row = rows.setdefault(person, Row(Member(person, name)))
            row.member, row.wins, row.losses = Member(person, name), row.wins + won, row.losses + 1 - won
    ended = [outcomes.of(sql, it) for it in kept if start <= it.ended < end]
    persons = {*rows, *(one.person for it in ended for row in it.standings for one in row.team)}
    hidden = orders.banned(sql) | {it for it in persons if it.startswith(ANONYMOUS)}

    def counts(game: str) -> bool:
        return any(it.counted and not it.voided for it in results.of_game(sql, game))

    return seasons.table(season, rows.values(), ended, hidden, counts)


def has_earlier(sql: Sql, calendar: Calendar, season: Season) -> bool:
    start, _ = calendar.span(season)
    query = "SELECT 1 FROM results WHERE club = ? AND rated = 1 AND voided = 0 AND ended < ? LIMIT 1"
    played = list(sql(query, calendar.club, start))
    return bool(played) or any(0 < it.ended < start for it in events.of_club(sql, calendar.club))


def games_of(event: Event) -> list[str]:
    if event.real:
        return [game_at(it.id) for it in event.sheets]
    if isinstance(event, Night):
        return [game_at(night.table_id(event, number + 1)) for number in range(event.numbered)]
    return [game_at(tournament.table_id(event, it)) for it in event.matches if it.attempt]
