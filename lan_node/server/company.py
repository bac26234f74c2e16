"""What only a bot knows of a player's table: the link that invites to it, and its talk."""

from collections.abc import Callable
from typing import Protocol

from tichu_core.host.arbiter import Arbiter
from tichu_core.present.home.beside import Talk


class Company(Protocol):
    def invitation(self, arbiter: Arbiter) -> str:
        """The link that seats a friend, or nothing."""

    async def talk_at(self, arbiter: Arbiter, person: str) -> Talk | None:
        """None where there is no talk."""

    async def say(self, arbiter: Arbiter, person: str, text: str, id: str) -> None:
        """Once for each `id`. Raises `Refusal`."""

    async def mute(self, arbiter: Arbiter, person: str, on: bool) -> None: ...

    def follow_talk(self, listener: Callable[[str, str], None]) -> Callable[[], None]:
        """The listener is told each person and table whose talk has changed. Returns what ends that."""
