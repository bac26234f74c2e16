"""Works out which table `tichu join` or `tichu watch` means, and gets its code."""

import argparse
import asyncio
import contextlib
import re
import sys
from collections.abc import AsyncGenerator, Awaitable, Callable

from lan_node.client.nearby import Found, ask_at, nearby
from lan_node.protocol.limits import DEFAULT_PORT
from lan_node.protocol.links import Address, read_address
from lan_node.protocol.transport import Network
from tichu_cli.process.running import interruptible
from tichu_core.rules.refusal import Refusal
from tichu_core.table.names import MAX_CODE, MAX_NAME, plain_code, printable
from tichu_core.tickets.ticket import is_ticket

LONG_SEARCH = 10.0  # seconds in which a host that was started at the same moment will be up
SHORT_SEARCH = 1.5  # seconds in which every table that is up will have answered

_ADDRESS = re.compile(
    r"\w+://.*|[\w.-]+:\d+(/.*)?|\[[\da-fA-F:]+\].*|\d+(\.\d+){3}|localhost|[\w-]+\.local", re.ASCII
)
_COMMAND = re.compile(r"^(/\w+(@\w+)?\s+)+")  # as in `/watch CODE`, copied from a chat
_OTHER_CODE = ("lan.refusal.wrong_code", "lan.refusal.needs_code", "lan.refusal.seat_code_spent")

Attempt = Callable[[Found], Awaitable[int]]


class TicketPasted(Refusal):
    """At the question for a code. Only `tichu join` has a use for one."""

    def __init__(self, text: str) -> None:
        super().__init__("lan.refusal.wrong_code")
        self.text = text


def add_table(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "where",
        nargs="?",
        default="",
        metavar="TABLE",
        help="its code, name, ADDR:PORT or link; to join, a ticket too",
    )
    parser.add_argument("--code", help="the table's, as the host's screen shows it")


class TableQuery:
    """The table that the command line describes. A bare word may be its name or its code."""

    def __init__(self, args: argparse.Namespace) -> None:
        where = _COMMAND.sub("", args.where.strip())
        self.address: Address | None = read_address(where) if _ADDRESS.fullmatch(where) else None
        self.code: str = _pasted_code(args.code or (self.address.code if self.address else ""))
        self._word = "" if self.address else printable(where)[:MAX_CODE]
        self._words = args.words
        self._other_names: dict[str, None] = {}
        if len(self.code) > MAX_CODE:
            raise Refusal("bad_code", limit=MAX_CODE)

    def fits(self, title: str, code: str) -> bool:
        """Whether it may mean a table whose name and code are known."""
        if self._word and not self.code and plain_code(self._word) == plain_code(code):
            return True
        return self._names(title) and plain_code(self.code) in ("", plain_code(code))

    async def enter(
        self, network: Network, attempt: Attempt, otherwise: Callable[[], Awaitable[int | None]] | None = None
    ) -> int:
        """Attempts each table that fits until one takes the code; at a terminal, asks for the code.

        With `otherwise`, it looks only briefly, and does that if no table lets it in.
        """
        named: list[Found] = []
        refusal = None
        outcome: int | Refusal | None
        seconds = SHORT_SEARCH if otherwise else LONG_SEARCH
        async with contextlib.aclosing(self._tables(network, seconds)) as answering:
            async for found in answering:
                if self._names(found.name):
                    named.append(found)
                    outcome = refusal = await _attempted(attempt, found)
                else:
                    outcome = await self._word_as_code(attempt, found)
                if isinstance(outcome, int):
                    return outcome
        if otherwise and (status := await otherwise()) is not None:
            return status
        typing = named and not self.code and sys.stdin.isatty() and sys.stderr.isatty()
        while typing and self._ask_code(named):
            for found in named:
                if isinstance(refusal := await _attempted(attempt, found), int):
                    return refusal
            print(self._words.refusal(refusal), file=sys.stderr)
        raise refusal if isinstance(refusal, Refusal) else self._not_found()

    def required_code(self) -> str:
        if not self.code:
            raise Refusal("lan.refusal.needs_code")
        return self.code

    def _names(self, title: str) -> bool:
        return self._word[:MAX_NAME].casefold().replace("'", "’") in ("", title.casefold().replace("'", "’"))

    async def _word_as_code(self, attempt: Attempt, found: Found) -> int | Refusal | None:
        self._other_names[found.name] = None
        if self.code or not plain_code(self._word):
            return None
        self.code = self._word
        try:
            return await _attempted(attempt, found)
        finally:
            self.code = ""

    async def _tables(self, network: Network, seconds: float) -> AsyncGenerator[Found]:
        """As they answer. Once one has the name, it looks on for a moment only."""
        loop = asyncio.get_running_loop()
        end = loop.time() + seconds
        if self.address:
            while not (found := await ask_at(network, self.address.endpoint, self.address.table)):
                if loop.time() > end - seconds / 2:
                    return
                await asyncio.sleep(0.25)
            yield found
            return
        async with contextlib.aclosing(nearby(network, seconds)) as live:
            while True:
                try:
                    async with asyncio.timeout(max(SHORT_SEARCH, end - loop.time())):
                        found = await anext(live)
                except (TimeoutError, StopAsyncIteration):
                    return
                yield found
                end = 0 if self._names(found.name) else end

    def _not_found(self) -> Refusal:
        if self.address:
            return Refusal("lan.refusal.no_answer", place=str(self.address.endpoint))
        if self._other_names:
            return Refusal("lan.refusal.no_such_table", name=self._word, found=", ".join(self._other_names))
        return Refusal("lan.refusal.no_tables", port=DEFAULT_PORT)

    def _ask_code(self, tables: list[Found]) -> bool:
        names = " / ".join(it.name or str(it.endpoint) for it in tables)
        print(self._words.say("lan.join.ask_code", name=names), end="", file=sys.stderr, flush=True)
        with interruptible():
            typed = sys.stdin.readline()
        if is_ticket(typed):
            raise TicketPasted(typed)
        self.code = _pasted_code(typed)[:MAX_CODE]
        return bool(self.code)


def _pasted_code(text: str) -> str:
    """A code alone, after a chat's command, or within a link."""
    text = _COMMAND.sub("", text.strip())
    return printable(read_address(text).code if "#code=" in text else text)


async def _attempted(attempt: Attempt, found: Found) -> int | Refusal:
    """The exit status; or the refusal of a code, which may be that of another table nearby."""
    try:
        return await attempt(found)
    except Refusal as refusal:
        if refusal.code not in _OTHER_CODE:
            raise
        return refusal
