"""Which of a laptop's addresses goes into the QR code."""

import ifaddr
import pytest

from lan_node.discovery.addresses import EVERYWHERE, own_addresses
from lan_node.net.checks import address_warning
from tichu_core.text import Words

IPV6 = "2001:db8::7"


@pytest.fixture
def machine(monkeypatch):
    def has(*addresses):
        adapters = []
        for name, network in (("lo", "127.0.0.1/8"), ("lo", "::1/128"), *addresses):
            address, prefix = network.split("/")
            ip = ifaddr.IP((address, 0, 0) if ":" in address else address, int(prefix), name)
            adapters.append(ifaddr.Adapter(name, name, [ip]))
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
        return own_addresses(EVERYWHERE), address_warning(Words("en"), EVERYWHERE)

    return has


@pytest.mark.parametrize("wifi", ["192.168.1.7", "100.72.3.9", "147.46.10.58"])
@pytest.mark.parametrize("adapter", ["wlp3s0", "en0", "Intel(R) Wi-Fi 6 AX201 160MHz", "eth0"])
def test_the_wifi_comes_before_every_vpn_and_bridge(machine, wifi, adapter):
    names = "proton0", "nordlynx", "WireGuard Tunnel", "lxdbr0", "podman0", "bridge100", "rmnet_data0"
    names += "docker0", "utun4", "tailscale0", "Hyper-V Virtual Ethernet Adapter", "a-vpn-nobody-has-heard-of"
    others = [(name, f"10.{number}.0.1/24") for number, name in enumerate((*names, "corp0"))]
    addresses, warning = machine(*others, (adapter, f"{wifi}/24"), (adapter, f"{IPV6}/64"))
    assert (addresses[0], warning) == (wifi, "")
    assert IPV6 not in addresses


def test_a_tunnel_with_an_unknown_name_is_known_by_its_network_of_one(machine):
    addresses, warning = machine(("office", "10.8.0.2/32"))
    assert addresses == ["10.8.0.2"]
    assert "phones cannot use it" in warning


def test_the_wifi_comes_before_a_cable(machine):
    assert machine(("eth0", "10.0.0.2/24"), ("wlan0", "172.20.10.3/28"))[0] == ["172.20.10.3", "10.0.0.2"]


def test_an_address_that_every_device_has_is_warned_of(machine):
    addresses, warning = machine(("docker0", "172.17.0.1/16"), ("en0", "192.0.0.2/32"), ("en0", "fe80::1/64"))
    assert addresses[0] == "192.0.0.2"
    assert "none can reach another" in warning


@pytest.mark.parametrize("ipv4", [[], [("en0", "192.0.0.2/32")], [("en0", "169.254.3.4/16")]])
def test_ipv6_is_offered_where_it_is_all_there_is(machine, ipv4):
    addresses, warning = machine(*ipv4, ("en0", "fe80::1/64"), ("en0", f"{IPV6}/64"), ("utun0", "fd00::2/64"))
    assert (addresses[0], warning) == (IPV6, "")


def test_with_no_network_the_way_to_get_one_is_said(machine):
    addresses, warning = machine()
    assert addresses == ["127.0.0.1"]
    assert "hotspot" in warning
