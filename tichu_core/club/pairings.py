"""Who meets whom in a tournament's next round, in each format."""

from collections import Counter
from collections.abc import Callable, Sequence, Set
from itertools import combinations, product
from random import Random

from tichu_core.club.matches import Match, Sides, Standing, standings
from tichu_core.club.matching import Pair, cheapest_pairs, lasting_pairs

_NOBODY = -1  # whoever meets it, or a lower number, has a bye
# Each cost outweighs any sum of those below it.
_SECOND_BYE, _REPEAT, _BYE, _WINS_APART = 10**15, 10**12, 10**9, 10**4


def swiss(entrants: int, out: Set[int], past: Sequence[Match], rounds_left: int) -> list[Sides]:
    """Pairs those with the same wins as far as can be, the upper half of them against the lower."""
    rows = {it.entrant: it for it in standings(entrants, past) if it.entrant not in out}
    rank = {entrant: at for at, entrant in enumerate(rows)}
    level = Counter(it.wins for it in rows.values())

    def cost(a: int, b: int) -> int:
        apart, gap = abs(rank[a] - rank[b]), rows[a].wins - rows[b].wins
        return _WINS_APART * gap**2 + (apart if gap else abs(apart - level[rows[a].wins] // 2))

    met = Counter(frozenset(match.entrants) for match in past)
    pairs, resting = _pairs(list(rows.values()), list(rows), len(rows) % 2, met, cost, rounds_left)
    return [*(_sides(*pair) for pair in pairs), *map(_sides, resting)]


def round_robin(entrants: int, out: Set[int], number: int, late: int = 0) -> list[Sides]:
    """Round `number`, from 1. One who has withdrawn stays in the schedule, and loses by walkover.

    The first `late` entrant takes the byes, if there are any. Any other's matches are spread over the rounds.
    """
    seeded = entrants - late
    pairs, rounds = _circle(seeded, number - 1), seeded - 1 + seeded % 2
    if late and seeded % 2:
        pairs = [(b, seeded) if a == _NOBODY else (a, b) for a, b in pairs]
    pairs += [(a, b) for b in range(seeded + seeded % 2, entrants) for a in range(number - 1, b, rounds)]
    return [_sides(*pair) for pair in pairs if not set(pair) <= {*out, _NOBODY}]


def bracket(entrants: int) -> list[int]:
    """The seeds from top to bottom. The top seeds have the byes, and meet as late as can be."""
    seeds = [0]
    while len(seeds) < entrants:
        seeds = [it for seed in seeds for it in (seed, 2 * len(seeds) - 1 - seed)]
    return seeds


def knockout(entrants: int, out: Set[int], past: Sequence[Match]) -> list[Sides]:
    seeds = bracket(entrants)
    rounds = max((match.round for match in past), default=0)
    through = {it.entrant for it in standings(entrants, past) if it.wins == rounds} - set(out)
    size = 2 << rounds
    parts = ([it for it in seeds[at : at + size] if it in through] for at in range(0, len(seeds), size))
    return [_sides(*part) for part in parts if part]


def changing_partners(
    entrants: int, out: Set[int], past: Sequence[Match], rounds_left: int, chance: Random
) -> list[Sides]:
    """New partners for all if that can be, then new opponents, then opponents with as many wins."""
    rows = {it.entrant: it for it in standings(entrants, past) if it.entrant not in out}
    partnered = Counter(frozenset(side) for match in past for side in match.sides)
    opposed = Counter(frozenset(two) for match in past for two in product(*match.sides))

    def cost(ours: Pair, theirs: Pair) -> int:
        repeats = sum(opposed[frozenset(two)] for two in product(ours, theirs))
        return (
            _REPEAT * repeats
            + (sum(rows[a].wins - rows[b].wins for a, b in zip(ours, theirs, strict=True))) ** 2
        )

    order = chance.sample(list(rows), len(rows))
    teams, resting = _pairs(list(rows.values()), order, len(rows) % 4, partnered, lambda *_: 0, rounds_left)
    return [*cheapest_pairs(teams, cost), *map(_sides, resting)]


def _pairs(
    rows: Sequence[Standing],
    order: Sequence[int],
    byes: int,
    met: Counter[frozenset[int]],
    cost: Callable[[int, int], int],
    rounds_left: int,
) -> tuple[list[Pair], list[int]]:
    """Twos who have not met and who leave the later rounds a way to do the same; and who has a bye.

    A bye goes to the lowest who has had no win without playing, unless that would force a repeat.
    """
    due = sorted(rows, key=lambda it: (it.free_wins, -it.place, -it.entrant))
    fewest = min(it.byes for it in rows)
    bye = {it.entrant: _SECOND_BYE * it.byes + _BYE * at for at, it in enumerate(due)}
    rested = {it.entrant for it in rows if it.byes > fewest}

    def whole_cost(a: int, b: int) -> int:
        if min(a, b) <= _NOBODY:
            return bye.get(max(a, b), 100 * _SECOND_BYE)
        return _REPEAT * met[frozenset((a, b))] + cost(a, b)

    def is_new(a: int, b: int) -> bool:
        if a <= _NOBODY:
            return b > _NOBODY and (b not in rested or len(rows) - len(rested) < byes)
        return not met[frozenset((a, b))]

    everyone = [*range(-byes, 0), *order]
    new = [two for two in combinations(everyone, 2) if is_new(*two)]
    pairs = lasting_pairs(
        everyone, whole_cost, new, rounds_left, reusable=range(-byes, 0) if byes > 1 else ()
    )
    return [it for it in pairs if min(it) > _NOBODY], [max(it) for it in pairs if min(it) <= _NOBODY]


def _circle(entrants: int, turn: int) -> list[tuple[int, int]]:
    """The circle method: one stays put, and the rest move round by a place each round."""
    fixed, *ring = [*([_NOBODY] if entrants % 2 else []), *range(entrants)]
    row = [fixed, *ring[turn:], *ring[:turn]]
    return [(row[at], row[-1 - at]) for at in range(len(row) // 2)]


def _sides(a: int, b: int = _NOBODY) -> Sides:
    return ((max(a, b),), ()) if _NOBODY in (a, b) else ((a,), (b,))
