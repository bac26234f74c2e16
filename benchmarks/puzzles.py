"""How many of the shipped puzzles keep their answer, by half their margin or more, in fresh deals."""

import argparse
import time
from collections import Counter
from random import Random

from tichu_core.coach.puzzles import numbers, shipped
from tichu_core.coach.ranking import DEPTH
from tichu_core.players.strong.search import FEWER, Search
from tichu_core.rules.choices import Pass
from tichu_core.rules.engine import engine
from tichu_core.rules.view import view
from tichu_core.table.exercise import PLAYER


def margin(number: int, seed: int, deals: int) -> float:
    """Of the stored answer over the best of all the others."""
    exercise = shipped(number)
    search = Search(view(exercise.start, PLAYER), Random(f"check {seed} {number}"))
    candidates = [(it.choice,) for it in exercise.puzzle.answers]
    best, *others = search.estimate(candidates, deals * FEWER, DEPTH).worths.mean(axis=1)
    return best - max(others)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--deals", type=int, default=256)
    args, seen = parser.parse_args(), Counter()
    for number in numbers():
        puzzle, found = shipped(number).puzzle, margin(number, args.seed, args.deals)
        seen.update([f"difficulty {puzzle.difficulty}", *map(str, puzzle.themes)])
        seen["the answer is to pass"] += puzzle.answers[0].choice == Pass()
        seen["kept the answer"] += found > 0
        seen["kept it by half the margin"] += found >= puzzle.answers[1].behind / 2
    for name, count in sorted(seen.items()):
        print(f"{name}: {count} of {len(numbers())} ({count / len(numbers()):.1%})")
    print(f"{time.process_time():.0f} s of CPU, engine: {engine()}")


if __name__ == "__main__":
    main()
