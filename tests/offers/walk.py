"""Walks a seeded game from its lobby to a rematch, and at every moment tries every offer on a copy."""

from copy import copy
from itertools import cycle
from random import Random

from tests.offers import fronts
from tests.offers.laws import EN, LAWS
from tests.tables import PEOPLE, Bench
from tichu_core import present
from tichu_core.players.levels import decide
from tichu_core.rules.choices import Pass
from tichu_core.rules.refusal import Refusal
from tichu_core.rules.round import Stage, shuffled
from tichu_core.table import commands as do
from tichu_core.table.options import Timer
from tichu_core.table.resume import Resume
from tichu_core.table.seating import resumed
from tichu_core.table.state import Status
from tichu_core.text import LANGUAGES

NEWCOMER = "ed"
TOO_SOON = "needs_two_votes"  # depends on the clock, as its offer says


class Walk:
    def __init__(self, seed, done):
        """`done` has what earlier walks have tried and drawn, which this one skips."""
        self.chance, self.languages = Random(seed), cycle(LANGUAGES)
        self.people = PEOPLE[: 1 + (seed + 3) % 4]
        self.done, self.faults = done, {}
        self.passing = self.people[-1] if seed % 2 else None  # and so holds 14 cards for long
        self.bench = bench = Bench(self.people[0], target=100, timer=list(Timer)[seed % 3])
        bench.deal = lambda: shuffled(Random(f"{seed} {bench.table.decision}"))
        if seed % 5 == 1:
            bench.table = resumed(bench.table, Resume(bench.table.options, (30, -20), ("A", "B", "C", "D")))
        for person in self.people:
            bench.send(person, do.Sit(person.title()))

    def run(self, until=None):
        """Returns the first example of each fault, by its name. It gives up once it has found `until`."""
        bench, first, last = self.bench, self.people[0], self.people[-1]
        self.then(first, do.Begin())
        while bench.table.status is Status.PLAYING:
            self.then(*self.next_step())
            if until in self.faults:
                return self.faults
        if last != first and not self.passing:
            self.then(last, do.Leave())
        self.then(first, do.Rematch())
        self.then(first, do.Begin())
        return self.faults

    def then(self, person, command):
        self.try_every_offer()
        self.take(self.bench, person, command)

    def next_step(self):
        """Mostly a move. Now and then the last person goes or comes, or a vote is left open."""
        bench, last, roll = self.bench, self.people[-1], self.chance.random()
        sitter = bench.table.sitter(seat := bench.table.seat_of(last))
        if len(self.people) > 1 and roll < 0.06:
            if sitter.stand_in:
                return last, do.Return()
            return None, do.Reach(last, "telegram", False) if sitter.present and roll < 0.03 else do.StandIn(
                seat
            )
        if len(self.people) == 4 and roll < 0.07 and not bench.table.votes and sitter.present:
            return self.people[0], do.Vote()
        for person in self.people:
            if present.is_asked(seen := bench.view(person)):
                passes = person == self.passing and seen.game.can_pass
                return person, do.Choose(seen.decision, Pass() if passes else decide("easy", seen.game, 0))
        turn = bench.computers()
        if turn is None:
            return None, do.NextRound()
        seen = next((it for it in turn.views if it.asked and it.stage is not Stage.CLOSING), None)
        return None, do.Act(
            seen.seat, turn.decision, decide("easy", seen, 0)
        ) if seen else turn.otherwise.what

    def try_every_offer(self):
        for person in (*self.people, NEWCOMER):
            table = self.bench.view(person)
            moment, seats = kind_of_moment(table), kinds_of_seat(table)
            for offer in self.offers(self.bench, person):
                what = (
                    offer.name,
                    offer.meaning,
                    person == NEWCOMER,
                    getattr(offer.request, "seat", None) == table.seat,
                )
                if self.is_new(what, moment) | self.is_new(what, moment[0], seats, table.seat):
                    self.try_offer(person, offer)

    def is_new(self, *kind):
        return kind not in self.done and not self.done.add(kind)

    def try_offer(self, person, offer):
        bench = copy(self.bench)
        self.take(bench, person, offer.request, offer)
        for vote in {it.id for it in bench.table.votes} - {it.id for it in self.bench.table.votes}:
            for answer in ("yes", "no"):
                voting = copy(bench)
                for voter in self.people:
                    for reply in self.offers(voting, voter):
                        if reply.name == answer and reply.request.vote == vote:
                            self.take(voting, voter, reply.request, reply)

    def offers(self, bench, person):
        try:
            shown = present.screen(EN, table := bench.view(person), person.title())
        except Exception as error:
            self.note("a table cannot be drawn", person, None, error)
            return []
        groups = (*shown.seats, *shown.votes, *filter(None, [shown.ahead]))
        offers = [*shown.actions, *(it for group in groups for it in group.offers)]
        for field in shown.options:
            others = [it for it in field.values if field.editable and not it.chosen]
            offers += [present.Offer(field.name, it.label, it.request) for it in others[:1]]
        if table.seat is None and table.status is Status.OVER and any(it.vacated for it in table.seats):
            offers.append(present.Offer("sit", "", do.Sit(person.title())))  # by the table's link or code
        return [it for it in offers if it.request]

    def take(self, bench, person, command, offer=None):
        before = copy(bench)
        try:
            told = tuple(bench.send(person, command, order=(1, 2, 3, 0)))
        except Refusal as refusal:
            if offer is None:
                raise
            if refusal.code != TOO_SOON:
                self.note("an offer is refused", person, command, refusal)
            return
        for law in LAWS:
            try:
                law(before, bench, person, offer, told)
            except Exception as error:
                self.note(law.__name__, person, command, error)
        for viewer in (*self.people, NEWCOMER):
            self.draw(bench.view(viewer), told, person, command)

    def draw(self, table, told, person, command):
        moment, language = kind_of_moment(table), next(self.languages)
        for front in (fronts.page, fronts.telegram, fronts.terminal):
            kinds = [moment, (moment[0], tuple(map(type, told))), (moment[0], kinds_of_seat(table))]
            if front is fronts.terminal:  # it takes ten times as long, so it tells fewer moments apart
                kinds = [(table.status, table.paused, *moment[1:3]), moment[0], *map(type, told)]
            if any([self.is_new(front, kind) for kind in kinds]):  # noqa: C419 (each is noted)
                try:
                    front(table, told, language)
                except Exception as error:
                    self.note(f"a table cannot be drawn: {front.__name__}", person, command, error)

    def note(self, fault, person, command, error):
        self.faults.setdefault(fault, f"after step {self.bench.table.seq}, {person}: {command}: {error!r}")


def kind_of_moment(table):
    """Two views that are alike in this, and in their seats, go through the same code."""
    game = table.game
    last = game and game.history and game.history[-1].choice
    return (
        (table.status, table.ended, table.paused, table.seat is None, table.stood_in, table.rematch_open),
        game and (game.stage, game.asked),
        last and (type(last), game.top is None and getattr(last, "kind", None)),
        game and (bool(game.hand), bool(game.out), bool(table.votes)),
    )


def kinds_of_seat(table):
    seats = frozenset(it and (it.computer, it.away, it.stand_in, it.vacated, it.unsure) for it in table.seats)
    return seats, table.alone, bool(table.carried), tuple(it.kind for it in table.votes)
