"""A club of 25 plays a six-week league and a cup by taps, and keeps its own count from its chats."""

import asyncio
import contextlib
import csv
import re
import time
from collections import Counter, defaultdict
from datetime import UTC, datetime
from functools import partial
from random import Random
from unittest import mock

from openskill.models import PlackettLuce

from tests.telegram_front import tapping
from tichu_core.host.host import Host
from tichu_core.host.tasks import BackgroundTasks
from tichu_core.rules.cards import card_of, gather
from tichu_core.rules.round import Deal
from tichu_core.table.pace import DAY

_MONDAY = datetime(2031, 1, 6, 18, tzinfo=UTC).timestamp()
_LATE = frozenset(("Wen", "Yan"))  # who forfeit the first round
_MATCH = re.compile(r"Match (\d+) · waiting.*\n🔶 (\w+) & (\w+)\n🔷 (\w+) & (\w+)")
_TOTAL = re.compile(r"^[🔶🔷] (-?\d+)  \w+ & \w+", re.MULTILINE)
_ROW = re.compile(r"^\d+\. (\w+) & (\w+) · (\d+)–(\d+) · (\S+)$", re.MULTILINE)


@contextlib.contextmanager
def rigged():
    """The date follows the loop's clock, and every hand is a long straight, so that a game takes few taps."""
    loop, chance = asyncio.get_running_loop(), Random(1)

    def deal():
        hands = [
            [special, *(card_of(rank, (seat + rank) % 4) for rank in range(2, 15))]
            for seat, special in enumerate(chance.sample((0, 1, 54, 55), 4))
        ]
        return Deal(tuple(gather(hand[:8]) for hand in hands), tuple(map(gather, hands)))

    opening = Host.open
    with (
        mock.patch.object(time, "time", lambda: _MONDAY + loop.time()),
        mock.patch.object(Host, "open", lambda *a, **named: opening(*a, **named, dealer=deal)),
    ):
        yield


class Season:
    def __init__(self, club, online, keep=lambda chat: None):
        """`online(event, match)` says which are played with the bot. The others have real cards."""
        self.club, self.online, self.keep, self.chance = club, online, keep, Random(2)
        self.results = {}  # (the two pairs' names, their scores, whether it is rated) by event and match
        self.byes = []

    async def play(self):
        club, ann = self.club, self.club.ann
        people = await club.members(25)
        pairs = list(zip(people[::2], people[1::2], strict=False))
        await club.command(ann, "/timezone Zurich")
        await club.command(ann, "/season 6 January to 16 February")
        await club.press(ann, "February 16")
        await club.command(ann, "/club")
        self.keep(club.group)
        await club.press(ann, "All options", "300", "Done")
        await self._open("League", pairs[:11], "Over weeks", "6")
        for week in range(1, 7):
            began = club.telegram.now()
            await club.press(ann, "Start" if week == 1 else "Next round")
            drawn = club.group.saying(f"League · round {week} of 6")
            self.byes += re.findall(r"counts as a win: (\w+) & (\w+)", drawn.text)
            self.keep(club.group)
            if week == 1:
                await club.all_press(people[22:], "Be a reserve")
                await club.press(ann, "Manage", "Late entry", *(it.name for it in pairs[11]))
                self.keep(club.group)
                self.keep(ann.chat)
            if week == 3:
                await self._cup(pairs[:4])
            await self._round("League", drawn, crash=week == 4)
            self.keep(club.group)
            if week == 2:
                await self._dispute(int(_MATCH.search(drawn.text)[1]))
            await club.skip(began + 7 * DAY - club.telegram.now())
        self.keep(club.group)

    def standings(self, event):
        """(Wins, losses, point difference) by pair."""
        rows = defaultdict(Counter)
        for (name, _), (pairs, score, _) in self.results.items():
            for team, pair in enumerate(pairs if name == event else ()):
                margin = score[team] - score[1 - team]
                rows[frozenset(pair)].update(wins=margin > 0, losses=margin < 0, difference=margin)
        for pair in self.byes if event == "League" else ():
            rows[frozenset(pair)].update(wins=1)
        return {pair: (it["wins"], it["losses"], it["difference"]) for pair, it in rows.items()}

    def ratings(self):
        model = PlackettLuce()
        skills = defaultdict(model.rating)
        for pairs, score, _ in (it for it in self.results.values() if it[2]):
            after = model.rate(
                [[skills[name] for name in pair] for pair in pairs],
                scores=[float(it == max(score)) for it in score],
            )
            for pair, team in zip(pairs, after, strict=True):
                skills.update(zip(pair, team, strict=True))
        return {name: round(1000 + 40 * (it.mu - 25)) for name, it in skills.items()}

    def shown(self, event):
        """The final standings as the group was sent them, in their order."""
        rows = _ROW.findall(self.club.group.saying(f"{event} · Final standings").text)
        return {frozenset(it[:2]): tuple(int(n.replace("−", "-")) for n in it[2:]) for it in rows}

    async def exported(self):
        file = (await self.club.command(self.club.bob, "/export")).document[1]
        return list(csv.DictReader(file.decode("utf-8-sig").splitlines()))

    async def _open(self, name, pairs, *settings):
        club = self.club
        await club.command(club.ann, f"/tournament {name}")
        await club.all_press([first for first, _ in pairs], "As a pair")
        message = club.group.showing("As a pair")
        for answer in [second.tap(message, f"With {first.name}") for first, second in pairs]:
            await answer
        await club.press(club.ann, "Set it up", *settings, "Done")
        self.keep(club.group)

    async def _cup(self, pairs):
        club = self.club
        await self._open("Cup", pairs, "Knock-out")
        for label, stage in (("Start", "Semi-finals"), ("Next round", "Final")):
            await club.press(club.ann, label)
            await self._round("Cup", club.group.saying(f"Cup · {stage}\n"))
            self.keep(club.group)

    async def _round(self, event, drawn, crash=False):
        club, named = self.club, {it.name: it for it in self.club.people}
        matches = [(int(number), (names[:2], names[2:])) for number, *names in _MATCH.findall(drawn.text)]
        async with BackgroundTasks() as tasks:
            games = [
                tasks.start(self._game(event, number, [[named[it] for it in pair] for pair in pairs]))
                for number, pairs in matches
                if self.online(event, number)
            ]
            if crash:
                await asyncio.sleep(8)
                assert await club.playing()
                await club.crash()
            await asyncio.gather(*games)
        for number, pairs in (it for it in matches if not self.online(event, it[0])):
            score = (305 + 5 * number, 95 - 5 * number)[:: self.chance.choice((1, -1))]
            await club.command(club.ann, f"/result {event} {number} {score[0]} {score[1]}")
            self.results[event, number] = pairs, score, False
        await club.quiet()

    async def _game(self, event, number, pairs):
        """One player calls Grand Tichu and plays out, and then their partner. The other two pass."""
        caller, partner = self.chance.choice(pairs)
        four, seen = [*pairs[0], *pairs[1]], pairs[0][0].chat.last.id

        def totals():
            messages = (it for it in pairs[0][0].chat.from_bot if it.id > seen and it.photo)
            return next(filter(None, (_TOTAL.findall(it.text) for it in messages)), None)

        def choosing(person):
            def choose(panel):
                eager = person is caller or (person is partner and "🥇" in panel.text)
                return max(
                    tapping.moves(panel), key=lambda it: ((it.style == "success") != eager, len(it.text))
                )

            return choose

        for person in four:
            call = next(
                it for it in reversed(person.chat.from_bot) if event in it.text and it.button("Ready")
            )
            await person.tap(call, "Ready")
        for label in ("📣 Grand", "Yes, call Grand"):
            await caller.tap(await caller.chat.until(partial(caller.chat.showing, label)), label)
        await asyncio.gather(*(tapping.play(it, 0.3, choose=choosing(it), until=totals) for it in four))
        names = tuple([it.name for it in pair] for pair in pairs)
        self.results[event, number] = names, tuple(map(int, totals())), True

    async def _dispute(self, number):
        """The losers of a game show that it should have gone to them, and the organiser turns it round."""
        club, (pairs, score, rated) = self.club, self.results["League", number]
        await club.command(club.ann, f"/result {number} {score[1]} {score[0]}")
        self.keep(club.group)
        await club.press(club.ann, "Yes, save it")
        self.results["League", number] = pairs, score[::-1], rated
        self.keep(club.group)
        self.keep(next(it.chat for it in club.people if it.name == pairs[0][0]))


async def check(season):
    """Holds all that the club was told against its own count."""
    points, rows = Counter(), await season.exported()
    for event in ("League", "Cup"):
        counted, shown = season.standings(event), season.shown(event)
        assert shown == counted
        merits = {pair: (wins, pair != _LATE, difference) for pair, (wins, _, difference) in counted.items()}
        assert [merits[it] for it in shown] == sorted(merits.values(), reverse=True)
        assert counted == {
            frozenset((it["player_1"], it["player_2"])): tuple(
                int(it[key]) for key in ("wins", "losses", "difference")
            )
            for it in rows
            if (it["kind"], it["event"]) == ("standing", event)
        }
        for pair, merit in merits.items():
            ahead = sum(other > merit for other in merits.values())
            points.update(dict.fromkeys(pair, (12, 9, 7, 5, 4, 3, 2, 1)[min(ahead, 7)]))
    assert {
        (it["event"], int(it["match"])): (int(it["score"]), int(it["opponent_score"]))
        for it in rows
        if it["kind"] == "game" and it["how"] != "bye"
    } == {key: score for key, (_, score, _) in season.results.items()}
    for kind, counted in (("rating", season.ratings()), ("season", points)):
        assert {it["player_1"]: int(it["points"]) for it in rows if it["kind"] == kind} == counted
    best = season.club.group.saying("Best of the season").text.splitlines()[1].partition(": ")[2]
    assert {points[name] for name in best.split(", ")} == {max(points.values())}
    top = (await season.club.command(season.club.bob, "/top")).text
    listed = {name: int(it) for name, it in re.findall(r"(\w+) (\d+)\?? · won", top)}
    assert listed and listed.items() <= season.ratings().items()
