"""Guests, who have no account and are known by their names alone."""

import hashlib
import re

from tichu_core.club import signups
from tichu_core.club.naming import folded
from tichu_core.club.sheets.typed import Vocabulary
from tichu_core.club.signups import Member, SignUps
from tichu_core.rules.refusal import Refusal
from tichu_core.table.names import clean_name

_PREFIX = "guest:"
_LONGEST = 1000  # characters


def guest(name: str) -> Member:
    """The same name is the same guest on another evening."""
    return Member(_PREFIX + hashlib.blake2b(folded(name).encode(), digest_size=8).hexdigest(), name)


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


def sign_up(entered: SignUps, names: list[list[str]], limit: int) -> SignUps:
    """In a pair, the name of someone who has signed up stands for them."""
    for team in names:
        first, *partner = (_known(entered, it) if team[1:] else guest(it) for it in team)
        if partner:
            entered = signups.join(signups.add(entered, first, limit, True), partner[0], first.person, limit)
        elif not signups.find(entered, first.person):
            entered = signups.add(entered, first, limit)
    return entered


def _known(entered: SignUps, name: str) -> Member:
    alike = [it for it in signups.members(entered) if folded(it.name) == folded(name)]
    if alike[1:]:
        raise Refusal("sheet.refusal.two_alike", name=name)
    return alike[0] if alike else guest(name)
