"""What a bot's people are told besides their tables, as plain data: read when a sample is made, and now."""

from telegram_front.buttons.actions import read_press
from telegram_front.club import actions
from tests.stored.samples import plain
from tichu_core.host.dailies import Dailies
from tichu_core.store import (
    clubs,
    daily,
    events,
    game_lists,
    outcomes,
    ratings,
    seasons,
    sheets,
    solvers,
    statistics,
)


def meaning(data):
    """Of a button."""
    return plain(actions.read(data) if data.startswith("club:") else read_press(data))


async def readings(host, groups, persons):
    dailies, found = Dailies(host), await host.store.read(_stored, groups, persons)
    for person in persons:
        days = [await dailies.standing(person, day, groups) for day in await host.store.read(daily.days)]
        found[person] |= {"days": days, "progress": await dailies.progress(person)}
    return plain(found | {"banned": sorted(host.banned), "revealed": sorted(host.revealed)})


def _stored(sql, groups, persons):
    calendars = clubs.calendars(sql)
    found = {
        "events": {it.id: outcomes.of(sql, it) for it in events.kept(sql)},
        "calendars": calendars,
        "seasons": {
            club: [seasons.table(sql, it, each) for each in it.seasons] for club, it in calendars.items()
        },
        "queue": clubs.queue(sql),
    }
    for club in groups:
        found[club] = {
            "defaults": clubs.default_options(sql, club),
            "ratings": {it.person: it for it in ratings.top(sql, club, 99)},
            "pairs": statistics.pairs(sql, club, 99),
            "games": game_lists.of_club(sql, club, 99, 0),
            "sheets": sheets.at(sql, club),
        }
    for person in persons:
        found[person] = {
            "career": statistics.career(sql, person),
            "rivals": statistics.head_to_head(sql, person, 99),
            "sheets": sheets.at(sql, person),
            "puzzles": solvers.solver(sql, person),
            "wishes": daily.wishes(sql, person),
        }
    return found
