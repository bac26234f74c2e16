"""A championship evening with real cards, played by taps, and counted apart from the bot."""

import asyncio
import re
from collections import Counter
from random import Random

GUESTS = ("Oma", "Uncle Joe")


def sheet_of(person):
    return person.chat.saying("📝 Table")


def teams_on(sheet):
    return [it.split(" & ") for it in re.findall(r"(?m)^[🔶🔷] .*\d  (.+)$", sheet.text)[:2]]


async def tap(club, person, *labels):
    """On their own copy of their table's sheet. Gives the last toast."""
    for label in labels:
        toast = await club.tap(person, label, on=sheet_of(person))
    return toast


async def settle_down(club):
    await asyncio.sleep(2)
    await club.quiet()


class Championship:
    """`keep` is called with a name and a chat at each moment that is worth a picture."""

    def __init__(self, club, people, keep=lambda *_: None):
        self.club, self.people, self.keep = club, {it.name: it for it in people}, keep
        self.chance, self.victory, self.score = Random(3), Counter(), Counter()
        self.partners, self.wins = Counter(), Counter()

    async def open(self, *set_up):
        club, ann = self.club, self.club.ann
        await club.command(ann, "/tournament Pub championship")
        await club.press(ann, "Set it up", "Championship", *set_up)
        self.keep("setting up", club.group)
        await club.press(ann, "Done")
        await club.all_press(self.people.values(), "Sign up")
        await club.command(ann, f"/guest {', '.join(GUESTS)}")
        self.keep("signed up", club.group)
        await club.press(ann, "Start")

    def tables(self):
        """Each table's teams by name, as its players' phones show them."""
        sheets = map(sheet_of, self.people.values())
        return {int(re.search(r"Table (\d+)", it.text)[1]): teams_on(it) for it in sheets}

    def phones(self, team):
        return [self.people[it] for it in team if it in self.people]

    def count(self, teams, deals):
        """A deal is the first team's card points, or the mark of the team with a double victory."""
        victory, score = [0, 0], [0, 0]
        for deal in deals:
            points = {"🔶": (100, 0), "🔷": (0, 100)}.get(deal) or (deal, 100 - deal)
            for team in (0, 1):
                score[team] += points[team]
                higher = 3 if isinstance(deal, str) else 2
                victory[team] += 1 if deal == 50 else higher * (points[team] > 50)
        for team, names in enumerate(teams):
            self.partners[frozenset(names)] += 1
            for name in names:
                self.victory[name] += victory[team]
                self.score[name] += score[team]
                self.wins[name] += (victory[team], score[team]) > (victory[1 - team], score[1 - team])

    async def play(self, teams, deals=None):
        """Enters four deals, each by two taps, and reports them. Gives the deals and who is to answer."""
        deals = deals or [self.chance.choice([*range(0, 101, 5), "🔶", "🔷"]) for _ in range(4)]
        writer = self.phones(teams[0] + teams[1])[0]
        for deal in deals:
            await tap(
                self.club, writer, "➕", f"{deal} Double victory" if isinstance(deal, str) else str(deal)
            )
        await tap(self.club, writer, "Report")
        return deals, self.phones(teams[writer.name in teams[0]])

    async def play_and_confirm(self, teams):
        deals, others = await self.play(teams)
        if others:
            await tap(self.club, others[0], "Confirm")
        else:
            await self.club.press(self.club.ann, "Count this result")
        self.count(teams, deals)

    async def round(self, but=()):
        await settle_down(self.club)
        tables = self.tables()
        await asyncio.gather(*(self.play_and_confirm(tables[it]) for it in tables if it not in but))

    async def mistype_and_dispute(self, teams):
        """The second deal was 35 : 65, and goes in the wrong way round."""
        club = self.club
        _, (other, *_) = await self.play(teams, [60, 65, 50, "🔷"])
        self.keep("reported", other.chat)
        await tap(club, other, "Dispute")
        await club.crash()
        await settle_down(club)
        self.keep("disputed", club.group)
        await club.press(club.ann, "Correct", "2. 65")
        self.keep("correcting", club.group)
        await club.tap(club.ann, "35", on=club.group.showing("Remove round"))
        await club.press(club.ann, "Count this result")
        self.count(teams, [60, 35, 50, "🔷"])
        self.keep("settled", other.chat)

    def standings(self):
        rows = re.findall(r"(?m)^\d+\. (.+) · (\d+) VP · (\S+)$", self.club.group.saying("tandings").text)
        return [(name, int(victory), int(score.replace("−", "-"))) for name, victory, score in rows]
