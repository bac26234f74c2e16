"""Every offer of a table with the daily deals, from the first decision to its end."""

from random import Random

from msgspec.structs import replace

from tests.offers.walk import Walk
from tests.tables import Bench
from tichu_core.rules.round import shuffled
from tichu_core.table import commands as do
from tichu_core.table.pace import Conditions
from tichu_core.table.source import Daily, SetDeals
from tichu_core.table.state import Status
from tichu_core.table.view import table_view


class HiddenBench(Bench):
    def view(self, person):
        return table_view(self.table, person, Conditions(self.now, hidden=True))


class DailyWalk(Walk):
    def __init__(self):
        super().__init__(1, set())
        self.bench, self.people, self.passing, self.tried = HiddenBench(rounds=2), ("ann",), None, set()
        deals = SetDeals((shuffled(Random(1)), shuffled(Random(2))), "the day")
        self.bench.table = replace(self.bench.table, source=Daily(0, deals))
        self.bench.order(do.Place("ann", "Ann", 0))
        self.bench.begin()

    def run(self):
        while self.bench.table.status is Status.PLAYING:
            self.then(*self.next_step())
        self.try_every_offer()
        return self.faults

    def try_offer(self, person, offer):
        self.tried.add((person, offer.name))
        super().try_offer(person, offer)


def test_every_offer_at_every_moment(caplog):
    walk = DailyWalk()
    assert walk.run() == {}
    assert {person for person, _ in walk.tried} == {"ann"}
    names = {name for _, name in walk.tried}
    assert {"grand", "tichu", "pause", "leave"} <= names
    assert names.isdisjoint({"end", "rematch", "open_hands", "go_offline", "offer_seat", "hints", "watchers"})
    assert not caplog.records
