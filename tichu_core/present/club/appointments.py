"""What the players of a match over weeks are offered, to agree on a time."""

from datetime import datetime, time, timedelta

from babel.dates import format_skeleton

from tichu_core.club import commands as do
from tichu_core.club.calendar import Calendar
from tichu_core.club.matches import Match
from tichu_core.club.tournament import Schedule, Tournament
from tichu_core.present.club.offers import Offer, Offers, offer
from tichu_core.text import Words

_DAYS = 14  # that are offered
_TIMES = [time(half // 2, half % 2 * 30) for half in range(16, 48)]


def to_agree(words: Words, it: Tournament, match: Match, person: str) -> list[Offer]:
    if it.schedule is not Schedule.WEEKS:
        return []
    asked = match.appointment and person not in match.appointment.yes and match.appointment.at
    accept = [offer(words, "accept", do.Propose(it.id, match.number, asked, accepting=True))] if asked else []
    return [*accept, offer(words, "propose", do.PickTime(it.id, match.number))]


def to_pick(
    words: Words, command: do.PickTime, calendar: Calendar, now: float, deadline: float | None
) -> Offers:
    """The days up to the deadline, or the times of the one that was picked."""
    today, id, number = calendar.local(now).date(), command.id, command.number
    days = {
        day: [(each, at) for each in _TIMES if now < (at := _at(calendar, day, each)) <= (deadline or at)]
        for day in (datetime.combine(today + timedelta(ahead), time()) for ahead in range(_DAYS))
    }
    if picked := next((times for day, times in days.items() if day.toordinal() == command.day), None):
        choices = [Offer("time", f"{each:%H:%M}", do.Propose(id, number, at)) for each, at in picked]
    else:
        choices = [
            Offer(
                "day",
                format_skeleton("MMMEd", day, locale=words.language),
                do.PickTime(id, number, day.toordinal()),
            )
            for day, times in days.items()
            if times
        ]
    return [choices, [offer(words, "cancel")]]


def _at(calendar: Calendar, day: datetime, clock: time) -> int:
    return int(datetime.combine(day, clock, calendar.tz).timestamp())
