"""People who keep playing while the bot's process comes and goes, and the audit of what it acknowledged."""

import asyncio
import contextlib
import io
from collections import Counter

from telegram_front.buttons import actions
from telegram_front.handlers.drafts import choice_of
from telegram_front.transport.places import person_of
from tests.telegram_front import tapping
from tests.tichu_cli.bot_process import stored_logs
from tichu_core.records.replay import replay
from tichu_core.records.writing import write_tch
from tichu_core.table.commands import Choose
from tichu_core.table.step import step


class Crowd:
    """Some play short games alone, one after another; the others play one long game in each group."""

    def __init__(self, telegram, alone, groups):
        self.telegram, self.opened = telegram, groups
        self.loners = [telegram.person(f"Solo {n}") for n in range(alone)]
        self.parties = [[telegram.person(name) for name in "ABCD"] for _ in range(groups)]

    @contextlib.asynccontextmanager
    async def playing(self):
        """The bot must be up at the start."""
        await asyncio.gather(
            *(tapping.gather(it, self.telegram.group("Club", *it), 10_000) for it in self.parties)
        )
        players = [tapping.play(person, 0.1, patience=4) for party in self.parties for person in party]
        games = asyncio.gather(*players, *map(self._play_alone, self.loners))
        try:
            yield
        finally:
            games.cancel()
            with contextlib.suppress(asyncio.CancelledError):
                await games

    def acknowledged(self, people=None):
        """The moves whose tap was answered without a refusal, as (person, press)."""
        taps = (
            tap for person in people or self.telegram.people.values() for tap in person.toasts if not tap.text
        )
        presses = ((person_of(tap.person.id), actions.read_press(tap.data)) for tap in taps)
        return [(person, press) for person, press in presses if isinstance(press.action, actions.Move)]

    async def everyone_moves(self, moves=2, within=90):
        """Waits until every table has gone on."""
        tables = [*self.parties, *([person] for person in self.loners)]
        goals = [len(self.acknowledged(people)) + moves for people in tables]
        async with asyncio.timeout(within):
            for people, goal in zip(tables, goals, strict=True):
                while len(self.acknowledged(people)) < goal:  # noqa: ASYNC110
                    await asyncio.sleep(0.05)

    async def audit(self, place):
        """Checks the store against what people were told, and returns the counts of what was checked."""
        logs, saved, rounds = await stored_logs(place), Counter(), 0
        for table, log in logs:
            for line in log:
                table, events = step(table, line.entry)
                assert events == line.events
                if isinstance(command := line.entry.command, Choose):
                    saved[table.id, line.entry.person, command.decision, command.choice] += 1
            record = write_tch(table.rounds())
            replayed = [each.round.tally for each in replay(io.StringIO(record))] if record else []
            assert replayed == list(table.game.sheet if table.game else ())
            rounds += len(replayed)
        told = {
            (press.table, person, press.decision, choice_of(press.action))
            for person, press in self.acknowledged()
        }
        assert not told - saved.keys(), f"lost: {told - saved.keys()}"
        assert max(saved.values()) == 1, f"applied twice: {saved.most_common(1)}"
        assert len(logs) <= self.opened, "a command opened two tables"
        assert not self.telegram.mistakes
        return {"tables": len(logs), "rounds": rounds, "acknowledged": len(told), "saved": len(saved)}

    async def _play_alone(self, person):
        while True:
            person.say("/play 100")
            self.opened += 1
            await person.chat.until(lambda: tapping.turn(person), 300)
            await tapping.play(person, 0.1, patience=4)
