"""Whether points lost measure skill: each level in one seat among three `network` players, at 0 : 0.

The first level is the one that gaps are taken from. With `--order`, it also says how often four deals put
those levels in that order, by points lost and by score.
"""

import argparse
import os
import statistics
import time
from itertools import pairwise
from random import Random
from typing import NamedTuple

from tichu_core.coach.daily import DEALS
from tichu_core.coach.losses import Area, Losses, coach_id
from tichu_core.host.thinking import round_losses
from tichu_core.players.levels import NETWORK, player_class
from tichu_core.players.round_runner import RoundRunner
from tichu_core.records.situation import REPEATABLE
from tichu_core.rules.engine import engine
from tichu_core.rules.game import Rules, new_game
from tichu_core.rules.round import Finished, shuffled

DAYS = 20_000  # drawn from the deals that were played


class Played(NamedTuple):
    scores: list[int]
    losses: list[Losses]
    seconds: list[float]  # of CPU, for each round that was judged

    @property
    def lost(self) -> list[int]:
        return [it.total for it in self.losses]


def played(level: str, rounds: int, judged: int, seed: int) -> Played:
    """The seat decides first on Grand Tichu, as a person does in the daily deals."""
    found = Played([], [], [])
    for number in range(rounds):
        chance = Random(f"{seed} {number}")
        game = new_game(Rules(), shuffled(chance))
        game = RoundRunner().play(game, [player_class(it)(chance) for it in (level, *[NETWORK] * 3)])
        found.scores.append(game.totals[0] - game.totals[1])
        if number < judged:
            assert isinstance(game.round, Finished)
            start = time.process_time()
            found.losses.append(round_losses(game.round, 0, REPEATABLE))
            found.seconds.append(time.process_time() - start)
    return found


def mean(values: list[int]) -> tuple[float, float]:
    return statistics.fmean(values), statistics.stdev(values) / len(values) ** 0.5


def shown(values: list[int]) -> str:
    return "{:.1f} ± {:.1f}".format(*mean(values))


def report(level: str, it: Played, first: Played) -> None:
    areas = ", ".join(f"{area} {statistics.fmean(each.of(area) for each in it.losses):.1f}" for area in Area)
    print(f"{level}: loses {shown(it.lost)} in {len(it.lost)} rounds ({areas})")
    own, score = statistics.stdev(it.lost), statistics.stdev(it.scores)
    print(f"  a round's deviation: {own:.0f}, and its score's {score:.0f}")
    slow = statistics.quantiles(it.seconds, n=100, method="inclusive")[-1]
    print(f"  CPU a round: mean {statistics.fmean(it.seconds):.2f} s, p99 {slow:.2f} s", flush=True)
    if it is not first:
        by_score = [a - b for a, b in zip(first.scores, it.scores, strict=False)]
        by_lost = [b - a for a, b in zip(first.lost, it.lost, strict=False)]
        (real, real_error), (found, error) = mean(by_score), mean(by_lost)
        apart = abs(real - found) / (real_error**2 + error**2) ** 0.5
        print(f"  gap: {shown(by_score)} by score in {len(by_score)} rounds, {shown(by_lost)} by points lost")
        print(f"  the two are {apart:.1f} standard errors apart", flush=True)


def in_order(by_level: list[list[int]], chance: Random) -> str:
    """The share of days on which each has a strictly lower sum than the next, and on which all have."""
    numbers, days = range(min(map(len, by_level))), []
    for _ in range(DAYS):
        deals = chance.sample(numbers, DEALS)
        days.append([a < b for a, b in pairwise(sum(it[n] for n in deals) for it in by_level)])
    pairs = " and ".join(f"{statistics.fmean(it):.0%}" for it in zip(*days, strict=True))
    return f"{statistics.fmean(map(all, days)):.0%} (the neighbours: {pairs})"


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("levels", nargs="*", default=[NETWORK, "normal", "easy"])
    parser.add_argument("--rounds", type=int, default=1500)
    parser.add_argument("--judged", type=int, help="how many of them get points lost (default: all)")
    parser.add_argument("--order", action="store_true")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    print(f"engine: {engine()}, coach: {coach_id()}")
    found: list[Played] = []
    for level in args.levels:
        found.append(played(level, args.rounds, args.judged or args.rounds, args.seed))
        report(level, found[-1], found[0])
    if args.order:
        print(f"{DEALS} deals give the order {', '.join(args.levels)}")
        print("  by points lost:", in_order([it.lost for it in found], Random(args.seed)))
        print("  by score:", in_order([[-each for each in it.scores] for it in found], Random(args.seed)))


if __name__ == "__main__":
    main()
