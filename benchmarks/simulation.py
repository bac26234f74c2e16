"""Runs many seeds of the LAN's fault simulation: `python -m benchmarks.simulation [--seeds N]`."""

import argparse
import gc
import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from tests.lan_node.simulation import tickets
from tests.lan_node.simulation.invariants import Broken
from tests.lan_node.simulation.trial import trial


def tally(seed):
    started = time.process_time()
    try:
        outcome = trial(seed)
    except Broken as broken:
        print(f"seed {seed}: {broken}", flush=True)
        return Counter(seeds=1, broken=1)
    return Counter(outcome.faults) + Counter(
        seeds=1,
        takeovers=outcome.takeovers,
        games_with_a_takeover=outcome.takeovers > 0,
        games_with_several=outcome.takeovers > 1,
        frames=outcome.frames,
        cpu_seconds=time.process_time() - started,
    )


def tally_tickets(seed):
    started = time.process_time()
    try:
        return tickets.trial(seed) + Counter(seeds=1, cpu_seconds=time.process_time() - started)
    except Broken as broken:
        print(f"seed {seed}: {broken}", flush=True)
        return Counter(seeds=1, broken=1)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=10_000)
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--tickets", action="store_true", help="games that leave a bot, and come back")
    args, total = parser.parse_args(), Counter()
    with ProcessPoolExecutor(args.jobs, initializer=gc.set_threshold, initargs=(100_000,)) as pool:
        seeds = range(args.first, args.first + args.seeds)
        for counts in pool.map(tally_tickets if args.tickets else tally, seeds, chunksize=25):
            total += counts
            if total["seeds"] % 250 == 0 or total["seeds"] == args.seeds:
                print(", ".join(f"{name} {count:.0f}" for name, count in sorted(total.items())), flush=True)
    return bool(total["broken"])


if __name__ == "__main__":
    sys.exit(main())
