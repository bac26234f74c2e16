"""A score sheet adds up and holds each round once, and a championship's standings follow from its sheets."""

import re
from collections import Counter

from tests.simulation import inside
from tests.simulation.laws import Law

_TOTAL = re.compile(r"^[🔶🔷] (?:\d+ VP · )?(\S+)  ", re.MULTILINE)
_ROUND = re.compile(r"^(?:\d+\. |From before:) (\S+) : (\S+)", re.MULTILINE)
_STANDING = re.compile(r"^\d+\. (.+) · (\d+) VP · (\S+)$", re.MULTILINE)
_FREE_WIN = 5, 200


class Sheets(Law):
    last = True

    def written(self, message):
        if message.text.startswith("📝") and (
            totals := tuple(map(_number, _TOTAL.findall(message.text)[:2]))
        ):
            self.world.counts["sheets read in chats"] += 1
            counted = tuple(sum(it[team] for it in _rounds(message)) for team in (0, 1))
            self.require(
                totals == counted or "admin has entered" in message.text, "a sheet adds up", message.text
            )

    async def finish(self):
        if self.ledger.typed_rounds:
            await self._check_kitchen_table()
        for it in inside.finished(self.world.stored(), self.world.group):
            if inside.is_championship(it):
                await self._check_standings(it)

    async def _check_kitchen_table(self):
        message = await self.ledger.scorer.ask("/sheet", words="Score sheet", within=60)
        self.require(message, "/sheet is answered")
        typed, shown = self.ledger.typed_rounds, _rounds(message) if message else []
        answered = [score for score, disk in typed.items() if disk in self.ledger.kept.disks]
        self.world.counts["typed rounds counted"] += len(answered)
        self.require(
            shown == [it for it in typed if it in shown]
            and (self.ledger.disk or set(answered) <= set(shown)),
            "a sheet has each round once",
            f"{shown} for {typed}",
        )

    async def _check_standings(self, tournament):
        message = await self.world.people[3].ask_for_standings(tournament.name)
        self.require(message, "a championship's standings are shown")
        victory, score, sheets = Counter(), Counter(), {it.number: it for it in inside.sheets(tournament)}
        for number, _, sides, how, winners, _ in inside.matches(tournament):
            for team, side in enumerate(sides if how else ()):
                points, total = sheets[number].points(team) if number in sheets else (0, 0)
                if how == "walkover" and number in sheets and not sheets[number].called_off:
                    points, total = 0, 0
                for entrant in side:
                    if how == "played":
                        gains = points, total
                    else:
                        gains = (
                            map(max, (points, total), _FREE_WIN) if entrant in winners else (0, min(0, total))
                        )
                    for counter, gain in zip((victory, score), gains, strict=True):
                        counter[" & ".join(entrant)] += gain
        rows = _STANDING.findall(message.text if message else "")
        shown = {name: (int(points), _number(total)) for name, points, total in rows}
        merits = [
            (-missed, int(it[1])) for it, missed in zip(rows, inside.forfeits(tournament), strict=False)
        ]
        in_order = merits == sorted(merits, reverse=True)
        self.world.counts["championships counted"] += 1
        self.require(
            self.ledger.ever_asked_to_forget
            or (rows and in_order and all(it == (victory[name], score[name]) for name, it in shown.items())),
            "victory points follow from the sheets",
            f"{shown} for {victory} and {score}",
        )


def _rounds(message):
    return [(_number(a), _number(b)) for a, b in _ROUND.findall(message.text)]


def _number(text):
    return int(text.replace("−", "-"))
