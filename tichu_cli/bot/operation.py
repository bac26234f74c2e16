"""What surrounds a bot that runs unattended: upkeep, a health endpoint and Prometheus metrics."""

import argparse
import asyncio
import logging
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, Counter, Gauge, generate_latest

from tichu_cli.process import flags
from tichu_cli.process.running import Failure
from tichu_core.host.arbiter import Change
from tichu_core.host.host import Host
from tichu_core.host.upkeep import Upkeep
from tichu_core.store import losses, tables
from tichu_core.store.database import StoreError

DEFAULT_ADDRESS = ("127.0.0.1", 9464)
CENSUS_WITHIN = 1.0  # seconds, after which /metrics answers without the count of tables

_TABLES = Gauge("tichu_tables", "Stored tables", ["status"])
_EVENTS = Counter("tichu_events", "Events at all tables", ["event"])
_SKIPPED = Counter("tichu_searches_skipped", "Moves for which load took the search from strong")
_BACKLOG = Gauge("tichu_rounds_to_judge", "Rounds that wait for their points lost", ["kind"])
_JUDGED = Counter("tichu_rounds_judged", "Rounds whose points lost have been worked out")
_log = logging.getLogger(__name__)


def add_operation(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--metrics",
        type=_address,
        metavar="ADDR:PORT|off",
        help="where /health and /metrics are served (default: {}:{})".format(*DEFAULT_ADDRESS),
    )
    parser.add_argument(
        "--keep-days",
        type=flags.whole_number(1, 36_500),
        default=365,
        metavar="N",
        help="how long a finished game's record is kept (default: %(default)s)",
    )


@asynccontextmanager
async def operated(host: Host, args: argparse.Namespace) -> AsyncIterator[None]:
    """Interrupts the block with `StoreLost` if another process takes the store over."""
    upkeep = Upkeep(host, args.keep_days)
    runner = web.AppRunner(_endpoints(host, upkeep), access_log=None)
    await runner.setup()
    unsubscribe = host.subscribe(_count)
    host.judging.listeners.append(lambda *_: _JUDGED.inc())
    try:
        if args.metrics != ():
            await _listen(runner, args.metrics)
        async with asyncio.TaskGroup() as tasks:
            running = tasks.create_task(upkeep.run())
            yield
            running.cancel()
    except ExceptionGroup as errors:
        raise errors.exceptions[0] from None
    finally:
        unsubscribe()
        await runner.cleanup()


async def _listen(runner: web.AppRunner, asked: tuple[str, int] | None) -> None:
    address, port = asked or DEFAULT_ADDRESS
    try:
        await web.TCPSite(runner, address, port).start()
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
        if asked:
            raise Failure(f"Cannot serve metrics on {address}:{port}: {cause}. Change --metrics.") from error
        await web.TCPSite(runner, address, 0).start()
        _log.warning("Port %d is in use, so metrics are on port %d.", port, runner.addresses[0][1])


def _endpoints(host: Host, upkeep: Upkeep) -> web.Application:
    async def health(_: web.Request) -> web.Response:
        # A restart cannot mend an uplink, so an unreachable front is reported but is not ill health.
        unreachable = [outage.front for outage in host.outages if outage.end is None and not outage.person]
        store = str(upkeep.fault or "ok")
        return web.json_response(
            {"store": store, "unreachable": unreachable}, status=503 if upkeep.fault else 200
        )

    counted = 0

    async def metrics(_: web.Request) -> web.Response:
        nonlocal counted
        _SKIPPED.inc(host.thinker.searches_skipped - counted)
        counted = host.thinker.searches_skipped
        try:
            async with asyncio.timeout(CENSUS_WITHIN):
                census = await host.store.read(tables.census, host.role)
                backlog = await host.store.read(losses.backlog)
            for kind, count in backlog.items():
                _BACKLOG.labels(kind).set(count)
            for status, count in census.items():
                _TABLES.labels(status).set(count)
        except (StoreError, TimeoutError):
            _TABLES.clear()
            _BACKLOG.clear()
        return web.Response(body=generate_latest(), headers={"Content-Type": CONTENT_TYPE_LATEST})

    app = web.Application()
    app.add_routes([web.get("/health", health), web.get("/metrics", metrics)])
    return app


def _count(change: Change) -> None:
    for event in change.events:
        _EVENTS.labels(event.__struct_config__.tag).inc()


def _address(text: str) -> tuple[str, int] | tuple[()]:
    if text.strip().lower() == "off":
        return ()
    address, _, port = text.strip().rpartition(":")
    return address.strip("[]") or DEFAULT_ADDRESS[0], flags.whole_number(0, 65535)(port)
