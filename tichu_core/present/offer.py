"""Something that a viewer may do, as a button shows it."""

from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from tichu_core.table.commands import Request
from tichu_core.table.votes import Weight
from tichu_core.text import Words


class Offer(Struct, frozen=True, omit_defaults=True):
    name: str  # the same in every language; a front places the button by it
    label: str
    request: Request | None = None  # None where the front does the work, as for a hint
    question: str = ""  # if there is one, a front asks it before it sends the request
    meaning: str = ""  # what a yes to the question does


def offer(words: Words, name: str, request: Request | None = None, /, **facts: object) -> Offer:
    return Offer(name, words.text(f"present.offer.{name}", **facts), request)


@lru_cache(maxsize=8192)  # most are the same in every update of a game
def confirmed(words: Words, name: str, request: Request, /, **facts: object) -> Offer:
    """An offer that cannot be taken back, so it is asked about first."""
    label, question, meaning = (
        words.text(f"present.{section}.{name}", **facts) for section in ("offer", "question", "meaning")
    )
    return Offer(name, label, request, question, meaning)


def weighed(words: Words, vote: Offer, weight: Weight) -> Offer:
    """Says so where the viewer's yes alone would settle the vote."""
    if weight in (Weight.NONE, Weight.SHARED):
        return vote
    return replace(vote, meaning=words.text(f"present.meaning.{vote.name}_{weight}"))
