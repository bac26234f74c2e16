"""Which buttons are live, and which of them Enter would press."""

import unicodedata

from tichu_cli.terminal.actions import PAGE_KEYS, Action, Button, Do, Page, PlayAndWish, Readings
from tichu_cli.terminal.draw.lobby import lobby_buttons
from tichu_cli.terminal.offers import offer_button
from tichu_cli.terminal.panels import panel
from tichu_cli.terminal.prompts import prompt
from tichu_cli.terminal.state import ScreenState, typed_as
from tichu_core.records.notation import Ambiguous, read_choices
from tichu_core.records.numbers import read_number
from tichu_core.rules.choices import Choice, Give, Play
from tichu_core.rules.refusal import Refusal
from tichu_core.table.commands import Choose, Configure

# Letters and digits are typed into a play, so the keys are signs. These work in a Korean layout too.
KEYS: dict[str, Action] = {
    **{key: page for page, key in PAGE_KEYS.items()},
    ">": Do.NEXT_ADDRESS,
    "*": Do.BOMB,
    "/": Do.HINT,
    "=": Do.REVIEW,
}


def buttons(state: ScreenState) -> list[Button]:
    """Those in front that can be pressed."""
    game = state.table.game
    if state.opened is not None:
        shown = panel(state, state.opened).buttons
    else:
        shown = prompt(state, game).buttons if game else lobby_buttons(state)
    return [button for button in shown if button.action is not None]


def default_action(state: ScreenState) -> Action | None:
    """What Enter does while the arrows are busy with the hand; None while they choose among buttons."""
    game = state.table.game
    return prompt(state, game).default if game and state.opened is None else None


def focused(state: ScreenState) -> Button | None:
    live = buttons(state)
    try:
        wanted = typed_action(state) if state.typed else default_action(state)
    except Refusal:
        return None
    chosen = [] if state.typed else [button for button in live if button.id == state.focus]
    if isinstance(wanted, Play | Give | PlayAndWish | Readings) and state.opened is None:
        wanted = Do.PLAY
    return next(iter(chosen + [button for button in live if wanted in (None, button.action)]), None)


def typed_action(state: ScreenState) -> Action:
    """What the typed line asks for. Raises `Refusal`."""
    word, game = unicodedata.normalize("NFC", state.typed).strip().casefold(), state.table.game
    commands: list[Do | Page] = [*Do, *Page]
    if command := next((it for it in commands if word in typed_as(it)), None):
        return command
    if state.typed_late:
        raise Refusal("stale")
    named = [button.action for button in buttons(state) if button.action and word in button.typed]
    if len(named) == 1:  # two opponents can have one name
        return named[0]
    if state.opened is Page.OPTIONS and (number := read_number(word)) is not None:
        name = "rounds" if state.focus == "rounds" else "target"
        return Configure.of(state.table.options, **{name: max(-1, min(number, 10**9))})
    if game is None or state.opened is not None or game.seat is None:
        raise Refusal("terminal.refusal.no_command", word=word[:20])
    if state.table.paused:
        raise Refusal("paused")
    try:
        choice, *wish = read_choices(state.typed, game)
    except Ambiguous as doubt:
        return Readings(
            tuple(doubt.readings), "" if doubt.code == "two_readings" else state.words.refusal(doubt)
        )
    return PlayAndWish(choice, *wish) if wish else asked_first(state, choice)


def asked_first(state: ScreenState, choice: Choice) -> Action:
    """The choice, or the question that comes before it."""
    offers = (it for it in state.offers if it.request == Choose(state.table.decision, choice))
    return next((offer_button(it).action for it in offers), None) or choice
