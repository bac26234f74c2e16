"""Guests, who have no account and are known by their names alone."""

import hashlib
import re
from collections.abc import Callable, Collection

from tichu_core.club import signups
from tichu_core.club.naming import folded
from tichu_core.club.sheets.typed import Vocabulary
from tichu_core.club.signups import Member, SignUps
from tichu_core.rules.refusal import Refusal
from tichu_core.table.names import clean_name

_PREFIX = "guest:"
_LONGEST = 1000  # characters


def guest(club: str, known: Collection[str], name: str) -> Member:
    """The same name is the same guest on another evening, and in no other club.

    `known` are the people of the club's events, among whom a guest is found after the club's id has changed.
    """
    by_name = _PREFIX + _digest(folded(name))
    return Member(min((it for it in known if it.startswith(by_name)), default=by_name + _digest(club)), name)


def is_guest(person: str) -> bool:
    return person.startswith(_PREFIX)


def read_guests(text: str, words: Vocabulary) -> list[list[str]]:
    """Names between commas, on lines of their own or around "and". Two around `&` are a pair."""
    spaced = re.sub(r"[\n;，、]", " , ", text[:_LONGEST]).split()
    parts = " ".join("," if folded(it) in words.between else it for it in spaced).split(",")
    found = [[name for name in re.split("[&+]", it) if name.strip()] for it in parts]
    if len(text) > _LONGEST or not any(found) or any(len(it) > 2 for it in found):
        raise Refusal("sheet.refusal.guest_form")
    return [list(map(clean_name, it)) for it in found if it]


def sign_up(entered: SignUps, names: list[list[str]], limit: int, called: Callable[[str], Member]) -> SignUps:
    """In a pair, the name of someone who has signed up stands for them. `called` gives a name's guest."""
    for team in names:
        first, *partner = (_known(entered, it) or called(it) for it in team)
        if partner:
            entered = signups.join(signups.add(entered, first, limit, True), partner[0], first.person, limit)
        elif not is_guest(first.person):
            raise Refusal("sheet.refusal.guest_entered", name=first.name)
        elif not signups.find(entered, first.person):
            entered = signups.add(entered, first, limit)
    return entered


def _known(entered: SignUps, name: str) -> Member | None:
    alike = [it for it in signups.members(entered) if folded(it.name) == folded(name)]
    if alike[1:]:
        raise Refusal("sheet.refusal.two_alike", name=name)
    return alike[0] if alike else None


def _digest(text: str) -> str:
    return hashlib.blake2b(text.encode(), digest_size=4).hexdigest()
