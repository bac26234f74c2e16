"""Twelve pairs play a Swiss tournament by taps at the real bot's process, which is killed in round two.

python -m benchmarks.club_swiss

It runs in real time, so the organiser calls the no-show, and the bot is stopped between the evenings.
"""

import asyncio
import contextlib
import re
import tempfile
from pathlib import Path

from tests.telegram_front.club.harness import MORE_NAMES
from tests.telegram_front.club.swiss import play_swiss, press
from tests.telegram_front.fake_telegram import FakeTelegram
from tests.telegram_front.game.harness import NAMES
from tests.tichu_cli.bot_process import bot_process
from tichu_core.store import clubs
from tichu_core.store.store import Store
from tichu_core.table.options import Options


async def measure(data):
    async with FakeTelegram() as telegram, contextlib.AsyncExitStack() as stack:
        people = [telegram.person(name) for name in (*NAMES, *MORE_NAMES)[:24]]
        group, bots = telegram.group("Club", *people), []
        store = await Store.open(data)
        await store.write(clubs.set_default_options, f"tg:{group.id}", Options(target=1, hints=False))
        await store.close()

        async def start():
            bots.append(await stack.enter_async_context(bot_process(telegram, data, "--pace", "0")))
            before = people[0].chat.last
            people[0].say("/stats")
            await people[0].chat.until(lambda: people[0].chat.last is not before)

        async def restart(kill):
            (bots[-1].kill if kill else bots[-1].terminate)()
            await bots[-1].wait()
            await start()

        async def call_no_show(drawn, absent):
            block = next(it for it in drawn.text.split("\n\n") if f"{absent[0].name} & " in it)
            for label in ("Manage", "#" + re.match(r"Match (\d+)", block)[1], "No-show"):
                await press(group, people[0], label)

        await start()
        for person in people:
            person.say("/start")
        shown, counted = await play_swiss(
            group, people, lambda: restart(kill=True), call_no_show, lambda: restart(kill=False)
        )
    assert set(shown) == set(counted), (shown, counted)
    assert not telegram.mistakes, telegram.mistakes[0]
    print(
        f"The standings of {len(shown)} pairs match the count: {sum(row[1] for row in shown)} wins,",
        f"after {sum(len(it.toasts) for it in people)} taps; the processes ended with",
        ", ".join(str(it.returncode) for it in bots[:-1]),
    )


def main():
    with tempfile.TemporaryDirectory() as data:
        asyncio.run(measure(Path(data)))


if __name__ == "__main__":
    main()
