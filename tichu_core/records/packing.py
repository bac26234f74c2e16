"""Packs state as it is stored: a format version, then msgpack under zlib, whose checksum shows damage."""

import zlib
from typing import TypeVar

import msgspec

T = TypeVar("T")

FORMAT = 1


class Damaged(ValueError):
    """Stored bytes that cannot be read back."""


def pack(value: object) -> bytes:
    return bytes([FORMAT]) + zlib.compress(msgspec.msgpack.encode(value), 1)


def unpack(data: bytes, kind: type[T]) -> T:
    if data[:1] != bytes([FORMAT]):
        raise Damaged(f"unknown format {data[:1].hex() or 'of no bytes'}")
    try:
        return msgspec.msgpack.decode(zlib.decompress(data[1:]), type=kind)
    except (zlib.error, msgspec.DecodeError) as error:
        raise Damaged(str(error)) from error
