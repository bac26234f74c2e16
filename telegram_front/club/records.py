"""What brings a club back: `/stats`, `/top` and `/history`."""

import zlib
from datetime import date
from functools import partial

from telegram_front.club import actions
from telegram_front.club.render import records as render
from telegram_front.club.render.seasons import table as season_table
from telegram_front.club.wording import button, labelled, say, toast
from telegram_front.handlers.actor import Actor
from telegram_front.notify.chats import Chats
from telegram_front.render.buttons import Buttons, keyboard
from telegram_front.render.ending import game_review_button
from telegram_front.render.words import paragraphs
from telegram_front.transport import Content
from telegram_front.transport.places import club_of
from tichu_core.club.commands import AskToVoid, Void
from tichu_core.club.seasons import season_on
from tichu_core.present.losses import progress_info
from tichu_core.store import history, ratings, seasons, statistics
from tichu_core.store.history import PastGame

PAGE, TOP, RIVALS = 5, 15, 5
_FIRST_DAY = date(1971, 1, 1)
DRIFT = 50  # How many newer games may have pushed a listed one down by the time that it is tapped.


class Records:
    def __init__(self, chats: Chats) -> None:
        self._host, self._outbox, self._read = chats.host, chats.outbox, chats.host.store.long_read
        self._links, self._calendars = chats.links, chats.clubs.calendars
        self._dailies = chats.dailies

    async def stats(self, actor: Actor) -> Content:
        """In a group, the rating and the head-to-head records are that group's."""
        person, club = actor.person, club_of(actor.place)
        found = await self._dailies.progress(person)
        progress = progress_info(actor.words.plain, found) if found else None
        if progress and progress.trend and actor.private:
            self._outbox.send(actor.place, partial(render.trend, progress), key="trend")
        return render.career(
            actor.words,
            actor.name,
            await self._read(statistics.career, person),
            await self._read(statistics.against_computers, person),
            await self._read(statistics.head_to_head, person, RIVALS, club or None),
            await self._read(ratings.of, club, person) if club else None,
            progress,
        )

    async def top(self, actor: Actor, shown: actions.Top) -> Content:
        if actor.private:
            return Content(say(actor.words, "top.elsewhere"))
        club, limit = club_of(actor.place), (shown.page + 1) * TOP + 1
        if shown.ranking == "season":
            return await self._season(actor, shown)
        if shown.ranking == "pairs":
            return render.ranking(actor.words, shown, await self._read(statistics.pairs, club, limit), TOP)
        return render.ranking(actor.words, shown, await self._read(ratings.top, club, limit), TOP)

    async def _season(self, actor: Actor, shown: actions.Top) -> Content:
        club, skip = club_of(actor.place), shown.page * TOP
        calendar, today = self._calendars.of(club), self._calendars.today(club)
        it = season_on(calendar.seasons, min(today, _day(shown.season) if shown.season else today))
        rows, first = await self._read(seasons.table, calendar, it), it.first.toordinal()
        return render.with_tabs(
            actor.words,
            paragraphs(season_table(actor.words, it, rows[skip:][:TOP]), say(actor.words, "season.rules")),
            actions.Top("season", shown.page, first),
            more=len(rows) > skip + TOP,
            earlier=first - 1 if await self._read(seasons.has_earlier, calendar, it) else 0,
            later=it.last.toordinal() + 1 if it.last < today else 0,
        )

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
        voided = await self._read(history.voided, [it.id for it in games])
        text = render.games(
            words, numbered, voided, actor.person if actor.private else None, self._host.wall()
        )
        return Content(text, keyboard([opening, turning]))

    async def send_game(self, actor: Actor, action: actions.SendGame) -> str:
        """Returns the toast."""
        games = await self._games(actor, DRIFT, action.skip)
        if (game := next((it for it in games if _mark(it) == action.mark), None)) is None:
            return toast(actor.own_words, "gone")
        self._outbox.send(actor.place, lambda: render.chart(actor.words, game), key=f"chart {action.mark}")
        table, _, number = game.id.rpartition("-")
        replay = Buttons(actor.words, table)("replay", self._links.replay(table, int(number)))
        more = game_review_button(Buttons(actor.words, table), int(number))
        if not actor.private:
            voided = await self._read(history.voided, [game.id])
            more = (
                button(actor.words, "unvoid", Void(game.id, undo=True))
                if voided
                else button(actor.words, "void", AskToVoid(game.id))
            )
        self._outbox.send(
            actor.place, render.record(actor.words, game, replay, more), key=f"record {action.mark}"
        )
        return ""

    async def _games(self, actor: Actor, limit: int, skip: int) -> list[PastGame]:
        """Only these can be opened here, whatever a button claims."""
        if actor.private:
            return await self._read(history.games_of, actor.person, limit, skip)
        return await self._read(history.games_at, actor.home, limit, skip)


def _day(season: int) -> date:
    """Of the season that a button names."""
    if season < _FIRST_DAY.toordinal():
        return date(min(max(season // 4, _FIRST_DAY.year), 9000), 3 * (season % 4) + 1, 1)
    return date.fromordinal(season)


def _mark(game: PastGame) -> str:
    """Stands for an id, which may be too long for a button."""
    return f"{zlib.crc32(game.id.encode()):x}"
