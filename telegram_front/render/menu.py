"""What a table offers besides moves: reactions, pausing, seats, invitations and its options."""

from collections.abc import Callable, Iterable
from itertools import groupby
from urllib.parse import quote

from msgspec import Struct
from msgspec.structs import replace
from rich.cells import cell_len

from telegram_front.buttons import actions
from telegram_front.buttons.links import WATCH
from telegram_front.render.buttons import Buttons, Rows, evenly, fitted
from telegram_front.render.offers import key_of, offer_button, offer_with
from telegram_front.render.words import ChatWords, escape, lines, listed
from telegram_front.transport import Button
from tichu_core import present
from tichu_core.table.commands import Configure
from tichu_core.table.names import plain_code
from tichu_core.table.source import Kind
from tichu_core.table.state import Reaction
from tichu_core.table.view import TableView
from tichu_core.text import Said

# Offers that have a place of their own on the panel, or a command: no tap near a move may end a game.
_ELSEWHERE = {
    *("begin", "shuffle", "rematch", "grand", "tichu", "no_grand", "return", "unpause", "end", "leave"),
    *(
        "auto_pass",
        "sit",
        "partner",
        "ask_partner",
        "was_mine",
        "ask_to_move",
        "add_computer",
        "remove_computer",
    ),
    *("show_answer", "take_back", "play_on"),
}
_WITH_PLAYERS = {"open_hands", "odd_left", "odd_right"}
OPTION_ICONS = {"target": "🏁", "rounds": "🔁", "level": "🤖", "timer": "⏱", "high_phoenix": "🔥"}


class Invitations(Struct, frozen=True):
    bot: str  # its address
    join: str = ""  # none for a group's table, which is joined in the group
    page: str = ""  # the public address, if the bot has one


def title(words: ChatWords, table: TableView) -> str:
    return f"<b>{escape(table.name)}</b>" if table.name else ""


def has_vacancy(table: TableView) -> bool:
    return not table.locked and any(it and it.vacated for it in table.seats)


def notices(words: ChatWords, table: TableView) -> str:
    return lines(*(f"ℹ️ <i>{escape(it)}</i>" for it in present.notices(words.plain, table)))


def options_line(words: ChatWords, table: TableView) -> str:
    if table.kind is Kind.DAILY:
        return listed(map(escape, present.table_summary(words.plain, table)))
    return listed(escape(it).replace(" ", "\u00a0") for it in present.table_summary(words.plain, table))


def watch_line(words: ChatWords, table: TableView, links: Invitations) -> str:
    if not table.options.watchers:
        return ""
    code = plain_code(table.code)
    browser = links.page and words.line("watch.browser", link=Said(f"{links.page}/#code={quote(code)}"))
    return listed(
        [words.line("watch.invitation", code=table.code, bot=Said(links.bot), payload=WATCH + code), browser]
    )


def page_button(words: ChatWords, table: TableView, links: Invitations | None) -> Button | None:
    if links is None or not links.page:
        return None
    return Button(words.button("page"), web_app=f"{links.page}/?table={quote(table.id)}")


def menu_text(words: ChatWords, table: TableView, invitations: Invitations) -> str:
    if table.practice:
        return words.say("practice.line.free")
    free = invitations.join and not table.locked and any(it and it.computer for it in table.seats)
    invitation = "lobby.vacancy" if has_vacancy(table) else "lobby.latecomer"
    return lines(
        options_line(words, table),
        watch_line(words, table, invitations),
        words.line(invitation, link=Said(invitations.join)) if free else "",
    )


def question(words: ChatWords, table: TableView, screen: actions.Screen) -> str:
    """What the options' signs stand for, or what an offer asks before it is carried out."""
    if isinstance(screen, actions.Confirming) and (offer := offer_with(screen.key, words, table)):
        return f"<b>{escape(offer.question)}</b> {escape(offer.meaning)}"
    fields = present.options_form(words.plain, table) if screen == actions.Setup() else ()
    return listed(
        f"{OPTION_ICONS[it.name]}\u00a0{it.label}" for it in fields if it.editable and it.name in OPTION_ICONS
    )


def screen_rows(button: Buttons, table: TableView, screen: actions.Screen) -> Rows:
    match screen:
        case actions.Setup():
            return _setup_rows(button, table)
        case actions.Players():
            return _players_rows(button, table)
        case actions.Confirming(key) if offer := offer_with(key, button.words, table):
            return [[button.plain(offer.label, actions.Accept(key), "danger")]]
        case actions.Ahead() if ahead := present.ahead(button.words.plain, table):
            return _ahead_rows(button, table, ahead.offers)
        case actions.Menu():
            tools = [button("story", actions.Story()), button("sheet", actions.Sheet())]
            say = button.words.plain.say
            reactions = [
                button.plain(say(f"core.reaction.{it}"), actions.React(it))
                for it in Reaction
                if not table.alone
            ]
            return [*evenly(tools, 2), *table_tools(button, table), reactions[:1], reactions[1:]]
    return []


def table_tools(button: Buttons, table: TableView) -> Rows:
    screens = [
        *([button("players", actions.Players())] if _players_rows(button, table) else []),
        *([button("setup", actions.Setup())] if table.manages else []),
    ]
    offers = [it for it in present.actions(button.words.plain, table) if it.name not in _WITH_PLAYERS]
    return [screens, *fitted(_unplaced(button, table, offers))]


def _unplaced(button: Buttons, table: TableView, offers: Iterable[present.Offer]) -> list[Button]:
    return [offer_button(button, table, it) for it in offers if it.request and it.name not in _ELSEWHERE]


def _ahead_rows(button: Buttons, table: TableView, offers: tuple[present.Offer, ...]) -> Rows:
    rows: Rows = []
    for name, alike in groupby(offers, lambda it: it.name):
        if name != "queue_gift":  # The exchange has its own screen.
            rows += fitted([offer_button(button, table, it) for it in alike])
    return rows


def _players_rows(button: Buttons, table: TableView) -> Rows:
    offers = [it for seat in present.seats(button.words.plain, table) for it in seat.offers]
    offers += [it for it in present.actions(button.words.plain, table) if it.name in _WITH_PLAYERS]
    return [[it] for it in _unplaced(button, table, offers)]


def _setup_rows(button: Buttons, table: TableView) -> Rows:
    return form_rows(
        present.options_form(button.words.plain, table),
        lambda label, request, chosen: button.option(label, actions.Accept(key_of(table, request)), chosen),
    )


def form_rows(
    fields: Iterable[present.OptionField], option: Callable[[str, Configure, bool], Button]
) -> Rows:
    """The options that can be set. `option` makes a button from its label, request and tick."""
    rows, switches = [], []
    for field in fields:
        if field.editable and field.switch:
            on = field.values[1].chosen
            switches.append(option(field.label, field.values[not on].request, on))
        elif field.editable:
            rows += _value_rows(field, [option(it.label, it.request, it.chosen) for it in field.values])
    return [*rows, *fitted(switches)]


def _value_rows(field: present.OptionField, values: list[Button]) -> Rows:
    """The buttons of an option's values, with its sign on the first."""
    sign = OPTION_ICONS.get(field.name, f"{field.label}:")
    values = [replace(values[0], text=f"{sign} {values[0].text}"), *values[1:]]
    if len(values) > 2 and field.values[-1].label.isdigit() and not field.values[0].label.isdigit():
        return [values[:1], values[1:]]
    return evenly(values, 5) if all(cell_len(it.label) <= 6 for it in field.values) else fitted(values)
