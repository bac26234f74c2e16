"""All screens agree on the score, and standings and ratings match an independent count."""

import asyncio
import re
from collections import Counter, defaultdict

from openskill.models import PlackettLuce

from tests.simulation import inside
from tests.simulation.laws import Law
from tests.simulation.ledger import describe

_CATCHING_UP = 45  # seconds
_SCORE = re.compile(r"Round (\d+) · 🔶 (-?\d+) : (-?\d+) 🔷")
_WON = re.compile(r"Games won: (\d+) of (\d+)")
_RATING = re.compile(r"^\S+ (\w+) ([\d,]+)\?? · won (\d+), lost (\d+)$", re.MULTILINE)
_MATCHPOINTS = re.compile(r"^\d+\. (.+) · \S+% · (\d*)(½?)/", re.MULTILINE)
_STANDING = re.compile(r"^\d+\. (.+) · (\d+)–(\d+) · (\S+)$", re.MULTILINE)


class Agreement(Law):
    last = True

    def __init__(self, world):
        super().__init__(world)
        self.scores = {}  # since when, by score, table, game and people
        self.any_score = set()
        self.on_page = {}  # when last, by name; a panel rests meanwhile
        self.totals = {}  # by table and `seq`
        self.sheets = []  # of games with real cards that have a winner, at the end

    def changed(self, before, sight):
        view, game = sight.view, sight.view.game
        if game is None:
            return
        counted = tuple(
            (view.carried or (0, 0))[team] + sum(it.score[team] for it in game.sheet) for team in (0, 1)
        )
        self.require(counted == game.totals, "the totals are the sum of the rounds", lambda: describe(sight))
        self.totals[view.id, view.seq] = game.totals
        self.any_score.add(_score(game))
        key = _score(game), view.id, view.games, sight.names
        if key not in self.scores or "sat" in sight.events:  # someone who left may have sat down again
            self.scores[key] = self.world.now()

    def written(self, message):
        if found := _SCORE.search(message.text):
            self.world.counts["scores read in chats"] += 1
            score = tuple(map(int, found.groups()))
            self.require(
                score in self.any_score,
                "a chat shows a score that its table had",
                f"{message.chat}: {message.text}",
            )

    def tick(self):
        """A panel does not stay behind."""
        now = self.world.now()
        self.on_page.update((it.name, now) for it in self.world.people if it.mini_app or it.chat.closed)
        for sight in self.ledger.playing():
            score, view = _score(sight.view.game), sight.view
            for name in sight.views:
                since = max(self.scores[score, view.id, view.games, sight.names], self.on_page.get(name, 0))
                if (
                    min(now - since, self.world.untroubled_for([name])) > _CATCHING_UP
                    and not self.ledger.disk
                ):
                    shown = (
                        _SCORE.search(it.text)
                        for it in reversed(self.world.named(name).chat.messages.values())
                    )
                    self.require(
                        any(it and tuple(map(int, it.groups())) == score for it in shown),
                        "every player's chat has the score",
                        f"{name}'s lacks that of {describe(sight)}",
                    )

    def sent(self, page, frame):
        if frame["type"] == "update" and frame["view"]["game"] and not frame["view"]["rematch_open"]:
            view, shown = frame["view"], tuple(frame["screen"]["sheet"]["totals"])
            true = self.totals.get((view["id"], view["seq"]), tuple(view["game"]["totals"]))
            if view["hidden"] and view["seat"] is None:  # someone who has just left
                true = 0, 0
            self.require(
                shown == true, "a page shows its table's score", f"{page.person}'s has {shown} for {true}"
            )

    async def finish(self):
        if self.ledger.playing():
            return
        await asyncio.sleep(30)
        self.sheets = [it for it in self.world.stored().sheets if it.winner is not None]
        for person in self.world.people:
            await self._check_figures(person)
        await self._check_ratings()
        for tournament in inside.finished(self.world.stored(), self.world.group):
            if inside.is_duplicate(tournament):
                await self._check_matchpoints(tournament)
            elif not inside.is_championship(tournament):
                await self._check_standings(tournament)

    def _count(self, name, rated):
        """The wins and losses that this person surely has, and how many games may count besides."""
        kept, sure, doubtful = self.ledger.kept, Counter(), 0
        for game in kept.games.values():
            if game.ended is None or name not in game.everyone or game.ended < kept.forgotten.get(name, 0):
                continue
            if game.last.deals:  # Daily and duplicate deals are in no career.
                continue
            if not game.plain or name in self.ledger.ever_asked_to_forget:
                doubtful += 1
            elif game.last.game.winner is not None and (game.rated or not rated):
                sure[game.won_by(name)] += 1
        for sheet in (it for it in self.sheets if name in it.names):
            if not sheet.plain or name in self.ledger.ever_asked_to_forget:
                doubtful += 1
            elif sheet.rated or not rated:
                self.world.counts["sheets counted"] += 1
                sure[sheet.winner == sheet.names.index(name) % 2] += 1
        return sure[True], sure[False], doubtful

    def _compare(self, name, wins, losses, rated):
        sure_wins, sure_losses, doubtful = self._count(name, rated)
        self.world.counts["rated results counted" if rated else "results counted"] += sure_wins + sure_losses
        self.require(
            wins >= sure_wins
            and losses >= sure_losses
            and wins + losses <= sure_wins + sure_losses + doubtful,
            f"{'/top' if rated else '/stats'} has each result once",
            f"{name} has {wins}–{losses}, for {sure_wins}–{sure_losses} and {doubtful} games that may count",
        )

    async def _check_figures(self, person):
        seen = len(person.chat.log)
        person.say("/stats")
        texts = lambda: (it.message.text for it in person.chat.log[seen:])  # noqa: E731
        text = await self.world.until(
            lambda: next((it for it in texts() if "📊" in it or "not finished" in it), None), 60
        )
        self.require(text, "/stats is answered", person.name)
        won = [tuple(map(int, it)) for it in _WON.findall(text or "")]
        self._compare(person.name, sum(it[0] for it in won), sum(it[1] - it[0] for it in won), rated=False)

    async def _check_ratings(self):
        if self.ledger.disk and len(self.world.groups) > 1:
            return  # The lost disk may have taken along all that tied the group's two ids together.
        message = await self.world.people[1].ask("/top", self.world.group, "ratings", 120)
        self.require(message, "/top is answered")
        shown = {
            name: (int(points.replace(",", "")), int(won), int(lost))
            for name, points, won, lost in _RATING.findall(message.text if message else "")
        }
        for person in self.world.people:
            self._compare(person.name, *shown.get(person.name, (0, 0, 0))[1:], rated=True)
        games = [it for it in self.ledger.kept.games.values() if it.ended is not None and it.rated]
        if all(it.plain for it in games) and not (self.ledger.ever_asked_to_forget or self.sheets):
            counted = _ratings(
                sorted((it for it in games if it.last.game.winner is not None), key=lambda it: it.ended)
            )
            points = {name: it[0] for name, it in shown.items()}
            self.require(points == counted, "ratings follow from the results", f"{points} for {counted}")

    async def _check_standings(self, tournament):
        message = await self.world.people[2].ask_for_standings(tournament.name)
        self.require(message, "the final standings are shown")
        wins, losses, difference = Counter(), Counter(), Counter()
        for number, _, sides, how, winners, score in inside.matches(tournament):
            if how == "played":
                self._check_match(tournament, number, score)
            for team, side in enumerate(sides if how else ()):
                for entrant in side:
                    won = (
                        score[team] > score[1 - team] if how in ("played", "entered") else entrant in winners
                    )
                    (wins if won else losses)[entrant] += 1
                    difference[entrant] += (max if won else min)(0, score[team] - score[1 - team])
        rows = _STANDING.findall(message.text if message else "")
        shown = [
            (int(won), int(it.replace("−", "-").replace(",", "")), int(lost)) for _, won, lost, it in rows
        ]
        counted = [(wins[it], difference[it], losses[it]) for it in {*wins, *losses}]
        self.world.counts["standings counted"] += 1
        merits = [
            (it[0], -forfeits, it[1])
            for it, forfeits in zip(shown, inside.forfeits(tournament), strict=False)
        ]
        in_order = merits == sorted(merits, reverse=True)
        same = sorted(it for it in shown if any(it)) == sorted(counted)
        forgot = self.ledger.ever_asked_to_forget
        self.require(
            forgot or (in_order and same), "standings follow from the results", f"{shown} for {counted}"
        )

    async def _check_matchpoints(self, tournament):
        """Counted from the sheets of its tables, unless someone left one or a game may have been voided."""
        message = await self.world.people[2].ask_for_standings(tournament.name)
        self.require(message, "the final standings are shown")
        games = {it.last.name: it for it in self.ledger.kept.games.values() if it.last}
        margins, counted = defaultdict(list), Counter()
        for number, round_, sides, how, *_ in inside.matches(tournament):
            game = games.get(inside.table_name(tournament, number))
            if how == "left" or self.ledger.voidings or self.ledger.disk or self.ledger.ever_asked_to_forget:
                return
            for deal, tally in enumerate(game.last.game.sheet if game and how == "played" else ()):
                for team, (pair,) in enumerate(sides):
                    margins[round_, deal, team].append((pair, tally.score[team] - tally.score[1 - team]))
        for rivals in margins.values():
            for pair, own in rivals:
                counted[" & ".join(pair)] += sum((own > it) + (own == it) / 2 for _, it in rivals) - 0.5
        rows = _MATCHPOINTS.findall(message.text if message else "")
        shown = Counter({pair: int(whole or 0) + 0.5 * bool(half) for pair, whole, half in rows})
        self.world.counts["matchpoints counted"] += bool(counted.total())
        self.require(rows and shown == counted, "matchpoints follow from the deals", f"{shown} for {counted}")

    def _check_match(self, tournament, number, score):
        ended = [
            it.last.game.totals
            for it in self.ledger.kept.games.values()
            if it.last and it.last.name == inside.table_name(tournament, number)
        ]
        ended += [
            (it.points(0)[1], it.points(1)[1]) for it in inside.sheets(tournament) if it.number == number
        ]
        self.require(
            score in ended,
            "a match has its game's score",
            f"match {number} has {score}",
        )


def _score(game):
    return len(game.sheet) + (game.stage != "over"), *game.totals


def _ratings(games):
    model = PlackettLuce()
    skills = defaultdict(model.rating)
    for game in games:
        teams = [game.starters[team::2] for team in (0, 1)]
        ranks = [float(team != game.last.game.winner) for team in (0, 1)]
        for team, after in zip(
            teams, model.rate([[skills[it] for it in team] for team in teams], ranks), strict=True
        ):
            skills.update(zip(team, after, strict=True))
    return {name: round(1000 + 40 * (it.mu - 25)) for name, it in skills.items()}
