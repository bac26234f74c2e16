"""Finds the card masks in a frame by its types. They travel as lists, as JavaScript cuts a mask short."""

from collections.abc import Callable
from functools import cache, lru_cache
from itertools import compress, count
from operator import attrgetter, ne
from types import UnionType
from typing import Annotated, Any, TypeAlias, Union, get_args, get_origin, get_type_hints

import msgpack
import msgspec
from msgspec import Struct
from msgspec.structs import replace

from tichu_core.present.offer import Offer
from tichu_core.present.screen import Screen
from tichu_core.present.story import Trick
from tichu_core.rules.cards import DRAGON, Cards, gather, spread
from tichu_core.rules.choices import Move, Play
from tichu_core.rules.view import View
from tichu_core.table.view import TableView

Convert: TypeAlias = Callable[[Any], Any]

_CARDS = frozenset(range(DRAGON + 1))
_LARGE = TableView, View, Screen  # of which a move changes only some parts
_REMEMBERED = Move, Play, Trick, Offer  # which come up again and again
_array_header = msgpack.Packer().pack_array_header


def with_lists(frame: Struct) -> Any:
    """The frame, fit only for encoding, with a list of cards in place of each mask."""
    convert = _converter(type(frame), True)
    return convert(frame) if convert else frame


class Repeats:
    """`with_lists` for one client's updates. A part that is as it was last time is not encoded again."""

    def __init__(self, kind: type[Struct]) -> None:
        self._parts = [(name, _for_one_client(hint)) for name, hint in _parts(kind)]
        self._values_of = _getter(kind)
        self._before: tuple[object, ...] = (self,) * len(self._parts)
        self._encoded: dict[str, object] = {}

    def with_lists(self, data: Any) -> Any:
        if data is None:
            return None
        values, parts, encoded = self._values_of(data), self._parts, self._encoded
        for at in compress(count(), map(ne, values, self._before)):
            name, encode = parts[at]
            encoded[name] = encode(values[at])
        self._before = values
        return replace(data, **encoded)


class _Moves:
    """Encodes a round's moves for one client, who has been sent most of them before."""

    def __init__(self) -> None:
        self._moves: tuple[Move, ...] = ()
        self._items = b""

    def __call__(self, moves: tuple[Move, ...]) -> object:
        if moves[: len(self._moves)] != self._moves:
            self._moves, self._items = (), b""
        self._items += b"".join(map(_encoder(Move), moves[len(self._moves) :]))
        self._moves = moves
        return msgspec.Raw(_array_header(len(moves)) + self._items)


def with_masks(plain: dict[str, Any], kind: type) -> Any:
    """Decoded data for such a frame, changed in place. Raises `TypeError` for a bad list of cards.

    Data of another shape is left as it is, for validation to refuse.
    """
    convert = _converter(kind, False)
    return convert(plain) if convert else plain


@cache
def _converter(kind: Any, encoding: bool) -> Convert | None:
    """None for a type that holds no mask."""
    origin, parts = get_origin(kind), get_args(kind)
    if kind == Cards:
        return spread if encoding else _mask
    if origin is Annotated:
        return _converter(parts[0], encoding)
    if origin in (Union, UnionType):
        return _union([part for part in parts if part is not type(None)], encoding)
    if origin is tuple:  # every tuple on the wire has items of one type
        item = _converter(parts[0], encoding)
        return item and (lambda data: list(map(item, data)) if isinstance(data, list | tuple) else data)
    if isinstance(kind, type) and issubclass(kind, Struct):
        fields = _fields(kind, encoding)
        return (_struct(kind, fields) if encoding else _map(fields)) if fields else None
    return None


@cache
def _fields(kind: type[Struct], encoding: bool) -> list[tuple[str, Convert]]:
    hints = get_type_hints(kind, include_extras=True)
    return [(name, it) for name in kind.__struct_fields__ if (it := _converter(hints[name], encoding))]


@cache
def _parts(kind: type[Struct]) -> list[tuple[str, Any]]:
    """The fields that hold a mask or a struct, with their types."""
    hints = get_type_hints(kind, include_extras=True)
    return [(name, it) for name, it in hints.items() if _converter(it, True) or _holds_struct(it)]


def _holds_struct(kind: Any) -> bool:
    return (isinstance(kind, type) and issubclass(kind, Struct)) or any(map(_holds_struct, get_args(kind)))


@cache
def _getter(kind: type[Struct]) -> Callable[[Struct], tuple[Any, ...]]:
    return attrgetter(*(name for name, _ in _parts(kind)))


def _for_one_client(kind: Any) -> Convert:
    for large in _LARGE:
        if kind in (large, large | None):
            return Repeats(large).with_lists
    return _Moves() if kind == tuple[Move, ...] else _encoder(kind)


@cache
def _encoder(kind: Any) -> Convert:
    convert = _converter(kind, True)
    if convert is None:
        return _raw
    if kind in _REMEMBERED:
        return convert
    last: tuple[object, object] = convert, None  # the viewers of a change are sent much the same

    def encode(data: object) -> object:
        nonlocal last
        if data != last[0]:
            last = data, _raw(convert(data))
        return last[1]

    return encode


def _raw(data: object) -> object:
    """Encoded once. An empty value stays as it is, since a struct may leave it out."""
    return data and msgspec.Raw(msgspec.msgpack.encode(data))


def _struct(kind: type, fields: list[tuple[str, Convert]]) -> Convert:
    def convert(data: Any) -> Any:
        return replace(data, **{name: field(getattr(data, name)) for name, field in fields})

    return lru_cache(8192)(lambda data: _raw(convert(data))) if kind in _REMEMBERED else convert


def _map(fields: list[tuple[str, Convert]]) -> Convert:
    def convert(data: Any) -> Any:
        if type(data) is dict:
            data.update({name: field(data[name]) for name, field in fields if name in data})
        return data

    return convert


def _union(kinds: list[Any], encoding: bool) -> Convert | None:
    members = {kind: it for kind in kinds if (it := _converter(kind, encoding))}
    if not members:
        return None
    if len(kinds) == 1:
        only = members[kinds[0]]
        return lambda data: None if data is None else only(data)
    if encoding:
        return lambda data: members[type(data)](data) if type(data) in members else data
    field = kinds[0].__struct_config__.tag_field
    by_tag = {kind.__struct_config__.tag: it for kind, it in members.items()}

    def convert(data: Any) -> Any:
        tag = data.get(field) if type(data) is dict else None
        return by_tag[tag](data) if type(tag) is str and tag in by_tag else data

    return convert


def _mask(cards: object) -> Cards:
    if type(cards) is not list or not _CARDS.issuperset(cards):
        raise TypeError
    return gather(cards)
