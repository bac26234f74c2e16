"""A table before its game, in its group and in each player's chat."""

from urllib.parse import quote

from telegram_front.buttons import actions
from telegram_front.render.buttons import Buttons, keyboard, short_names
from telegram_front.render.menu import (
    Invitations,
    notices,
    options_line,
    page_button,
    question,
    screen_rows,
    table_tools,
    title,
)
from telegram_front.render.offers import offer_button
from telegram_front.render.scene import TEAM_MARKS
from telegram_front.render.words import ChatWords, escape, lines, listed, paragraphs
from telegram_front.transport import Button, Content
from tichu_core import present
from tichu_core.rules.seats import SEATS, Seat
from tichu_core.table.view import TableView
from tichu_core.text import Said

_SIGNS = {"add_computer": "＋ 🤖", "remove_computer": "－ 🤖", "shuffle": "🔀"}


def group_lobby(words: ChatWords, table: TableView) -> Content:
    button, people = Buttons(words, table), _people(table)
    begin = button("begin", actions.Begin(), "success") if people and not table.locked else None
    organise = button.plain(words.plain.say("club.button.organise"), actions.Command("organise"))
    text = paragraphs(lobby_text(words, table), words.line("lobby.full" if people == 4 else "lobby.group"))
    return Content(text, keyboard([[button("join", actions.Join(), "primary")], [begin], [organise]]))


def private_lobby(
    words: ChatWords, table: TableView, screen: actions.Screen, invitations: Invitations
) -> Content:
    button, full = Buttons(words, table), _people(table) == 4
    link = "" if full else invitations.join
    offers, seats = present.actions(words.plain, table), present.seats(words.plain, table)
    asked = present.prompt(words.plain, table)
    may_move = any(it.name in ("sit", "partner", "ask_partner") for seat in seats for it in seat.offers)
    prompt = listed([words.line("lobby.how") if may_move else "", escape(asked.text)], " ")
    if asked.asked:
        prompt = Said(f"👉 <b>{escape(asked.text)}</b> {escape(asked.detail)}")
    text = paragraphs(
        words.line("lobby.full") if full else "",  # first, for a locked phone shows that line
        lobby_text(words, table),
        link and words.line("lobby.link", link=Said(link)),
        question(words, table, screen) or prompt,
    )
    # Begin keeps the foot, so that a double tap on Back cannot fall on it.
    begin = [button.plain(it.label, actions.Begin(), "success") for it in offers if it.name == "begin"]
    if rows := screen_rows(button, table, screen):
        return Content(text, keyboard([*rows, [button("back", actions.Main())], begin]))
    share = button.link("share", f"https://t.me/share/url?url={quote(link, safe='')}") if link else None
    grid = [[_seat_button(button, table, seats[seat], seat) for seat in (team, team + 2)] for team in (0, 1)]
    named = {it.name: it for it in (*offers, *(offer for seat in seats for offer in seat.offers))}
    signs = {name: sign for name, sign in _SIGNS.items() if name in named}
    arranging = [
        offer_button(button, table, named[name], sign if len(signs) > 1 else f"{sign} {named[name].label}")
        for name, sign in signs.items()
    ]
    return Content(
        text,
        keyboard(
            [
                [share, page_button(words, table, invitations)],
                *grid,
                arranging,
                *table_tools(button, table),
                begin,
            ]
        ),
    )


def lobby_text(words: ChatWords, table: TableView) -> str:
    seats = present.seats(words.plain, table)
    names = [_sitter(table, seat, escape(seats[seat].name)) for seat in SEATS]
    scores = [f"<b>{it}</b>" for it in table.carried] if table.carried else ["", ""]
    teams = (listed([TEAM_MARKS[it], scores[it], "  +  ".join(names[it::2])], " ") for it in (0, 1))
    return paragraphs(
        lines(title(words, table), words.line("lobby.resumed" if table.carried else "lobby.heading")),
        lines(*teams),
        lines(options_line(words, table), notices(words, table)),
    )


def _people(table: TableView) -> int:
    return sum(1 for it in table.seats if it and not it.computer)


def _sitter(table: TableView, seat: Seat, name: str) -> str:
    sitter = table.seats[seat]
    return f"<i>{name}</i>" if sitter is None else f"{name} 🤖" if sitter.computer else f"<b>{name}</b>"


def _seat_button(button: Buttons, table: TableView, info: present.SeatInfo, seat: Seat) -> Button:
    sitter, name = table.seats[seat], short_names(button.words.names(table))[seat]
    offer = next((it for it in info.offers if it.name in ("sit", "partner", "ask_partner", "was_mine")), None)
    if offer and offer.name == "was_mine":
        return offer_button(button, table, offer, f"{TEAM_MARKS[seat % 2]} {offer.label}")
    name = name or (offer.label if offer else info.name)
    label = f"{TEAM_MARKS[seat % 2]} {name}{' 🤖' * bool(sitter and sitter.computer)}"
    if offer is None:
        return button.plain(label, actions.Main(), "primary" if seat == table.seat else None)
    return offer_button(button, table, offer, label)
