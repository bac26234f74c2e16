"""What is remembered about each chat."""

import contextlib

from cachetools import LRUCache
from msgspec import Struct
from msgspec.structs import replace

from telegram_front.render.words import ChatWords, words_for
from tichu_core.store.database import StoreError
from tichu_core.store.key_value import KeyValue
from tichu_core.text import LANGUAGES

_SPACE = "telegram.chats"
_CACHED = 8192  # as many as can have the page open
_GROUPS = 8


class Profile(Struct, frozen=True, omit_defaults=True):
    chosen: str = ""  # the language picked in the settings
    heard: str = ""  # that of the person's app or, in a group, of the last table's opener
    auto_pass: bool = False
    table: str = ""  # the one that commands are about
    aimed: tuple[int, int, str] = (0, 0, "")  # the last message to change a table: date, id and table
    former: int = 0  # a supergroup's id as a group
    muted: tuple[str, ...] = ()  # the tables whose talk is not wanted
    groups: tuple[int, ...] = ()  # the last few in which the person has used the bot
    topic: int | None = None  # of a private chat: where the person last wrote or tapped
    started: bool = (
        False  # the person has written to the bot, which `heard` misses if their app names no language
    )
    title: str = ""  # of a group
    successor: int = 0  # a group's id as a supergroup


class Profiles:
    def __init__(self, key_value: KeyValue, language: str) -> None:
        self._key_value, self._language = key_value, language
        self._cached: LRUCache[int, Profile] = LRUCache(_CACHED)

    async def load(self) -> None:
        """Each is read when it is next wanted."""
        self._cached.clear()

    async def of(self, chat: int) -> Profile:
        if chat in self._cached:
            return self._cached[chat]
        return self._cached.setdefault(
            chat, await self._key_value.get(_SPACE, str(chat), Profile) or Profile()
        )

    async def change(self, chat: int, **changes: object) -> None:
        before = await self.of(chat)
        if (after := replace(before, **changes)) != before:
            self._cached[chat] = after  # first, so that a full disk leaves the bot able to say so
            await self._key_value.put(_SPACE, str(chat), after)

    async def words(self, chat: int, otherwise: str = "") -> ChatWords:
        profile = await self.of(chat)
        wanted = (profile.chosen, profile.heard, otherwise, self._language)
        return words_for(next(language for language in wanted if language in LANGUAGES))

    async def note_group(self, user: int, group: int) -> None:
        if group not in (groups := (await self.of(user)).groups):
            with contextlib.suppress(StoreError):
                await self.change(user, groups=(*groups, group)[-_GROUPS:])

    async def drop_group(self, user: int, group: int) -> None:
        """They have left it. It may have been noted under its former id."""
        ids = group, (await self.of(group)).former
        with contextlib.suppress(StoreError):
            await self.change(user, groups=tuple(it for it in (await self.of(user)).groups if it not in ids))

    async def groups_of(self, user: int) -> list[int]:
        """By their present ids, the latest first."""
        noted = (await self.of(user)).groups[::-1]
        return list(dict.fromkeys([(await self.of(it)).successor or it for it in noted]))

    async def migrate(self, old: int, new: int) -> None:
        before = await self.of(old)
        if (await self.of(new)).former != old:
            await self.change(new, chosen=before.chosen, heard=before.heard, former=old, title=before.title)
        await self.change(old, successor=new)

    async def forget(self, chat: int) -> None:
        self._cached.pop(chat, None)
        await self._key_value.delete(_SPACE, str(chat))
