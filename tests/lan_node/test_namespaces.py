"""Real processes on a network of namespaces, with no default route and no address given."""

import re
import sys
import time

import pytest

from tests.lan_node.namespaces import Hotspot
from tichu_core.records.replay import replay_file


@pytest.fixture
def hotspot():
    with Hotspot() as hotspot:
        yield hotspot


class Laptop:
    def __init__(self, hotspot, directory, name):
        self.machine = hotspot.machine()
        self.name = name
        self.data = directory / name
        self.record = directory / f"{name}.tch"

    def run(self, *words):
        common = "--auto", "--json", "--name", self.name, "--record", self.record
        gated = sys.executable, "-m", "tests.lan_node.gated", self.data.with_name("gate")
        self.process = self.machine.start(*gated, *words, *common, "--data", self.data)
        return self.process


def allow(directory, plays=1000):
    """The players stop once the round has so many plays."""
    (directory / "gate").write_text(str(plays))


def four(hotspot, directory, pace, plays=None):
    if plays:
        allow(directory, plays)
    laptops = [Laptop(hotspot, directory, name) for name in ("Ann", "Bo", "Cy", "민아")]
    laptops[0].run("host", "--code", "one", "--players", 4, "--target", 1, "--pace", pace)
    for guest in laptops[1:]:
        guest.run("join", "--code", "one")
    return laptops


def assert_one_game(laptops):
    for it in laptops:
        assert it.process.finish() == 0 and "Traceback" not in str(it.process.said), it.process.said
    (record,) = {it.record.read_text("utf-8") for it in laptops}
    rounds = [it.round.tally.score for it in replay_file(laptops[0].record)]
    for it in laptops:
        last = it.process.events[-1]
        assert (last["event"], last["score"]) == (
            "game_over",
            [sum(team) for team in zip(*rounds, strict=True)],
        )
        assert it.name in record


def listed(machine):
    tables = machine.tichu("tables", "--json")
    assert tables.finish() == 0
    return [{key: value for key, value in it.items() if key != "at"} for it in tables.events]


def test_four_laptops_find_each_other_and_another_table_stays_apart(hotspot, tmp_path):
    elsewhere = hotspot.machine()
    other = elsewhere.tichu(
        "host", "--headless", "--json", "--table", "호랑이", "--code", "two", data=tmp_path
    )
    port = other.wait_for("listening")["port"]
    laptops = four(hotspot, tmp_path, pace=0)
    assert_one_game(laptops)
    assert len(other.events) == 1
    onlooker = laptops[0].machine
    assert listed(onlooker) == [
        {"name": "호랑이", "address": elsewhere.address, "port": port, "free_seats": 4}
    ]


def test_a_table_that_is_announced_but_dead_is_not_listed(hotspot):
    machine = hotspot.machine()
    script = (
        "import asyncio; from lan_node.discovery.mdns import Announcer, browse\n"
        "async def main():\n"
        "    it = Announcer('0.0.0.0', 8424); it.announce({'dead'}); task = asyncio.create_task(it.run())\n"
        "    async for table, _ in browse('0.0.0.0'): print('{\"event\": \"%s\"}' % table, flush=True)\n"
        "asyncio.run(main())"
    )
    machine.start(sys.executable, "-c", script).wait_for("dead")
    assert listed(hotspot.machine()) == []


def test_the_game_finishes_with_packet_loss_and_with_a_node_cut_off_and_let_back(hotspot, tmp_path):
    laptops = four(hotspot, tmp_path, pace=0, plays=3)
    host, cut_off = laptops[0].process, laptops[2].machine
    host.wait_for("began")
    for it in laptops:
        it.machine.lose(10)
    host.wait_for("played", 3)
    cut_off.unplug()
    allow(tmp_path, 6)
    host.wait_for("went_away")
    cut_off.plug()
    host.wait_for("returned")
    allow(tmp_path)
    assert_one_game(laptops)


def test_a_killed_host_is_succeeded_and_comes_back_as_a_player(hotspot, tmp_path):
    host, *guests = laptops = four(hotspot, tmp_path, pace=0.1, plays=2)
    guests[0].process.wait_for("played", 2)
    host.process.kill()
    killed = time.monotonic()
    allow(tmp_path, 5)
    guests[0].process.wait_for("played", after=killed)
    guests[1].process.kill()  # a restarted node needs no code
    guests[1].run("join")
    host.run("join")
    allow(tmp_path)  # the round needs their moves, and a quick return is never told as one
    assert_one_game(laptops)


def test_a_host_that_has_stepped_down_prints_the_link_of_its_successor(hotspot, tmp_path):
    host, *guests = four(hotspot, tmp_path, pace=0.1, plays=2)
    guests[0].process.wait_for("played", 2)
    host.machine.unplug()
    deadline = time.monotonic() + 60
    while not any("now hosts the game" in line for it in guests for line in it.process.said):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    host.machine.plug()
    link = host.process.wait_for("listening", 2)["url"]
    assert link in [f"http://{it.machine.address}:8434/#code=one" for it in guests]


def verdict_on_two_claims(directory):
    """What a node decides once it has heard from both players who have lost the host."""
    notes, deadline = directory / "elections", time.monotonic() + 60
    while not (found := notes.exists() and re.search(r"heard 2, (\w+)\n", notes.read_text())):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found[1]


def test_a_split_of_two_and_two_does_not_make_two_games(hotspot, tmp_path):
    laptops = four(hotspot, tmp_path, pace=0.05, plays=2)
    host, far = laptops[0].process, laptops[2:]
    host.wait_for("played", 2)
    hotspot.split(*(it.machine for it in far))
    allow(tmp_path, 5)
    quiet = host.wait_for("went_away", 2)["at"]
    assert verdict_on_two_claims(tmp_path) == "waits"
    assert not [event for it in far for event in it.process.events if event["at"] > quiet]
    assert listed(far[0].machine) == []
    hotspot.split()
    allow(tmp_path)
    assert_one_game(laptops)


def test_the_doctor_finds_the_interface_and_multicast_or_that_there_is_no_network(hotspot, tmp_path):
    machine = hotspot.machine()

    def findings():
        doctor = machine.tichu("doctor", data=tmp_path)
        doctor.finish()
        return "\n".join(doctor.said)

    lines = (f"wlan0 has the address {machine.address}", "Multicast works", "Port 8424 is free")
    found = findings()
    assert all(line in found for line in lines), found
    hotspot.link("delete", machine.cable)
    assert "on no network" in findings()
