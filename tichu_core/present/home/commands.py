"""A club's command as the last part of an action's path."""

import base64

import msgspec

from tichu_core.club.commands import Command
from tichu_core.present.club import offers
from tichu_core.present.home.page import Offer, path
from tichu_core.rules.refusal import Refusal

_DECODER: msgspec.msgpack.Decoder[Command] = msgspec.msgpack.Decoder(Command)


def acting(base: str, offer: offers.Offer) -> Offer:
    action = path(base, packed(offer.command))
    return Offer(offer.name, offer.label, action=action, urged=offer.urged, chosen=offer.chosen)


def packed(command: Command | None) -> str:
    return base64.urlsafe_b64encode(msgspec.msgpack.encode(command)).decode()


def read_command(part: str) -> Command:
    try:
        return _DECODER.decode(base64.urlsafe_b64decode(part))
    except (ValueError, msgspec.DecodeError):
        raise Refusal("club.refusal.unknown_button") from None
