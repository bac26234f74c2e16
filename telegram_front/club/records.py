"""What brings a club back: `/stats`, `/top` and `/history`."""

import zlib

from telegram_front.club import actions
from telegram_front.club.render import records as render
from telegram_front.club.wording import button, labelled, say, toast
from telegram_front.handlers.actor import Actor
from telegram_front.notify.chats import Chats
from telegram_front.render.buttons import Buttons, keyboard
from telegram_front.transport import Content
from telegram_front.transport.places import club_of
from tichu_core.club import seasons
from tichu_core.store import history, ratings, statistics
from tichu_core.store.history import PastGame

PAGE, TOP, RIVALS = 5, 15, 5
DRIFT = 50  # How many newer games may have pushed a listed one down by the time that it is tapped.


class Records:
    def __init__(self, chats: Chats) -> None:
        self._host, self._outbox, self._read = chats.host, chats.outbox, chats.host.store.long_read
        self._links = chats.links

    async def stats(self, actor: Actor) -> Content:
        """In a group, the rating and the head-to-head records are that group's."""
        person, club = actor.person, club_of(actor.place)
        return render.career(
            actor.words,
            actor.name,
            await self._read(statistics.career, person),
            await self._read(statistics.against_computers, person),
            await self._read(statistics.head_to_head, person, RIVALS, club or None),
            await self._read(ratings.of, club, person) if club else None,
        )

    async def top(self, actor: Actor, shown: actions.Top) -> Content:
        if actor.private:
            return Content(say(actor.words, "top.elsewhere"))
        club, skip, present = club_of(actor.place), shown.page * TOP, seasons.season_at(self._host.wall())
        season, earlier = min(max(shown.season or present, seasons.FIRST), present), False
        rows: list[ratings.Rating] | list[statistics.WinLoss]
        if shown.ranking == "ratings":
            rows = await self._read(ratings.top, club, skip + TOP + 1)
        elif shown.ranking == "pairs":
            rows = await self._read(statistics.pairs, club, skip + TOP + 1)
        else:
            start, end = seasons.span(season)
            rows = await self._read(statistics.season, club, start, end, skip + TOP + 1)
            earlier = await self._read(statistics.has_rated_before, club, start)
        around = (season - 1 if earlier else None, season + 1 if season < present else None)
        return render.ranking(actor.words, actions.Top(shown.ranking, shown.page, season), rows, TOP, around)

    async def past_games(self, actor: Actor, skip: int) -> Content:
        words, games = actor.words, await self._games(actor, PAGE + 1, skip)
        numbered = list(enumerate(games[:PAGE], skip + 1))
        opening = [
            labelled(str(number), actions.SendGame(number - 1, _mark(game))) for number, game in numbered
        ]
        turning = [
            button(words, "newer", actions.History(max(0, skip - PAGE))) if skip else None,
            button(words, "older", actions.History(skip + PAGE)) if games[PAGE:] else None,
        ]
        text = render.games(words, numbered, actor.person if actor.private else None, self._host.wall())
        return Content(text, keyboard([opening, turning]))

    async def send_game(self, actor: Actor, action: actions.SendGame) -> str:
        """Returns the toast."""
        games = await self._games(actor, DRIFT, action.skip)
        if (game := next((it for it in games if _mark(it) == action.mark), None)) is None:
            return toast(actor.own_words, "gone")
        self._outbox.send(actor.place, lambda: render.chart(actor.words, game), key=f"chart {action.mark}")
        table, _, number = game.id.rpartition("-")
        replay = Buttons(actor.words, table)("replay", self._links.replay(table, int(number)))
        self._outbox.send(actor.place, render.record(actor.words, game, replay), key=f"record {action.mark}")
        return ""

    async def _games(self, actor: Actor, limit: int, skip: int) -> list[PastGame]:
        """Only these can be opened here, whatever a button claims."""
        if actor.private:
            return await self._read(history.games_of, actor.person, limit, skip)
        return await self._read(history.games_at, actor.home, limit, skip)


def _mark(game: PastGame) -> str:
    """Stands for an id, which may be too long for a button."""
    return f"{zlib.crc32(game.id.encode()):x}"
