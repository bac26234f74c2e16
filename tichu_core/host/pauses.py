"""Keeps short the times for which the interpreter itself stops every table of a busy process.

Left alone, it collects garbage when the number of objects has grown. Moves replace objects and add none, so
it would wait until every table's were new, and then take a tenth of a second over them.
"""

import contextlib
import gc
import sys
import time
from collections.abc import Iterator

from tichu_core.host.arbiter import Change
from tichu_core.host.host import Host

# Seconds between collections. With thousands of sockets, a full one takes a third of a second.
YOUNG_EVERY, FULL_EVERY = 0.5, 600.0
_THRESHOLDS = 20_000, 0, 10_000  # for when objects pile up between moves
_SWITCH = 0.0005  # seconds, which a move may wait for a long read after each of its dozens of system calls


@contextlib.contextmanager
def short_pauses(host: Host) -> Iterator[None]:
    young = full = time.monotonic()

    def collect(_: Change) -> None:
        nonlocal young, full
        if (now := time.monotonic()) - full >= FULL_EVERY:
            young = full = now
            gc.collect()
        elif now - young >= YOUNG_EVERY:
            young = now
            gc.collect(1)

    with contextlib.ExitStack() as stack:
        stack.callback(gc.set_threshold, *gc.get_threshold())
        stack.callback(sys.setswitchinterval, sys.getswitchinterval())
        stack.callback(host.subscribe(collect))
        gc.set_threshold(*_THRESHOLDS)
        sys.setswitchinterval(_SWITCH)
        yield
