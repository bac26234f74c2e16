"""A season's table, its closing, and its organiser's menus."""

from collections.abc import Sequence
from datetime import date

from telegram_front.club.wording import MEDALS, menu, say
from telegram_front.render.words import ChatWords, lines, paragraphs
from telegram_front.transport import Content
from tichu_core.club import seasons
from tichu_core.club.seasons import Row, Season
from tichu_core.host.clubs.changes import SeasonClosed
from tichu_core.present.club import seasons as present

_CLOSING_ROWS = 10


def table(words: ChatWords, it: Season, rows: Sequence[Row]) -> str:
    """`rows` are one page's."""
    entries = [
        say(
            words,
            "season.row" if any(each.points for each in rows) else "top.record",
            place=MEDALS.get(row.place, f"{row.place}.") if row.place else "▫️",
            name=row.member.name,
            points=row.points,
            wins=row.wins,
            losses=row.losses,
        )
        for row in rows
    ]
    heading = say(words, "season.heading", season=present.name_of(words.plain, it))
    few = say(words, "season.too_few", games=it.minimum) if any(not row.place for row in rows) else ""
    return paragraphs(lines(heading, *entries or [say(words, "top.none")]), few)


def closed(change: SeasonClosed, words: ChatWords) -> Content:
    names = ", ".join(it.name for it in seasons.winners(change.rows)[:_CLOSING_ROWS])
    following = present.dates_of(words.plain, change.following.first, change.following.last)
    return Content(
        paragraphs(
            lines(
                say(words, "season.corrected" if change.again else "season.over"),
                say(words, "season.won", names=names) if names else say(words, "events.no_winner"),
            ),
            table(words, change.season, change.rows[:_CLOSING_ROWS]),
            "" if change.again else say(words, "season.next", dates=following),
        )
    )


def settings(words: ChatWords, present_one: Season, own: Sequence[Season]) -> Content:
    coming = (it for it in own if it.first > present_one.last)
    text = paragraphs(
        lines(
            say(
                words, "season.runs", dates=present.dates_of(words.plain, present_one.first, present_one.last)
            ),
            *(
                say(words, "season.next", dates=present.dates_of(words.plain, it.first, it.last))
                for it in coming
            ),
        ),
        say(
            words,
            "season.points",
            tournament=", ".join(map(str, seasons.TOURNAMENT_POINTS)),
            night=", ".join(map(str, seasons.NIGHT_POINTS)),
        ),
        say(words, "season.how"),
        say(words, "season.minimum"),
    )
    return menu(text, present.to_set(words.plain, present_one))


def question(words: ChatWords, spans: Sequence[tuple[date, date]]) -> Content:
    return menu(say(words, "season.ask"), present.to_confirm(words.plain, spans))
