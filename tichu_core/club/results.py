"""Reads a result as an organiser types it, and says what is odd about it."""

import contextlib
import math
import re
import unicodedata
from collections.abc import Collection
from enum import StrEnum

from tichu_core.club.naming import LONGEST_NAME, folded
from tichu_core.records.numbers import THOUSANDS
from tichu_core.rules.refusal import Refusal
from tichu_core.rules.seats import Score
from tichu_core.table.options import Options

MOST_IN_A_ROUND = 400  # a double victory with a Grand Tichu
_LONGEST = 60  # characters
_POINTS = rf"([+-]?(?:[0-9]{{1,2}}{THOUSANDS}[0-9]{{3}}(?![0-9])|[1-9][0-9]{{0,4}}|0))"
# A dash after a blank and before a digit is a minus sign. Any other divides the scores.
TWO_SCORES = rf"{_POINTS}(?:\s*[:/;,]\s*|(?<!\s)-\s*|\s*-\s+|\s+){_POINTS}\s*\.?"
_RESULT = re.compile(rf"#?\s*([0-9]{{1,4}})[\s:;.,)]+{TWO_SCORES}")


class Doubt(StrEnum):
    NOT_FIVES = "not_fives"  # every score is a multiple of 5
    NOT_HUNDREDS = "not_hundreds"  # the two add up to a multiple of 100
    SHORT = "short"  # nobody has reached the target
    HIGH = "high"  # more than the game could have given


def read_result(text: str, fillers: Collection[str] = ()) -> tuple[int, Score]:
    """A match's number and its score, from the likes of `3 1000:600` and `#3 1,005 – -105`.

    `fillers` are the words that may stand among the numbers, such as "points" and "to".
    """
    if (found := _RESULT.fullmatch(plain_numbers(text, fillers))) is None:
        raise Refusal("club.refusal.result_form")
    number, a, b = map(read_points, found.groups())
    return number, (a, b)


def plain_numbers(text: str, fillers: Collection[str]) -> str:
    """With plain digits and dashes, and without the `fillers`. Empty if it is too long to be a score."""
    plain = unicodedata.normalize("NFKC", text[: _LONGEST + 1]).casefold().replace("\ufeff", "")
    plain = re.sub(r"[^\W\d]+", lambda word: " " if word[0] in fillers else word[0], plain).strip()
    return re.sub("[‐-―−]", "-", plain) if len(text) <= _LONGEST else ""


def read_points(matched: str) -> int:
    return int(re.sub(THOUSANDS, "", matched))


def read_named(text: str, names: Collection[str], fillers: Collection[str] = ()) -> tuple[str, int, Score]:
    """A result that may follow one of these tournaments' names; the name is empty if it does not."""
    plain = folded(text[: LONGEST_NAME + _LONGEST + 2])
    for name in sorted(filter(None, names), key=len, reverse=True):
        if plain.startswith(f"{folded(name)} "):
            with contextlib.suppress(Refusal):
                return name, *read_result(plain[len(folded(name)) :], fillers)
    return "", *read_result(text, fillers)


def doubt(score: Score, options: Options) -> Doubt | None:
    rounds = options.rounds
    if any(points % 5 for points in score):
        return Doubt.NOT_FIVES
    if sum(score) % 100:
        return Doubt.NOT_HUNDREDS
    if not rounds and max(score) < options.target:
        return Doubt.SHORT
    if max(map(abs, score)) > min((rounds or math.inf) * MOST_IN_A_ROUND, options.target + MOST_IN_A_ROUND):
        return Doubt.HIGH
    return None
