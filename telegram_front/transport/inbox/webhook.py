"""Receives updates by webhook, and answers 200 only once each is safe."""

import asyncio
import hmac
import json
import logging
from functools import partial
from typing import NoReturn

from aiohttp import web
from aiohttp.typedefs import Handler
from msgspec import Struct
from telegram.error import BadRequest, TelegramError

from telegram_front.transport import metrics
from telegram_front.transport.api_client import ApiClient, cannot_run
from telegram_front.transport.inbox.inbox import KINDS, Inbox, read_update

log = logging.getLogger(__name__)

SECRET_HEADER = "X-Telegram-Bot-Api-Secret-Token"
LARGEST_BODY = 256 * 1024
READ_WITHIN = 10.0
CHECK_EVERY = 10.0


class Webhook(Struct, frozen=True):
    url: str
    """The public address, where a proxy ends TLS and passes requests on to `bind` and `port`."""
    secret: str
    bind: str
    port: int
    listens: bool = True
    """If not, another server has that port, and hands each POST to `Transport.take_update`."""


async def receive(api: ApiClient, handler: Handler, webhook: Webhook) -> NoReturn:
    app = web.Application(client_max_size=LARGEST_BODY)
    app.router.add_post("/{path:.*}", handler)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1, auto_decompress=False)
    await runner.setup()
    try:
        try:
            if webhook.listens:
                await web.TCPSite(runner, webhook.bind, webhook.port).start()
            await api.retry(
                partial(api.bot.set_webhook, webhook.url, allowed_updates=KINDS, secret_token=webhook.secret)
            )
        except OSError as error:
            raise cannot_run(
                "webhook_port", bind=webhook.bind, port=webhook.port, cause=str(error.strerror)
            ) from None
        except BadRequest as error:
            raise cannot_run("webhook_refused", cause=error.message) from None
        log.info("The webhook listens on %s:%d", webhook.bind, webhook.port)
        await _monitor(api)
    finally:
        await runner.cleanup()


async def _monitor(api: ApiClient) -> NoReturn:
    """With no poll, nothing else would notice that Telegram is lost, or cannot reach the webhook."""
    last_error, failing = None, False
    while True:
        await asyncio.sleep(CHECK_EVERY)
        try:
            info = await api.bot.get_webhook_info(read_timeout=4)
        except (TelegramError, TypeError):  # The library raises TypeError for an answer that lacks a field.
            api.suspect_outage()
            continue
        failing = info.pending_update_count > 0 and (failing or info.last_error_date != last_error)
        last_error = info.last_error_date
        api.report("updates", not failing)


async def take(api: ApiClient, inbox: Inbox, secret: str, request: web.Request) -> web.Response:
    given = request.headers.get(SECRET_HEADER, "").encode(errors="replace")
    if not hmac.compare_digest(given, secret.encode()):
        return _refuse(403, "The secret token is missing or wrong.")
    try:
        async with asyncio.timeout(READ_WITHIN):
            update = read_update(json.loads(await request.read()), api.bot)
    except web.HTTPRequestEntityTooLarge:
        return _refuse(413, f"An update has at most {LARGEST_BODY} bytes.")
    except (ValueError, RecursionError, OSError, web.RequestPayloadError):
        update = None
    if update is None:
        return _refuse(400, "This is not an update.")
    await inbox.accept([update])
    return web.Response()


def _refuse(status: int, reason: str) -> web.Response:
    metrics.UPDATES.labels("refused").inc()
    return web.Response(status=status, text=reason)
