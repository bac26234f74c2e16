"""Tables for tests: a pure one with a hand-turned clock, and ways to play at a hosted one."""

import asyncio
from itertools import count

from tests.dealing import deal
from tichu_core.players.levels import decide
from tichu_core.records.notation import read_choice
from tichu_core.table import commands as do
from tichu_core.table.options import Options
from tichu_core.table.pace import Conditions, computer_turn, next_due
from tichu_core.table.seating import new_table
from tichu_core.table.source import Casual
from tichu_core.table.state import Status
from tichu_core.table.step import step
from tichu_core.table.view import table_view

PEOPLE = ("ann", "bo", "cy", "di")


class Bench:
    def __init__(self, *people, **options):
        self.now = 0.0
        self.outages = ()
        self.deal = deal
        self.table = new_table("t", "CODE", "", Options(**options), people[0] if people else None, 0)
        for person in people:
            self.send(person, do.Sit(person.title()))

    def send(self, person, command, id="", front="telegram", **chance):
        entry = do.Entry(command, self.now, person, id, front, self.deal(), **chance)
        self.table, events = step(self.table, entry)
        return events

    def order(self, command):
        return self.send(None, command)

    def begin(self, position=None):
        """Starts the game and, if a position is given, puts it on the table."""
        self.order(do.Begin())
        if position:
            self.table = self.table.with_current(game=position.game)
        return self

    def play(self, person, move, decision=None, id=""):
        seen = self.view(person)
        choice = read_choice(move, seen.game) if isinstance(move, str) else move
        return self.send(person, do.Choose(seen.decision if decision is None else decision, choice), id)

    def answer(self, person, yes, at=-1):
        return self.send(person, do.Reply(self.table.votes[at].id, yes))

    def drop(self, *people):
        for person in people:
            self.order(do.Reach(person, "telegram", False))

    def view(self, person):
        return table_view(self.table, person, Conditions(self.now, 1, self.outages))

    def due(self, luck=0.5, pace=1, watched=False):
        return next_due(self.table, Conditions(self.now, pace, self.outages, luck, watched))

    def computers(self, pace=1, watched=False):
        return computer_turn(self.table, pace, watched)


async def seated(host, *people, begin=True, club="", **options):
    arbiter = await host.open_table(people[0], options=Options(**options), source=Casual(club), home=club)
    for person in people:
        await arbiter.submit(person, do.Sit(person.title()))
    if begin:
        await arbiter.submit(people[0], do.Begin())
    return arbiter


async def move(arbiter, level="normal"):
    """Makes one awaited person's move as a computer would; waits a little if none is awaited."""
    for person in arbiter.people.values():
        seen = arbiter.view(person)
        if seen.game.asked:
            choice = decide(level, seen.game, seen.decision)
            return await arbiter.submit(person, do.Choose(seen.decision, choice))
    return await asyncio.sleep(0.5)


async def play_out(arbiter, moves=None, level="normal"):
    for _ in count() if moves is None else range(moves):
        if arbiter.export().status is not Status.PLAYING:
            return
        await move(arbiter, level)
