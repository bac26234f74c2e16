"""Turns what `present` offers into buttons."""

from tichu_cli.terminal.actions import Action, Button, Confirm, Do
from tichu_core.present import Offer
from tichu_core.table.commands import Choose

_OWN_WORK: dict[str, Action] = {
    "hint": Do.HINT,
    "review": Do.REVIEW,
    "game_review": Do.GAME_REVIEW,
    "game_file": Do.SAVE_GAME_FILE,
}
_KEYS = {"hint": "/", "review": "=", "tichu": "!", "grand": "!", "take_back": "^", "show_answer": "/"}


def offer_button(offer: Offer, typed: tuple[str, ...] = ()) -> Button:
    # A choice is sent for the decision that was on the screen when it was made, not for the latest.
    action = offer.request.choice if isinstance(offer.request, Choose) else offer.request
    pressed = action or _OWN_WORK.get(offer.name)
    if action and offer.question:
        pressed = Confirm(offer.question, offer.meaning, action)
    return Button(offer.label, pressed, _KEYS.get(offer.name, ""), typed, offer.name)


def offer_buttons(offers: tuple[Offer, ...], *names: str) -> list[Button]:
    """Those of these names that are on offer, in this order."""
    return [offer_button(it) for name in names for it in offers if it.name == name]
