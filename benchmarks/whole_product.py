"""Runs fresh seeds of the whole product's simulation for a time: `python -m benchmarks.whole_product`."""

import argparse
import itertools
import secrets
import sys
import time
from collections import Counter

from tests.simulation import happenings
from tests.simulation.trial import trial


def main():
    names = sorted({it.__name__ for it in (*happenings.OPENINGS, *happenings.HAPPENINGS)})
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=30)
    parser.add_argument("--first", type=int, default=secrets.randbelow(10**9), help="default: at random")
    parser.add_argument("--seed", type=int, help="run this one alone, and tell its steps")
    parser.add_argument("--only", nargs="+", default=(), choices=names, metavar="HAPPENING")
    args, total = parser.parse_args(), Counter()
    if args.seed is not None:
        print(outcome := trial(args.seed, only=args.only))
        return bool(outcome.broken)
    end, seeds, broken = time.monotonic() + 60 * args.minutes, 0, 0
    for seed in itertools.takewhile(lambda _: time.monotonic() < end, itertools.count(args.first)):
        outcome = trial(seed, only=args.only)
        total += outcome.counts
        seeds, broken = seeds + 1, broken + bool(outcome.broken)
        if outcome.broken:
            print(outcome, flush=True)
    print(", ".join(f"{name} {count}" for name, count in sorted(total.items())))
    print(f"{seeds} seeds from {args.first} in {time.process_time():.0f} s of CPU; {broken} broke a law")
    return bool(broken)


if __name__ == "__main__":
    sys.exit(main())
