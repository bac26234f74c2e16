"""The bot under what systemd gives a service: few open files, and no home directory."""

import contextlib
import os
import re
import subprocess
import sys

import aiohttp
import pytest

from lan_node.protocol import codec, frames
from tests import postgres
from tests.lan_node.harness import CODE
from tests.lan_node.page.caddy import free_ports
from tests.needs import program
from tests.telegram_front.fake_telegram import FakeTelegram
from tests.tichu_cli.bot_process import bot_process, logged
from tests.tichu_cli.test_deploy import read
from tichu_core.host.host import Host

pytestmark = pytest.mark.real_time

SHARES = """
import resource
from lan_node.net.open_files import shares
print(*shares(), resource.getrlimit(resource.RLIMIT_NOFILE)[0])
"""
USES_TLS = """
import sys, psycopg
print(psycopg.connect(sys.argv[1]).pgconn.ssl_in_use)
"""


def output(*command, **more):
    return subprocess.run(command, capture_output=True, text=True, check=True, **more).stdout.split()


@pytest.mark.parametrize(("hard", "expected"), [(1024, (256, 512, 1024)), (4096, (1024, 2816, 4096))])
def test_the_limit_on_open_files_is_raised_as_far_as_it_may_be_and_shared_out(hard, expected):
    printed = output(program("prlimit"), f"--nofile=1024:{hard}", sys.executable, "-c", SHARES)
    assert tuple(map(int, printed)) == expected


async def test_with_more_pages_than_open_files_the_rest_get_503_and_the_chats_go_on(tmp_path):
    async with Host.open(tmp_path, "telegram") as host:
        await host.open_table("tg:1", code=CODE)
    (port,) = free_ports(1)
    flags = "--public-url", "https://tichu.test", "--webhook-bind", "127.0.0.1", "--webhook-port", str(port)
    async with (
        FakeTelegram() as telegram,
        bot_process(telegram, tmp_path, *flags, prefix=[program("prlimit"), "--nofile=200:200"]) as bot,
        aiohttp.ClientSession(f"http://127.0.0.1:{port}", connector=aiohttp.TCPConnector(limit=0)) as http,
        contextlib.AsyncExitStack() as pages,
    ):
        await logged(bot, "Connected")
        refused = []
        for n in range(220):
            try:
                page = await http.ws_connect("/ws", headers={"X-Forwarded-For": f"10.0.0.{n}"})
                await (await pages.enter_async_context(page)).send_bytes(
                    codec.encode(frames.Hello(code=CODE))
                )
            except aiohttp.WSServerHandshakeError as error:
                refused.append(error.status)
        await logged(bot, "leaves room for 63 pages")
        assert refused == [503] * (220 - 63)
        assert (await http.get("/")).status == 200
        ann = telegram.person("Ann")
        ann.say("/help")
        await ann.chat.until(lambda: ann.chat.saying("/new"))
        assert not any("open files" in line and "room for" not in line for line in bot.log)


def test_the_units_home_lets_postgresql_use_tls(tmp_path):
    unit = read("deploy/tichu.service")
    home = re.search(r"^Environment=HOME=%S/(\w+)$", unit, re.MULTILINE)[1]
    assert f"\nStateDirectory={home}\n" in unit
    (tmp_path / home).mkdir()
    (tmp_path / "protected").mkdir(0)
    # Without these two, root may look into any directory.
    plain_user = [program("setpriv"), "--bounding-set=-dac_override,-dac_read_search"] * (os.geteuid() == 0)

    with postgres.running() as server:
        certify = "req -x509 -nodes -newkey ed25519 -subj /CN=db -keyout server.key -out server.crt"
        output(program("openssl"), *certify.split(), cwd=f"{server.directory}/data", user=server.user)
        server.run("restart", "-l", "log", "-o", f"-l -F -p {server.port} -h 127.0.0.1 -k {server.directory}")

        def uses_tls(home):
            command = (*plain_user, sys.executable, "-c", USES_TLS, server.url("postgres"))
            return output(*command, env=os.environ | {"HOME": str(home)})

        assert uses_tls(tmp_path / "protected" / "tichu") == ["False"]
        assert uses_tls(tmp_path / home) == ["True"]
