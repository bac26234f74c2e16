"""What a table stores about a game that has left its bot for a laptop, or has come back."""

from typing import TypeAlias

from msgspec import Struct

from tichu_core.rules.game import Game
from tichu_core.rules.seats import PerSeat, Score

KeyId: TypeAlias = tuple[int, int]  # the round's first decision, and how often the people had changed


class Origin(Struct, frozen=True, array_like=True):
    """The point at which tickets left the bot."""

    table: str
    key: KeyId
    games: int
    rounds_before: int
    totals_before: Score
    steps: bytes  # of the round that was in play


class OfflineGame(Struct, frozen=True, array_like=True):
    """All that goes back to the bot."""

    origin: Origin
    stamp: bytes  # the bot's own mark on `origin`, which a laptop cannot forge
    opening: bytes  # drawn when the tickets were opened
    steps: bytes  # made since
    seq: int
    decision: int


class FromTickets(Struct, frozen=True):
    """At the laptop's table. It holds hands and the secret, so it is as hidden as the round."""

    game: OfflineGame
    bot: bytes
    secret: bytes
    share_hashes: PerSeat[bytes]
    handed_back: bool = False  # the table is stopped, and the bot owns the game unless the file is lost
    round_key: bytes = b""  # opens a later ticket of the same round
    trick: int | None = None  # at which the game went on here; 0 before a round's first


class TicketKey(Struct, frozen=True):
    """The tickets that opened a laptop's table. Only these can be checked there."""

    table: str  # the bot's
    id: KeyId
    share_hashes: PerSeat[bytes]


class WentOn(Struct, frozen=True):
    """Where tickets have taken a game up, for a viewer who has yet to move in it."""

    trick: int  # 0 before a round's first
    may_go_further: bool


class Offered(Struct, frozen=True):
    """At the bot's table: an offline game that has been refereed, and waits for the teams' yes."""

    offline: OfflineGame
    game: Game
    archive: tuple[bytes, ...]  # from the round that the tickets held
    facts: dict[str, int]  # for the question


class Accepted(Struct, frozen=True):
    """At the bot's table: the last offline game that it took."""

    key: KeyId
    opening: bytes
    steps: bytes
    decision: int  # at which the bot went on
    moved: bool = False  # a person has moved at the bot since
