"""The bot's pictures. They are drawn off the event loop, and once for all the chats that show them."""

import asyncio
from collections.abc import Sequence
from functools import cache, lru_cache

from telegram_front.pictures.chart import draw_chart
from telegram_front.pictures.illustrations import draw_illustration
from telegram_front.pictures.summary import draw_summary
from telegram_front.pictures.trend import draw_trend
from tichu_core.present.losses import ProgressInfo
from tichu_core.rules.round import Tally
from tichu_core.rules.seats import Score
from tichu_core.rules.view import View
from tichu_core.store.history import PastGame
from tichu_core.text import Words

__all__ = [
    "chart_picture",
    "past_chart_picture",
    "round_picture",
    "rules_picture",
    "sheet_chart_picture",
    "trend_picture",
]

_plain = cache(Words)  # One for each language, as a key of the caches; it escapes nothing.
_summary = lru_cache(maxsize=32)(draw_summary)
_chart = lru_cache(maxsize=16)(draw_chart)
_illustration = lru_cache(maxsize=32)(draw_illustration)


async def round_picture(words: Words, names: Sequence[str], game: View) -> bytes:
    """The round that has just ended: its score, the order out, the calls, and the hands as dealt."""
    assert game.result, "the round is not over"
    return await asyncio.to_thread(
        _summary, _plain(words.language), tuple(names), game.result, len(game.sheet), game.totals
    )


async def chart_picture(words: Words, names: Sequence[str], game: View) -> bytes:
    """Both teams' totals, round by round."""
    return await sheet_chart_picture(words, names, game.sheet, game.totals, game.rules.target)


async def past_chart_picture(words: Words, names: Sequence[str], game: PastGame) -> bytes:
    sheet = [each.round.tally for each in game.rounds]
    return await sheet_chart_picture(words, names, sheet, game.totals, game.rules.target)


async def sheet_chart_picture(
    words: Words, names: Sequence[str], sheet: Sequence[Tally], totals: Score, target: int
) -> bytes:
    return await asyncio.to_thread(_chart, _plain(words.language), tuple(names), tuple(sheet), totals, target)


async def trend_picture(it: ProgressInfo) -> bytes:
    """It takes a trend of two steps or more."""
    return await asyncio.to_thread(draw_trend, it)


async def rules_picture(words: Words, page: str) -> bytes:
    return await asyncio.to_thread(_illustration, _plain(words.language), page)
