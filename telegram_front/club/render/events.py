"""The list of a club's events and their winners, and a tournament's rounds, past and to come."""

from collections.abc import Sequence

from telegram_front.club.render.tournament import byes_line, match_lines, names_in
from telegram_front.club.wording import distinct_names, menu, say
from telegram_front.render.scene import TEAM_MARKS
from telegram_front.render.words import ChatWords, escape, lines, listed, paragraphs
from telegram_front.transport import Content
from tichu_core.club.calendar import Calendar
from tichu_core.club.fixtures import Slot, fixtures
from tichu_core.club.matches import Match
from tichu_core.club.outcomes import Outcome
from tichu_core.club.tournament import Format, Tournament
from tichu_core.present.club import events as present
from tichu_core.present.club.dates import day
from tichu_core.present.club.offers import joined

_MOST_SHOWN = 32  # matches of a round, which fit a message


def listing(
    words: ChatWords, found: Sequence[Outcome], page: int, organiser: bool, calendar: Calendar
) -> Content:
    entries = [
        lines(
            f"<b>{number}. {escape(present.name_of(words.plain, it.event))}</b>", _state(words, it, calendar)
        )
        for number, it in enumerate(found[: present.LISTED], page * present.LISTED + 1)
    ]
    text = paragraphs(
        say(words, "events.heading"), *entries or [say(words, "events.none")], say(words, "events.another")
    )
    return menu(text, present.listing(words.plain, found, page, organiser))


def rounds(words: ChatWords, it: Tournament, round_: int) -> Content:
    page = present.page_of(it, round_)
    title = f"🏆 <b>{escape(present.name_of(words.plain, it))}</b>"
    text = paragraphs(title, *(_round(words, it, each) for each in page))
    return menu(text, present.at_rounds(words.plain, it, page))


def _state(words: ChatWords, it: Outcome, calendar: Calendar) -> str:
    event = it.event
    if it.status == "over":
        names = distinct_names(one for team in it.winners for one in team)
        won = ", ".join(joined(team, names) for team in it.winners[:4])
        date = day(words.plain, calendar.local(event.ended).date()) if event.ended else ""
        return listed([f"🥇 {escape(won)}" if won else say(words, "events.no_winner"), date])
    if isinstance(event, Tournament) and event.round:
        return f"▶️ {present.round_name(words.plain, event, event.round)}"
    return say(words, f"events.{it.status}")


def _round(words: ChatWords, it: Tournament, round_: int) -> str:
    names, title = names_in(it), f"📅 <b>{present.round_name(words.plain, it, round_)}</b>"

    def slot(each: Slot) -> str:
        if isinstance(each, Match):
            return say(words, "events.winner_of", number=each.number)
        return say(words, "events.open") if each is None else escape(joined(it.entrants[each], names))

    if round_ <= it.round:
        drawn = [match for match in it.matches if match.round == round_]
        blocks: list[str] = [match_lines(words, it, match, names) for match in drawn if match.number]
        resting = [slot(match.entrants[0]) for match in drawn if not match.number]
    elif it.format in (Format.ROUND_ROBIN, Format.KNOCKOUT):
        planned = fixtures(it, round_)
        blocks = [
            lines(*(f"{mark} {slot(each)}" for mark, each in zip(TEAM_MARKS, two, strict=True)))
            for two in planned
            if two[1:]
        ]
        resting = [slot(one[0]) for one in planned if not one[1:]]
    else:
        blocks, resting = [say(words, "events.undrawn")], []
    blocks = blocks[:_MOST_SHOWN]
    byes = byes_line(words, it, listed(resting, ", ")) if resting else ""
    return paragraphs(title, *blocks, byes)
