"""Splits a list into twos: at the least total cost, and so that later splits need repeat no two."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import combinations, count
from typing import TypeAlias, TypeVar

T = TypeVar("T")
Pair: TypeAlias = tuple[int, int]
_Graph: TypeAlias = dict[int, set[int]]  # whom each may still meet

_MOST_STEPS = 20_000  # of one search, which bounds the time that a draw takes


def cheapest_pairs(items: Sequence[T], cost: Callable[[T, T], int]) -> list[tuple[T, T]]:
    """Pairs an even number of items by the blossom algorithm. Each pair, and the list, keeps their order."""
    import networkx  # slow to import, and few processes need it

    graph: networkx.Graph[int] = networkx.Graph()
    for a, b in combinations(range(len(items)), 2):
        graph.add_edge(a, b, weight=cost(items[a], items[b]))
    matched = networkx.min_weight_matching(graph)
    return [(items[a], items[b]) for a, b in sorted(sorted(pair) for pair in matched)]


def lasting_pairs(
    items: Sequence[int],
    cost: Callable[[int, int], int],
    new: Iterable[Pair],
    rounds: int,
    reusable: Collection[int] = (),
) -> list[Pair]:
    """Cheap pairs that begin as many of these `rounds` as can be, in which each pair is `new` and comes once.

    A pair with a `reusable` item may come again.
    """
    graph: _Graph = {it: set() for it in items}
    for a, b in new:
        graph[a].add(b)
        graph[b].add(a)
    cheapest = cheapest_pairs(items, cost)
    is_new = all(b in graph[a] for a, b in cheapest)
    if is_new and min(map(len, graph.values())) - rounds + 1 >= len(items) // 2:
        return cheapest  # By Dirac's theorem, those who can each still meet half of the field can be paired.

    def without(graph: _Graph, pairs: list[Pair]) -> _Graph:
        used = {a: b for pair in pairs if not set(pair) & set(reusable) for a, b in (pair, pair[::-1])}
        return {it: others - {used.get(it)} for it, others in graph.items()}

    def splits(graph: _Graph, left: list[int], by_cost: bool) -> Iterator[list[Pair]]:
        if not left:
            yield []
            return
        options = {it: [other for other in left if other in graph[it]] for it in left}
        first = left[0] if by_cost else min(left, key=lambda it: len(options[it]))
        for other in sorted(options[first], key=lambda it: cost(first, it) if by_cost else 0):
            if next(steps) < _MOST_STEPS:
                for rest in splits(graph, [it for it in left if it not in (first, other)], by_cost):
                    yield [(first, other), *rest]

    def lasts(graph: _Graph, rounds: int) -> bool:
        if not rounds:
            return True
        if any(len(others) < rounds for others in graph.values() if not reusable):
            return False
        return any(lasts(without(graph, it), rounds - 1) for it in splits(graph, list(items), False))

    for later in reversed(range(rounds if reusable else min(rounds, *map(len, graph.values())))):
        steps = count()
        if is_new and lasts(without(graph, cheapest), later):
            return cheapest
        steps = count()
        for pairs in splits(graph, list(items), True):
            if lasts(without(graph, pairs), later):
                return pairs
    return cheapest
