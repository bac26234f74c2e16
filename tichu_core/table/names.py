"""Makes what people type as names and codes fit to keep."""

import unicodedata
from random import Random

from tichu_core.rules.refusal import Refusal

MAX_NAME = 24  # characters
MAX_CODE = 32
# By seat, in records; the catalogues have them for screens.
COMPUTER_NAMES = ("Panda", "Tiger", "Crane", "Koi")

# Crockford's base 32, which leaves out the letters that are taken for digits.
ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"

_JOINER = "\u200d"  # holds an emoji together
_BLANK_LETTERS = "\u115f\u1160\u3164\uffa0\u2800"


def printable(text: str) -> str:
    """Text on one line, without what could move a terminal's cursor or turn a line round."""
    kept = (
        char
        for char in unicodedata.normalize("NFC", text)
        if char.isspace() or char == _JOINER or unicodedata.category(char) not in ("Cc", "Cf", "Cs")
    )
    return " ".join("".join(kept).split())


def clean_name(name: str) -> str:
    name = printable(name[: 10 * MAX_NAME])[:MAX_NAME].strip(" " + _JOINER + _BLANK_LETTERS)
    if not name:
        raise Refusal("no_name")
    return name


def new_code(chance: Random) -> str:
    return "".join(chance.choices(ALPHABET[2:], k=6))


def plain_code(code: str) -> str:
    """A code in the one spelling in which codes are compared."""
    letters = "".join(filter(str.isalnum, unicodedata.normalize("NFKC", code).upper()))
    return letters.translate(str.maketrans("OIL", "011"))
