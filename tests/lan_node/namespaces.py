"""Machines on a network with no internet: namespaces on a bridge, which has a namespace of its own.

with Hotspot() as hotspot:
    host = hotspot.machine().tichu("host", "--headless", "--json", data=tmp_path)
    host.wait_for("listening")
"""

import json
import os
import secrets
import subprocess
import sys
import threading
import time

from tests.needs import lacking, program


class Hotspot:
    def __init__(self):
        self.ip = program("ip")
        self.name = f"tichu-{secrets.token_hex(4)}"
        self.machines = []
        self.processes = []

    def __enter__(self):
        if subprocess.run([self.ip, "netns", "add", self.name], capture_output=True).returncode:
            lacking("the right to make network namespaces")
        for bridge in ("near", "far"):
            self.link("add", bridge, "up", "type", "bridge", "mcast_snooping", "0")
        return self

    def __exit__(self, *_):
        for process in self.processes:
            process.kill()
        for name in (*(machine.name for machine in self.machines), self.name):
            subprocess.run([self.ip, "netns", "delete", name], check=False)

    def link(self, *words):
        subprocess.run([self.ip, "-n", self.name, "link", *words], check=True)

    def machine(self):
        self.machines.append(Machine(self, len(self.machines) + 1))
        return self.machines[-1]

    def split(self, *machines):
        """These can reach each other, and none of the rest; with no arguments, all are together again."""
        for machine in self.machines:
            self.link("set", machine.cable, "master", "far" if machine in machines else "near")


class Machine:
    def __init__(self, hotspot, number):
        self.hotspot = hotspot
        self.name = f"{hotspot.name}-{number}"
        self.address = f"192.168.43.{number + 10}"
        self.cable = f"cable{number}"
        self.prefix = [hotspot.ip, "netns", "exec", self.name]  # of a command that is to run on it
        subprocess.run([hotspot.ip, "netns", "add", self.name], check=True)
        hotspot.link("add", self.cable, "type", "veth", "peer", "name", "wlan0", "netns", self.name)
        hotspot.link("set", self.cable, "master", "near", "up")
        # An IPv6 address would appear a moment later, and Chromium drops its connections at any new address.
        script = (
            f"link set wlan0 addrgenmode none\naddress add {self.address}/24 dev wlan0\n"
            "link set wlan0 up\nlink set lo up\n"
        )
        subprocess.run([hotspot.ip, "-n", self.name, "-batch", "-"], input=script, text=True, check=True)

    def start(self, *command):
        self.hotspot.processes.append(Process([*self.prefix, *map(str, command)]))
        return self.hotspot.processes[-1]

    def tichu(self, *words, data=None):
        return self.start(sys.executable, "-m", "tichu_cli", *words, *(["--data", data] if data else []))

    def unplug(self):
        """Silently, as when it goes out of range: neither end is told."""
        self.hotspot.link("set", self.cable, "nomaster")

    def plug(self):
        self.hotspot.link("set", self.cable, "master", "near")

    def lose(self, percent):
        """Drops this share of the IP packets that come in."""
        rules = (
            "table ip lossy { chain input { type filter hook input priority 0; "
            f'iifname "wlan0" numgen random mod 100 < {percent} drop; }}; }}'
        )
        subprocess.run([*self.prefix, program("nft"), "-f", "-"], input=rules, text=True, check=True)


class Process:
    """Collects a command's JSON lines as `events`, each with the time at which it came as `at`."""

    def __init__(self, command):
        environment = {name: value for name, value in os.environ.items() if not name.startswith("TICHU_")}
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        self.popen = subprocess.Popen(command, text=True, env=environment | {"LANGUAGE": "en"}, **pipes)
        self.events = []
        self.said = []  # every other line
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def wait_for(self, event, count=1, after=0, timeout=60):
        """The `count`th such event that came after a time."""
        deadline = time.monotonic() + timeout
        while True:
            running = self._reader.is_alive()
            found = [it for it in self.events if it.get("event") == event and it["at"] > after]
            if len(found) >= count:
                return found[count - 1]
            assert running and time.monotonic() < deadline, f"no {event}: {self.events[-3:]} {self.said}"
            time.sleep(0.005)

    def finish(self, timeout=120):
        status = self.popen.wait(timeout)
        self._reader.join()
        return status

    def kill(self):
        self.popen.kill()
        self.finish()

    def _read(self):
        with self.popen.stdout as lines:
            for line in lines:
                if line.startswith("{"):
                    self.events.append(json.loads(line) | {"at": time.monotonic()})
                else:
                    self.said.append(line.rstrip())
