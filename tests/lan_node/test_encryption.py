"""The handshake, and what a host does with a connection that is encrypted."""

import asyncio
import contextlib
import hmac
import logging
from collections import Counter

import aiohttp
import msgpack
import pytest
from aiohttp import web
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey

from lan_node.client.connection import HostConnection
from lan_node.client.nearby import ask_at
from lan_node.net.listener import listening
from lan_node.net.sockets import Sockets
from lan_node.protocol import codec, frames, limits
from lan_node.protocol.encrypted import PATH
from lan_node.protocol.links import Endpoint
from lan_node.protocol.noise import BLOCK, Handshake, NoiseError, encrypted_size
from tests.lan_node.harness import CODE, hosted
from tests.lan_node.noise_vector import CLIENT_SECRET, HOST_SECRET, MESSAGES, PAYLOADS, PROLOGUE
from tichu_core.rules.refusal import Refusal

HELLO = codec.encode(frames.Hello(code=CODE, name="Ann", token=bytes(range(16))))


@pytest.fixture
async def table(caplog):
    async with hosted(pace=1) as table, aiohttp.ClientSession(f"http://127.0.0.1:{table.port}") as table.http:
        yield table
    assert not [it for it in caplog.get_records("call") if it.levelno >= logging.WARNING]


def ends():
    client = Handshake()
    second, host = Handshake().answer(client.public)
    return client.finish(second)[1], host


def test_both_sides_follow_the_published_vector():
    client, host = (
        Handshake(X25519PrivateKey.from_private_bytes(it), PROLOGUE) for it in (CLIENT_SECRET, HOST_SECRET)
    )
    assert client.public + PAYLOADS[0] == MESSAGES[0]
    second, hosts = host.answer(MESSAGES[0], PAYLOADS[1])
    payload, clients = client.finish(second, MESSAGES[0])
    assert (second, payload) == (MESSAGES[1], PAYLOADS[1])
    assert [clients.sending.encrypt(PAYLOADS[2]), hosts.sending.encrypt(PAYLOADS[3])] == MESSAGES[2:]
    assert [hosts.receiving.decrypt(MESSAGES[2]), clients.receiving.decrypt(MESSAGES[3])] == PAYLOADS[2:]


@pytest.mark.parametrize("size", [0, 1, BLOCK - 4, BLOCK - 3, 64_508, 64_509, limits.VOTE_SIZE])
def test_a_frame_of_any_length_arrives_whole(size):
    client, host = ends()
    frame = bytes(at % 251 for at in range(size))
    message = client.encrypt(frame)
    assert len(message) == encrypted_size(size) and host.decrypt(message) == frame
    message = host.encrypt(frame, 300_000)
    assert len(message) == encrypted_size(300_000) and client.decrypt(message) == frame


@pytest.mark.parametrize("fault", ["repeated", "skipped", "changed", "cut short", "reflected", "empty"])
def test_only_the_next_message_is_taken(fault):
    client, host = ends()
    first, second, third = (client.encrypt(bytes(70_000)) for _ in range(3))
    host.decrypt(first)
    host.encrypt(bytes(70_000))
    wrong = {
        "repeated": first,
        "skipped": third,
        "changed": bytes([second[0] ^ 1]) + second[1:],
        "cut short": second[:65535],
        "reflected": host.encrypt(bytes(70_000)),
        "empty": b"",
    }
    with pytest.raises(NoiseError):
        host.decrypt(wrong[fault])


@pytest.mark.parametrize("first", [None, b"", b"short", bytes(32), "text" * 8], ids=repr)
async def test_a_handshake_that_is_bad_or_never_comes_ends_that_connection(table, first):
    async with table.http.ws_connect(PATH) as socket:
        if first is not None:
            await (socket.send_str if isinstance(first, str) else socket.send_bytes)(first)
        assert (await socket.receive()).type is aiohttp.WSMsgType.CLOSE
    if isinstance(first, bytes):
        assert (await table.http.post("/poll/noise", data=first)).status == 400


async def test_a_frame_inside_is_under_the_same_limits_and_the_reason_stays_inside(table):
    handshake = Handshake()
    async with table.http.ws_connect(PATH) as socket:
        await socket.send_bytes(handshake.public)
        _, channel = handshake.finish(await socket.receive_bytes())
        await socket.send_bytes(channel.encrypt(bytes(limits.FRAME_SIZE + 1)))
        assert codec.from_host(channel.decrypt(await socket.receive_bytes())).code == "lan.refusal.too_large"
        assert not (await socket.receive()).extra


async def test_a_node_sits_down_beside_a_plain_client(table):
    plain = await table.sit("Bo")
    async with Sockets("127.0.0.1", zeroconf=False) as network:
        place = Endpoint("127.0.0.1", table.port)
        with contextlib.closing(await HostConnection.open(network, place, codec.from_client(HELLO))) as node:
            assert isinstance(await node.receive(), frames.Welcome)
            await plain.until(lambda: plain.view["seats"][1])


async def test_a_node_says_nothing_in_the_clear_to_a_host_that_cannot_encrypt():
    heard = []

    async def older_host(request):
        await (socket := web.WebSocketResponse()).prepare(request)
        async for message in socket:
            heard.append(message.data)
            await socket.send_bytes(codec.encode(frames.Bye("lan.refusal.not_msgpack", {}, "", True)))
        return socket

    (app := web.Application()).router.add_get("/{path:.*}", older_host)
    async with listening(app, "127.0.0.1", [0], 8) as port, Sockets("127.0.0.1", zeroconf=False) as network:
        with pytest.raises(Refusal, match="not_encrypted"):
            await ask_at(network, Endpoint("127.0.0.1", port))
        await asyncio.sleep(1)
    assert list(map(len, heard)) == [32]


class Polled:
    """An encrypting client that polls, as docs/protocol.md describes one. `seen` is what a listener has."""

    async def open(self, http):
        handshake = Handshake()
        opened = msgpack.unpackb(await (await http.post("/poll/noise", data=handshake.public)).read())
        self.secret, self.channel = handshake.finish(opened["handshake"])
        self.http, self.path, self.made, self.seen = http, f"/poll/{opened['id']}", Counter(), []
        return self

    async def request(self, method, frame=None):
        proof = hmac.digest(self.secret, f"{method} {self.made[method]}".encode(), "sha256")[:16].hex()
        self.made[method] += 1
        self.seen.append((f"{self.path}/{proof}", frame and self.channel.encrypt(frame)))
        return await self.http.request(method, self.seen[-1][0], data=self.seen[-1][1])

    async def until(self, kind):
        while True:
            messages = msgpack.unpackb(await (await self.request("GET")).read())
            for frame in [codec.from_host(self.channel.decrypt(it)) for it in messages]:
                if isinstance(frame, kind):
                    return frame


async def test_the_addresses_of_a_polled_connection_let_nobody_else_read_write_or_end_it(table):
    ann = await Polled().open(table.http)
    await ann.request("POST", HELLO)
    assert (await ann.until(frames.Update)).view.seat == 0

    for path, body in [*ann.seen, (ann.path, HELLO), (f"{ann.path}/{'0' * 32}", b""), (f"{ann.path}/é", b"")]:
        for method in ("GET", "POST", "DELETE", "PUT"):
            answer = await table.http.request(method, path, data=body)
            assert answer.status == 403
        assert (await table.http.options(path)).headers["Access-Control-Allow-Methods"] == "DELETE"

    await ann.request("POST", msgpack.packb({"type": "request", "id": "a", "request": {"command": "begin"}}))
    assert await ann.until(frames.Answer) == frames.Answer("a")
    assert [(await ann.request(method)).status for method in ("DELETE", "GET")] == [410, 410]
