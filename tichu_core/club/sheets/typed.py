"""Reads what people type after the commands that open a sheet and add a round."""

import re
from collections.abc import Collection

from msgspec import Struct

from tichu_core.club.naming import folded
from tichu_core.club.results import TWO_SCORES, plain_numbers, read_points
from tichu_core.records.numbers import read_number
from tichu_core.rules.refusal import Refusal
from tichu_core.rules.seats import PerSeat, Score
from tichu_core.table.names import clean_name, printable
from tichu_core.table.resume import Resume, read_code

LONGEST = 200  # characters
LEAST_TARGET = 100
_ROUND = re.compile(rf"(?:#?\s*([0-9]{{1,2}})(?:[.:)]\s+|\s+))??{TWO_SCORES}")
_CODE = re.compile(r"(?i)\b[0-9a-z]{4}(?:[- ]?[0-9a-z]{4}){3,}")


class Vocabulary(Struct, frozen=True):
    """Words in every language, folded."""

    fillers: Collection[str] = ()  # that may stand among numbers
    between: Collection[str] = ()  # and among names
    championship: Collection[str] = ()
    new: Collection[str] = ()


class Wish(Struct, frozen=True):
    """What a new sheet is asked to be."""

    names: PerSeat[str] | None = None
    target: int | None = None  # 0 for championship scoring
    resume: Resume | None = None


def read_round(text: str, words: Vocabulary) -> tuple[int | None, Score]:
    """Two scores, as in `35:65` and `130 -30`, after a round's number if they correct that round."""
    found = _ROUND.fullmatch(plain_numbers(printable(text[: LONGEST + 1]), {*words.fillers, *words.between}))
    if found is None:
        raise Refusal("sheet.refusal.round_form")
    return int(found[1]) if found[1] else None, (read_points(found[2]), read_points(found[3]))


def read_wish(text: str, words: Vocabulary) -> Wish:
    """A resume code; or two teams' names, a target or the word for the championship, or both."""
    if len(text) > LONGEST:
        raise Refusal("sheet.refusal.sheet_form")
    try:
        if re.search(r"\d", text):  # Four names can have a code's length, and by chance its check digit.
            return Wish(resume=read_code(text))
    except Refusal:
        if "/resume" in text or any(len(re.findall(r"\d", it)) > 4 for it in _CODE.findall(text)):
            raise
    text = re.sub(r"\b([0-9]{1,2})\s(?=[05]00\b)", r"\1", text.strip()).replace("\n", " , ")
    parts, target = [] if folded(text) in words.new else text.split(), None
    for at, part in enumerate(parts):
        plain = folded(part).strip(",;:")
        bare = next((plain.removesuffix(it) for it in words.fillers if plain.endswith(it)), plain)
        if (number := 0 if plain in words.championship else read_number(bare)) is not None:
            if plain not in words.championship and number < LEAST_TARGET:
                continue  # It is part of a name.
            rest = (*parts[:at], *parts[at + 1 :])
            before, after = parts[max(0, at - 1) : at], parts[at + 1 : at + 2]
            units = [it for it in (*before, *after) if folded(it) in words.fillers]
            parts, target = [it for it in rest if it not in units], number
            break
    return Wish(_teams(names) if (names := read_names(" ".join(parts), words)) else None, target)


def read_names(text: str, words: Vocabulary) -> list[str]:
    """Divided by signs or by words such as "and"; where there are none, by blanks."""
    marked = " ".join("," if folded(it).rstrip(".") in words.between else it for it in text.split())
    parts = [it for it in re.split(r"[,;:/&+·，、]|\s[-–—]\s", marked) if it.strip()]
    blanks = [word for it in parts for word in it.split()]
    return list(map(clean_name, blanks if len(parts) == 1 or (len(parts), len(blanks)) == (2, 4) else parts))


def _teams(names: list[str]) -> PerSeat[str]:
    match names:
        case [a, c, b, d]:
            return a, b, c, d
        case [a, b]:
            return a, b, "", ""
    raise Refusal("sheet.refusal.sheet_form")
