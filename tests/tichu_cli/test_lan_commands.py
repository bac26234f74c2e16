"""`tichu host`, `join` and `watch` as processes on the loopback. tests/lan_node has them on a network."""

import asyncio
import socket
import sys

import pytest

from lan_node.node.state import NodeState, NodeStore, node_states
from lan_node.serving import serve_lan
from tests.lan_node.namespaces import Process
from tichu_cli.main import main
from tichu_core.host.host import Host
from tichu_core.records.replay import replay_file
from tichu_core.table.commands import Sit
from tichu_core.table.options import Options
from tichu_core.table.resume import Resume, write_code

LOOPBACK = "--bind", "127.0.0.1", "--no-zeroconf"
SHEET = write_code(Resume(Options(target=500), (495, 490), ("A", "", "", "")))


def test_a_killed_host_goes_on_where_it_was_and_its_guests_on_the_same_data_come_back(lan_command, tmp_path):
    flags = "--headless", "--json", "--players", 1, "--target", 1
    host = lan_command("host", *flags, "--pace", 1, "--port", 0)
    first = host.wait_for("listening")
    assert (
        host.events[0] is first and first["url"] == f"http://127.0.0.1:{first['port']}/#code={first['code']}"
    )
    watcher = lan_command("watch", f"127.0.0.1:{first['port']}", "--code", first["code"].lower(), "--json")
    guest = lan_command("join", first["url"], "--auto", "--json", "--record", tmp_path / "game.tch")
    watcher.wait_for("played")
    host.kill()
    again = lan_command("host", *flags, "--pace", 0)
    assert again.wait_for("listening")["url"] == first["url"]
    assert [it.finish() for it in (again, guest, watcher)] == [0, 0, 0]
    assert len({str(it.events[-1]["score"]) for it in (again, guest, watcher)}) == 1
    assert "tichu host --resume" in guest.said[1]
    assert "dealt" not in [it["event"] for it in again.events[:3]]
    assert all(it.round.tally.score == it.recorded for it in replay_file(tmp_path / "game.tch"))


def test_a_game_goes_on_from_a_resume_code(lan_command):
    host = lan_command(
        "host", "--auto", "--json", "--pace", 0, "--port", 0, "--resume", SHEET.lower().replace("-", " ")
    )
    assert host.finish() == 0
    first = host.wait_for("round_over")
    assert first["totals"] == [495 + first["score"][0], 490 + first["score"][1]]


@pytest.mark.real_time
async def test_a_node_takes_its_seat_back_at_a_host_of_many_tables(lan_command):
    async with Host.open(None, "telegram") as host, serve_lan(host, "127.0.0.1", 0, zeroconf=False) as lan:
        arbiter = await host.open_table("tg:1")
        for name in ("Ann", "Bo"):
            await arbiter.submit(f"tg:{name}", Sit(name), front="telegram")
        by_code = lan.url(arbiter), "--name", "Cy"
        for run, link in enumerate((by_code, by_code, [await lan.seat_link(arbiter, "tg:Bo")])):
            guest = lan_command("join", *link, "--auto")
            await until(lambda seat=1 if run == 2 else 2: is_here(arbiter, seat))
            await asyncio.to_thread(guest.kill)
            await until(lambda: not is_here(arbiter, 1) and not is_here(arbiter, 2))
        assert len(arbiter.people) == 3


def is_here(arbiter, seat):
    sitter = arbiter.export().seats[seat]
    return sitter and sitter.tokens and "lan" in sitter.fronts


async def until(holds):
    async with asyncio.timeout(60):
        while not holds():  # noqa: ASYNC110
            await asyncio.sleep(0.1)


async def test_a_token_is_saved_before_a_host_of_many_tables_has_named_its_table():
    async with Host.open(None, "lan") as host:
        store = NodeStore(host, NodeState("", "CODE", b"token"))
        await store.save()
        assert [(it.table, it.token) for it in await node_states(host.key_value)] == [("", b"token")]
        await store.save(table="named")
        assert [(it.table, it.token) for it in await node_states(host.key_value)] == [("named", b"token")]


def test_a_wrong_code_and_a_second_host_on_the_same_data_are_refused(lan_command):
    port = lan_command("host", "--headless", "--json", "--port", 0).wait_for("listening")["port"]
    guest, second = (
        lan_command("join", f"127.0.0.1:{port}", "--auto", "--code", "x"),
        lan_command("host", "--headless"),
    )
    assert (guest.finish(), guest.said) == (1, ["That is not this table's code."])
    assert second.finish() == 1 and "Another tichu is using" in second.said[0]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (
            ["host", "--headless", "--resume", SHEET[:-1] + ("0" if SHEET[-1] != "0" else "2")],
            "has a mistake",
        ),
        (["host", "--headless", "--code", "!!"], "needs a letter or digit"),
        (["host", "--headless", "--port", "{taken}"], "Port {taken} is in use"),
        (["join", "http://127.0.0.1/#seat=zz", "--auto"], "not a link"),
        (["join", "--auto"], "No table was found nearby"),
    ],
)
def test_what_cannot_be_done_takes_one_line(words, message, tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("tichu_cli.lan.table_query.LONG_SEARCH", 0.1)
    with socket.create_server(("127.0.0.1", 0)) as squatter:
        taken = squatter.getsockname()[1]
        words = [word.format(taken=taken) for word in words]
        assert main([*words, *LOOPBACK, "--data", str(tmp_path), "--lang", "en"]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert message.format(taken=taken) in line


def test_a_host_that_stays_goes_on_serving_the_result(lan_command):
    host = lan_command(
        "host", "--headless", "--stay", "--json", "--players", 1, "--target", 1, "--pace", 0, "--port", 0
    )
    url = host.wait_for("listening")["url"]
    assert lan_command("join", url, "--auto").finish() == 0
    latecomer = lan_command("watch", url, "--json")
    assert latecomer.finish() == 0
    assert latecomer.events[-1]["score"] == host.wait_for("game_over")["score"]
    host.kill()
    again = lan_command("host", "--headless", "--stay", "--json")
    assert again.wait_for("listening")["url"] == url
    assert [it["event"] for it in host.events].count("game_over") == 1


def test_a_wrong_date_does_not_end_the_game_in_play(lan_command, tmp_path):
    flags = "host", "--auto", "--json", "--players", "1", "--target", "1"
    first = lan_command(*flags, "--port", 0)
    first.wait_for("exchanged")
    first.kill()
    later = "import time; now = time.time; time.time = lambda: now() + 4e7; import tichu_cli.main as m"
    words = [*flags, "--pace", "0", "--data", str(tmp_path), *LOOPBACK]
    again = Process([sys.executable, "-c", f"{later}; m.main()", *words])
    again.finish()
    assert again.events[0]["code"] == first.events[0]["code"]
    assert "began" not in [it["event"] for it in again.events]
