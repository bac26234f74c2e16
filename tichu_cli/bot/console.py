"""The operator's console of `tichu telegram --lan`: it opens tables and hands out seat links, offline."""

import asyncio
import contextlib
import os
import signal
import sys
import threading
from collections.abc import AsyncIterator

from lan_node.server.qr import qr_text
from lan_node.serving import Lan
from tichu_core.host.arbiter import Arbiter
from tichu_core.host.host import Host
from tichu_core.rules.refusal import Refusal
from tichu_core.store.database import StoreError
from tichu_core.table.resume import read_code
from tichu_core.text import Words

LISTED = 15
LONGEST_LINE = 200


async def console(host: Host, lan: Lan, words: Words) -> None:
    print(_say(words, "serving", url=lan.url()), flush=True)
    async for line in _typed_lines():
        try:
            print(await answer(host, lan, words, line), flush=True)
        except Refusal as refusal:
            print(words.refusal(refusal), flush=True)
        except StoreError as error:
            print(error, flush=True)


async def answer(host: Host, lan: Lan, words: Words, line: str) -> str:
    """An empty line lists the tables, a code gives a table's links, and a seat's number adds its QR code."""
    code, _, seat = line.strip().partition(" ")
    if not code:
        tables = [await host.table(listing.id) for listing in (await host.tables())[:LISTED]]
        lines = [
            f"{it.view(None).code}  {', '.join(filter(None, words.names(it.view(None))))}"
            for it in tables
            if it
        ]
        return "\n".join([*lines, _say(words, "pick_table" if lines else "no_tables")])
    if code.casefold() == "new":
        return await _open(host, lan, words, seat.strip())
    if not (arbiter := await host.by_code(code)):
        return _say(words, "no_table")
    seats = {str(seat + 1): seat for seat in arbiter.people}
    if (seat := seat.strip()) in seats:
        link, text = await _link(lan, words, arbiter, seats[seat])
        return f"{qr_text(link)}\n{text}"
    lines = [(await _link(lan, words, arbiter, seat))[1] for seat in seats.values()]
    watching = _say(words, "watching", url=lan.url(arbiter))
    return "\n".join([*lines, watching, _say(words, "pick_seat", code=arbiter.view(None).code)])


async def _open(host: Host, lan: Lan, words: Words, resume_code: str) -> str:
    arbiter = await host.open_table(None, resume=read_code(resume_code) if resume_code else None)
    url = lan.url(arbiter)
    return f"{qr_text(url)}\n{_say(words, 'opened', code=arbiter.view(None).code, url=url)}"


async def _link(lan: Lan, words: Words, arbiter: Arbiter, seat: int) -> tuple[str, str]:
    link = await lan.seat_link(arbiter, arbiter.people[seat])
    return link, f"{seat + 1}  {words.names(arbiter.view(None))[seat]}  {link}"


def _say(words: Words, key: str, **facts: object) -> str:
    return words.say(f"telegram_pages.console.{key}", **facts)


async def _typed_lines() -> AsyncIterator[str]:
    """Ends with the input, which under a service manager is at once."""
    loop = asyncio.get_running_loop()
    lines: asyncio.Queue[str | None] = asyncio.Queue(1)
    if sys.platform != "win32":  # In the background, reading the terminal would suspend the whole bot.
        signal.signal(signal.SIGTTIN, signal.SIG_IGN)

    def hand_over(line: str | None) -> None:
        asyncio.run_coroutine_threadsafe(lines.put(line), loop).result()

    def read() -> None:
        # Unbuffered, for Python cannot exit while a thread holds the lock of `sys.stdin`.
        with contextlib.suppress(OSError), os.fdopen(0, "rb", buffering=0, closefd=False) as typed:
            while line := typed.readline(LONGEST_LINE):
                hand_over(line.decode(errors="replace"))
        hand_over(None)

    threading.Thread(target=read, name="console", daemon=True).start()
    while (line := await lines.get()) is not None:
        yield line
