"""What the transport asks of the game's front, and of the store."""

from typing import Protocol, TypeVar

from msgspec import Struct
from telegram import Update

T = TypeVar("T")


class Place(Struct, frozen=True):
    """A chat, or one topic of a forum."""

    chat: int
    topic: int | None = None


class Front(Protocol):
    async def connected(self) -> None:
        """Telegram has answered for the first time. This is called again if it raises a network error."""

    async def handle(self, update: Update) -> None:
        """Returns once the effect is saved. After a crash, the last updates can come a second time."""

    def flooded(self, update: Update) -> None:
        """An update was dropped, for its sender is too fast. This is told once in a few seconds."""

    async def closed(self, place: Place, topic_only: bool) -> None:
        """The bot can no longer write in that chat, or in that one topic, which may be General."""

    async def migrated(self, old: int, new: int) -> None:
        """A group has become a supergroup. What was waiting for the old chat goes to the new one."""

    def reachable(self, reachable: bool) -> None:
        """Messages and updates both get through again, or one of the two has stopped."""

    def chat_works(self, chat: int, works: bool) -> None:
        """Sends to this one private chat keep failing, or that has ended."""

    async def topic_of(self, chat: int) -> int | None:
        """The topic of a private chat in which its person is."""


class KeyValueStore(Protocol):
    async def get(self, space: str, key: str, kind: type[T]) -> T | None: ...
    async def put(self, space: str, key: str, value: object) -> None: ...
    async def delete(self, space: str, key: str) -> None: ...
    async def all(self, space: str, kind: type[T]) -> dict[str, T]: ...
