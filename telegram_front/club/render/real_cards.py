"""The parts of a night's and a tournament's messages that are about real cards."""

from collections.abc import Sequence

from telegram_front.club.actions import Dismiss, ForgetGuest
from telegram_front.club.wording import button, labelled, menu, say
from telegram_front.pictures.canvas import number
from telegram_front.render.scene import TEAM_MARKS
from telegram_front.render.words import ChatWords, escape, lines, listed, paragraphs
from telegram_front.transport import Content
from tichu_core.club.outcomes import Event
from tichu_core.club.sheets.sheet import Sheet
from tichu_core.club.signups import Member
from tichu_core.club.tournament import Tournament
from tichu_core.present.club import real_cards as present
from tichu_core.present.club.events import name_of
from tichu_core.present.club.sheet_names import team_names
from tichu_core.rules.seats import Score
from tichu_core.table.options import Options
from tichu_core.text import Said

_MOST_TABLES = 16  # a full night has 12, and the rest are sheets that were reopened


def about(words: ChatWords, it: Event, options: Options) -> str:
    return lines(*map(escape, present.about(words.plain, it, options)))


def tables(words: ChatWords, it: Event) -> str:
    """Who sits where, at the tables that are in use."""
    in_use = sorted((each for each in it.sheets if not each.finished), key=lambda each: each.table)
    return paragraphs(*(table(words, each) for each in in_use[:_MOST_TABLES]))


def table(words: ChatWords, it: Sheet, match: str = "", teams: Sequence[str] = ()) -> Said:
    title = f"<b>{say(words, 'night.table', number=it.table)}</b>"
    victory = it.victory if it.championship else None
    rows = [
        f"{TEAM_MARKS[team]} {points(words, it.totals, victory, team) if it.rounds else ''}{escape(name)}"
        for team, name in enumerate(teams or team_names(words.plain, it))
    ]
    return Said(lines(listed([title, match, present.state(words.plain, it) if it.rounds else ""]), *rows))


def points(words: ChatWords, score: Score, victory: Score | None, team: int) -> str:
    """What stands before a team's names."""
    return (
        listed([words.say("sheet.victory", n=victory[team]) if victory else "", number(score[team])]) + "  "
    )


def standing(words: ChatWords, place: int, names: str, victory: int, score: int) -> str:
    return listed([f"{place}. {escape(names)}", words.say("sheet.victory", n=victory), number(score)])


def forget_question(words: ChatWords, guest: Member) -> Content:
    yes = labelled(words.plain.say("sheet.button.forget"), ForgetGuest(guest.person), "danger")
    return Content(words.say("sheet.ask.forget", name=guest.name), ((yes, button(words, "keep", Dismiss())),))


def listing(words: ChatWords, it: Event, page: int) -> Content:
    entries, offers = present.listing(words.plain, it, page)
    title = words.say("sheet.event.sheets", event=name_of(words.plain, it))
    return menu(paragraphs(title, lines(*map(escape, entries))), offers)


def guests(words: ChatWords, it: Event, members: Sequence[Member]) -> str:
    key = "reserves" if isinstance(it, Tournament) and it.round else "guests"
    names = ", ".join(one.name for one in members)
    return words.say(f"sheet.event.{key}", event=name_of(words.plain, it), names=names)
