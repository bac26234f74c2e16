"""A host to which all that a store can hold happens at random, with games that take one move."""

import contextlib
from itertools import count
from random import Random

from msgspec.structs import replace

from tests.positions import position
from tests.seasons import season
from tests.tables import Bench, play_out
from tichu_core.club.night import Night
from tichu_core.club.signups import Member, SignUp
from tichu_core.club.tournament import Tournament
from tichu_core.host import forgetting
from tichu_core.host.upkeep import Upkeep
from tichu_core.rules.game import Rules
from tichu_core.rules.refusal import Refusal
from tichu_core.store import clubs, daily, events, history, orders, ratings, results, statistics
from tichu_core.store.migrations import schema
from tichu_core.table import commands as do
from tichu_core.table.options import Options
from tichu_core.table.source import Casual
from tichu_core.table.state import Closing

PERSONS = ("ann", "bo", "cy", "di", "ed", "flo")


async def last_move(host, id, people, club="club", winner=0):
    """A rated game that the next move ends."""
    totals = (2000, 0) if winner == 0 else (0, 2000)
    game = position(south="3", east="4", totals=totals, rules=Rules(300))
    table = Bench(*people, target=300, hints=False).begin(game).table.with_current(own_moves=(9,) * 4)
    return await host.adopt(replace(table, id=id, home=club, source=Casual(club)))


class Living:
    def __init__(self, host, seed):
        self.host, self.chance, self.write = host, Random(seed), host.store.write
        self.groups, self.games, self.open = ["tg:-1", "tg:-2"], [], []
        self.numbers = count(1000 * seed)
        self.done = []

    async def live(self, steps, among=None):
        for name in self.chance.choices(among or ACTS, k=steps):
            self.done.append(name)
            self.host.wall = lambda now=next(self.numbers): now  # noqa: B008
            await getattr(self, name)(self.chance.choice(self.groups), self.chance.choice(PERSONS))

    async def start(self, group, _):
        people, id = self.chance.sample(PERSONS, 4), f"t{next(self.numbers)}"
        self.open.append(await last_move(self.host, id, people, group, self.chance.randrange(2)))
        return self.open[-1]

    async def play(self, group, person):
        await play_out(arbiter := await self.start(group, person))
        self.games.append(f"{arbiter.id}-1")

    async def forfeit(self, group, person):
        arbiter = await self.start(group, person)
        await arbiter.submit(arbiter.people[1], do.Leave())
        await arbiter.order(do.Close(Closing.AGREED))
        self.games.append(f"{arbiter.id}-1")

    async def close(self, *_):
        if self.open:
            arbiter = self.open.pop(self.chance.randrange(len(self.open)))
            with contextlib.suppress(Refusal):  # It has closed already.
                await arbiter.order(do.Close(Closing.OPERATOR))
            await self.host.discard(arbiter)

    async def void(self, *_):
        if self.games:
            await self.write(results.set_voided, self.chance.choice(self.games), self.chance.random() < 0.7)

    async def prune(self, *_):
        await self.write(history.prune, self.host.wall() - 10)

    async def event(self, group, person):
        """Opens one, moves it on or ends it."""
        kind, id = self.chance.choice((Night, Tournament)), f"e{next(self.numbers)}"
        before = (await self.host.store.read(events.current, kind)).get(group)
        after = before or kind(id, group, group, 0.0 if kind is Night else Options())
        after = replace(after, signups=(SignUp((Member(person, person.title()),)),))
        await self.write(events.change, before, None if before and self.chance.random() < 0.5 else after)

    async def end(self, group, _):
        for kind in (Night, Tournament):
            await self.write(
                events.change, (await self.host.store.read(events.current, kind)).get(group), None
            )

    async def move(self, group, _):
        self.groups[self.groups.index(group)] = new = f"tg:-100{next(self.numbers)}"
        await self.write(clubs.move, group, new)
        for listing in await self.host.tables(home=group):
            await (await self.host.table(listing.id)).order(do.Rehome(new, new))

    async def forget(self, _, person):
        await self.host.key_value.delete_prefix("messages", f"{person}:")
        await forgetting.forget(self.host, person)

    async def ban(self, *_):
        await self.write(orders.set_banned, self.chance.choice(("x", "y")), self.chance.random() < 0.5)
        await Upkeep(self.host, 10**6).once()

    async def note(self, group, person):
        await self.write(clubs.set_default_options, group, Options(self.chance.randint(300, 999)))
        await self.host.key_value.put("messages", f"{person}:panel", 1)
        await self.host.key_value.put("watching", group, "t")

    async def try_daily(self, group, person):
        day, id = next(self.numbers), f"t{next(self.numbers)}"
        await self.write(daily.keep_deals, day, (self.host.dealer(),))
        await self.write(daily.add_try, daily.Try(day, person, person.title(), id, f"{id}-1", "deals"))
        await self.write(daily.add_clubs, day, person, {group: "Club"})

    async def unnote(self, group, _):
        await self.host.key_value.delete("watching", group)


ACTS = ["play"] * 4 + ["event"] * 3 + ["start", "forfeit", "close", "close", "void", "prune", "move"]
ACTS += ["forget", "ban", "note", "unnote", "end", "try_daily", "try_daily"]


def everything(sql):
    """Every row, but for the orders that a restore leaves its host."""
    names = [*schema.layout(len(schema.MIGRATIONS)), *schema.DERIVED]
    return {it: {row for row in sql(f"SELECT * FROM {it}") if row[0] != orders.ORDERS} for it in names}


def figures(sql, groups):
    found = {it: (statistics.career(sql, it), statistics.head_to_head(sql, it, 99)) for it in PERSONS}
    for it in groups:
        found[it] = (
            ratings.top(sql, it, 99),
            season(sql, it),
            statistics.pairs(sql, it, 99),
        )
    return found
