"""A club night's message, and what one who is left over is told."""

from collections.abc import Sequence

from telegram_front.club.render import real_cards
from telegram_front.club.render.standings import standing
from telegram_front.club.render.tables import listing as table_listing
from telegram_front.club.wording import distinct_names, menu, options_text, say, signups_text
from telegram_front.render.words import ChatWords, escape, lines, listed, paragraphs
from telegram_front.transport import Content
from tichu_core.club import signups
from tichu_core.club.commands import End
from tichu_core.club.night import Night
from tichu_core.club.outcomes import Outcome
from tichu_core.club.real_cards import unfinished
from tichu_core.club.signups import SignUps
from tichu_core.present.club import night as present
from tichu_core.present.club.events import name_of
from tichu_core.present.club.offers import joined, yes_or_no
from tichu_core.present.club.real_cards import tables as sheet_offers
from tichu_core.table.options import Options
from tichu_core.table.view import TableView

_TABLES = 14  # which fit a message beside the longest list of people
_ROWS = 64  # of a result, which fit a message


def night(
    words: ChatWords,
    it: Night,
    options: Options,
    unreachable: set[str],
    tables: Sequence[TableView],
    bot: str,
) -> Content:
    """`tables` are those of its chat that have no board of their own."""
    shown = table_listing(words, tables, bot, _TABLES) if tables else Content("")
    people = signups.members(it.signups)
    names = distinct_names(people)
    names |= {person: f"{names[person]} 🤖" for person in it.for_computers}
    marked = unreachable.intersection(names) - it.playing
    names |= {person: f"{names[person]} 🔕" for person in marked}

    def listing(key: str, entered: SignUps) -> str:
        count = len(signups.members(entered))
        return say(words, key, count=count, names=signups_text(entered, names)) if count else ""

    text = paragraphs(
        lines(
            _heading(words, it),
            real_cards.about(words, it, options) if it.real else options_text(words, options),
        ),
        real_cards.tables(words, it),
        shown.text,
        lines(
            say(words, "night.playing", count=len(it.playing), tables=len(it.tables))
            if it.tables and not tables
            else "",
            listing("night.between" if it.seatings else "signed_up", present.free(it)),
            listing("night.waiting", it.queue()),
        )
        or ("" if it.tables else say(words, "nobody_yet")),
        words.say("sheet.event.how" if it.tables else "sheet.event.guest") if it.real else "",
        say(words, "night.unreachable") if marked else "",
        f"<i>{say(words, 'night.organiser')}</i>" if present.is_seatable(it) else "",
    )
    own = menu(text, present.offers(words.plain, it, distinct_names(people, 12)))
    return Content(text, own.buttons + shown.buttons)


def no_seat(it: Night, words: ChatWords) -> Content:
    text = lines(
        listed([_heading(words, it), escape(it.title)]),
        words.say("sheet.event.left_over" if it.real else "club.night.left_over"),
    )
    return menu(text, present.left_over(words.plain, it))


def end_question(words: ChatWords, id: str) -> Content:
    return menu(say(words, "night.end"), yes_or_no(words.plain, "end_night", End(id, sure=True)))


def result(outcome: Outcome, words: ChatWords) -> Content:
    it, rows = outcome.event, outcome.standings[:_ROWS]
    assert isinstance(it, Night)
    names = distinct_names(row.team[0] for row in outcome.standings)
    listing = (
        listed(
            [
                standing(words, it, row, joined(row.team, names)),
                say(words, "standings.forfeits", n=row.forfeits) if row.forfeits else "",
            ]
        )
        for row in rows
    )
    winners = ", ".join(joined(team, names) for team in outcome.winners)
    unsettled = "sheet.event.unsettled" if it.real else "club.night.unsettled"
    return menu(
        paragraphs(
            lines(
                _heading(words, it) if it.name or not it.ended else "",
                say(words, "night.over", tables=it.numbered) if it.ended else "",
            ),
            lines(*listing),
            say(words, "night.won", names=winners) if winners else "",
            words.say(unsettled) if it.ended and outcome.status != "over" else "",
            words.say("sheet.event.left_out") if outcome.status == "over" and unfinished(it) else "",
        ),
        sheet_offers(words.plain, it),
    )


def _heading(words: ChatWords, it: Night) -> str:
    return f"🌙 <b>{escape(name_of(words.plain, it))}</b>"
