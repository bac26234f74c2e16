"""Chats that follow a club or a tournament, and get each of its games as it starts."""

import asyncio
import contextlib
import math
from functools import partial

from cachetools import TTLCache

from telegram_front.notify.boards import MOST_WATCHERS, Boards
from telegram_front.notify.chats import Chats
from telegram_front.render.watching import game_begun
from telegram_front.transport import Place, Urgency
from telegram_front.transport.places import group_of, home_of, place_of
from tichu_core.host.arbiter import Arbiter, Change
from tichu_core.rules.refusal import Refusal
from tichu_core.table.events import Began
from tichu_core.table.state import Status

MOST_FOLLOWED = 8  # by one chat
LIVE_FOR = 3600.0  # seconds after its last move in which a game is listed
_SPACE = "telegram.following"


class Following:
    def __init__(self, chats: Chats, boards: Boards) -> None:
        self._chats, self._boards, self._key_value = chats, boards, chats.host.key_value
        self.followed = boards.followed
        self._live: TTLCache[str, set[str]] = TTLCache(math.inf, LIVE_FOR, chats.host.now)
        self._switching = asyncio.Lock()  # Games that begin together must not both take the board.

    async def load(self) -> None:
        for home, feeds in (await self._key_value.all(_SPACE, dict[str, str])).items():
            if place := place_of(home):
                self.followed[place] = feeds

    def live(self, feeds: set[str]) -> list[str]:
        """The games of these feeds that are being played, and may be watched."""
        return [table for table, its_feeds in self._live.items() if feeds & its_feeds]

    def follow(self, change: Change) -> None:
        arbiter, table = change.arbiter, change.arbiter.view(None)
        if table.status is not Status.PLAYING or not table.options.watchers:
            self._live.pop(table.id, None)
        elif feeds := set(self._chats.clubs.feeds(arbiter)):
            self._live[table.id] = feeds
            for place, followed in self.followed.items() if Began() in change.events else ():
                if feeds & followed.keys() and place != group_of(arbiter.home):
                    self._chats.host.spawn(self._bring(place, arbiter))

    async def add(self, place: Place, feed: str, name: str) -> None:
        """A finished tournament is followed, for its corrections, until the chat takes up something new."""
        ended = self._chats.clubs.has_ended
        feeds = {id: it for id, it in self.followed.get(place, {}).items() if not ended(id)} | {feed: name}
        if len(feeds) > MOST_FOLLOWED:
            raise Refusal("telegram.refusal.many_followed", limit=MOST_FOLLOWED)
        if sum(feed in it for other, it in self.followed.items() if other != place) >= MOST_WATCHERS:
            raise Refusal("telegram.refusal.many_watchers")
        await self._save(place, feeds)

    async def remove(self, place: Place, feed: str | None = None) -> bool:
        """With no feed, all of them. Says whether the chat was following any."""
        if feeds := self.followed.get(place):
            await self._save(place, {id: name for id, name in feeds.items() if feed not in (None, id)})
        return bool(feeds)

    def followers(self, feed: str) -> list[Place]:
        return [place for place, feeds in self.followed.items() if feed in feeds]

    async def drop(self, feed: str) -> None:
        """A chat can follow only so many things, and should not spend one on a tournament that is gone."""
        for place in self.followers(feed):
            await self.remove(place, feed)

    async def migrate(self, old: Place, new: Place) -> None:
        """The group may be a follower, or a club that is followed."""
        for place, feeds in list(self.followed.items()):
            if place == old or home_of(old) in feeds:
                await self.remove(place)
                renamed = {home_of(new) if id == home_of(old) else id: name for id, name in feeds.items()}
                await self._save(new if place == old else place, renamed)

    async def _save(self, place: Place, feeds: dict[str, str]) -> None:
        if feeds:
            await self._key_value.put(_SPACE, home_of(place), feeds)
            self.followed[place] = feeds
        else:
            await self._key_value.delete(_SPACE, home_of(place))
            self.followed.pop(place, None)

    async def _bring(self, place: Place, arbiter: Arbiter) -> None:
        """A chat has room for one live board. While that game lasts, another gets a line with a button."""
        async with self._switching:
            watched = self._boards.watching.get(place)
            if watched != arbiter.id and watched in self._live:
                draw = partial(game_begun, arbiter.view(None))
                self._chats.announce(place, f"begun {arbiter.id}", draw, Urgency.WATCHER)
            else:
                with contextlib.suppress(Refusal):  # It has as many watchers as it can take.
                    await self._boards.watch(place, arbiter)
