import gc
import sys
import weakref
from types import SimpleNamespace

from tichu_core.host import pauses
from tichu_core.host.host import Host
from tichu_core.table.commands import Sit


class Ring:
    def __init__(self):
        self.own = self


async def test_changes_collect_new_garbage_soon_and_old_garbage_seldom(monkeypatch):
    clock, usual = [0.0], (gc.get_threshold(), sys.getswitchinterval())
    monkeypatch.setattr(pauses, "time", SimpleNamespace(monotonic=lambda: clock[0]))
    async with Host.open(None, "test") as host:
        arbiter = await host.open_table(None)
        with pauses.short_pauses(host):
            kept = Ring()
            new, old = weakref.ref(Ring()), weakref.ref(kept)
            clock[0] += pauses.YOUNG_EVERY
            await arbiter.submit("ann", Sit("Ann"))
            assert new() is None

            del kept
            clock[0] += pauses.YOUNG_EVERY
            await arbiter.submit("bo", Sit("Bo"))
            assert old() is not None

            clock[0] += pauses.FULL_EVERY
            await arbiter.submit("cy", Sit("Cy"))
            assert old() is None
    assert (gc.get_threshold(), sys.getswitchinterval()) == usual
