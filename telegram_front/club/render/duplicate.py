"""A duplicate deal's results side by side, and what each player is told when a round closes."""

from telegram_front.buttons.links import Links
from telegram_front.club.render.tournament import heading, match_lines, names_in
from telegram_front.club.wording import menu, say
from telegram_front.pictures.canvas import number
from telegram_front.render.buttons import Buttons, evenly, keyboard
from telegram_front.render.scene import TEAM_MARKS
from telegram_front.render.words import ChatWords, escape, lines, listed, paragraphs
from telegram_front.transport import Content
from tichu_core.club.commands import Deals
from tichu_core.club.matches import Match
from tichu_core.club.tournament import Tournament
from tichu_core.present.club import duplicate as present
from tichu_core.present.club.events import name_of, round_name
from tichu_core.present.club.offers import joined


def deal(words: ChatWords, it: Tournament, command: Deals, links: Links) -> Content:
    page, names = present.deal_page(words.plain, it, command), names_in(it)
    title = lines(
        listed([f"🏆 <b>{escape(name_of(words.plain, it))}</b>", round_name(words.plain, it, page.round)]),
        f"🃏 <b>{page.title}</b>",
    )
    tables = (
        lines(
            say(words, "tournament.match", number=each.match.number),
            *(
                f"{mark} {number(each.score[team])}  {escape(joined(it.team(each.match, team), names))}"
                f" · {each.matchpoints[team]}"
                for team, mark in enumerate(TEAM_MARKS)
            ),
        )
        for each in page.tables
    )
    replays = [
        Buttons(words, each.table).plain(
            f"⏪ {words.plain.text('club.tournament.table', number=each.match.number)}",
            links.replay(each.table, 1, page.deal),
        )
        for each in page.tables
    ]
    turning = menu(paragraphs(title, *tables, f"<i>{escape(page.note)}</i>"), page.offers)
    return Content(turning.text, keyboard(evenly(replays, 2)) + turning.buttons)


def scored(it: Tournament, match: Match, person: str, words: ChatWords) -> Content:
    own = escape(present.own_result(words.plain, it, match, person))
    text = paragraphs(heading(words, it), match_lines(words, it, match, names_in(it)), own)
    return menu(text, [present.to_deals(words.plain, it, match.round)])
