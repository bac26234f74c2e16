from datetime import date

from tichu_core.club.calendar import Calendar
from tichu_core.club.seasons import Season
from tichu_core.store import seasons
from tichu_core.store.statistics import WinLoss


def season(sql, club, first=date(1970, 1, 1), last=date(2999, 1, 1)):
    """The games and wins in a season's table, in its order. By default the season holds every game."""
    rows = seasons.table(sql, Calendar(club), Season(first, last))
    return [WinLoss((it.member.name,), it.games, it.wins) for it in rows]
