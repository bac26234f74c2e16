"""Mines puzzles from rounds that `skilled` plays, and prints a line of `coach/puzzles.txt` for each."""

import argparse
import sys
import time
from collections import Counter
from collections.abc import Iterator
from itertools import count, islice
from random import Random

from tichu_core.coach.puzzles import CLEAR_POINTS, posed, write_line
from tichu_core.coach.ranking import could_be_a_puzzle, is_obvious, puzzle_answers
from tichu_core.players.levels import decide
from tichu_core.players.round_runner import RoundRunner
from tichu_core.players.strong.player import Skilled
from tichu_core.players.strong.priors import Priors
from tichu_core.players.strong.search import FEWER, Search
from tichu_core.records.steps import moves_of
from tichu_core.rules.choices import Choice, Pass
from tichu_core.rules.game import Game, Rules, new_game
from tichu_core.rules.referee import advance
from tichu_core.rules.round import shuffled
from tichu_core.rules.shortlist import alike
from tichu_core.rules.view import View, view
from tichu_core.table.exercise import Exercise

_SCREENS = ((4, 0.5), (12, 0.9))  # deals, and the share of the clear margin that the best must then have
_SCREEN_DEPTH = 4
_SCREENED = 4  # of the network's likeliest choices
# Left alone, most puzzles would be easy, and most answers would be to pass.
_MOST = {"pass": 0.3, "easy": 0.55}


def mined(seed: int, seen: Counter[str]) -> Iterator[Exercise]:
    """Without end. `seen` counts the rounds, and the turns that got as far as each test."""
    for number in count():
        chance = Random(f"{seed} {number}")
        seen["rounds"] += 1
        seats: set[int | None] = set()  # a seat's later turns would often ask the same again
        for game, turn in _turns(chance):
            if turn.seat in seats:
                continue
            seen["turns"] += 1
            if _is_promising(turn, chance, seen):
                seen["promising"] += 1
                if answers := puzzle_answers(turn, chance):
                    seats.add(turn.seat)
                    seen.update(["puzzles", *_kinds(turn, answers[0].choice)])
                    yield posed(game, answers)


def _turns(chance: Random) -> Iterator[tuple[Game, View]]:
    game = new_game(Rules(), shuffled(chance))
    played = RoundRunner().play(game, [Skilled(chance) for _ in range(4)])
    for seat, choice in moves_of(played.round):
        if could_be_a_puzzle(turn := view(game, seat)):
            yield game, turn
        game = advance(game, seat, choice)


def _kinds(turn: View, best: Choice) -> list[str]:
    return ["pass"] * (best == Pass()) + ["easy"] * alike(decide("normal", turn, 0), best)


def _is_wanted(turn: View, best: Choice, seen: Counter[str]) -> bool:
    plenty = (seen[kind] > _MOST[kind] * seen["puzzles"] for kind in _kinds(turn, best))
    return not is_obvious(turn, best) and not any(plenty)


def _is_promising(turn: View, chance: Random, seen: Counter[str]) -> bool:
    """A look at the likeliest few choices in a few deals, which costs far less than the proof."""
    priors = Priors(turn)
    choices = priors.choices[:_SCREENED]
    if len(choices) < 2 or not _is_wanted(turn, choices[0], seen):
        return False
    search, sums, done = Search(turn, chance), 0, 0
    for deals, share in _SCREENS:
        sums += search.estimate([(it,) for it in choices], deals * FEWER, _SCREEN_DEPTH).worths.sum(axis=1)
        done += deals
        second, best = sums.argsort()[-2:]
        if sums[best] - sums[second] < done * share * CLEAR_POINTS or not _is_wanted(
            turn, choices[best], seen
        ):
            return False
    return True


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    args, seen = parser.parse_args(), Counter[str]()
    for exercise in islice(mined(args.seed, seen), args.count):
        print(write_line(exercise), flush=True)
    print(f"{dict(seen)} in {time.process_time():.0f} s of CPU", file=sys.stderr)


if __name__ == "__main__":
    main()
