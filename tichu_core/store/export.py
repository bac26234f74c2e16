"""All that a club has played, for `/export`. This is a long read."""

from collections import defaultdict
from datetime import date

from tichu_core.club.calendar import Calendar
from tichu_core.club.export import ClubResults, Game, Rated
from tichu_core.club.seasons import ONE_DAY, season_on
from tichu_core.rules.seats import with_seat
from tichu_core.store import events, history, outcomes, ratings, seasons
from tichu_core.store.database import Sql

MOST_GAMES = 100_000  # which keeps the file well within what a chat takes


def club_results(sql: Sql, calendar: Calendar, today: date) -> ClubResults:
    club, starters = calendar.club, defaultdict(list)
    query = "SELECT game_id, seat, name FROM results WHERE club = ? AND number < 4 AND opening = 0"
    for id, seat, name in sql(query, club):
        starters[id].append((seat, name))
    voided = {id for (id,) in sql("SELECT game_id FROM results WHERE club = ? AND voided = 1", club)}
    games = []
    for game in history.scores_in(sql, club, MOST_GAMES):
        names = game.names
        for seat, name in starters[game.id]:
            names = with_seat(names, seat, name)
        if game.id not in voided:
            games.append(Game(game.id, game.ended, names, game.totals, game.winner, bool(game.forfeited)))
    found, present = (
        [outcomes.of(sql, it) for it in events.of_club(sql, club)],
        season_on(calendar.seasons, today),
    )
    shown = season_on(calendar.seasons, present.first - ONE_DAY), present
    return ClubResults(
        games,
        found,
        {id: it for it in found for id in seasons.games_of(it.event)},
        [(it, seasons.table(sql, calendar, it)) for it in shown],
        [
            Rated(it.name, it.points, it.games, it.wins, it.provisional)
            for it in ratings.top(sql, club, 1 << 30)
        ],
    )
