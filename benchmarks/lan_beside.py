"""A LAN move's time here and in another checkout, by turns: `python -m benchmarks.lan_beside DIR`.

`DIR` has its own `.venv`. Each side runs its own host and its own clients from `benchmarks.lan`, so the time
includes encrypting and decrypting where that side does them. It needs the right to make network namespaces.
"""

import argparse
import os
import statistics
import sys
import tempfile
from pathlib import Path

from benchmarks.lan import cpu_seconds
from tests.lan_node.namespaces import Hotspot

TARGET = 1.2  # times the other's 99th percentile


def measure(hotspot, checkout, python):
    """Each move's milliseconds, and the host's milliseconds of CPU a move."""
    module = "env", "-C", checkout, python, "-B", "-m"
    with tempfile.TemporaryDirectory() as data:
        flags = "--headless", "--json", "--players", 4, "--target", 10_000, "--pace", 0, "--data", data
        host = hotspot.machine().start(*module, "tichu_cli", "host", *flags)
        url = host.wait_for("listening")["url"]
        starting = cpu_seconds(host.popen.pid)
        client = hotspot.machine().start(*module, "benchmarks.lan", url, 0)
        seconds = client.wait_for("measured", timeout=900)["seconds"]
        cpu = cpu_seconds(host.popen.pid) - starting
        host.kill()
    return [1000 * it for it in seconds], 1000 * cpu / len(seconds)


def summary(runs):
    cuts = statistics.quantiles([it for times, _ in runs for it in times], n=100)
    return cuts[49], cuts[98], statistics.mean(cpu for _, cpu in runs)


def show(name, runs):
    median, slow, cpu = summary(runs)
    print(
        f"{name:12}median {median:5.2f} ms, 99th percentile {slow:5.2f}, host's CPU {cpu:5.2f} a move",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", type=Path, metavar="DIR")
    parser.add_argument("--turns", type=int, default=4, help="runs of 1,000 moves for each side")
    args = parser.parse_args()
    sides = {
        "here": (Path(__file__).parents[1], sys.executable),
        "other": (args.other.resolve(), args.other.resolve() / ".venv/bin/python"),
    }
    runs = {name: [] for name in sides}
    print(f"load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")
    with Hotspot() as hotspot:
        for turn in range(args.turns):
            for name in sorted(sides, reverse=turn % 2):
                runs[name].append(measure(hotspot, *sides[name]))
                show(f"{name} {turn + 1}", runs[name][-1:])
    for name in sides:
        show(f"{name}, all", runs[name])
    median, slow, cpu = (a / b for a, b in zip(summary(runs["here"]), summary(runs["other"]), strict=True))
    print(f"here / other: median {median:.2f}, 99th percentile {slow:.2f} (target: {TARGET}), CPU {cpu:.2f}")
    return slow > TARGET


if __name__ == "__main__":
    sys.exit(main())
