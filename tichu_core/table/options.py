"""What a table's opener can set."""

from enum import StrEnum
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tichu_core.rules.game import MAX_ROUNDS, MAX_TARGET, Rules
from tichu_core.rules.refusal import Refusal

TURN_SECONDS = (60, 30, 120)  # in the order of their numbers in a resume code
LEAST_RATED_TARGET, LEAST_RATED_ROUNDS = 300, 3


class Level(StrEnum):
    EASY = "easy"
    NORMAL = "normal"
    SKILLED = "skilled"
    STRONG = "strong"

    @property
    def keeps_convention(self) -> bool:
        return self in (Level.SKILLED, Level.STRONG)


class Timer(StrEnum):
    NONE = "none"
    LIVE = "live"
    SLOW = "slow"


# The timer's settings, each of which sets one option or two.
TIMERS: dict[str, dict[str, Any]] = {
    "none": {"timer": Timer.NONE},
    "quick": {"timer": Timer.LIVE, "turn_seconds": 30},
    "live": {"timer": Timer.LIVE, "turn_seconds": 60},
    "long": {"timer": Timer.LIVE, "turn_seconds": 120},
    "slow": {"timer": Timer.SLOW},
}


class Options(Struct, frozen=True):
    target: int = 1000
    high_phoenix: bool = False  # a led Phoenix counts 1½, not ½
    level: Level = Level.STRONG
    timer: Timer = Timer.NONE
    watchers: bool = True
    hints: bool = True
    rounds: int = 0  # the game ends after this many, short of the target too; 0 for no limit
    turn_seconds: int = 60  # with the live timer

    @property
    def rules(self) -> Rules:
        return Rules(self.target, self.high_phoenix, self.rounds)

    @property
    def too_short_to_rate(self) -> bool:
        return self.target < LEAST_RATED_TARGET or 0 < self.rounds < LEAST_RATED_ROUNDS

    def settings(self) -> dict[str, str]:
        """Each option that people choose, with the key of its value's words."""
        timer = next(key for key, sets in TIMERS.items() if replace(self, **sets) == self)
        named = (it for it in self.__struct_fields__ if it != "turn_seconds")
        return {name: str(getattr(self, name)).lower() for name in named} | {"timer": timer}

    def refusal_in_play(self, new: "Options", counts: bool) -> Refusal | None:
        """Why a running game may not change to these. It `counts` if a club rates it, and it has a score."""
        if new.rules != self.rules:
            return Refusal("already_begun")
        if counts and new.hints and not self.hints:
            return Refusal("rated_hints")  # or whoever is behind could void the game
        return None

    def checked(self) -> "Options":
        if not 1 <= self.target <= MAX_TARGET:
            raise Refusal("bad_target", limit=MAX_TARGET)
        if not 0 <= self.rounds <= MAX_ROUNDS:
            raise Refusal("bad_rounds", limit=MAX_ROUNDS)
        if self.turn_seconds not in TURN_SECONDS:
            raise Refusal("bad_timer")
        return self
