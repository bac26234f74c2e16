"""Twelve pairs play a Swiss tournament over three evenings by taps, and their results are counted apart."""

import asyncio
import re
from collections import Counter

from tests.telegram_front.club.harness import keep_playing
from tichu_core.host.tasks import BackgroundTasks

_ROW = re.compile(r"^(\d+)\. (.+) · (\d+)–(\d+) · (\S+)$", re.MULTILINE)
_TOTAL = re.compile(r"^\S+ (−?-?\d+)\s+(\w+) & (\w+)", re.MULTILINE)


async def press(group, person, label):
    message = await group.until(lambda: group.showing(label))
    return await person.tap(message, label)


async def play_swiss(group, people, crash, wait_for_no_show, next_evening):
    """The organiser is `people[0]`. Returns the bot's final standings, and the independent count."""
    organiser, pairs = people[0], list(zip(people[::2], people[1::2], strict=True))
    absent, leaving = pairs[3], pairs[7]
    organiser.say("/tournament", group)
    for first, second in pairs:
        await press(group, first, "As a pair")
        await press(group, second, f"With {first.name}")
    await press(group, organiser, "Set it up")
    await press(group, organiser, "3")
    await press(group, organiser, "Done")
    await group.until(lambda: group.saying("3 rounds in all"))
    count = _Count(pairs)
    async with BackgroundTasks() as tasks:
        for person in people:
            tasks.start(keep_playing(person, 0.3))
        for evening in (1, 2, 3):
            await press(group, organiser, "Start" if evening == 1 else "Next round")
            drawn = await group.until(lambda n=evening: group.saying(f"round {n} of 3\n\nMatch"))
            count.note_walkovers(drawn, absent if evening == 1 else None)
            for person in people:
                if (evening == 1 and person in absent) or (evening == 3 and person in leaving):
                    continue
                await person.tap(drawn, "Ready")
            if evening == 1:
                await wait_for_no_show(drawn, absent)
            if evening == 2:
                await asyncio.sleep(20)
                await crash()
            title = "Final standings" if evening == 3 else f"Standings after round {evening}"
            shown = await group.until(lambda title=title: group.saying(title), within=1800)
            if evening == 2:
                await press(group, leaving[1], "Withdraw")
                await press(group, leaving[1], "Yes, withdraw")
            if evening < 3:
                await next_evening()
        await asyncio.sleep(10)
    assert shown.photo
    rows = _ROW.findall(shown.text)
    standings = [(frozenset(it[1].split(" & ")), int(it[2]), int(it[4].replace("−", "-"))) for it in rows]
    return standings, count.standings({frozenset(it.name for it in pair) for pair in (absent, leaving)})


class _Count:
    """From the final scores that each pair was sent in private, and from the byes and walkovers drawn."""

    def __init__(self, pairs):
        self.pairs, self.free_wins = {frozenset((a.name, b.name)): a for a, b in pairs}, Counter()

    def note_walkovers(self, drawn, absent):
        for block in drawn.text.split("\n\n"):
            teams = [frozenset(it) for it in re.findall(r"(\w+) & (\w+)", block)]
            if block.startswith("Bye"):
                self.free_wins.update(teams)
            elif absent and (missing := frozenset(it.name for it in absent)) in teams:
                self.free_wins.update(set(teams) - {missing})

    def standings(self, forfeited):
        rows = []
        for pair, person in self.pairs.items():
            wins, difference = self.free_wins[pair], 0
            for message in person.chat.from_bot:
                totals = {
                    frozenset(it[1:]): int(it[0].replace("−", "-")) for it in _TOTAL.findall(message.text)
                }
                if message.photo and len(totals) == 2:
                    margin = 2 * totals[pair] - sum(totals.values())
                    wins, difference = wins + (margin > 0), difference + margin
            rows.append((pair, wins, difference))
        return sorted(rows, key=lambda it: (-it[1], it[0] in forfeited, -it[2]))
