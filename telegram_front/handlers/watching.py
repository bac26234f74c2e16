"""Watching a table, listing those that are open to the asker, and following a club or a tournament."""

import re

from telegram_front.buttons.actions import Follow, mark_of
from telegram_front.handlers.actor import Actor
from telegram_front.handlers.membership import is_outsider
from telegram_front.handlers.table_lookup import tables_of
from telegram_front.notify.chats import Chats
from telegram_front.notify.notifier import Notifier
from telegram_front.render.watching import live_games
from telegram_front.transport import Place, Placement, Urgency
from telegram_front.transport.places import club_of
from tichu_core.host.arbiter import Arbiter
from tichu_core.rules.refusal import Refusal
from tichu_core.table.names import MAX_CODE, plain_code

MOST_LISTED = 10
_PASTED = re.compile(r"(?i)^.*(?:/watch(?:@\w+)?\s|watch-|#code=)", re.DOTALL)


class Watching:
    """Each method raises `Refusal`."""

    def __init__(self, chats: Chats, notifier: Notifier) -> None:
        self._chats, self._host, self._notifier = chats, chats.host, notifier
        self._boards, self._following = notifier.boards, notifier.following

    async def table_with(self, text: str) -> Arbiter | None:
        """The code may be pasted with its command, or as a link."""
        code = _PASTED.sub("", text[:500]).partition("·")[0].strip()
        return await self._host.by_code(code) if 0 < len(plain_code(code)) <= MAX_CODE else None

    async def command(self, actor: Actor, code: str) -> None:
        if feed := self._chats.clubs.feed_with(code):
            await self._following.add(actor.place, *feed)
            self._chats.say(actor.place, actor.words.line("watch.following", name=feed[1]), "watch")
            return
        if code:
            if (arbiter := await self.table_with(code)) is None:
                raise Refusal("telegram.refusal.wrong_code")
            await self.watch(actor, arbiter)
            return
        own = [] if actor.private else await tables_of(self._chats, actor)
        present = await self.watched(actor) or next(iter(own), None)
        live, followed = await self._open_to(actor), self._following.followed.get(actor.place, {})
        if followed or any(it is not present for it in live):
            page = live_games(actor.words, [it.view(None) for it in live[:MOST_LISTED]], followed)
            self._chats.say(actor.place, page, "watch")
        elif present:
            await self.watch(actor, present)
        else:
            raise Refusal("telegram.refusal.watch_what")

    async def watch(self, actor: Actor, arbiter: Arbiter) -> None:
        await self._notifier.checkpoints.register(arbiter.id)
        self._notifier.checkpoints.mark_dirty(arbiter.id)
        await self._boards.watch(actor.place, arbiter)

    async def watch_listed(self, actor: Actor, table: str) -> None:
        if (arbiter := next((it for it in await self._open_to(actor) if it.id == table), None)) is None:
            raise Refusal("telegram.refusal.not_live")
        await self.watch(actor, arbiter)

    async def unwatch(self, actor: Actor, *, everything: bool) -> None:
        followed = everything and await self._following.remove(actor.place)
        if not (await self._boards.unwatch(actor.place) or followed):
            raise Refusal("telegram.refusal.not_watching")
        self._chats.say(actor.place, actor.words.line("watch.stopped"), "watch")

    async def follow(self, actor: Actor, action: Follow) -> str:
        """Only a chat that watches one of a feed's tables can begin to follow it. Returns the toast."""
        watched, feeds = await self.watched(actor), self._following.followed.get(actor.place, {})
        if action.on:
            feeds = self._chats.clubs.feeds(watched) if watched else {}
        if (feed := next((it for it in feeds if mark_of(it) == action.feed), None)) is None:
            raise Refusal("telegram.refusal.not_watching")
        if action.on:
            await self._following.add(actor.place, feed, feeds[feed])
        else:
            await self._following.remove(actor.place, feed)
        if watched:
            self._boards.redraw(actor.place, watched.id, Urgency.REPLY, Placement.IN_PLACE)
        return actor.own_words.label("watch.following" if action.on else "watch.unfollowed", name=feeds[feed])

    async def watched(self, actor: Actor) -> Arbiter | None:
        table = self._boards.watching.get(actor.place)
        return None if table is None else await self._host.table(table)

    async def _open_to(self, actor: Actor) -> list[Arbiter]:
        """The live games of what the chat follows, and of the asker's own groups. No other is listed."""
        feeds = {club_of(actor.place), *self._following.followed.get(actor.place, ())}
        for group in (await self._chats.profiles.of(actor.sender)).groups if actor.private else ():
            club = club_of(Place(group))
            if self._following.live({club}) and not await is_outsider(self._chats, actor, group):
                feeds.add(club)
        found = [await self._host.table(id) for id in self._following.live(feeds)[-2 * MOST_LISTED :]]
        return [it for it in found if it and not (actor.private and actor.person in it.people.values())]
