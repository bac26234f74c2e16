"""Long polling. Each request confirms the updates of the one before, so it waits until they are safe."""

import asyncio
import logging
from functools import partial
from typing import NoReturn

from telegram.error import Conflict, TelegramError

from ..link import Link, cannot_run
from .inbox import KINDS, Inbox

log = logging.getLogger(__name__)

# A network that goes silent is noticed after these two.
POLL_SECONDS, GRACE = 15, 5
RIVAL_PAUSE, COMPLAIN_EVERY = 5.0, 600.0
RIVAL = "Another program is polling with this token (409), and takes some taps. Stop one of the two."


async def poll(link: Link, inbox: Inbox) -> NoReturn:
    loop = asyncio.get_running_loop()
    fetch = partial(link.bot.get_updates, timeout=POLL_SECONDS, read_timeout=GRACE, allowed_updates=KINDS)
    offset, quiet_until = None, loop.time()
    while True:
        try:
            updates = await link.insist(partial(fetch, offset))
        except TelegramError as error:
            trouble = f"Telegram gives no updates: {error.message}"
            if isinstance(error, Conflict):
                if "webhook" in error.message.lower():
                    raise cannot_run("webhook_is_set") from None
                trouble = RIVAL
            if loop.time() >= quiet_until:
                log.error(trouble)
                quiet_until = loop.time() + COMPLAIN_EVERY
            await asyncio.sleep(RIVAL_PAUSE)
        else:
            await inbox.accept(updates)
            # After an idle week, Telegram numbers afresh: an old offset could then hide new updates.
            offset = updates[-1].update_id + 1 if updates else None
