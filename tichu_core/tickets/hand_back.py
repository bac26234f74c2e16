"""The file that takes an offline game back to its bot. Only the bot and the laptop can read it.

It is a mark, a format byte, and msgpack of a clear heading and the sealed game. This is a stored format.
"""

import hmac
from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from tichu_core.rules.refusal import Refusal
from tichu_core.table.state import Status, Table
from tichu_core.table.ticket_state import KeyId, OfflineGame
from tichu_core.table.view import TableView
from tichu_core.tickets.keys import bot_id, seal, unseal
from tichu_core.tickets.ticket import stamp, way_back_secret

FORMAT = 1
FILE_NAME = "game.tichu"
MAX_FILE = 64 << 10  # bytes; a round takes about 300
_MARK = b"tichu game\0"


class _Heading(Struct, frozen=True, array_like=True):
    bot: bytes
    table: Annotated[str, Meta(max_length=64)]
    key: KeyId


def has_file_for(table: TableView) -> bool:
    """Whether this viewer may have the file: a player, once the game has stopped."""
    over = (table.carried_here or table.carried_before) and table.status is not Status.PLAYING
    return table.seat is not None and (table.has_game_file or over)


def write_file(table: Table) -> bytes:
    """Raises `Refusal` for a table that no tickets opened."""
    if (from_tickets := table.from_tickets) is None:
        raise Refusal("not_carried")
    game = from_tickets.game
    if table.at_tickets_game:  # a rematch's moves leave the file as it is
        game = replace(game, seq=table.seq, decision=table.decision)
    heading = _Heading(from_tickets.bot, game.origin.table, game.origin.key)
    sealed = seal(from_tickets.secret, msgspec.msgpack.encode(game), _covered(heading))
    return _MARK + bytes([FORMAT]) + msgspec.msgpack.encode((heading, sealed))


def read_file(secret: bytes, data: bytes) -> OfflineGame:
    """A game that left the bot with this secret. Its moves are not yet refereed. Raises `Refusal`."""
    if len(data) > MAX_FILE:
        raise Refusal("file_too_large", limit=MAX_FILE >> 10)
    if not data.startswith(_MARK) or len(data) == len(_MARK):
        raise Refusal("file_unknown")
    if data[len(_MARK)] > FORMAT:
        raise Refusal("file_newer")
    try:
        heading, sealed = msgspec.msgpack.decode(data[len(_MARK) + 1 :], type=tuple[_Heading, bytes])
        if heading.bot != bot_id(secret):
            raise Refusal("file_other_bot")
        plain = unseal(way_back_secret(secret, heading.table, heading.key), sealed, _covered(heading))
        game = msgspec.msgpack.decode(plain or b"", type=OfflineGame)
    except (ValueError, RecursionError):
        raise Refusal("file_forged") from None
    named = data[len(_MARK)] == FORMAT and (game.origin.table, game.origin.key) == (
        heading.table,
        heading.key,
    )
    if not (named and hmac.compare_digest(game.stamp, stamp(secret, game.origin))):
        raise Refusal("file_forged")
    return game


def _covered(heading: _Heading) -> bytes:
    return _MARK + bytes([FORMAT]) + msgspec.msgpack.encode(heading)
