"""Packs what a button asks for into the text that Telegram gives back with a tap."""

import base64
from typing import TypeVar

import msgspec

T = TypeVar("T")

_LONGEST = 64  # bytes, by Telegram's limit


class Packed(msgspec.Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    """What a button asks for."""


def pack(value: object) -> str:
    return base64.urlsafe_b64encode(msgspec.msgpack.encode(value)).decode().rstrip("=")


def unpack(data: str, decoder: "msgspec.msgpack.Decoder[T]") -> T:
    """Raises `ValueError`."""
    return decoder.decode(base64.urlsafe_b64decode(data[:_LONGEST] + "=="))
