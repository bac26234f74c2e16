"""A club of 25 plays a six-week league and a cup, every game by taps, and all figures are counted apart.

python -m benchmarks.club_season [--pictures DIR]
"""

import argparse
import tempfile
from pathlib import Path

from tests import simulated_time
from tests.telegram_front.club import season
from tests.telegram_front.club.harness import ClubHarness
from tests.telegram_front.fake_telegram import FakeTelegram
from tests.telegram_front.fake_telegram.phone import photograph, screen


async def play(data):
    screens = []
    with season.rigged():
        async with FakeTelegram(latency=0.15) as telegram:
            club = ClubHarness(telegram, data / "data")
            await club.start(club.place)
            played = season.Season(club, lambda *_: True, lambda chat: screens.append(screen(chat)))
            await played.play()
            await season.check(played)
            await club.stop()
    assert not telegram.mistakes and not telegram.too_fast
    print(
        f"Standings, ratings, the season and the export match, after {len(played.results)} games",
        f"and {sum(len(it.toasts) for it in club.people)} taps.",
    )
    return screens


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--pictures", type=Path, metavar="DIR", help="write the season there as phone screens"
    )
    directory = parser.parse_args().pictures
    with tempfile.TemporaryDirectory() as data:
        found = simulated_time.run(play(Path(data)))
    if directory:
        photograph(
            {directory / f"season-{at // 5}.png": found[at : at + 5] for at in range(0, len(found), 5)}, 1
        )


if __name__ == "__main__":
    main()
