"""Four people who play recorded rounds at a table by tapping, each waiting for their panel to ask."""

import asyncio
import itertools

from telegram_front.buttons import actions
from telegram_front.handlers.taps import SECOND_TAP
from telegram_front.transport.places import person_of
from tests.telegram_front import tapping
from tests.telegram_front.fake_telegram import Button
from tichu_core.records.replay import replay_file
from tichu_core.rules import choices
from tichu_core.rules.choices import GRAND_STAKE, Move
from tichu_core.rules.round import Stage
from tichu_core.table.state import Status

REACTION = 0.3  # seconds from seeing a turn to the quickest tap


class Records:
    """Deals the finished rounds of the .tch files in a directory, over and over."""

    def __init__(self, directory):
        replayed = (each for path in sorted(directory.glob("*.tch")) for each in replay_file(path))
        self.rounds = {each.round.deal: each.round for each in replayed if each.round}
        if not self.rounds:
            raise SystemExit(
                f"There are no .tch records in {directory}; `tichu play --auto --record` makes one."
            )
        self.dealer = itertools.cycle(self.rounds).__next__


class Party:
    def __init__(self, arbiter, people, records, seconds, chance):
        """A turn takes `seconds` on average, from one tap to the next."""
        self.arbiter, self.records, self.seconds, self.chance = arbiter, records, seconds, chance
        by_id = {person_of(person.id): person for person in people}
        self.people = {seat: by_id[id] for seat, id in arbiter.people.items()}
        self.now = people[0].telegram.now
        self.last_tap = self.now()
        self.taps, self.turn_times, self.tapped = [], [], {}

    async def play(self):
        while self.arbiter.export().status is Status.PLAYING:
            round_ = self.records.rounds[self.arbiter.export().game.round.deal]
            await self._all_four(choices.Grand(stake == GRAND_STAKE) for stake in round_.calls)
            for seat, stake in enumerate(round_.calls):
                if stake and stake != GRAND_STAKE and Move(seat, choices.Tichu()) not in round_.history:
                    await self._tap(seat, choices.Tichu())
            await self._all_four(round_.gifts)
            for move in round_.history:
                await self._move(move)
            await self._leave(Stage.OVER)

    async def _all_four(self, decisions):
        async def decide(seat, choice):
            await self._asked(seat)
            await asyncio.sleep(self._thought())
            await self._tap(seat, choice)

        await asyncio.gather(*itertools.starmap(decide, enumerate(decisions)))

    async def _move(self, move):
        if isinstance(move.choice, choices.Take):
            await self._leave(Stage.CLOSING)
        elif isinstance(move.choice, choices.Tichu) or move.seat not in self.arbiter.view(None).game.waiting:
            await asyncio.sleep(1)
            await self._tap(move.seat, move.choice)
        else:
            before = self.last_tap
            await self._asked(move.seat)
            await asyncio.sleep(max(REACTION, before + self._thought() - self.now()))
            await self._tap(move.seat, move.choice)
            self.turn_times.append(self.last_tap - before)

    def _thought(self):
        return self.chance.gammavariate(4, self.seconds / 4)

    async def _asked(self, seat):
        person, decision = self.people[seat], self.arbiter.export().decision

        def asks():
            panel = tapping.turn(person)
            return panel and actions.read_press(tapping.moves(panel)[0].data).decision == decision

        await person.chat.until(asks, 600)

    async def _leave(self, stage):
        table = self.arbiter.view
        while table(None).game.stage is stage and table(None).status is Status.PLAYING:  # noqa: ASYNC110
            await asyncio.sleep(0.1)

    async def _tap(self, seat, choice):
        """Sends what the choice's button holds, so that a play with the record's own suits is one tap too."""
        await asyncio.sleep(self.tapped.get(seat, 0) + SECOND_TAP + 0.05 - self.now())
        self.tapped[seat] = self.now()
        person, table = self.people[seat], self.arbiter.view(None)
        data = actions.write_press(actions.Press(_action(choice), table.id, table.decision))
        panel = next(message for message in reversed(person.chat.from_bot) if message.keyboard)
        self.last_tap = self.now()
        self.taps.append(tap := person.tap(panel, Button("", data)))
        assert not (await tap).text, f"{choice} was refused: {tap.text}"


def _action(choice):
    match choice:
        case choices.Play(cards, phoenix):
            return actions.Play(cards, phoenix)
        case choices.Pass():
            return actions.Pass()
        case choices.Grand(False):
            return actions.NoGrand()
        case choices.Grand() | choices.Tichu():
            return actions.Call(isinstance(choice, choices.Grand), warned=True)
        case choices.Give(cards):
            return actions.Give(cards)
        case choices.Wish(rank):
            return actions.Wish(rank)
        case choices.GiveDragon(to):
            return actions.GiveDragon(to)
