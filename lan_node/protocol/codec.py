"""Frames to bytes and back. Bytes that are no frame raise `Refusal`, and nothing else."""

from typing import Any, cast, get_args

import msgpack
import msgspec

from lan_node.protocol import limits
from lan_node.protocol.frames import FromClient, FromHost
from lan_node.protocol.masks import Repeats, with_lists, with_masks
from tichu_core.rules.refusal import Refusal
from tichu_core.table.events import Event
from tichu_core.table.options import Options

_CLIENTS = {kind.__struct_config__.tag: kind for kind in get_args(FromClient)}
_HOSTS = {kind.__struct_config__.tag: kind for kind in get_args(FromHost)}
_EVENTS = {kind.__struct_config__.tag for kind in get_args(Event)}


def encode(frame: FromClient | FromHost, repeats: Repeats | None = None) -> bytes:
    return msgspec.msgpack.encode(repeats.with_lists(frame) if repeats else with_lists(frame))


def from_client(data: bytes | str, size: int = limits.FRAME_SIZE) -> FromClient:
    if len(data) > size:
        raise Refusal("lan.refusal.too_large", limit=size)
    plain = _unpacked(data, limits.ITEMS)
    _check_depth(plain)
    if plain["type"] in ("seek", "hello", "ticket"):
        _check_version(plain.get("version"))
    if plain["type"] not in _CLIENTS:
        raise Refusal("lan.refusal.wrong_shape")
    _limit_configure(plain.get("request"))
    return cast(FromClient, _typed(plain, _CLIENTS[plain["type"]]))


def from_host(data: bytes | str) -> FromHost | None:
    """None for a kind of frame that a later release has added. Its events are left out too."""
    plain = _unpacked(data, 2**14)
    if type(events := plain.get("events")) is list:
        plain["events"] = [it for it in events if type(it) is dict and str(it.get("event")) in _EVENTS]
    kind = _HOSTS.get(plain["type"])
    return None if kind is None else cast(FromHost, _typed(plain, kind))


def _unpacked(data: bytes | str, items: int) -> dict[str, Any]:
    if isinstance(data, str):
        raise Refusal("lan.refusal.not_msgpack")
    try:
        plain = msgpack.unpackb(data, max_array_len=items, max_map_len=limits.ITEMS, max_ext_len=0)
    except msgpack.StackError:
        raise Refusal("lan.refusal.too_deep", limit=limits.DEPTH) from None
    except (ValueError, msgpack.UnpackException):
        raise Refusal("lan.refusal.not_msgpack") from None
    if type(plain) is not dict or type(plain.get("type")) is not str:
        raise Refusal("lan.refusal.wrong_shape")
    return plain


def _check_depth(plain: dict[str, Any]) -> None:
    level: list[Any] = [plain]
    for _ in range(limits.DEPTH):
        inner = (item for it in level for item in (it.values() if type(it) is dict else it))
        level = [item for item in inner if type(item) in (dict, list)]
        if not level:
            return
    raise Refusal("lan.refusal.too_deep", limit=limits.DEPTH)


def _limit_configure(request: object) -> None:
    """A `configure` keeps the options that it omits, such as those which its client has never heard of."""
    if type(request) is dict and request.get("command") == "configure" and request.get("only") is None:
        given = request.get("options")
        request["only"] = [it for it in Options.__struct_fields__ if type(given) is dict and it in given]


def _check_version(version: object) -> None:
    if type(version) is not int:
        raise Refusal("lan.refusal.wrong_shape")
    if version != limits.VERSION:
        side = "client" if version < limits.VERSION else "host"
        raise Refusal(f"lan.refusal.upgrade_{side}", host=limits.VERSION, client=version)


def _typed(plain: dict[str, Any], kind: Any) -> object:
    try:
        return msgspec.convert(with_masks(plain, kind), kind, builtin_types=(bytes,))
    except (msgspec.ValidationError, TypeError):
        raise Refusal("lan.refusal.wrong_shape") from None
