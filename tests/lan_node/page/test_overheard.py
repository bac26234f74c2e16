"""Every byte of a game between a host, a node and a page, as someone on the same Wi-Fi has it."""

import asyncio
import contextlib
import sys
from unittest import mock

import pytest
from websockets.frames import Frame
from websockets.streams import StreamReader

from lan_node.server.room import Room
from tests.lan_node.harness import CODE, Clients, hosted
from tests.lan_node.page.phone import PATIENCE, Phone, chromium
from tests.lan_node.page.test_browsers import STUCK
from tichu_core.host.tasks import BackgroundTasks
from tichu_core.players.levels import decide
from tichu_core.rules.cards import spread
from tichu_core.rules.refusal import Refusal
from tichu_core.rules.view import awaited, view
from tichu_core.table.commands import Act, Begin
from tichu_core.table.options import Level
from tichu_core.table.state import Status

pytestmark = pytest.mark.real_time

HOSTS, PAGES, NODES = "Henrietta", "Philomena", "Nathaniel"
CREDENTIALS = "import('./net/credentials.js').then((it) => it.credentials.token)"


class Capture:
    """A relay in front of a port. `streams` has each connection's bytes, to the host and from it."""

    def __init__(self, port, tasks):
        self.port, self.tasks, self.streams = port, tasks, []

    def accept(self, *client):
        self.tasks.start(self._relay(*client))

    async def _relay(self, reader, writer):
        self.streams.append((up := bytearray(), down := bytearray()))
        host = await asyncio.open_connection("127.0.0.1", self.port)
        await asyncio.gather(self._copy(reader, host[1], up), self._copy(host[0], writer, down))

    async def _copy(self, reader, writer, kept):
        with contextlib.closing(writer), contextlib.suppress(ConnectionError):
            while data := await reader.read(2**16):
                kept += data
                writer.write(data)

    def found(self, secrets):
        heard = b"".join(up + unmasked(up) + down for up, down in self.streams)
        return {name for name, forms in secrets.items() if any(it in heard for it in forms)}

    async def replay(self):
        """Sends all that each client has sent again, and waits for the host to be done with it."""

        async def again(sent):
            reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
            with contextlib.closing(writer), contextlib.suppress(ConnectionError, TimeoutError):
                head, gap, rest = sent.partition(b"\r\n\r\n")
                writer.write(head + gap)
                if b"GET /ws" in head:
                    await reader.readuntil(gap)
                writer.write(rest)
                await asyncio.wait_for(reader.read(), 2)

        await asyncio.gather(*(again(bytes(up)) for up, _ in self.streams))


def unmasked(sent):
    """A client masks its WebSocket frames, with a key that travels beside them."""
    head, _, frames = sent.partition(b"\r\n\r\n")
    stream, data = StreamReader(), b""
    stream.feed_data(frames if head.startswith(b"GET /ws") else b"")
    while stream.buffer:
        try:
            next(Frame.parse(stream.read_exact, mask=True))
            break  # the last is still on its way
        except StopIteration as parsed:
            data += parsed.value.data
    return data


@contextlib.asynccontextmanager
async def captured(port):
    async with BackgroundTasks() as tasks:
        capture = Capture(port, tasks)
        with contextlib.closing(await asyncio.start_server(capture.accept, "127.0.0.1", 0)) as server:
            yield capture, server.sockets[0].getsockname()[1]


def secrets_of(deal, names, tokens):
    hands = (*deal.first, *deal.hands)
    return {
        "card": [b"\xa4hand", b"\xa5cards", *(bytes(spread(it)) for it in hands)],
        "name": [it.encode() for it in names],
        "token": [*tokens, *(it.hex().encode() for it in tokens)],
        "code": [CODE.encode()],
    }


async def until(holds):
    async with asyncio.timeout(3 * PATIENCE):
        while not holds():  # noqa: ASYNC110
            await asyncio.sleep(0.02)


async def test_a_whole_game_gives_nothing_away_and_a_replay_gets_no_seat(tmp_path):
    async with (
        hosted(HOSTS, target=1, level=Level.EASY) as table,
        captured(table.port) as (capture, port),
        chromium() as browser,
        contextlib.AsyncExitStack() as stack,
    ):
        arbiter, tokens, admit = table.arbiter, set(), table.node.gateway._admit
        table.node.gateway._admit = lambda hello, *more: tokens.add(hello.token) or admit(hello, *more)
        joining = ("join", f"127.0.0.1:{port}", "--code", CODE, "--name", NODES, "--auto", "--no-zeroconf")
        joining += ("--bind", "127.0.0.1", "--data", tmp_path)
        node = await asyncio.create_subprocess_exec(
            sys.executable, "-m", "tichu_cli", *joining, stdout=asyncio.subprocess.DEVNULL
        )
        stack.push_async_callback(node.wait)
        stack.callback(lambda: node.returncode is None and node.kill())
        await until(lambda: len(arbiter.people) == 2)
        phone = await Phone.open(browser, f"http://127.0.0.1:{port}/#code={CODE}")
        await phone.sit(PAGES)
        await arbiter.order(Begin())
        deal, seat = arbiter.export().game.round.deal, phone.view.seat
        await phone.until(lambda view: view.game)
        await phone.move("no")

        # The page goes on by polling.
        await phone.page.evaluate(STUCK + "; import('./net/client.js').then((client) => client.renew())")
        await until(lambda: any(b"GET /poll/" in up for up, _ in capture.streams))
        await phone.tap("tichu", "sure.yes")
        await until(lambda: arbiter.view(None).game.calls[seat])

        before = dict(table.node.role.room.seated)
        with mock.patch.object(Room, "join", autospec=True, side_effect=Room.join) as join:
            await capture.replay()
        assert not join.called and table.node.role.room.seated == before and len(before) == 2

        async with asyncio.timeout(3 * PATIENCE):
            while (state := arbiter.export()).status is Status.PLAYING:
                if moving := set(awaited(state.game)) & {0, seat}:
                    mover = min(moving)
                    move = Act(mover, state.decision, decide("easy", view(state.game, mover), 0))
                    with contextlib.suppress(Refusal):  # another seat's move came first
                        await arbiter.order(move)
                await asyncio.sleep(0.02)
        await phone.page.locator(".result").wait_for()
        assert await asyncio.wait_for(node.wait(), PATIENCE) == 0 and not phone.errors
        assert bytes.fromhex(await phone.page.evaluate(CREDENTIALS)) in tokens and len(tokens) == 2

    assert sum(len(down) for _, down in capture.streams) > 500_000
    assert capture.found(secrets_of(deal, (HOSTS, PAGES, NODES), tokens)) == set()


async def test_the_same_search_and_replay_succeed_against_plain_frames():
    async with hosted(pace=100) as table, captured(table.port) as (capture, port):
        plain = Clients(port)
        ann = await plain.sit(PAGES)
        await ann.request("begin")
        secrets = secrets_of(table.arbiter.export().game.round.deal, [PAGES], [ann.token])
        assert capture.found(secrets) == set(secrets)
        await capture.replay()
        assert await ann.close_reason() == "replaced"
