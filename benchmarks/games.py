"""One player against another in whole games, with each run of deals played from both sides."""

import argparse
import os
import statistics
from pathlib import Path
from random import Random

from benchmarks.strength import Side, Timed, side_of
from tichu_core.players.round_runner import RoundRunner
from tichu_core.players.strong.player import NetworkPlayer
from tichu_core.rules.game import Rules, new_game
from tichu_core.rules.round import shuffled
from tichu_core.rules.seats import SEATS, team_of


class Heedless(NetworkPlayer):
    """The network, with only its calls heeding the score."""

    heeds_score = False


def winner(teams: list[Side], seed: str, score: int) -> int:
    deals, chance = Random(f"deals {seed}"), Random(f"players {seed}")
    players = [Timed(teams[team_of(seat)], chance) for seat in SEATS]
    totals = score, score
    while True:
        game = RoundRunner().play(new_game(Rules(), shuffled(deals), totals), [*players])
        if game.winner is not None:
            return game.winner
        totals = game.totals


def run(a: str, b: str, games: int, seed: int, score: int, earlier: Path | None) -> None:
    sides, shares = [side_of(a), side_of(b, earlier)], []
    for number in range(1, games // 2 + 1):
        won = [winner(teams, f"{seed} {number}", score) for teams in (sides, sides[::-1])]
        shares.append((1 - won[0] + won[1]) / 2)
        if number % 100 == 0 or number == games // 2:
            error = statistics.pstdev(shares) / number**0.5
            print(f"{2 * number} games: {a} wins {statistics.fmean(shares):.1%} ± {error:.1%}", flush=True)


if __name__ == "__main__":
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    parser = argparse.ArgumentParser(prog="python -m benchmarks.games", description=__doc__)
    parser.add_argument("a")
    parser.add_argument("b", help="benchmarks.games:Heedless is the network with moves that ignore the score")
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--score", type=int, default=0, help="that both teams start from")
    parser.add_argument("--earlier", type=Path, metavar="DIR", help="a checkout whose code plays for B")
    run(**vars(parser.parse_args()))
