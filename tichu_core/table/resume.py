"""The resume code: a game's options, seats and scores in a few characters, with no cards.

All but the last character are base 32, and hold the fields of `_WIDTHS`. The last is a check digit over
GF(32), which catches every wrong character and every swap of two neighbours. Format 1 has 16 characters.
Format 2 has 24: it adds a hash of each name, the newer options, and room for more.
"""

import hashlib
import re
import unicodedata
from collections.abc import Sequence
from string import ascii_uppercase

from msgspec import Struct

from tichu_core.rules.refusal import Refusal
from tichu_core.rules.seats import PerSeat, Score
from tichu_core.table.names import ALPHABET, plain_code
from tichu_core.table.options import TURN_SECONDS, Level, Options, Timer

FORMAT = 2
# The format, the target, three switches, the level, the timer, two scores and four initials.
_FIRST = (2, 14, 1, 1, 1, 2, 2, 14, 14, 6, 6, 6, 6)
# Then a salt, four hashes, the rounds left, the seconds of a turn, and bits that are 0 until they have a use.
_WIDTHS = {1: _FIRST, 2: (*_FIRST, 3, 5, 5, 5, 5, 6, 2, 9)}
_LENGTHS = {16: 1, 24: 2}
_ZERO = 1 << 13  # scores are kept in fives, from this much below nothing
_LEVELS = (Level.EASY, Level.NORMAL, Level.STRONG, Level.SKILLED)
_TIMERS = (Timer.NONE, Timer.LIVE, Timer.SLOW)
_KOREAN = "ㄱㄲㄴㄷㄸㄹㅁㅂㅃㅅㅆㅇㅈㅉㅊㅋㅌㅍㅎ"
_INITIALS = ("", "?", *ascii_uppercase, *_KOREAN)
_COMMAND = re.compile(r"(?i)^[\s\ufeff`'\"]*(?:(?:/resume(?:@\w+)?|tichu\s+\w+|--resume=?)[\s`'\"]*)+")


class NameHashes(Struct, frozen=True):
    salt: int  # chosen so that different names have different hashes
    by_seat: PerSeat[int]


class Resume(Struct, frozen=True):
    options: Options  # its `rounds` are those that are left
    totals: Score
    initials: PerSeat[str]  # of the people's names, by seat; empty for a computer
    hashes: NameHashes | None = None  # format 1 has none


def initial(name: str) -> str:
    for char in unicodedata.normalize("NFD", name).upper():
        if char in ascii_uppercase:
            return char
        if 0 <= ord(char) - 0x1100 < len(_KOREAN):
            return _KOREAN[ord(char) - 0x1100]
    return "?"


def name_hash(name: str, salt: int) -> int:
    letters = "".join(unicodedata.normalize("NFKC", name).casefold().split())
    return hashlib.sha256(bytes([salt]) + letters.encode()).digest()[0] % 32


def name_hashes(names: PerSeat[str]) -> NameHashes:
    salt = max(range(8), key=lambda salt: len({name_hash(name, salt) for name in names}))
    a, b, c, d = (name_hash(name, salt) for name in names)
    return NameHashes(salt, (a, b, c, d))


def write_code(resume: Resume) -> str:
    options, hashes = resume.options, resume.hashes or NameHashes(0, (0, 0, 0, 0))
    fields = (
        *(FORMAT, options.target, options.high_phoenix, options.watchers, options.hints),
        *(_LEVELS.index(options.level), _TIMERS.index(options.timer)),
        *(min(max(total // 5 + _ZERO, 0), 2 * _ZERO - 1) for total in resume.totals),
        *map(_INITIALS.index, resume.initials),
        *(hashes.salt, *hashes.by_seat, options.rounds, TURN_SECONDS.index(options.turn_seconds), 0),
    )
    bits = "".join(f"{field:0{width}b}" for field, width in zip(fields, _WIDTHS[FORMAT], strict=True))
    digits = [int(bits[at : at + 5], 2) for at in range(0, len(bits), 5)]
    text = "".join(ALPHABET[digit] for digit in [*digits, _check(digits)])
    return "-".join(text[at : at + 4] for at in range(0, len(text), 4))


def read_code(code: str) -> Resume:
    """It may be pasted with the command that it was shown in."""
    text = plain_code(_COMMAND.sub("", code[:200]))
    if len(text) not in _LENGTHS:
        raise Refusal("resume_length", length=len(text))
    digits = [ALPHABET.find(char) for char in text]
    if -1 in digits or _check(digits[:-1]) != digits[-1]:
        raise Refusal("resume_mistyped")
    bits = iter("".join(f"{digit:05b}" for digit in digits))
    version, *fields = [int("".join(next(bits) for _ in range(it)), 2) for it in _WIDTHS[_LENGTHS[len(text)]]]
    if version != _LENGTHS[len(text)]:
        raise Refusal("resume_mistyped")
    if version > 1 and fields[-1]:
        raise Refusal("resume_newer")
    try:
        return _resume(fields)
    except (IndexError, Refusal):
        raise Refusal("resume_mistyped") from None


def _resume(fields: Sequence[int]) -> Resume:
    target, phoenix, watchers, hints, level, timer, ours, theirs = fields[:8]
    a, b, c, d = (_INITIALS[seat] for seat in fields[8:12])
    salt, *hashes, rounds, seconds, _ = fields[12:] or [0] * 8
    options = Options(
        *(target, bool(phoenix), _LEVELS[level], _TIMERS[timer], bool(watchers), bool(hints)),
        rounds=rounds,
        turn_seconds=TURN_SECONDS[seconds],
    )
    named = NameHashes(salt, (hashes[0], hashes[1], hashes[2], hashes[3])) if salt or any(hashes) else None
    return Resume(options.checked(), (5 * (ours - _ZERO), 5 * (theirs - _ZERO)), (a, b, c, d), named)


def _check(digits: list[int]) -> int:
    total = 0
    for digit in digits:
        total = (total ^ digit) << 1
        if total & 32:
            total ^= 0b100101
    return total
