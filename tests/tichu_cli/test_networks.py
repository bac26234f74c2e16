"""The LAN commands in network namespaces: pasted codes, a late network, IPv6 alone, and tichu.local."""

import subprocess
import time

import pytest

from tests.lan_node.namespaces import Hotspot
from tests.tichu_cli.resolver import resolved

HOST = "host", "--headless", "--json", "--players", 1, "--pace", 0, "--target", 1, "--level", "easy"


@pytest.fixture
def hotspot():
    with Hotspot() as hotspot:
        yield hotspot


def ip(machine, *lines):
    subprocess.run([*machine.prefix, "ip", "-batch", "-"], input="\n".join(lines), text=True, check=True)


def test_a_code_alone_finds_its_table_among_several(hotspot, tmp_path):
    first, second, guest = (hotspot.machine() for _ in range(3))
    other = first.tichu(*HOST, data=tmp_path / "other")
    # The game takes a second, and the watcher may come after it.
    host = second.tichu(*HOST, "--stay", "--pace", 0.02, data=tmp_path / "host")
    code = host.wait_for("listening")["code"]
    other.wait_for("listening")
    watcher = guest.tichu("watch", f"/watch@tichu_bot {code.lower()}", "--json")
    player = guest.tichu("join", code, "--auto", "--json", data=tmp_path / "guest")
    watcher.wait_for("game_over")
    assert player.wait_for("game_over")["score"] == host.wait_for("game_over")["score"]
    assert len(other.events) == 1


def test_the_link_follows_a_network_that_comes_later(hotspot, tmp_path):
    laptop = hotspot.machine()
    ip(
        laptop,
        "address flush dev wlan0",
        "link add docker0 type bridge",
        "address add 172.17.0.1/16 dev docker0",
    )
    host = laptop.tichu(*HOST, data=tmp_path)
    host.wait_for("listening")
    ip(laptop, "address add 100.72.0.5/24 dev wlan0")
    assert host.wait_for("listening", count=2)["url"].startswith("http://100.72.0.5:8424/")


def test_a_game_where_every_device_has_the_same_ipv4_address(hotspot, tmp_path):
    machines = laptop, guest = hotspot.machine(), hotspot.machine()
    for number, machine in enumerate(machines, 1):
        own = "192.0.0.2/32", f"fe80::{number}/64 nodad", f"fd00:7::{number}/64 nodad"
        ip(machine, "address flush dev wlan0", *(f"address add {it} dev wlan0" for it in own))
    host = laptop.tichu(*HOST, data=tmp_path / "host")
    listening = host.wait_for("listening")
    assert listening["url"].startswith("http://[fd00:7::1]:8424/")
    player = guest.tichu("join", listening["code"], "--auto", "--json", data=tmp_path / "guest")
    assert (player.finish(), host.finish()) == (0, 0)


def test_a_laptop_on_two_networks_gives_each_its_own_address_for_the_name(hotspot, tmp_path):
    laptop, near, far = (hotspot.machine() for _ in range(3))
    hotspot.link("add", "wire", "type", "veth", "peer", "name", "eth0", "netns", laptop.name)
    hotspot.link("set", "wire", "master", "far", "up")
    ip(laptop, "address add 10.7.0.1/24 dev eth0", "link set eth0 up")
    ip(far, "address flush dev wlan0", "address add 10.7.0.2/24 dev wlan0")
    hotspot.split(far)
    far.address = "10.7.0.2"
    laptop.tichu("host", "--carry", "--headless", data=tmp_path)
    assert [resolved(it) for it in (near, far) * 4] == [laptop.address, "10.7.0.1"] * 4


def test_a_second_host_says_who_answers_to_the_name_in_the_tickets(hotspot, tmp_path):
    first, second = hotspot.machine(), hotspot.machine()
    first.tichu("host", "--carry", "--headless", data=tmp_path / "first")
    assert resolved(second) == first.address
    late = second.tichu("host", "--carry", "--headless", data=tmp_path / "second")
    deadline = time.monotonic() + 60
    while f"{first.address} answers to tichu.local, so ticket links go there." not in late.said:
        assert time.monotonic() < deadline, late.said
        time.sleep(0.05)
