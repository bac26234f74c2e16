"""A connection that misbehaves is closed with the reason, and the game goes on."""

import asyncio
import contextlib
import logging
import socket

import aiohttp
import msgpack
import pytest
from websockets import ConnectionClosed, InvalidStatus

from lan_node.net import listener, open_files
from lan_node.net.sockets import Sockets
from lan_node.protocol import limits
from lan_node.server.connection import Connection
from tests.lan_node.harness import CODE, hosted
from tichu_core.rules.refusal import Refusal


@pytest.fixture
async def table(caplog):
    """Afterwards, its player can still move, and nothing has gone wrong on the host."""
    async with hosted(pace=1) as table:
        table.ann = await table.sit("Ann")
        await table.ann.request("begin")
        yield table
        assert (await table.ann.choose("grand", call=False))["type"] == "answer"
    assert not [it for it in caplog.get_records("call") if it.levelno >= logging.WARNING]


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (b"\xc4\xff" + bytes(5000), "too_large"),
        (b"\x91" * 3000 + b"\0", "too_deep"),
        (b"\xc1", "not_msgpack"),
        ("hello", "not_msgpack"),
        (msgpack.packb({"type": "request", "id": 7}), "wrong_shape"),
        (msgpack.packb({"type": "vote", "ballot": b""}), "wrong_shape"),
    ],
    ids=lambda it: it if isinstance(it, str) else "",
)
async def test_a_bad_frame(table, data, why):
    for client in (await table.connect(), await table.hello(code=CODE)):
        await client.socket.send(data)
        assert await client.close_reason() == why


async def test_a_huge_frame_is_refused_by_its_header(table):
    client = await table.connect()
    with contextlib.suppress(ConnectionClosed):
        await client.socket.send(bytes(limits.VOTE_SIZE + 1))
    await client.reading
    assert client.socket.close_code == 1009


@pytest.mark.parametrize(("version", "why"), [(0, "upgrade_client"), (2, "upgrade_host")])
async def test_another_version(table, version, why):
    assert await (await table.hello(version=version, code=CODE)).close_reason() == why


async def test_frames_that_come_too_fast(table):
    steady, hasty = await table.hello(code=CODE), await table.hello(code=CODE)
    for _ in range(3 * limits.BURST):
        await steady.send("pong")
        await asyncio.sleep(1.1 / limits.RATE)
    with contextlib.suppress(ConnectionClosed):
        for _ in range(limits.BURST + 5):
            await hasty.send("pong")
    assert await hasty.close_reason() == "too_fast" and not steady.reading.done()


async def test_a_client_that_says_nothing_or_only_pongs(table):
    mute = await table.socket()
    frames = [msgpack.unpackb(await mute.recv()) for _ in range(4)]
    while frames[-1]["type"] == "ping":
        frames.append(msgpack.unpackb(await mute.recv()))
    assert frames[-1]["code"] == "lan.refusal.silent"
    assert await (await table.connect()).close_reason() == "silent"


async def test_a_client_that_never_reads(table, monkeypatch):
    whys, close = [], Connection.close
    monkeypatch.setattr(
        Connection, "close", lambda it, why=None: (whys.append(why and why.code), close(it, why))
    )
    monkeypatch.setattr("lan_node.server.answers.write_tch", lambda *_: "x" * 500_000)  # fills the buffers
    deaf = await table.hello(code=CODE)
    deaf.socket.transport.pause_reading()
    for _ in range(100):
        if table.node.role.room.watchers:
            await deaf.send("ask", id="a", about="record")
            await asyncio.sleep(0.5)
    assert whys[0] == "lan.refusal.not_reading" and not table.node.role.room.watchers


@pytest.mark.parametrize("kind", ["ping", "pong"])
async def test_websocket_pings_are_limited_too(table, kind):
    steady, hasty = await table.hello(code=CODE), await table.hello(code=CODE)
    for _ in range(2 * limits.PING_BURST):
        await (await steady.socket.ping())
        await asyncio.sleep(1 / limits.PING_RATE)
    with contextlib.suppress(ConnectionClosed):
        for _ in range(limits.PING_BURST + 1):
            await getattr(hasty.socket, kind)()
    assert await hasty.close_reason() == "too_fast" and not steady.reading.done()


async def test_fragments_that_never_make_a_message(table):
    client, empty = await table.hello(code=CODE), b"\x80" + bytes(4)
    started = asyncio.get_running_loop().time()
    client.socket.transport.write(b"\x02" + empty + (b"\x00" + empty) * 100_000)
    await client.reading
    assert asyncio.get_running_loop().time() - started < limits.SILENCE / 2


UNFINISHED = [b"", b"GET / HTT", b"POST /poll/noise HTTP/1.1\r\nHost: a\r\nContent-Length: 32\r\n\r\nab"]


async def having_said(port, data):
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    writer.write(data)

    async def closed():
        with contextlib.closing(writer), contextlib.suppress(ConnectionError):
            await reader.read()

    return asyncio.create_task(closed())


async def test_a_connection_with_no_request_is_dropped(table):
    silent = [await having_said(table.port, it) for it in UNFINISHED]
    served = await having_said(table.port, b"GET /icon.svg HTTP/1.1\r\nHost: a\r\n\r\n")
    await asyncio.sleep(limits.FIRST_REQUEST - 1)
    assert not any(it.done() for it in silent)
    await asyncio.sleep(2)
    assert all(it.done() for it in silent) and not served.done()
    await asyncio.sleep(limits.NEXT_REQUEST)
    assert served.done()


async def test_silent_connections_make_way_for_players_until_the_listener_is_full(monkeypatch):
    monkeypatch.setattr(open_files, "shares", lambda: open_files.Shares(lan=8, public=0))
    async with hosted(pace=1) as table:
        ann = await table.sit("Ann")
        silent = [await having_said(table.port, it) for it in UNFINISHED * 10]
        assert (await table.sit("Bo")).view["seat"] == 1
        await asyncio.sleep(0.1)
        assert sum(not it.done() for it in silent) == 6
        for _ in range(5):
            assert (await table.hello(code=CODE)).view
        with pytest.raises(InvalidStatus, match="503"):
            await table.connect()
        assert (await ann.request("begin"))["type"] == "answer"
    await asyncio.wait(silent)


async def test_too_many_spectators_or_connections(table, monkeypatch):
    monkeypatch.setattr(limits, "WATCHERS", 1)
    assert (await table.hello(code=CODE)).view
    assert await (await table.hello(code=CODE)).close_reason() == "crowded"
    monkeypatch.setattr(limits, "CONNECTIONS", 2)
    assert await (await table.connect()).close_reason() == "crowded"


async def test_requests_with_wild_numbers_are_refused(table):
    for number in (-1, 4, 2**63, -(2**63)):
        for command in ("remove", "vote", "add_computer"):
            assert (await table.ann.request(command, seat=number))["type"] == "refused"
        assert (await table.ann.request("sit", name="Ann", seat=number))["type"] == "refused"
        assert (await table.ann.request("configure", options={"target": number}))["type"] == "refused"
        assert (await table.ann.choose("give", cards=[number] * 3))["type"] == "refused"
        assert (await table.ann.choose("wish", rank=number))["type"] == "refused"
        assert (await table.ann.choose("play", cards=[2], phoenix=number))["type"] == "refused"


@pytest.mark.parametrize(
    ("path", "status"),
    [("/", 200), ("/?x=1", 200), ("/../node.py", 404), ("/%2e%2e/serving.py", 404), ("//etc/passwd", 404)],
)
async def test_only_the_pages_own_files_are_given_out(table, path, status):
    reader, writer = await asyncio.open_connection("127.0.0.1", table.port)
    writer.write(f"GET {path} HTTP/1.1\r\nHost: table\r\nConnection: close\r\n\r\n".encode())
    assert (await reader.read()).startswith(b"HTTP/1.1 %d" % status)
    writer.close()


async def test_no_token_reaches_the_log(table, caplog):
    caplog.set_level(logging.DEBUG)
    caplog.set_level(logging.INFO, "websockets.client")  # the test's own end
    await table.hello(token=table.ann.token)
    table.ann = await table.hello(token=table.ann.token)
    assert table.ann.token.hex(" ")[:20] not in caplog.text and "BINARY" not in caplog.text


async def test_a_port_in_use_gets_another_unless_it_was_asked_for():
    with socket.create_server(("127.0.0.1", 0)) as squatter:
        port = squatter.getsockname()[1]
        async with Sockets("127.0.0.1", zeroconf=False) as network:
            async with network.listen(None, [port, 0]):
                assert network.port not in (0, port)
            with pytest.raises(Refusal, match=f"port_taken.*{port}"):
                async with network.listen(None, [port]):
                    pass


async def test_frames_can_be_polled_for_under_the_same_limits(table):
    async with aiohttp.ClientSession(f"http://127.0.0.1:{table.port}") as http:

        async def exchange(data):
            path = "/poll/" + await (await http.post("/poll")).text()
            status, got = (await http.post(path, data=data)).status, []
            while (answer := await http.get(path)).ok:
                got += map(msgpack.unpackb, msgpack.unpackb(await answer.read()))
            return status, list({it.get("code", it["type"]): 0 for it in got if it["type"] != "ping"})

        hello = msgpack.packb({"type": "hello", "version": 1, "code": CODE})
        assert await exchange(hello) == (200, ["welcome", "standing", "update", "lan.refusal.silent"])
        assert await exchange(bytes(5000)) == (200, ["lan.refusal.too_large"])
        assert (await exchange(bytes(2 * limits.VOTE_SIZE)))[0] == 413
        assert (await http.get("/poll/unknown")).status == 410


async def test_a_failed_accept_does_not_end_the_listening(table, monkeypatch):
    loop = asyncio.get_running_loop()
    accept, failures = loop.sock_accept, [ConnectionResetError()]

    async def failing(listener):
        if failures:
            raise failures.pop()
        return await accept(listener)

    monkeypatch.setattr(loop, "sock_accept", failing)
    assert [bool((await table.hello(code=CODE)).view) for _ in range(2)] == [True, True] and not failures


async def test_a_port_that_windows_reserves_gets_another_unless_it_was_asked_for(monkeypatch):
    bound = listener._bound

    def reserving(address, port):
        if port:
            raise OSError(10013, "The port is reserved.")
        return bound(address, port)

    monkeypatch.setattr(listener, "_bound", reserving)
    async with Sockets("127.0.0.1", zeroconf=False) as network:
        async with network.listen(None, listener.usual_ports()):
            assert network.port
        with pytest.raises(Refusal, match=r"cannot_listen.*The port is reserved"):
            async with network.listen(None, [8424]):
                pass
