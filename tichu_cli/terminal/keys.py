"""What each key does."""

from tichu_cli.terminal import controls
from tichu_cli.terminal.actions import Action, Do, Page, Pick
from tichu_cli.terminal.controller import Controller
from tichu_cli.terminal.panels import panel
from tichu_cli.terminal.prompts import shown_picks
from tichu_cli.terminal.state import ScreenState
from tichu_core.records.notation import MAX_TYPED
from tichu_core.rules.cards import holds
from tichu_core.rules.choices import Pass, Tichu
from tichu_core.rules.objection import checked

_STEPS = {"left": -1, "up": -1, "shift+tab": -1, "right": 1, "down": 1, "tab": 1}
_SCROLLS = {"up": -1, "down": 1, "pageup": -10, "pagedown": 10}


def press(controller: Controller, key: str, character: str | None, age: float) -> None:
    """`character` is what a printable key types. Raises `Refusal`."""
    state = controller.state
    if key in ("backspace", "ctrl+u"):
        state.typed = state.typed[:-1] if key == "backspace" else ""
    elif character and state.typed:
        _type_in(state, character)
    elif action := _action(controller, key, character):
        controller.act(action, age)


def click(controller: Controller, action: Action, age: float) -> None:
    """The buttons and cards show what is typed as if it had been picked, so a click goes on from that."""
    _pick_typed(controller.state)
    controller.act(action, age)


def paste(controller: Controller, text: str) -> None:
    """Raises `Refusal`."""
    from tichu_core.tickets.ticket import is_ticket  # its ciphers would slow the first screen

    if is_ticket(text):
        controller.hand_in(text)
    else:
        _type_in(controller.state, text)


def _type_in(state: ScreenState, text: str) -> None:
    state.typed_late &= bool(state.typed)
    state.typed = (state.typed + " ".join(text.splitlines())).lstrip()[: MAX_TYPED + 1]


def _action(controller: Controller, key: str, character: str | None) -> Action | None:
    state = controller.state
    if key == "escape":
        return _escape(state)
    if key == "enter" and state.typed:
        return _entered(state)
    if character and key != "space":
        return _sign(state, character)
    default = controls.default_action(state)
    return _among_buttons(state, key) if default is None else _in_hand(controller, key, default)


def _escape(state: ScreenState) -> Action | None:
    if state.typed:
        state.typed = ""
    elif state.opened is not None:
        return Do.CLOSE
    elif state.picks.cards:
        state.picks = state.picks.showing(None)
    else:
        return Page.MENU
    return None


def _entered(state: ScreenState) -> Action:
    try:
        return controls.typed_action(state)
    finally:
        state.typed = ""


def _sign(state: ScreenState, character: str) -> Action | None:
    keyed = {button.key: button.action for button in controls.buttons(state)}
    action, game = keyed.get(character) or controls.KEYS.get(character), state.table.game
    if action is None and character in "-!":
        if game and game.seat is not None and state.opened is None:
            checked(game, Pass() if character == "-" else Tichu())  # for the reason why not
    elif action is None:
        _type_in(state, character)
    return Do.CLOSE if action is not None and action == state.opened else action


def _among_buttons(state: ScreenState, key: str) -> Action | None:
    live, focused = controls.buttons(state), controls.focused(state)
    if key in _SCROLLS and state.opened is not None and not panel(state, state.opened).listed:
        state.scroll += _SCROLLS[key]
    elif focused and key in _STEPS:
        state.typed = ""
        state.focus = live[(live.index(focused) + _STEPS[key]) % len(live)].id
    elif focused and key == "enter":
        return focused.action
    return None


def _in_hand(controller: Controller, key: str, default: Action) -> Action | None:
    state, game = controller.state, controller.state.table.game
    assert game is not None
    if key in _STEPS:
        _pick_typed(state)
        state.focus = ""
    picks = state.picks
    if key in ("tab", "shift+tab"):
        controller.cycle(_STEPS[key])
    elif key == "enter":
        lit = controls.focused(state)
        return lit.action if lit else default
    elif key in ("left", "right") or (picks.cursor is None and key in ("space", "up")):
        state.picks = picks.moved(-1 if key == "left" else 1, game.hand)
    elif picks.cursor is not None and key in ("space", "down" if holds(picks.cards, picks.cursor) else "up"):
        return Pick(picks.cursor)
    return None


def _pick_typed(state: ScreenState) -> None:
    if state.table.game:
        state.picks = shown_picks(state, state.table.game)
    state.typed = ""
