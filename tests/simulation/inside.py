"""All that the simulation knows of the product's insides. The rest uses commands, chats, frames and views."""

import contextlib
import io
import logging
from dataclasses import dataclass, field
from functools import cache, partial
from random import Random
from unittest import mock

from PIL import Image

from telegram_front import pictures
from telegram_front.buttons import actions
from telegram_front.club.render import standings
from tests.quick_coach import quick_game_review, quick_losses, quick_score
from tichu_core import present
from tichu_core.club.night import Night
from tichu_core.club.tournament import Tournament
from tichu_core.host.host import Host
from tichu_core.host.thinking import Thinker
from tichu_core.host.workers import WorkerPool
from tichu_core.rules.cards import card_of, gather, spread
from tichu_core.rules.exchange import exchanged
from tichu_core.rules.refusal import Refusal
from tichu_core.rules.round import Deal
from tichu_core.store import events, outcomes, ratings, statistics, tables
from tichu_core.store.sqlite import Sqlite, copy_files
from tichu_core.table import practice
from tichu_core.table.pace import Conditions
from tichu_core.table.view import table_view
from tichu_core.text import LANGUAGES, Words
from tichu_core.tickets.ticket import read_link

__all__ = ["copy_files", "spread"]

_WORDS = [Words(it) for it in LANGUAGES]


@dataclass(frozen=True)
class Sight:
    """A table at one moment. Its views have the fields that docs/protocol.md gives."""

    machine: str  # `bot` or `laptop`
    view: object  # a spectator's
    views: dict  # of the seated people, by name
    events: tuple = ()  # their tags
    command: tuple = ()  # the person and the id, if a person's command made this change
    ended: tuple = ()  # the hands of a round that this change ended, as dealt and after the exchange

    @property
    def names(self):
        return tuple(it.name if it and not it.computer else "" for it in self.view.seats)


@contextlib.contextmanager
def rigged(world):
    """Seeds every host, gives it quick deals and a quick computer, and has it report to its machine."""
    open_host, decide, begun, hint = Host.open, Thinker.decide, practice._begun, Thinker.practice_hint

    @contextlib.asynccontextmanager
    async def opening(place, role, **settings):
        machine, chance = world.machine_at(place), Random(world.chance.random())
        settings |= {"chance": chance, "dealer": partial(_deal, chance, world)}
        async with open_host(place, role, **settings) as host:
            host.subscribe(lambda change: machine.killed or world.see(_sight_of(machine, change)))
            yield host

    def laying_out(table, exercise, *more):
        world.deals.append([frozenset(spread(it)) for it in exercise.start.round.deal.hands])
        return begun(table, exercise, *more)

    def without_runner_up(thinker, view, seen):
        return thinker.hint(view) if seen.lesson is None else hint(thinker, view, seen)

    async def in_place(_pool, job):
        raise AssertionError(f"the simulation has no worker process for {job}")

    with contextlib.ExitStack() as stack:
        for thing, name, value in (
            (Host, "open", opening),
            (Thinker, "decide", lambda self, _level, *facts, **more: decide(self, "easy", *facts, **more)),
            (Thinker, "losses", quick_losses),
            (Thinker, "game_review", quick_game_review),
            (Thinker, "coach_score", quick_score),
            (Thinker, "practice_hint", without_runner_up),
            (practice, "_begun", laying_out),
            (WorkerPool, "run", in_place),
            # Painting would take half of the time, and has tests of its own.
            *((pictures, it, _picture) for it in ("_summary", "_chart", "_illustration", "draw_trend")),
            (standings, "draw", _picture),
        ):
            stack.enter_context(mock.patch.object(thing, name, value))
        logger = logging.getLogger("telegram_front")  # whose level the bot's command sets
        stack.callback(logger.setLevel, logger.level)
        yield


def draw(view):
    """Raises whatever a screen would. The languages take turns."""
    words = _WORDS[view.seq % len(_WORDS)]
    present.screen(words, view)
    if view.status != "playing":
        present.story(words, view)


def table_recorded_by(data):
    """The table whose record or replay a button opens, if it does."""
    with contextlib.suppress(Refusal):
        press = actions.read_press(data)
        if isinstance(press.action, actions.Record | actions.Replay | actions.ReplayPage | actions.Retry):
            return press.table
    return None


def read_ticket(link):
    """The clear part, with the fields that docs/formats.md gives."""
    return read_link(link).clear


@dataclass
class Stored:
    """What a machine's store holds at one moment."""

    tables: dict = field(default_factory=dict)  # a `Sight` by id
    nights: dict = field(default_factory=dict)  # by home
    night_unsettled: bool = False  # one is on, or has ended and has no result yet
    tournaments: dict = field(default_factory=dict)  # by id
    ratings: dict = field(default_factory=dict)  # (points, games, wins) by (club, name)
    careers: dict = field(default_factory=dict)  # (games, wins) by name
    sheets: list = field(default_factory=list)  # a `Paper` for each game of an event with real cards
    mentioned: set = field(default_factory=set)  # the names of those whose id is in any row, if asked for


def stored(machine, people, groups, mentions):
    """Read beside the machine's process, which loads no table for it."""

    def read(sql):
        found = Stored()
        for id, role in list(sql("SELECT id, role FROM tables ORDER BY id")):
            table = tables.load(sql, role, id)
            viewing = partial(table_view, table, conditions=Conditions(0))
            found.tables[id] = _sight(machine, viewing, [it.person for it in table.people.values()])
        found.nights, found.tournaments = events.current(sql, Night), events.in_use(sql, Tournament)
        kept = events.kept(sql)
        found.sheets = [sheet for it in kept for sheet in sheets(it)]
        nights = (it for it in kept if isinstance(it, Night))
        found.night_unsettled = any(outcomes.of(sql, it).status != "over" for it in nights)
        for club in (f"tg:{it.id}" for it in groups):
            for it in ratings.top(sql, club, 99):
                found.ratings[club, it.name] = it.points, it.games, it.wins
        kinds = [name for (name,) in sql("SELECT name FROM sqlite_master WHERE type = 'table'")]
        rows = repr([list(sql(f"SELECT * FROM {it}")) for it in kinds]) if mentions else ""
        found.mentioned = {it.name for it in people if f"tg:{it.user.id}" in rows}
        for person in people:
            if (career := statistics.career(sql, f"tg:{person.user.id}")).games:
                found.careers[person.name] = career.games, career.wins
        return found

    if not (machine.data / "tichu.db").exists():
        return Stored()
    with contextlib.closing(Sqlite(machine.data, read_only=True)) as database:
        return database.transact(
            lambda sql: read(sql) if database.has_table(sql, "tables") else Stored(), writing=False
        )


def finished(stored, group):
    """A group's tournaments that were played, and that `/tournament` shows: the last of each name.

    One with no name is shown only if it is the last of all.
    """
    ours = [it for it in stored.tournaments.values() if it.home == f"tg:{group.id}" and it.over and it.round]
    return [it for it in ours if it.ended == max(each.ended for each in ours if it.name in ("", each.name))]


def table_name(tournament, number):
    return f"{tournament.name} · Match {number}".removeprefix(" · ")


def names_in(tournament):
    """Of its entrants and its reserves."""
    return {it.name for it in tournament.reserves}


def is_duplicate(tournament):
    return bool(tournament.deals_each)


def forfeits(tournament):
    """Of each row of its standings, which only their picture shows."""
    return [row.forfeits for row in tournament.standings()]


def matches(tournament):
    """Each as (number, round, the names of each side's entrants, how it was decided, winners, score)."""
    names = [tuple(one.name for one in team) for team in tournament.entrants]
    return [
        (
            *(it.number, it.round, [[names[one] for one in side] for side in it.sides]),
            *(
                (str(it.result.how), [names[one] for one in it.result.winners], it.result.score)
                if it.result
                else (None, [], None)
            ),
        )
        for it in tournament.matches
    ]


@dataclass(frozen=True)
class Paper:
    """What was written on the sheet of an event's table. What follows from that is worked out here."""

    number: int
    names: tuple
    rounds: list  # each as its score, and the team with a double victory
    championship: bool
    confirmed: bool
    called_off: bool
    ruling: tuple | None  # the totals that the organiser has typed
    target: int
    plain: bool  # it had no substitute, and no limit of rounds but the championship's

    def points(self, team):
        """Victory points, and the score."""
        victory = sum(
            3 * (double == team)
            if double is not None
            else 1 + (it[team] > it[1 - team]) - (it[team] < it[1 - team])
            for it, double in self.rounds
        )
        total = self.ruling[team] if self.ruling else sum(it[team] for it, _ in self.rounds)
        return victory * self.championship, total

    @property
    def winner(self):
        first, second = map(self.points, (0, 1))
        return int(second > first) if (self.confirmed or self.ruling) and first != second else None

    @property
    def rated(self):
        played_out = (
            len(self.rounds) == 4
            if self.championship
            else max(self.points(0) + self.points(1)) >= self.target
        )
        return bool(played_out or self.ruling)


def sheets(event):
    return [
        Paper(
            *(
                it.number,
                tuple(one.name for one in it.players),
                [(each.score, each.double) for each in it.rounds],
            ),
            *(it.championship, it.stage == "confirmed", bool(it.absent), it.ruling, it.options.target),
            plain=not (it.substituted or it.options.rounds),
        )
        for it in event.sheets
    ]


def has_real_cards(event):
    return event.real


def is_championship(event):
    return event.cards == "championship"


def waits_for_a_sheet(tournament):
    return is_championship(tournament) and bool(tournament.undecided)


def _sight_of(machine, change):
    entry, arbiter = change.entry, change.arbiter
    tags = tuple(it.__struct_config__.tag for it in change.events)
    command = (entry.person, entry.id) if entry.person else ()

    def viewing(person):
        """The laws are to know what spectators may not."""
        hidden = person is None and arbiter.hidden
        return table_view(arbiter.export(), None, Conditions(0)) if hidden else arbiter.view(person)

    ended = ()
    for last in arbiter.export().rounds()[-1:] if "round_over" in tags else ():
        hands = *last.round.deal.hands, *exchanged(last.round.deal, last.round.gifts)
        ended = tuple(frozenset(spread(it)) for it in hands)
    return _sight(machine, viewing, arbiter.people.values(), tags, command, ended)


def _sight(machine, viewing, persons, *more):
    view = viewing(None)
    own = [viewing(it) for it in persons]
    return Sight(machine.name, view, {view.seats[it.seat].name: it for it in own}, *more)


def _deal(chance, world):
    """Every hand is a long straight, and one team's are bombs, so that a game takes few moves."""
    hands = [[special] for special in chance.sample((0, 1, 54, 55), 4)]
    suits, weak = chance.sample(range(4), 4), world.weak_team ^ (chance.random() < 0.1)
    for rank in range(2, 15):
        suits[weak], suits[weak + 2] = suits[weak + 2], suits[weak]
        for hand, suit in zip(hands, suits, strict=True):
            hand.append(card_of(rank, suit))
    if world.twin and len(world.deals) + 1 == world.marked:
        hands.append(hands.pop(0))
    world.deals.append([frozenset(it) for it in hands])
    return Deal(tuple(gather(hand[:8]) for hand in hands), tuple(map(gather, hands)))


def _picture(*_):
    return _blank()


@cache
def _blank():
    file = io.BytesIO()
    Image.new("RGB", (8, 8)).save(file, "JPEG")
    return file.getvalue()
