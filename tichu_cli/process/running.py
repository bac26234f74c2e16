"""Runs one command: its flags, its language, its log, its signals and its failures."""

import asyncio
import contextlib
import inspect
import io
import logging
import os
import signal
import sys
from collections.abc import Awaitable, Coroutine, Iterator
from types import ModuleType
from typing import Any, TypeVar

import configargparse

from tichu_cli.process import flags
from tichu_core.rules.refusal import Refusal
from tichu_core.store.database import StoreError
from tichu_core.table.names import printable
from tichu_core.text import LANGUAGES, Words, system_language

T = TypeVar("T")


class Failure(Exception):
    """Ends a command with status 1. Its message says what to change."""


class Quit(Exception):
    """Ends a command with status 0, because its user has asked to."""


def run_command(command: ModuleType, parser: configargparse.ArgumentParser, words: list[str]) -> int:
    """`command.run` finds its language in `args.words`, and may call `args.error`.

    It may be a coroutine, which runs on `command.new_loop()` if there is one.
    """
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would write a file or a pipe in its ANSI code page, which has no Korean.
            stream.reconfigure(encoding="utf-8" if sys.platform == "win32" else None, errors="replace")
    if sys.platform == "win32" and sys.stdout.isatty():
        os.system("")  # leaves the classic console reading colour codes
    command.configure(parser)
    parser.add_argument(
        "--lang",
        type=flags.one_of(*LANGUAGES),
        metavar="|".join(LANGUAGES),
        help="default: the system's; translations are model-written",
    )
    # Compose passes a variable that is not set as an empty one.
    args = parser.parse_args(
        words, env_vars={name: it.strip() for name, it in os.environ.items() if it.strip()}
    )
    args.words, args.error = Words(args.lang or system_language()), parser.error
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", level=logging.WARNING)
    try:
        status = command.run(args)
        if inspect.isawaitable(status):
            with asyncio.Runner(loop_factory=getattr(command, "new_loop", None)) as runner:
                status = runner.run(_until_terminated(status))
        return int(status or 0)
    except Quit:
        return 0
    except Refusal as refusal:
        message = str(args.words.refusal(refusal))
    except (Failure, StoreError) as error:
        message = str(error)
    print("\n".join(map(printable, message.splitlines())), file=sys.stderr)
    return 1


@contextlib.contextmanager
def interruptible() -> Iterator[None]:
    """For a prompt, at which the loop's own handler of Ctrl+C would wait for Enter."""
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)


async def first_of(*works: Coroutine[Any, Any, T]) -> T:
    """The outcome of whichever ends first, once the others have been cancelled and have ended."""
    tasks = [asyncio.create_task(it) for it in works]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
    return next(it for it in tasks if it in done).result()


async def _until_terminated(work: Awaitable[int | None]) -> int | None:
    """SIGTERM cancels the command, so that it closes what it has opened, and is no failure."""
    task = asyncio.ensure_future(work)
    terminated = asyncio.Event()

    def terminate() -> None:
        terminated.set()
        task.cancel()

    with contextlib.suppress(NotImplementedError):  # Windows has no such signal
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, terminate)
    try:
        return await task
    except asyncio.CancelledError:
        if not terminated.is_set():
            raise
        return 0
