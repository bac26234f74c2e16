"""The organiser's menus for tables, their seats and their options."""

from collections.abc import Sequence

from telegram_front.club.render.tables import entry, seat_names
from telegram_front.club.wording import choice, distinct_names, menu, offered, options_text, say
from telegram_front.render.buttons import keyboard
from telegram_front.render.menu import OPTION_ICONS, form_rows
from telegram_front.render.scene import TEAM_MARKS
from telegram_front.render.words import ChatWords, escape, lines, listed, paragraphs
from telegram_front.transport import Content
from tichu_core.club import commands as do
from tichu_core.club.signups import Member
from tichu_core.present import options_form
from tichu_core.present.club import presets
from tichu_core.present.club import tables as present
from tichu_core.present.club.offers import yes_or_no
from tichu_core.rules.seats import Seat
from tichu_core.table.view import TableView


def table_list(words: ChatWords, tables: Sequence[TableView]) -> Content:
    text = say(words, "organiser.which" if tables else "tables.none")
    return menu(text, present.to_manage(words.plain, tables))


def table(words: ChatWords, it: TableView, one_of_many: bool) -> Content:
    labels = [f"{TEAM_MARKS[seat % 2]} {name}" for seat, name in enumerate(seat_names(words, it))]
    text = paragraphs(entry(words, it), options_text(words, it.options, it), say(words, "organiser.table"))
    return menu(text, present.at_table(words.plain, it, labels, one_of_many))


def seat(words: ChatWords, table: TableView, seat: Seat, candidates: Sequence[Member]) -> Content:
    text = lines(
        say(words, "organiser.seat", table=present.label(table), seat=_seat(words, table, seat)),
        say(words, "organiser.substitute" if table.game else "organiser.swap"),
    )
    return menu(text, present.at_seat(words.plain, table, seat, candidates, distinct_names(candidates)))


def substitute_wanted(words: ChatWords, table: TableView, seat: Seat) -> Content:
    text = paragraphs(say(words, "organiser.wanted", seat=_seat(words, table, seat)), entry(words, table))
    return menu(text, present.to_volunteer(words.plain, table, seat))


def which_to_close(words: ChatWords, tables: Sequence[TableView], asker: int | None) -> Content:
    return menu(say(words, "organiser.which_to_close"), present.to_close(words.plain, tables), asker)


def closing_question(words: ChatWords, table: TableView, forfeits: bool, asker: int | None) -> Content:
    """An anonymous admin, who is no `asker`, may turn out to be a player when they tap."""
    warning = say(words, "organiser.forfeits" if asker else "organiser.may_forfeit") if forfeits else ""
    text = paragraphs(say(words, "organiser.close"), entry(words, table), warning)
    return menu(text, yes_or_no(words.plain, "yes_close", do.Close(table.id, table.games, sure=True)), asker)


def defaults(words: ChatWords, table: TableView) -> Content:
    text = lines(say(words, "options.club"), options_text(words, table.options, table))
    return menu(text, presets.offers(words.plain, table.options))


def options(words: ChatWords, scope: do.Scope, id: str, table: TableView) -> Content:
    fields = [it for it in options_form(words.plain, table) if it.editable]
    rows = form_rows(
        fields,
        lambda label, it, chosen: choice(label, do.SetOption(scope, id, present.option_key(it)), chosen),
    )
    key = listed(
        f"{OPTION_ICONS[it.name]}\u00a0{escape(it.label)}" for it in fields if it.name in OPTION_ICONS
    )
    text = lines(say(words, f"options.{scope}", code=table.code), options_text(words, table.options, table))
    foot = offered(present.out_of_options(words.plain, scope, id))
    return Content(paragraphs(text, key), keyboard([*rows, [foot]]))


def _seat(words: ChatWords, table: TableView, seat: Seat) -> str:
    return f"{TEAM_MARKS[seat % 2]}\u00a0{seat_names(words, table)[seat]}"
