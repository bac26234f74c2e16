"""Buttons for the core's offers.

A button holds only a digest of its request. The tap looks for that among the offers of the moment, so one
whose subject has changed finds nothing.
"""

import zlib
from collections.abc import Iterator

import msgspec

from telegram_front.buttons import actions
from telegram_front.render.buttons import Buttons, Style, short
from telegram_front.render.words import ChatWords
from telegram_front.transport import Button
from tichu_core import present
from tichu_core.present import Offer
from tichu_core.table import commands as do
from tichu_core.table.view import TableView

_LABEL = 38  # cells that fit a small phone


def key_of(table: TableView, request: do.Request | None) -> int:
    subject: object = request
    if isinstance(request, do.Configure):  # Quick taps on several options all count.
        subject = {name: getattr(request.options, name) for name in request.only or ()}
    elif isinstance(request, do.Shuffle):  # A double tap counts once.
        subject = request, table.seq
    elif isinstance(request, do.DecideAhead) and table.game:  # Others' passes leave it standing.
        subject = request.ahead, len(table.game.sheet), table.game.trick_start, table.game.top
    return zlib.crc32(msgspec.msgpack.encode(subject))


def offer_with(key: int, words: ChatWords, table: TableView) -> Offer | None:
    return next((it for it in _all(words, table) if it.request and key_of(table, it.request) == key), None)


def offer_button(
    button: Buttons, table: TableView, offer: Offer, label: str = "", style: Style = None
) -> Button:
    action = actions.Confirming if offer.question else actions.Accept
    return button.plain(label or short(offer.label, _LABEL), action(key_of(table, offer.request)), style)


def _all(words: ChatWords, table: TableView) -> Iterator[Offer]:
    yield from present.actions(words.plain, table)
    yield from (offer for seat in present.seats(words.plain, table) for offer in seat.offers)
    yield from (offer for vote in present.votes(words.plain, table) for offer in vote.offers)
    yield from ahead.offers if (ahead := present.ahead(words.plain, table)) else ()
    for field in present.options_form(words.plain, table):
        yield from (Offer(field.name, it.label, it.request) for it in field.values if field.editable)
