"""A pure practice table, with an exercise laid out for Ann."""

from msgspec.structs import replace

from tests.tables import Bench
from tichu_core.coach.puzzles import shipped
from tichu_core.table.commands import Pose
from tichu_core.table.source import Practice


class PracticeBench(Bench):
    def send(self, person, command, id="", front="telegram", **chance):
        return super().send(person, command, id, front, puzzle=shipped(1), **chance)


def practising(exercise):
    bench = PracticeBench()
    bench.table = replace(bench.table, source=Practice())
    bench.order(Pose("ann", "Ann", exercise, "telegram"))
    return bench
