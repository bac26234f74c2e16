"""The Bot API client, and whether Telegram is reachable."""

import asyncio
import itertools
import logging
import os
from collections.abc import Awaitable, Callable
from datetime import timedelta
from typing import Literal, NoReturn, TypeAlias, TypeVar

from telegram import Bot
from telegram.error import BadRequest, InvalidToken, NetworkError, RetryAfter, TelegramError

from telegram_front.transport import metrics
from telegram_front.transport.back_off import back_off
from telegram_front.transport.proxy import proxy_for
from telegram_front.transport.request import Request
from tichu_core.rules.refusal import Refusal

T = TypeVar("T")
log = logging.getLogger(__name__)

Traffic: TypeAlias = Literal["all", "updates", "sends"]

LONGEST_PAUSE = 4.0
REVOKED_AFTER = 6  # answers of 401 in a row, which take about 12 s

# The library's way to ask for `retry_after` as a timedelta; otherwise it warns at each 429.
os.environ["PTB_TIMEDELTA"] = "1"


def cannot_run(why: str, **facts: str | int) -> Refusal:
    """What stops the bot until the operator changes something."""
    return Refusal(f"telegram_pages.operator.{why}", **facts)


class ApiClient:
    def __init__(self, token: str, api_url: str) -> None:
        """Raises `Refusal`."""
        # At DEBUG the library logs the token, and every hand that it sends.
        logging.getLogger("telegram").setLevel(logging.INFO)
        try:
            self._request = Request(token, proxy_for(api_url))
        except ValueError:
            raise cannot_run("bad_proxy") from None  # It is not quoted, for it may hold a password.
        root = api_url.rstrip("/")
        self.bot = Bot(token, f"{root}/bot", f"{root}/file/bot", self._request, self._request)
        self.up = asyncio.Event()
        self._listeners: list[Callable[[bool], None]] = []
        self._suspect = asyncio.Event()
        self._failing: set[Traffic] = set()
        self._reachable: bool | None = None

    def subscribe(self, listener: Callable[[bool], None]) -> None:
        """Calls the listener whenever Telegram becomes reachable, or ceases to be."""
        self._listeners.append(listener)

    def suspect_outage(self) -> None:
        """A request has failed: find out whether Telegram as a whole has."""
        self._suspect.set()

    def report(self, traffic: Traffic, works: bool) -> None:
        """Telegram counts as reachable only while players can both see their turn and answer it."""
        if works == (traffic in self._failing) and traffic != "all":
            log.warning("Telegram's %s %s.", traffic, "work again" if works else "fail, so timers wait")
        self._failing = self._failing - {traffic} if works else self._failing | {traffic}
        if (reachable := not self._failing) != self._reachable:
            self._reachable = reachable
            metrics.REACHABLE.set(reachable)
            for listener in self._listeners:
                listener(reachable)

    async def monitor(self, identified: Callable[[], Awaitable[None]]) -> NoReturn:
        """Keeps `up` true to life. `identified` runs once, when the bot is known and before it is up."""
        await self._reconnect(running=False)
        await identified()
        while True:
            self._suspect.clear()
            if not self.up.is_set():
                log.info("Connected to Telegram as https://t.me/%s", self.bot.username)
                self.report("all", True)
                self.up.set()
            await self._suspect.wait()
            await self._reconnect(running=True)

    async def retry(self, call: Callable[[], Awaitable[T]]) -> T:
        """Makes a request that is safe to repeat, until Telegram has answered it."""
        failures = 0
        while True:
            await self.up.wait()
            try:
                return await call()
            except RetryAfter as error:
                await asyncio.sleep(seconds_of(error))
            except BadRequest:  # The library counts this as a network error.
                raise
            except (NetworkError, InvalidToken):
                failures += 1
                self.suspect_outage()
                await asyncio.sleep(back_off(failures, LONGEST_PAUSE))

    async def close(self) -> None:
        await self._request.shutdown()

    async def _reconnect(self, running: bool) -> None:
        """Returns once Telegram answers. A token that has worked is given up only after a run of 401s."""
        unauthorized = 0
        for failures in itertools.count(1):
            try:
                await self.bot.get_me(read_timeout=4)
                return
            except TelegramError as error:
                trouble, refused = error.message, isinstance(error, InvalidToken)
            unauthorized = unauthorized + 1 if refused and "unauthorized" in trouble.lower() else 0
            if (refused and not running) or unauthorized >= REVOKED_AFTER:
                raise cannot_run("wrong_token")
            if failures == 2:
                log.warning("Telegram is unreachable (%s). The bot keeps trying.", trouble)
                self.up.clear()
                self.report("all", False)
            await asyncio.sleep(back_off(failures, LONGEST_PAUSE))


def seconds_of(error: RetryAfter) -> float:
    wait = error.retry_after
    return wait.total_seconds() if isinstance(wait, timedelta) else wait
