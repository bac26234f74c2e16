"""Answers to taps, which Telegram does not limit."""

import asyncio
import logging

from telegram.error import BadRequest, TelegramError

from telegram_front.transport.api_client import ApiClient
from telegram_front.transport.outbox.errors import TOO_OLD_TO_ANSWER, says

log = logging.getLogger(__name__)

LONGEST = 200


async def answer(api: ApiClient, query_id: str, text: str, alert: bool, url: str | None) -> None:
    for pause in (0.3, 0):  # Later than a second try, the player has stopped waiting.
        try:
            await api.bot.answer_callback_query(query_id, _fit(text) or None, alert or None, url)
        except BadRequest as error:
            if not says(error, TOO_OLD_TO_ANSWER):
                log.error("Telegram refused the answer to a tap: %s", error.message)
        except TelegramError:
            api.suspect_outage()
            await asyncio.sleep(pause)
            continue
        return


def _fit(text: str) -> str:
    units = text.encode("utf-16-le")  # Telegram counts these.
    if len(units) <= 2 * LONGEST:
        return text
    return units[: 2 * (LONGEST - 1)].decode("utf-16-le", "ignore") + "…"
