"""Keeps a table's board up to date in its group, and in each chat that watches it."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from telegram_front.notify.chats import Chats
from telegram_front.notify.news import News
from telegram_front.render.board import group_board, watchers_board
from telegram_front.render.words import ChatWords
from telegram_front.transport import Content, Place, Placement, Urgency
from telegram_front.transport.places import group_of, home_of, person_of, place_of
from tichu_core.host.arbiter import Arbiter
from tichu_core.rules.refusal import Refusal

MOST_WATCHERS = 200  # of one table
_SPACE = "telegram.watching"


class Boards:
    def __init__(self, chats: Chats, news: News, uses_chats: Callable[[Arbiter], bool]) -> None:
        self._uses_chats = uses_chats
        self._chats, self._news, self._key_value = chats, news, chats.host.key_value
        self.watching: dict[Place, str] = {}
        self._watchers: dict[str, set[Place]] = {}
        self.followed: dict[Place, dict[str, str]] = {}
        """The clubs and tournaments that each chat follows, as names by id."""
        self.shared: set[str] = set()
        """The tables that have no board in their group, since an overview shows them together."""
        chats.host.watch_checks.append(self._watchers.__contains__)
        chats.host.audience.listeners.append(self._show_responses)

    async def load(self) -> None:
        for home, table in (await self._key_value.all(_SPACE, str)).items():
            if place := place_of(home):
                self._add(place, table)

    def audience(self, arbiter: Arbiter) -> dict[Place, Urgency]:
        places = dict.fromkeys(self._watchers.get(arbiter.id, ()), Urgency.WATCHER)
        if (group := group_of(arbiter.home)) and not (arbiter.id in self.shared or arbiter.view(None).deals):
            # Tables on the page are past the cap, so their boards must yield to the others'.
            places[group] = Urgency.BOARD if self._uses_chats(arbiter) else Urgency.WATCHER
        return places

    def follow(self, arbiter: Arbiter, placement: Placement = Placement.IN_PLACE) -> None:
        for place, urgency in self.audience(arbiter).items():
            table = arbiter.view(None)
            last = table.closed is not None or (
                place != group_of(arbiter.home) and not table.options.watchers
            )
            self.redraw(place, arbiter.id, urgency, placement, last)
            if last and self.watching.get(place) == arbiter.id:
                self._remove(place)
                self._chats.host.spawn(self._key_value.delete(_SPACE, home_of(place)), essential=True)

    def redraw(
        self, place: Place, table: str, urgency: Urgency, placement: Placement, last: bool = False
    ) -> None:
        self._chats.redraw(place, _key(table), table, partial(self._draw, place), urgency, placement, last)

    async def watch(self, place: Place, arbiter: Arbiter) -> None:
        if arbiter.hidden:
            raise Refusal("no_watchers")
        if group_of(arbiter.home) == place and arbiter.id in self.shared:
            raise Refusal("club.refusal.on_overview")
        if group_of(arbiter.home) != place and self.watching.get(place) != arbiter.id:
            if not arbiter.view(None).options.watchers:
                raise Refusal("no_watchers")
            if len(self._watchers.get(arbiter.id, ())) >= MOST_WATCHERS:
                raise Refusal("telegram.refusal.many_watchers")
            await self.unwatch(place)
            await self._key_value.put(_SPACE, home_of(place), arbiter.id)
            self._add(place, arbiter.id)
        self.redraw(place, arbiter.id, Urgency.REPLY, Placement.ANEW)

    async def unwatch(self, place: Place) -> bool:
        """Says whether the chat was watching."""
        if place not in self.watching:
            return False
        table = self._remove(place)
        self._chats.redraw(place, _key(table), table, lambda *_: None, Urgency.REPLY, last=True)
        await self._key_value.delete(_SPACE, home_of(place))
        return True

    def _add(self, place: Place, table: str) -> None:
        self.watching[place] = table
        self._watchers.setdefault(table, set()).add(place)

    def _remove(self, place: Place) -> str:
        table = self.watching.pop(place)
        self._watchers[table].remove(place)
        if not self._watchers[table]:
            del self._watchers[table]
        return table

    def _draw(self, place: Place, words: ChatWords, arbiter: Arbiter) -> Content | None:
        table, home = arbiter.view(None), place == group_of(arbiter.home)
        news = self._news.latest(arbiter.id, table.decision)
        if home and (arbiter.id in self.shared or table.deals):
            return None
        if not (home or table.options.watchers) or (table.hidden and table.game):
            return Content(words.refusal(Refusal("no_watchers")))
        broadcast = self._chats.host.audience.broadcast(words.plain, arbiter)
        if home:
            return group_board(words, table, news, self._chats.invitations(arbiter), broadcast)
        if person_of(place.chat) in arbiter.people.values():
            table, broadcast = replace(table, hands=None), None
        followed = self.followed.get(place, {})
        feeds = [(id, name, id in followed) for id, name in self._chats.clubs.feeds(arbiter).items()]
        # The one that the chat follows, or else the narrowest.
        feed = max(reversed(feeds), key=lambda it: it[2], default=None)
        return watchers_board(words, table, news, feed, broadcast)

    def _show_responses(self, arbiter: Arbiter) -> None:
        for place in self._watchers.get(arbiter.id, ()):
            self.redraw(place, arbiter.id, Urgency.WATCHER, Placement.IN_PLACE)


def _key(table: str) -> str:
    return f"board {table}"
