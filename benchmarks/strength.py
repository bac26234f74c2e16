"""One level against another on one core: the margin, and each one's calls and thinking time."""

import argparse
import os
import resource
import statistics
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from random import Random
from typing import TypeAlias

from benchmarks.earlier_player import EarlierLevel
from tichu_core.players.arena import load, margin, seatings, summary
from tichu_core.players.partnership import seat_of
from tichu_core.players.player import Player
from tichu_core.players.round_runner import RoundRunner
from tichu_core.rules.cards import MAH_JONG, PHOENIX, rank_of
from tichu_core.rules.choices import GRAND_STAKE, TICHU_STAKE, Choice, Give, Tichu
from tichu_core.rules.engine import engine
from tichu_core.rules.view import View

Decider: TypeAlias = Callable[[View, int], tuple[Choice | None, float]]  # the choice, and its CPU seconds


@dataclass
class Side:
    name: str
    decide: Decider
    seconds: list[float] = field(default_factory=list)
    stakes: list[int] = field(default_factory=list)  # on each hand
    contested: list[bool] = field(default_factory=list)  # whether each Tichu against a rival's call was made
    odd_first: list[bool] = field(default_factory=list)  # of gifts with one odd and one even card
    made: dict[int, list[bool]] = field(default_factory=lambda: defaultdict(list))

    def report(self) -> str:
        calls = [
            f"{name}: calls {share([it == stake for it in self.stakes])}, makes {share(self.made[stake])}"
            for name, stake in (("Tichu", TICHU_STAKE), ("Grand Tichu", GRAND_STAKE))
        ]
        calls.append(f"{len(self.contested)} Tichus against a rival's call: makes {share(self.contested)}")
        calls.append(f"of an odd and an even card, the next player gets the odd: {share(self.odd_first)}")
        mean, slow = statistics.fmean(self.seconds), statistics.quantiles(self.seconds, n=100)[-1]
        cpu = f"CPU a decision: mean {1000 * mean:.2f} ms, p99 {1000 * slow:.2f} ms"
        return "\n    ".join([f"  {self.name}", *calls, cpu])


class Timed(Player):
    def __init__(self, side: Side, chance: Random) -> None:
        super().__init__(chance)
        self.side = side
        self.contests = False

    def choose(self, view: View) -> Choice:
        choice = self.interject(view)
        assert choice is not None
        return choice

    def interject(self, view: View) -> Choice | None:
        choice, seconds = self.side.decide(view, self.chance.getrandbits(63))
        self.side.seconds.append(seconds)
        if isinstance(choice, Give):
            first, second = (rank_of(card) for card in choice.cards[::2])
            if (first + second) % 2 and all(MAH_JONG < card < PHOENIX for card in choice.cards[::2]):
                self.side.odd_first.append(first % 2 == 1)
        if choice == Tichu():
            self.contests = any(view.calls[1 - seat_of(view) % 2 :: 2])
        return choice


def share(flags: list[bool]) -> str:
    part = statistics.fmean(flags or [0])
    return f"{100 * part:.1f} ± {100 * (part * (1 - part) / max(1, len(flags))) ** 0.5:.1f}%"


def side_of(name: str, checkout: Path | None = None) -> Side:
    if checkout:
        earlier = EarlierLevel(checkout, name)
        return Side(f"{name} of {checkout.name} ({earlier.engine})", earlier.decide)
    kind = load(name)

    def decide(view: View, seed: int) -> tuple[Choice | None, float]:
        began, player = time.process_time(), kind(Random(seed))
        return player.choose(view) if view.asked else player.interject(view), time.process_time() - began

    return Side(f"{name} ({engine()})", decide)


def run(a: str, b: str, rounds: int, seed: int, earlier: Path | None, partner: str | None) -> None:
    itself = a == b and not earlier
    sides = [side_of(a)] if itself else [side_of(a), side_of(b, earlier)]
    partners = side_of(partner) if partner else None
    margins: list[int] = []
    # Against itself, the other side of a deal would only repeat its calls, so each round has a new deal.
    numbers = range(0, 2 * rounds, 2) if itself else range(rounds)
    for number, game, players in seatings(partial(Timed, sides[0]), partial(Timed, sides[-1]), seed, numbers):
        if partners:
            players[2:] = [Timed(partners, player.chance) for player in players[2:]]
        end = RoundRunner().play(game, players)
        margins.append(margin(end, number))
        for seat, (stake, player) in enumerate(zip(end.sheet[-1].calls, players, strict=True)):
            assert isinstance(player, Timed)
            player.side.stakes.append(stake)
            player.side.made[stake].append(made := end.sheet[-1].out[0] == seat)
            if player.contests:
                player.side.contested.append(made)
        if len(margins) % 100 == 0 or len(margins) == rounds:
            result = summary(margins)
            megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
            print(f"{result.rounds} rounds: {result.mean:+.1f} ± {result.stderr:.1f}, in {megabytes:.0f} MB")
            print(*(side.report() for side in sides), sep="\n", flush=True)


if __name__ == "__main__":
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as in a worker
    parser = argparse.ArgumentParser(prog="python -m benchmarks.strength", description=__doc__)
    parser.add_argument("a")
    parser.add_argument("b")
    parser.add_argument("--rounds", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--partner", metavar="LEVEL", help="plays the second seat of each team")
    parser.add_argument("--earlier", type=Path, metavar="DIR", help="a checkout whose code plays for B")
    run(**vars(parser.parse_args()))
