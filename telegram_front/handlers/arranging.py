"""Reads a tap on a lobby, a table's options or its menu as the request that it stands for."""

from telegram_front.buttons import actions
from telegram_front.buttons import old as old_buttons
from telegram_front.handlers.actor import Actor
from telegram_front.render.offers import offer_with
from tichu_core.rules.refusal import Refusal
from tichu_core.table import commands as do
from tichu_core.table.state import Status
from tichu_core.table.view import TableView


def request_of(action: actions.Arrangement, table: TableView, decision: int, actor: Actor) -> do.Request:
    if table.status is Status.LOBBY and decision != table.decision:
        raise Refusal("stale")  # It was drawn before this rematch.
    match action:
        case actions.Accept(key):
            return offered_request(key, table, actor, "seats_changed" if table.game is None else "stale")
        case actions.React(reaction):
            return do.React(reaction)
        case actions.Pause(on):
            return do.Pause(on)
        case actions.Return():
            return do.Return()
    return old_buttons.request_of(action, table, actor.name)


def offered_request(key: int, table: TableView, actor: Actor, otherwise: str = "stale") -> do.Request:
    if (offer := offer_with(key, actor.words, table)) is None or offer.request is None:
        raise Refusal(otherwise)
    return offer.request
