"""Packs state as it is stored: the store's format, then msgpack under zlib, whose checksum shows damage."""

import zlib
from collections.abc import Callable
from typing import Any, TypeVar

import msgspec
from msgspec.msgpack import decode, encode

T = TypeVar("T")

FORMAT = 3  # formats 1 and 2 both began with a 1


class Damaged(ValueError):
    """Stored bytes that cannot be read back."""


def pack(value: object, *, small: bool = True) -> bytes:
    return bytes([FORMAT]) + zlib.compress(encode(value), 1 if small else 0)


def unpack(data: bytes, kind: type[T], upgrade: Callable[[Any], Any] | None = None) -> T:
    """What an older format packed goes through `upgrade` first, as plain data."""
    if not data or not 0 < data[0] <= FORMAT:
        raise Damaged(f"unknown format {data[:1].hex() or 'of no bytes'}")
    try:
        return read(zlib.decompress(data[1:]), kind, upgrade if data[0] < FORMAT else None)
    except zlib.error as error:
        raise Damaged(str(error)) from error


def read(data: bytes, kind: type[T], upgrade: Callable[[Any], Any] | None = None) -> T:
    """Reads bare msgpack."""
    try:
        return decode(encode(upgrade(decode(data))) if upgrade else data, type=kind)
    except (msgspec.DecodeError, ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise Damaged(str(error)) from error
