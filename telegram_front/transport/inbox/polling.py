"""Long polling. Each request confirms the updates of the one before, so it waits until they are safe."""

import asyncio
import logging
import warnings
from typing import Any, NoReturn

from telegram import Bot
from telegram.error import BadRequest, Conflict, InvalidToken, NetworkError, RetryAfter, TelegramError

from telegram_front.transport.api_client import LONGEST_PAUSE, ApiClient, cannot_run, seconds_of
from telegram_front.transport.back_off import back_off
from telegram_front.transport.inbox.inbox import KINDS, Inbox, read_update

log = logging.getLogger(__name__)

# A network that goes silent is noticed after these two.
POLL_SECONDS, GRACE = 15, 5
CONFLICT_PAUSE, COMPLAIN_EVERY = 5.0, 600.0
CONFLICT = "Another program is polling with this token (409), and takes some taps. Stop one of the two."


async def poll(api: ApiClient, inbox: Inbox) -> NoReturn:
    warnings.filterwarnings("ignore", "Please use 'Bot.getUpdates'")
    loop = asyncio.get_running_loop()
    offset, failures, quiet_until = None, 0, loop.time()
    while True:
        await api.up.wait()
        try:
            # After a failure, an answer at once tells that updates flow again.
            batch = await _fetch(api.bot, offset, 0 if failures else POLL_SECONDS)
        except TelegramError as error:
            failures += 1
            if failures == 2:
                api.report("updates", False)
            if isinstance(error, Conflict) and "webhook" in error.message.lower():
                raise cannot_run("webhook_is_set") from None
            if isinstance(error, NetworkError | InvalidToken) and not isinstance(error, BadRequest):
                api.suspect_outage()
                await asyncio.sleep(back_off(failures, LONGEST_PAUSE))
                continue
            if loop.time() >= quiet_until:
                log.error(CONFLICT if isinstance(error, Conflict) else f"Telegram gives no updates: {error}")
                quiet_until = loop.time() + COMPLAIN_EVERY
            await asyncio.sleep(seconds_of(error) if isinstance(error, RetryAfter) else CONFLICT_PAUSE)
            continue
        failures = 0
        api.report("updates", True)
        updates = [update for fields in batch if (update := read_update(fields, api.bot))]
        if len(updates) < len(batch):
            log.error("An update could not be read, and is passed over. Upgrade python-telegram-bot.")
        await inbox.accept(updates)
        ids = [id for it in batch if isinstance(it, dict) and type(id := it.get("update_id")) is int]
        if ids or not batch:
            # After an idle week, Telegram numbers afresh: an old offset could then hide new updates.
            offset = max(ids) + 1 if ids else None
        else:
            await asyncio.sleep(1)  # Nothing can confirm it, so the same answer may come again.


async def _fetch(bot: Bot, offset: int | None, seconds: int) -> Any:
    """As JSON: with `get_updates`, one update that the library cannot read would block all the others."""
    fields = {"offset": offset, "timeout": seconds, "allowed_updates": KINDS}
    return await bot.do_api_request("getUpdates", fields, read_timeout=seconds + GRACE)
