"""The ids of events and of their tables, and the names that organisers give to events."""

import hashlib
import unicodedata

from tichu_core.rules.refusal import Refusal
from tichu_core.table.names import printable

LONGEST_NAME = 40  # characters
NIGHT, TOURNAMENT = "n", "t"  # begin the ids of such events, and of their tables


def new_id(prefix: str, *parts: object) -> str:
    """The same for the same parts, so that doing something again opens nothing twice."""
    return (prefix + hashlib.blake2b(repr(parts).encode(), digest_size=8).hexdigest())[:16]


def game_at(table: str) -> str:
    """The id of the one game that an event's table has."""
    return f"{table}-1"


def event_name(typed: str) -> str:
    """Empty for an event that is called by its kind."""
    if len(name := printable(typed)) > LONGEST_NAME:
        raise Refusal("club.refusal.long_name", limit=LONGEST_NAME)
    return name


def folded(text: str) -> str:
    """The spelling in which names are compared."""
    return unicodedata.normalize("NFKC", printable(text)).casefold()
