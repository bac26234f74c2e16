"""The jobs that the front can queue for a chat, and how urgent each is."""

from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass
from enum import IntEnum

from telegram_front.transport.front import Place
from telegram_front.transport.outbox.content import Content

Draw = Callable[[], Content | Awaitable[Content | None] | None]


class Urgency(IntEnum):
    TURN = 0
    """A player who must act, or who could bomb."""
    REPLY = 1
    """The answer to a command or to a button."""
    WAITING = 2
    BOARD = 3
    WATCHER = 4
    SPARE = 5
    """Goes only when nothing else waits."""


# The lag, in seconds, that each can bear. Under load all lag in this proportion, and a turn goes before all.
TOLERATED_LAG = {
    Urgency.TURN: 0.5,
    Urgency.REPLY: 1.0,
    Urgency.WAITING: 4.0,
    Urgency.BOARD: 5.0,
    Urgency.WATCHER: 30.0,
    Urgency.SPARE: float("inf"),
}


class Placement(IntEnum):
    IN_PLACE = 0
    ANEW = 1
    """At the bottom of the chat, silently. The old message is removed."""
    RING = 2
    """The same, and the phone rings."""


@dataclass(slots=True, frozen=True)
class Live:
    """Show the latest content in the one message that has this key."""

    key: str
    draw: Draw
    placement: Placement
    last: bool
    pin: bool = False


@dataclass(slots=True, frozen=True)
class Once:
    draw: Draw
    silent: bool
    keep: bool
    sent: Callable[[int], None] | None = None  # is given the message's id


@dataclass(slots=True, frozen=True)
class Edit:
    message_id: int
    draw: Draw


@dataclass(slots=True, frozen=True)
class Remove:
    message_id: int
    buttons_only: bool = False


@dataclass(slots=True, frozen=True)
class Pin:
    message_id: int
    on: bool


Operation = Live | Once | Edit | Remove | Pin


@dataclass(slots=True)
class Job:
    name: Hashable
    """A later job with the same name takes this one's place."""
    place: Place
    operation: Operation
    urgency: Urgency
    since: float
    failures: int = 0

    @property
    def moves(self) -> bool:
        """Whether a live message is to go to the bottom of its chat."""
        return isinstance(self.operation, Live) and self.operation.placement is not Placement.IN_PLACE

    def lateness(self, now: float) -> float:
        return (now - self.since) / TOLERATED_LAG[self.urgency]

    def absorb(self, earlier: "Job") -> None:
        """Takes on the urgency, and the ring, of the job that this one replaces."""
        self.since = min(self.since, earlier.since)
        self.failures = earlier.failures
        self.urgency = min(self.urgency, earlier.urgency)
        if isinstance(new := self.operation, Live) and isinstance(old := earlier.operation, Live):
            self.operation = Live(new.key, new.draw, max(new.placement, old.placement), new.last, new.pin)
