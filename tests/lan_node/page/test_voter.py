"""The phone's duties in an election, against nodes that the test plays itself."""

import asyncio
import re

import pytest

from lan_node.protocol import codec, frames
from lan_node.protocol.noise import Handshake
from lan_node.server.wording import wording
from tests.lan_node.page.phone import PATIENCE, Phone, chromium
from tests.lan_node.page.scene import staged
from tests.tables import PEOPLE, Bench
from tichu_core import present
from tichu_core.text import Words

pytestmark = pytest.mark.real_time

FIRST, SECOND = "127.0.0.2:1111", "127.0.0.3:2222"


class Nodes:
    """Stands in for every socket that the page opens, so that none is really made."""

    def __init__(self):
        self.sockets = {}
        self.channels = {}
        self.heard = {}

    def accept(self, socket):
        address = socket.url.split("/")[2]
        self.sockets[address] = socket

        def received(message):
            if socket in self.channels:
                self._from(address).put_nowait(codec.from_client(self.channels[socket].decrypt(message)))
            else:
                second, self.channels[socket] = Handshake().answer(message)
                socket.send(second)

        socket.on_message(received)

    def say(self, address, *said):
        socket = self.sockets[address]
        for frame in said:
            socket.send(self.channels[socket].encrypt(codec.encode(frame)))

    async def next(self, address):
        return await asyncio.wait_for(self._from(address).get(), PATIENCE)

    def _from(self, address):
        return self.heard.setdefault(address, asyncio.Queue())


async def test_a_phone_votes_for_one_node_and_shuns_the_old_host_until_it_is_released():
    async with chromium() as browser, staged(browser) as scene:
        nodes, host = Nodes(), scene.url.split("/")[2]
        phone = Phone(await browser.new_page())
        await phone.page.clock.install()  # so that a slow test is never taken for a silent node
        await phone.page.route_web_socket(re.compile("/ws"), nodes.accept)
        await phone.page.goto(f"{scene.lan.url()}#table=t&seat={'ab' * 16}")
        assert (await nodes.next(host)).token == b"\xab" * 16
        await phone.page.clock.pause_at(await phone.page.evaluate("Date.now() / 1000 + 1"))

        def seek(epoch, voted=False):
            return frames.Seek("t", epoch, b"plea", voted)

        devices = [frames.NamedDevice(name, name.lower(), name != "Cy") for name in ("Ann", "Bo", "Cy")]
        standing = frames.Standing("", True, successors=(FIRST, SECOND), devices=tuple(devices))
        view, words = Bench(*PEOPLE).begin().view("ann"), Words("en")
        nodes.say(host, frames.Welcome("t", 3), standing, frames.Backup(b"old", b"old"))
        nodes.say(host, frames.Backup(b"plea", b"ballot", offer=7))
        assert await nodes.next(host) == frames.Kept(7)
        nodes.say(
            host, frames.Update(view, wording=wording(words, view, ()), screen=present.screen(words, view))
        )

        async def hang_up(address):
            await nodes.sockets[address].close()
            await phone.page.clock.run_for(600)

        await hang_up(host)
        assert [await nodes.next(it) for it in (host, FIRST, SECOND)] == [seek(3)] * 3
        nodes.say(FIRST, frames.Heard(("bo",)), frames.Ping())
        assert await nodes.next(FIRST) == frames.Pong()
        await phone.page.clock.run_for(50)
        await phone.sees("Ann’s laptop is out of reach. Another laptop takes over once these players")
        await phone.sees("on this Wi-Fi: Cy.")

        nodes.say(FIRST, frames.RequestBallot())
        assert await nodes.next(FIRST) == frames.CastBallot(b"ballot")
        assert [await nodes.next(it) for it in (host, SECOND)] == [seek(4)] * 2
        nodes.say(SECOND, frames.RequestBallot(), frames.Release(), frames.Ping())
        assert await nodes.next(SECOND) == frames.Pong()
        nodes.say(host, frames.Here("t", 3, "", 0))
        await phone.page.clock.run_for(600)
        assert await nodes.next(host) == seek(4)

        await phone.page.reload()
        assert [await nodes.next(it) for it in (host, FIRST, SECOND)] == [seek(4), seek(4, True), seek(4)]

        nodes.say(FIRST, frames.Release())
        assert await nodes.next(host) == frames.Seek("t", 3)
        nodes.say(host, frames.Here("t", 3, "", 0))
        assert isinstance(await nodes.next(host), frames.Hello)
        assert not phone.errors
