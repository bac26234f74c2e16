"""How many taps a turn takes, with recorded rounds played on the buttons that the bot really shows.

python -m benchmarks.bot_taps [--records DIR]

A play counts as made once a button with its ranks is found. Where that button would spend other suits, the
record's own cards are then picked one by one, so that the rest of the round stays legal, and counted apart.
"""

import argparse
import asyncio
import statistics
from collections import Counter
from pathlib import Path
from random import Random

from benchmarks.bot.replaying import Party, Records
from telegram_front.buttons import actions
from telegram_front.render import cards
from tests import needs, simulated_time
from tests.telegram_front import tapping
from tests.telegram_front.fake_telegram import FakeTelegram
from tichu_core.rules import choices
from tichu_core.rules.cards import spread
from tichu_core.text import Words

WORDS = Words("en")
REDRAW = 2.5  # seconds that a player gives the panel to follow a tap


class Counting(Party):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.turns = []
        """Each one's sort, its taps by ranks, and its taps with exact suits."""

    async def _tap(self, seat, choice):
        if isinstance(choice, choices.Pass):
            await self._press(seat, "Pass")
            self.turns.append(("pass", 1, 1))
        elif isinstance(choice, choices.Play):
            game = self.arbiter.view(None).game
            sort = "bomb out of turn" if seat not in game.waiting else "follow" if game.top else "lead"
            self.turns.append((sort, *await self._play(seat, choice)))
        else:
            await super()._tap(seat, choice)

    async def _play(self, seat, play):
        label, taps = cards.play(WORDS, play), 1
        while not self._button(seat, label):
            kind = WORDS.say(f"telegram.kinds.{play.kind}")
            ways = "All my leads ›", f"{kind} ›", f"{kind} · {play.size} ›"
            await self._press(seat, next(it for it in ways if self._button(seat, it)))
            await asyncio.sleep(REDRAW)
            taps += 1
        if actions.read_press(self._button(seat, label).data).action.cards == play.cards:
            await self._press(seat, label)
            return taps, taps
        for step in ["‹ Back"] * (taps > 1) + ["🃏 Pick", *map(cards.card, spread(play.cards))]:
            await self._press(seat, step)
            await asyncio.sleep(REDRAW)
        await self._press(seat, f"Play {label}")
        return taps, play.size + 2

    def _button(self, seat, label):
        return next((it for it in self.people[seat].chat.last.buttons if it.text == label), None)

    async def _press(self, seat, label):
        person = self.people[seat]
        button = self._button(seat, label)
        assert button, f"no {label} on {person.chat.last}"
        self.last_tap = self.now()
        answer = await person.tap(person.chat.last, button)
        assert not answer.text or label in answer.text, f"{label} was refused: {answer.text}"


async def measure(records):
    async with (
        FakeTelegram(latency=0.15, history=False) as telegram,
        tapping.serving(telegram, dealer=records.dealer) as bot,
    ):
        people = [telegram.person(name) for name in ("Ann", "Bob", "Cy", "Di")]
        await tapping.gather(people, telegram.group("Club", *people), 10_000)
        await people[0].chat.until(lambda: tapping.turn(people[0]))
        arbiter = await bot.host.table((await bot.host.tables())[0].id)
        party = Counting(arbiter, people, records, 2.5, Random(0))
        playing = asyncio.create_task(party.play())
        while not playing.done() and len(arbiter.export().archive) < len(records.rounds):
            await asyncio.wait([playing], timeout=1)
        if not playing.cancel():
            playing.result()
        assert [it.round for it in arbiter.rounds()] == list(records.rounds.values())
        assert not telegram.mistakes and not telegram.too_fast
    return party.turns


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--records", type=Path, default=needs.SHARED / "records" / "real")
    records = Records(parser.parse_args().records)
    turns = simulated_time.run(measure(records))
    print(f"{len(records.rounds)} rounds\n{'':18}{'turns':>6}{'taps':>7}{'most':>6}{'with exact suits':>18}")
    for sort in [*Counter(sort for sort, _, _ in turns), "all"]:
        _, taps, exact = zip(*(turn for turn in turns if sort in (turn[0], "all")), strict=True)
        print(
            f"{sort:18}{len(taps):6}{statistics.mean(taps):7.3f}{max(taps):6}{statistics.mean(exact):18.3f}"
        )


if __name__ == "__main__":
    main()
