"""A season's table, from the results and events that belong to it. These are long reads."""

from datetime import date

from tichu_core.club import night, real_cards, seasons, tournament
from tichu_core.club.calendar import Calendar
from tichu_core.club.naming import game_at
from tichu_core.club.night import Night
from tichu_core.club.outcomes import Event
from tichu_core.club.seasons import Held, Row, Season
from tichu_core.club.signups import Member
from tichu_core.store import events, orders, outcomes, results
from tichu_core.store.database import Sql
from tichu_core.store.results import ANONYMOUS


class _Dates:
    """The times that put a club's events and their games in their seasons.

    A night and all its games go by the end of its first game. A tournament goes by its end, and so does a
    match that is played again after that. An event that has no such time yet has 0.
    """

    def __init__(self, sql: Sql, club: str) -> None:
        self.games: dict[str, float] = {}  # Any other game goes by its own end.
        self.events: list[tuple[Event, float]] = []
        for it in events.of_club(sql, club):
            ends, at = results.ends(sql, games_of(it)), it.ended
            if isinstance(it, Night):
                unconfirmed = (each.touched for each in real_cards.unfinished(it) if each.played_out)
                at = min(filter(None, [at, *ends.values(), *unconfirmed]), default=0)
            self.games |= {id: min(own, at or own) for id, own in ends.items()}
            self.events.append((it, at))


def table(sql: Sql, calendar: Calendar, season: Season) -> list[Row]:
    """The games that count are the rated ones, and all those of nights and tournaments."""
    return _table(sql, calendar, season, _Dates(sql, calendar.club))


def _table(sql: Sql, calendar: Calendar, season: Season, dates: _Dates) -> list[Row]:
    start, end = calendar.span(season)
    rows: dict[str, Row] = {}
    for id, person, name, won, rated, own in sql(
        "SELECT game_id, person, name, won, rated, ended FROM results WHERE club = ? AND counted = 1 "
        "AND voided = 0 AND ended >= ? ORDER BY ended",
        *(calendar.club, start),
    ):
        if (rated or id in dates.games) and start <= dates.games.get(id, float(own)) < end:
            row = rows.setdefault(person, Row(Member(person, name)))
            row.member, row.wins, row.losses = Member(person, name), row.wins + won, row.losses + 1 - won
    ended = [outcomes.of(sql, it) for it, at in dates.events if it.ended and start <= at < end]
    persons = {*rows, *(one.person for it in ended for row in it.standings for one in row.team)}
    hidden = orders.banned(sql) | {it for it in persons if it.startswith(ANONYMOUS)}

    def counts(game: str) -> bool:
        return any(it.counted and not it.voided for it in results.of_game(sql, game))

    return seasons.table(season, rows.values(), ended, hidden, counts, calendar.held)


def is_unsettled(sql: Sql, calendar: Calendar, season: Season) -> bool:
    """Whether one of its nights has yet to get a result."""
    (start, end), dates = calendar.span(season), _Dates(sql, calendar.club)
    nights = (it for it, at in dates.events if isinstance(it, Night) and start <= at < end)
    return any(outcomes.of(sql, it).status != "over" for it in nights)


def has_event(sql: Sql, calendar: Calendar, season: Season, id: str) -> bool:
    """Whether it has that event's points or any of its games."""
    (start, end), dates = calendar.span(season), _Dates(sql, calendar.club)
    return any(
        start <= time < end
        for it, at in dates.events
        if it.id == id
        for time in (at, *(dates.games.get(game, 0) for game in games_of(it)))
    )


def has_earlier(sql: Sql, calendar: Calendar, season: Season) -> bool:
    start, _ = calendar.span(season)
    query = "SELECT 1 FROM results WHERE club = ? AND rated = 1 AND voided = 0 AND ended < ? LIMIT 1"
    played = list(sql(query, calendar.club, start))
    return bool(played) or any(0 < at < start for _, at in _Dates(sql, calendar.club).events)


def clubs_of(sql: Sql, person: str) -> set[str]:
    """Those in whose seasons they may have a place."""
    played = {str(club) for (club,) in sql("SELECT DISTINCT club FROM results WHERE person = ?", person)}
    return (played | {it.club for it in events.kept(sql) if person in events.persons(it)}) - {""}


def places_of(sql: Sql, calendar: Calendar, person: str, today: date) -> tuple[Held, ...]:
    """In the seasons that are over."""
    dates = _Dates(sql, calendar.club)
    played = sql("SELECT game_id, ended FROM results WHERE person = ? AND club = ?", person, calendar.club)
    times = [dates.games.get(id, float(own)) for id, own in played]
    times += [at for it, at in dates.events if at and person in events.persons(it)]
    past = (it for it in sorted(set(map(calendar.season_at, times))) if it.last < today)
    return tuple(
        Held(season, row.wins, row.losses, row.draws, row.points, person)
        for season in past
        for row in _table(sql, calendar, season, dates)
        if row.place and row.member.person == person
    )


def games_of(event: Event) -> list[str]:
    if event.real:
        return [game_at(it.id) for it in event.sheets]
    if isinstance(event, Night):
        return [game_at(night.table_id(event, number + 1)) for number in range(event.numbered)]
    return [game_at(tournament.table_id(event, it)) for it in event.matches if it.attempt]
