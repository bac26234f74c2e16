from contextlib import closing
from random import Random
from statistics import mean

import pytest

from tichu_core.store import ratings, results
from tichu_core.store.migrations import schema
from tichu_core.store.results import Counts, Result
from tichu_core.store.sqlite import Sqlite


@pytest.fixture
def run():
    with closing(Sqlite(None)) as database:
        schema.migrate(database)
        yield lambda work, *facts: database.transact(lambda sql: work(sql, *facts), writing=True)


def play(sql, club, wins, persons="abcd"):
    for number, won in enumerate(wins):
        for seat, person in enumerate(persons):
            facts = f"{club} {persons} {number}", seat, person, person, club, number, seat
            results.add(sql, Result(*facts, True, won != seat % 2, True, False), Counts())


@pytest.mark.parametrize("games", [10, 40, 200])
def test_playing_more_earns_nothing(run, games):
    points = []
    for seed in range(30):
        run(play, str(seed), Random(seed).sample([True, False] * (games // 2), games))
        points.append(run(ratings.of, str(seed), "a").points)
    assert abs(mean(points) - 1000) < 50


def test_a_rating_is_provisional_for_five_games_and_ranks_after_the_others(run):
    run(play, "club", [True] * 4, "abcd")
    run(play, "club", [True] * 5, "efgh")
    top = run(ratings.top, "club", 9)
    assert "".join(it.person + "?" * it.provisional for it in top) == "egfha?c?b?d?"
