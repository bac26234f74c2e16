"""What opens over the table: pages to read, menus and questions."""

from collections.abc import Sequence
from typing import NamedTuple, assert_never

from msgspec.structs import replace

from tichu_cli.terminal import theme
from tichu_cli.terminal.actions import Button, Confirm, Do, HandOver, Notes, Opened, Page, Readings, SeatMenu
from tichu_cli.terminal.canvas import Line, Span, padded, wrapped
from tichu_cli.terminal.draw.broadcast import full_lines, prediction_buttons
from tichu_cli.terminal.draw.lobby import invitation, join_details, table_url
from tichu_cli.terminal.draw.scores import sheet
from tichu_cli.terminal.draw.seats import gifts_line
from tichu_cli.terminal.draw.story import story_lines
from tichu_cli.terminal.menus import main_menu, options_menu, reactions_menu, seat_menu, seats_menu
from tichu_cli.terminal.offers import offer_buttons
from tichu_cli.terminal.state import ScreenState, typed_as
from tichu_core import present
from tichu_core.records.notation import RANK_SIGNS
from tichu_core.rules.choices import Choice, Give, Play
from tichu_core.table.commands import DecideAhead

_PROSE = 68  # cells
_BESIDE_CODE = 32


class Panel(NamedTuple):
    title: str
    lines: Sequence[Line] = ()
    buttons: Sequence[Button] = ()
    listed: bool = False  # its buttons stand one above another
    url: str = ""  # for a QR code
    stacked: bool = False  # its buttons may take two rows


def panel(state: ScreenState, opened: Opened) -> Panel:
    say = state.say
    back = Button(say("button.back"), Do.CLOSE, "Esc", typed_as("no"))
    match opened:
        case Page():
            return _page(state, opened, back)
        case Confirm(question, meaning, action):
            yes = Button(state.shared("offer.yes"), action, typed=typed_as("yes"))
            return Panel(question, wrapped(meaning, 56), [back, yes])
        case Readings(choices, question):
            buttons = [_reading(state, it, of_phoenix=not question) for it in choices]
            # A doubtful line may have been no move at all, so Enter alone plays nothing.
            listed = [back, *buttons] if question else [*buttons, back]
            return Panel(say("ask.which" if question else "ask.reading"), _prose([question]), listed, True)
        case SeatMenu(seat):
            return Panel(state.seats[seat].name, (), [*seat_menu(state, seat), back], True)
        case HandOver(seat, url):
            lines = wrapped(say("menu.hand_over_how", name=state.names[seat]), _BESIDE_CODE)
            return Panel(
                state.shared("offer.move_seat"), [*lines, [], *join_details(state, url)], [back], url=url
            )
        case Notes(title, paragraphs, retries):
            again = [Button(it.label, it, name=f"retry {at}") for at, it in enumerate(retries)]
            return Panel(title, _prose(paragraphs), [back, *again], stacked=bool(again))
        case _:
            assert_never(opened)


def _reading(state: ScreenState, choice: Choice, *, of_phoenix: bool) -> Button:
    words = state.words
    if not isinstance(choice, Play):
        return Button(" ".join(map(words.card, choice.cards if isinstance(choice, Give) else ())), choice)
    if of_phoenix:
        label = state.say("button.reading", rank=choice.phoenix, play=words.play(choice))
        return Button(label, choice, typed=(RANK_SIGNS[choice.phoenix].lower(),))
    return Button(f"{words.play(choice)}: {words.cards(choice)}", choice)


def _page(state: ScreenState, page: Page, back: Button) -> Panel:
    title, game = state.page_button(page).label, state.table.game
    match page:
        case Page.MENU:
            votes = [f"{it.question} {it.detail}" for it in present.votes(state.words, state.table)]
            return Panel(title, _prose(votes), main_menu(state), listed=True)
        case Page.OPTIONS:
            return Panel(title, (), [*options_menu(state), back], listed=True)
        case Page.AHEAD:
            return _ahead(state, title, back)
        case Page.BROADCAST:
            shown = state.broadcast
            buttons = [back, *(prediction_buttons(shown) if shown else ())]
            return Panel(title, full_lines(state, shown) if shown else (), buttons, listed=True)
        case Page.REACTIONS:
            return Panel(title, (), [*reactions_menu(state), back], listed=True)
        case Page.SEATS:
            return Panel(title, (), [*seats_menu(state), back], listed=True)
        case Page.HELP:
            return Panel(title, _help(state), [back])
        case Page.SCORE:
            return Panel(title, sheet(state), [back])
        case Page.STORY:
            return Panel(title, story_lines(state, game) if game else (), [back])
        case Page.INVITATION:
            return Panel(title, invitation(state), [back], url=table_url(state))
        case Page.ADVICE:
            return Panel(title, _prose(state.advice), [back])
        case Page.ANSWER:
            return _answer(state, back)


def _answer(state: ScreenState, back: Button) -> Panel:
    styles = {"best": theme.GOOD, "themes": theme.QUIET}
    lines: list[Line] = []
    for it in state.practice.lines if state.practice else ():
        lines += [[]] * (it.kind in ("why", "themes"))
        lines += wrapped(it.text, _PROSE, styles.get(it.kind, theme.PLAIN))
    buttons = [*offer_buttons(state.offers, "next_puzzle", "play_on"), back]
    return Panel(present.prompt(state.words, state.table).text, lines, buttons)


def _ahead(state: ScreenState, title: str, back: Button) -> Panel:
    ahead, table = present.ahead(state.words, state.table), state.table
    if ahead is None:
        return Panel(title, (), [back], listed=True)
    lines = _prose(ahead.decided)
    buttons = [Button(it.label, it.request) for it in ahead.offers]
    if ahead.gift:
        a, b, c = state.picks.gifts
        gift = ahead.gift if a is None or b is None or c is None else Give((a, b, c))
        buttons[0] = Button(
            buttons[0].label, DecideAhead(table.top_decision, replace(table.ahead, gift=gift))
        )
        lines += [gifts_line(state, gift.cards, "→"), *_prose([state.say("ahead.pick")])]
        lines += wrapped(present.gift_warning(state.words, table, gift.cards), _PROSE, theme.BAD)
    return Panel(title, lines, [back, *buttons], listed=True)


def _prose(paragraphs: Sequence[str]) -> list[Line]:
    return [line for text in paragraphs if text for line in ([], *wrapped(text, _PROSE))][1:]


def _help(state: ScreenState) -> list[Line]:
    rows = (row.partition("|") for row in state.say("help").splitlines())
    return [
        [Span(padded(keys.strip(), 19), theme.BRIGHT), Span(meaning.strip())]
        if bar
        else [Span(keys, theme.QUIET)]
        for keys, bar, meaning in rows
    ]
