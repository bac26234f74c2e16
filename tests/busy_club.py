"""A club with a past, put straight into the store, and with events, made by its organiser's commands."""

import time
from itertools import count
from random import Random

from tests.tables import PEOPLE, Bench
from tichu_core.club import commands as do
from tichu_core.club.tournament import Format
from tichu_core.host.clubs.sender import Sender
from tichu_core.players.levels import decide
from tichu_core.records.packing import pack
from tichu_core.rules.round import Stage, shuffled
from tichu_core.rules.view import awaited, stage_of, view
from tichu_core.store import results
from tichu_core.store.history import PastGame
from tichu_core.store.results import Counts, Result
from tichu_core.table import commands
from tichu_core.table.state import Status

_IDS = count()


def _played():
    """A table whose game of three rounds is over."""
    bench, chance = Bench(*PEOPLE, rounds=3), Random(1)
    bench.deal = lambda: shuffled(chance)
    bench.begin()
    while bench.table.status is Status.PLAYING:
        if stage_of(game := bench.table.game) is Stage.OVER:
            bench.order(commands.NextRound())
        else:
            seat = awaited(game)[0]
            bench.order(commands.Act(seat, bench.table.decision, decide("easy", view(game, seat), 0)))
    return bench.table


def fill(sql, club, members, games, apart=3600):
    """Rated games between these `Member`s, so many seconds apart. They share one record."""
    chance, now, table = Random(1), time.time(), _played()
    record, game = pack(table.rounds()), table.game
    for number in range(games):
        id, ended, four = f"past{number}-1", now - number * apart, chance.sample(members, 4)
        persons, names = zip(*((it.person, it.name) for it in four), strict=True)
        past = PastGame(id, ended, persons, names, game.rules, game.totals, game.winner, True)
        query = "INSERT INTO games (id, home, ended, game, record) VALUES (?, ?, ?, ?, ?)"
        sql(query, id, club, ended, pack(past), record)
        for seat, it in enumerate(four):
            facts = ended, seat, True, seat % 2 == game.winner, True, False
            results.add(sql, Result(id, seat, it.person, it.name, club, *facts), Counts(3))


class Organiser:
    def __init__(self, clubs, club, title, members):
        self.clubs, self.club, self.title, self.members = clubs, club, title, members

    def sender(self, member=None):
        async def yes():
            return True

        member = member or self.members[0]
        return Sender(member.person, member.name, self.club, self.club, self.title, str(next(_IDS)), yes)

    async def send(self, command, member=None):
        return (await self.clubs.tournaments.submit(self.sender(member), command))[0]

    async def tournament(self, name, people, format=Format.SWISS, rounds=None, settings=()):
        """With so many rounds decided, and the next drawn; or with None, at its sign-up."""
        id, chance = (await self.clubs.tournaments.open(self.sender(), name)).id, Random(1)
        for setting in settings:
            await self.send(setting(id))
        it = await self.send(do.SetFormat(id, format))
        for member in self.members[:people]:
            it = await self.send(do.SignUp(id), member)
        for done in range(0 if rounds is None else rounds + 1):
            it = it if it.over else await self.send(do.NextRound(id, done))
            for match in it.undecided if done < rounds else ():
                score = chance.sample([1000 + 5 * (more := chance.randrange(40)), 800 - 5 * more], 2)
                it = await self.send(do.Enter(id, match.number, match.edits, tuple(score)))
        return it
