"""What the operator sets."""

from collections.abc import Awaitable, Callable

from msgspec import Struct

from tichu_core.host.arbiter import Arbiter


class Settings(Struct, frozen=True):
    groups: frozenset[int] = frozenset()  # the only groups and channels admitted; with none, all are
    language: str = "en"  # for a chat that gives no sign of its own
    public_url: str = ""  # where the page is served as a Mini App, with no slash at its end
    seat_link: Callable[[Arbiter, str], Awaitable[str]] | None = None  # to a person's seat on the LAN
    find: bool = True  # whether strangers can queue for a game
