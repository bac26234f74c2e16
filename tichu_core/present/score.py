"""The score sheet: how each round's score adds up. Team 0 comes first, on every screen and for everyone."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct

from tichu_core.rules.choices import GRAND_STAKE
from tichu_core.rules.round import Tally
from tichu_core.rules.seats import SEATS, PerSeat, Score, Seat
from tichu_core.table.source import Kind
from tichu_core.table.view import TableView
from tichu_core.text import Words


class CallResult(Struct, frozen=True):
    seat: Seat
    stake: int
    made: bool | None  # None until someone is out
    text: str  # without the caller's name: `Tichu`, `Tichu ✓`, `Grand Tichu ✗`


class ScorePart(Struct, frozen=True):
    label: str
    score: Score


class SheetRound(Struct, frozen=True):
    number: int
    parts: tuple[ScorePart, ...]  # the card points or the double victory, then each call: they sum to `score`
    score: Score
    totals: Score  # after it
    calls: tuple[CallResult, ...]
    out: tuple[Seat, ...]
    double_victory: int | None  # the team that made one


class ScoreSheet(Struct, frozen=True):
    teams: tuple[str, str]
    goal: str  # `To 1,000`
    carried: Score | None  # from before the first of `rounds`
    rounds: tuple[SheetRound, ...]
    totals: Score
    winner: int | None
    resume_code: str | None


def call_results(words: Words, calls: PerSeat[int], out: Sequence[Seat]) -> tuple[CallResult, ...]:
    """The calls of a round, finished or not. A call has failed as soon as another player is out."""
    found = []
    for seat in SEATS:
        if calls[seat]:
            made = out[0] == seat if out else None
            text = words.text("core.grand" if calls[seat] == GRAND_STAKE else "core.tichu")
            if made is not None:
                text = words.text("present.score.made" if made else "present.score.failed", call=text)
            found.append(CallResult(seat, calls[seat], made, text))
    return tuple(found)


def score_sheet(words: Words, table: TableView) -> ScoreSheet:
    game, names = table.game, words.names(table)
    totals, rounds = table.carried or (0, 0), []
    for number, tally in enumerate(game.sheet if game else (), 1):
        totals = (totals[0] + tally.score[0], totals[1] + tally.score[1])
        rounds.append(sheet_round(words.language, names, number, tally, totals))
    options = game.rules if game else table.options.rules
    goal = "present.score.goal" if options.rounds else "present.option.target.summary"
    return ScoreSheet(
        (str(words.team(names, 0)), str(words.team(names, 1))),
        words.text("daily.goal", deals=table.deals)
        if table.kind is Kind.DAILY
        else words.text("duplicate.goal", deals=table.deals)
        if table.kind is Kind.MATCH and table.deals
        else words.text(goal, value=words.number(options.target), rounds=options.rounds),
        table.carried,
        tuple(rounds),
        game.totals if game else totals,
        game.winner if game else None,
        table.resume_code,
    )


@lru_cache(maxsize=4096)  # every update of a page has the whole sheet
def sheet_round(language: str, names: PerSeat[str], number: int, tally: Tally, totals: Score) -> SheetRound:
    words = Words(language)
    calls = call_results(words, tally.calls, tally.out)
    label = words.text("present.score.double_victory" if tally.double_victory else "present.score.cards")
    parts = [ScorePart(label, tally.points)]
    for call in calls:
        points = call.stake if call.made else -call.stake
        label = words.text("present.score.call", name=names[call.seat], call=call.text)
        parts.append(ScorePart(label, (0, points) if call.seat % 2 else (points, 0)))
    double = tally.out[0] % 2 if tally.double_victory else None
    return SheetRound(number, tuple(parts), tally.score, totals, calls, tally.out, double)
