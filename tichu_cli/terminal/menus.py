"""The things to do besides playing cards: the menu, a seat's own menu, the options and votes."""

from msgspec.structs import replace

from tichu_cli.terminal import theme
from tichu_cli.terminal.actions import Button, Confirm, Do, HandOver, Page, SeatMenu
from tichu_cli.terminal.canvas import Line, Span
from tichu_cli.terminal.draw.buttons import button_row
from tichu_cli.terminal.offers import offer_button
from tichu_cli.terminal.state import ScreenState
from tichu_core import present
from tichu_core.rules.seats import SEATS, Seat
from tichu_core.table.commands import React
from tichu_core.table.state import Reaction, Status

# These have a button on the table, or in the case of the record a flag.
_NOT_IN_MENU = {
    "daily_result",
    "begin",
    "shuffle",
    "rematch",
    "return",
    "grand",
    "no_grand",
    "tichu",
    "hint",
    "record",
}


def main_menu(state: ScreenState) -> list[Button]:
    table, say = state.table, state.say
    pages = [Page.SCORE, Page.STORY] * bool(table.game) + [Page.HELP] + [Page.OPTIONS] * (not table.practice)
    if state.network and table.game:
        pages += [Page.REACTIONS] * (table.seat is not None) + [Page.SEATS] * bool(seats_menu(state))
        pages.append(Page.INVITATION)
    keeps_seat = table.seat is not None and table.status is Status.PLAYING and not table.practice
    return [
        Button(say("button.back"), Do.CLOSE, "Esc"),
        *_vote_buttons(state),
        *ticket_buttons(state),
        *map(state.page_button, pages),
        *_menu_offers(state),
        Button(say("menu.quit" if keeps_seat else "button.quit"), Do.QUIT, "Ctrl+Q"),
    ]


def ticket_question(state: ScreenState) -> Confirm:
    name = state.network.ticket_from if state.network else ""
    return Confirm(state.say("carry.question"), state.say("carry.meaning", name=name), Do.TAKE_TICKETS)


def ticket_buttons(state: ScreenState) -> list[Button]:
    waiting = state.network and state.network.ticket_from
    return [Button(state.say("carry.question"), ticket_question(state))] if waiting else []


def reactions_menu(state: ScreenState) -> list[Button]:
    return [Button(state.words.say(f"core.reaction.{it}"), React(it)) for it in Reaction]


def seats_menu(state: ScreenState) -> list[Button]:
    """The seats that the viewer can do something about."""
    return [Button(state.names[it], SeatMenu(it), name=f"seat {it}") for it in SEATS if seat_menu(state, it)]


def seat_menu(state: ScreenState, seat: Seat) -> list[Button]:
    if state.network is None or (state.table.seat is None and not state.name):
        return []
    offers = state.seats[seat].offers
    return [Button(it.label, HandOver(seat)) if it.name == "move_seat" else offer_button(it) for it in offers]


def options_menu(state: ScreenState) -> list[Button]:
    """Each press moves an option on to its next value."""
    buttons = []
    for field in present.options_form(state.words, state.table):
        chosen = next((at for at, it in enumerate(field.values) if it.chosen), -1)
        following = field.values[(chosen + 1) % len(field.values)].request if field.editable else None
        if state.network or not field.company:
            buttons.append(Button(f"{field.label}: {field.shown}", following, name=field.name))
    return buttons


def vote_line(state: ScreenState) -> Line:
    """An open vote. It takes no key, for it can appear just as one is pressed."""
    votes = sorted(present.votes(state.words, state.table), key=lambda it: -len(it.offers))
    if not votes:
        return []
    label = "menu.voted" if present.offered(votes[0].offers, "withdraw") else "menu.vote"
    answer = [Button(state.say(label), Page.MENU, "Esc")] if votes[0].offers else []
    return [Span(f"{votes[0].question} ", theme.BAD), *button_row(answer, None, 30)]


def _vote_buttons(state: ScreenState) -> list[Button]:
    return [
        Button(f"{vote.question} {it.label}", it.request, name=f"vote {vote.id} {it.name}")
        for vote in present.votes(state.words, state.table)
        for it in reversed(vote.offers)  # the no is nearer
    ]


def _menu_offers(state: ScreenState) -> list[Button]:
    buttons = []
    for offer in state.offers:
        if offer.name == "auto_pass":
            switch = state.shared("on" if state.table.auto_pass else "off")
            offer = replace(offer, label=f"{offer.label}: {switch}")
        if offer.name == "end" and state.network is None:
            offer = replace(offer, label=state.say("menu.abandon"))
        if offer.name not in _NOT_IN_MENU and (state.network or offer.name != "leave"):
            buttons.append(offer_button(offer))
    return buttons
