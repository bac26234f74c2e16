"""Checks the codes that people type, slows those who guess, and issues seat codes."""

import hmac
import math
from collections import deque
from dataclasses import dataclass

from lan_node.protocol import limits
from tichu_core.host.arbiter import Arbiter
from tichu_core.host.host import Host
from tichu_core.host.rate_limit import KeyedRateLimit
from tichu_core.rules.refusal import Refusal
from tichu_core.rules.seats import Seat
from tichu_core.table.names import ALPHABET, plain_code

SEAT_CODE_LIFE = 600  # seconds
_LENGTH = 8  # of a seat code
_REMEMBERED = 256  # seat codes, so that one is known for what it was


@dataclass(frozen=True)
class SeatCode:
    table: str
    person: str
    issuer: str | None  # None for the host
    until: float


class Codes:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._guesses = KeyedRateLimit(limits.GUESS_GAP, limits.FREE_GUESSES)
        self._seat_codes: dict[str, SeatCode] = {}
        self._issued: deque[str] = deque(maxlen=_REMEMBERED)

    def issue(self, arbiter: Arbiter, seat: Seat, issuer: str | None) -> str:
        """A seat code, in place of any earlier one for that seat's person. Raises `Refusal`."""
        if not arbiter.may_move_seat(issuer, seat):
            raise Refusal("lan.refusal.not_invitable")
        now, table, person = self._host.now(), arbiter.id, arbiter.people[seat]
        self._seat_codes = {
            code: it
            for code, it in self._seat_codes.items()
            if it.until > now and (it.table, it.person) != (table, person)
        }
        code = "".join(self._host.chance.choices(ALPHABET[2:], k=_LENGTH))
        self._issued.append(code)
        self._seat_codes[code] = SeatCode(table, person, issuer, now + SEAT_CODE_LIFE)
        return code

    def seat_code(self, code: str) -> SeatCode | None:
        found = self._seat_codes.get(plain_code(code))
        return found if found and found.until > self._host.now() else None

    def use_up(self, code: str) -> None:
        self._seat_codes.pop(plain_code(code), None)

    def is_spent(self, code: str, table: Arbiter | None) -> bool:
        """Whether it is a seat code that no longer holds. After a restart, only its form tells."""
        plain = plain_code(code)
        formed = len(plain) == _LENGTH and set(plain) <= set(ALPHABET[2:])
        formed = formed and not (table and len(plain_code(table.code)) == _LENGTH)
        return self.seat_code(code) is None and (formed or plain in self._issued)

    def check_guess(self, address: str, *, right: bool, spent: bool = False) -> None:
        """Raises `Refusal` for a wrong code; and for any, from an address that has guessed too often."""
        now = self._host.now()
        if wait := self._guesses.wait(address, now):
            raise Refusal("lan.refusal.slow_down", seconds=math.ceil(wait))
        if not right:
            self._guesses.take(address, now)
            raise Refusal("lan.refusal.seat_code_spent" if spent else "lan.refusal.wrong_code")


def same_code(typed: str, code: str) -> bool:
    return hmac.compare_digest(plain_code(typed).encode(), plain_code(code).encode())
