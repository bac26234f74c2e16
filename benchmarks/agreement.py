"""How often each level makes the same move as the people in some .tch records.

Counted are the turns with a real choice; plays that differ only in suit are the same, and calls are left out.
"""

import os
import sys
from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from benchmarks.strength import share
from tichu_core.coach.moments import moments
from tichu_core.players.levels import LEVELS, decide
from tichu_core.players.suggestions import likeliest
from tichu_core.records.replay import replay_file
from tichu_core.records.situation import Situation
from tichu_core.rules.cards import rank_of, spread
from tichu_core.rules.choices import Choice, Pass, Play, Tichu
from tichu_core.rules.seats import SEATS
from tichu_core.rules.view import View


def turns(paths: list[str]) -> Iterator[tuple[View, Choice]]:
    rounds = [it.round for path in paths for it in replay_file(Path(path)) if it.round]
    for view, made in (
        it for round_ in rounds for seat in SEATS for it in moments(round_, seat, Situation())
    ):
        choices = tuple(choice for choice in view.choices if choice != Tichu())
        if view.asked and isinstance(made, Play | Pass) and len(set(map(suitless, choices))) > 1:
            yield replace(view, choices=choices), made


def suitless(choice: Choice | None) -> object:
    if not isinstance(choice, Play):
        return choice
    return choice.kind, choice.height, tuple(map(rank_of, spread(choice.cards)))


if __name__ == "__main__":
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    found = list(turns(sys.argv[1:])) or sys.exit("usage: python -m benchmarks.agreement FILE.tch...")
    leads = [(view, made) for view, made in found if view.top is None]
    print(f"{len(found)} turns, of which {len(leads)} are leads")
    for n in (1, 6, 12, 20):
        offered = [suitless(made) in map(suitless, likeliest(view, n)) for view, made in leads]
        print(f"the lead is among the {n} likeliest: {share(offered)}")
    for level in ("random", *LEVELS):
        same = [
            suitless(decide(level, view, seed)) == suitless(made) for seed, (view, made) in enumerate(found)
        ]
        print(f"{level}: {share(same)}", flush=True)
