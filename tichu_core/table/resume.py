"""The resume code: a game's options, seats and scores in sixteen characters, with no cards.

Fifteen characters of base 32 hold the fields of `_WIDTHS`. The last is a check digit over GF(32),
which catches every wrong character and every swap of two neighbours.
"""

import unicodedata
from functools import lru_cache
from string import ascii_uppercase

from msgspec import Struct

from tichu_core.rules.refusal import Refusal
from tichu_core.rules.seats import PerSeat, Score
from tichu_core.table.names import ALPHABET, plain_code
from tichu_core.table.options import Level, Options, Timer

_VERSION = 1
# The version, the target, three switches, the level, the timer, two scores and four seats.
_WIDTHS = (2, 14, 1, 1, 1, 2, 2, 14, 14, 6, 6, 6, 6)
_ZERO = 1 << 13  # scores are kept in fives, from this much below nothing
_LEVELS = (Level.EASY, Level.NORMAL, Level.STRONG)
_TIMERS = (Timer.NONE, Timer.LIVE, Timer.SLOW)
_KOREAN = "ㄱㄲㄴㄷㄸㄹㅁㅂㅃㅅㅆㅇㅈㅉㅊㅋㅌㅍㅎ"
_INITIALS = ("", "?", *ascii_uppercase, *_KOREAN)


class Resume(Struct, frozen=True):
    options: Options
    totals: Score
    initials: PerSeat[str]  # of the people's names, by seat; empty for a computer


def initial(name: str) -> str:
    for char in unicodedata.normalize("NFD", name).upper():
        if char in ascii_uppercase:
            return char
        if 0 <= ord(char) - 0x1100 < len(_KOREAN):
            return _KOREAN[ord(char) - 0x1100]
    return "?"


@lru_cache(maxsize=1024)  # every view has one, and it changes once a round
def write_code(resume: Resume) -> str:
    options = resume.options
    fields = (
        *(_VERSION, options.target, options.high_phoenix, options.watchers, options.hints),
        *(_LEVELS.index(options.level), _TIMERS.index(options.timer)),
        *(min(max(total // 5 + _ZERO, 0), 2 * _ZERO - 1) for total in resume.totals),
        *map(_INITIALS.index, resume.initials),
    )
    bits = "".join(f"{field:0{width}b}" for field, width in zip(fields, _WIDTHS, strict=True))
    digits = [int(bits[at : at + 5], 2) for at in range(0, 75, 5)]
    text = "".join(ALPHABET[digit] for digit in [*digits, _check(digits)])
    return "-".join(text[at : at + 4] for at in range(0, 16, 4))


def read_code(code: str) -> Resume:
    text = plain_code(code[:200])
    if len(text) != 16:
        raise Refusal("resume_length", length=len(text))
    digits = [ALPHABET.find(char) for char in text]
    if -1 in digits or _check(digits[:15]) != digits[15]:
        raise Refusal("resume_mistyped")
    bits = iter("".join(f"{digit:05b}" for digit in digits))
    fields = [int("".join(next(bits) for _ in range(width)), 2) for width in _WIDTHS]
    version, target, phoenix, watchers, hints, level, timer, ours, theirs, *seats = fields
    if version != _VERSION:
        raise Refusal("resume_mistyped")
    try:
        options = Options(target, bool(phoenix), _LEVELS[level], _TIMERS[timer], bool(watchers), bool(hints))
        a, b, c, d = (_INITIALS[seat] for seat in seats)
        return Resume(options.checked(), (5 * (ours - _ZERO), 5 * (theirs - _ZERO)), (a, b, c, d))
    except (IndexError, Refusal):
        raise Refusal("resume_mistyped") from None


def _check(digits: list[int]) -> int:
    total = 0
    for digit in digits:
        total = (total ^ digit) << 1
        if total & 32:
            total ^= 0b100101
    return total
