"""A pure practice table, with an exercise laid out for Ann."""

from msgspec.structs import replace

from tests.tables import Bench
from tichu_core.table.commands import Pose
from tichu_core.table.source import Practice


def practising(exercise):
    bench = Bench()
    bench.table = replace(bench.table, source=Practice())
    bench.order(Pose("ann", "Ann", exercise, "telegram"))
    return bench
