"""How long `tichu --help` takes, and `tichu play` until it shows cards, in a new and a resumed game."""

import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.tichu_cli.on_terminal import on_terminal
from tichu_core.records.notation import SUIT_SIGNS

RUNS = 10


def launch(data: Path, cache: Path) -> tuple[float, float]:
    """Seconds by the clock, and of the processor."""
    # An installed package has its bytecode, which a checkout may not.
    environment = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(cache)}
    used, start = _processor_time(), time.perf_counter()
    with on_terminal("play", "--data", data, environment=environment) as terminal:
        terminal.wait_for(*SUIT_SIGNS)
        waited = time.perf_counter() - start
    return waited, _processor_time() - used


def ask_help() -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, "-m", "tichu_cli", "--help"], check=True, capture_output=True)
    return time.perf_counter() - start


def _processor_time() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def main() -> None:
    print(f"--help: {1000 * statistics.median(ask_help() for _ in range(RUNS)):.0f} ms (median of {RUNS})")
    with tempfile.TemporaryDirectory() as scratch:
        cache = Path(scratch, "bytecode")
        launch(Path(scratch, "first"), cache)
        for game in ("new", "resumed"):
            waits, used = zip(*(launch(Path(scratch, str(run)), cache) for run in range(RUNS)), strict=True)
            print(
                f"{game} game: cards after {statistics.median(waits):.2f} s (median of {RUNS}; "
                f"slowest {max(waits):.2f} s), {statistics.median(used):.2f} s of processor time"
            )


if __name__ == "__main__":
    main()
