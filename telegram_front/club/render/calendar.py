"""A club's nights to come, and the question that sets one."""

from collections.abc import Sequence
from datetime import datetime

from telegram_front.club.wording import menu, say
from telegram_front.render.words import ChatWords, lines
from telegram_front.transport import Content
from tichu_core.club.calendar import Calendar
from tichu_core.present.club import night as present
from tichu_core.present.club.dates import moment


def question(words: ChatWords, calendar: Calendar, times: Sequence[datetime], past: bool) -> Content:
    listed = (
        f"<b>{number}.</b> {moment(words.plain, calendar, calendar.instant(it))}"
        for number, it in enumerate(times, 1)
    )
    text = lines(say(words, "calendar.past") if past else "", say(words, "calendar.ask"), *listed)
    return menu(text, present.to_plan(words.plain, times))


def plans(words: ChatWords, calendar: Calendar, home: str) -> Content:
    own = [it for it in calendar.plans if it.home == home]
    listed = [
        say(
            words,
            "calendar.weekly" if it.weekly else "calendar.once",
            number=number,
            date=moment(words.plain, calendar, calendar.instant(it.at)),
        )
        for number, it in enumerate(own, 1)
    ]
    text = lines(say(words, "calendar.plans"), *listed) if own else say(words, "calendar.no_plans")
    return menu(text, present.to_call_off(words.plain, own))
