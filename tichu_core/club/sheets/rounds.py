"""A round with real cards: what it can score, in the ordinary way or the championship's."""

from collections import defaultdict
from functools import cache
from itertools import product

from msgspec import Struct

from tichu_core.rules.choices import GRAND_STAKE, TICHU_STAKE
from tichu_core.rules.refusal import Refusal
from tichu_core.rules.score import DOUBLE_VICTORY
from tichu_core.rules.seats import SEATS, PerSeat, Score, Seat, team_of

CARD_POINTS = range(-25, 126, 5)  # of one team; the other has the rest of 100
NO_CALLS: PerSeat[int] = (0, 0, 0, 0)
_CHAMPIONSHIP_DOUBLE = 100
_MOST_NEAREST = 2


class Round(Struct, frozen=True, omit_defaults=True):
    """One that was typed has only its score and, where victory points depend on it, its double victory."""

    score: Score
    double: int | None = None  # the team that made a double victory
    calls: PerSeat[int] = NO_CALLS  # their stakes
    made: Seat | None = None  # whose call was made

    @property
    def victory(self) -> Score:
        """The victory points that it gives under championship scoring."""
        a, b = self.score
        if self.double is not None:
            return (0, 3) if self.double else (3, 0)
        return (1, 1) if a == b else (2, 0) if a > b else (0, 2)


def stakes(championship: bool) -> tuple[int, ...]:
    return (0, TICHU_STAKE) if championship else (0, TICHU_STAKE, GRAND_STAKE)


def possible_makers(calls: PerSeat[int], double: int | None) -> list[Seat | None]:
    """The callers who can have gone out first, and None if someone who did not call can have."""
    able = [seat for seat in SEATS if double in (None, team_of(seat))]
    return sorted({seat if calls[seat] else None for seat in able}, key=lambda it: 4 if it is None else it)


def scored(
    cards: int, double: int | None, calls: PerSeat[int], made: Seat | None, championship: bool
) -> Round:
    """`cards` are the first team's card points, which do not count in a double victory."""
    possible = cards in CARD_POINTS and made in possible_makers(calls, double)
    if not possible or not set(calls) <= set(stakes(championship)):
        raise Refusal("club.refusal.changed")
    teams = [cards, 100 - cards] if double is None else [0, 0]
    if double is not None:
        teams[double] = _CHAMPIONSHIP_DOUBLE if championship else DOUBLE_VICTORY
    for seat, stake in enumerate(calls):
        teams[team_of(seat)] += stake if seat == made else -stake
    return Round((teams[0], teams[1]), double, calls, made)


def readings(score: Score, championship: bool) -> list[Round]:
    """The rounds that two typed scores can stand for: several only if their victory points differ."""
    doubles = _doubles_by_score(championship).get(score)
    if doubles is None:
        raise _impossible(score, championship)
    return (
        [Round(score, double) for double in (None, 0, 1) if double in doubles]
        if championship
        else [Round(score)]
    )


def nearest(score: Score, championship: bool) -> list[Score]:
    apart = {it: abs(it[0] - score[0]) + abs(it[1] - score[1]) for it in _doubles_by_score(championship)}
    least = min(apart.values())
    closest = [it for it, distance in apart.items() if distance == least]
    # A slip is mostly in one number, so those that keep the other come first.
    return sorted(closest, key=lambda it: (it[0] != score[0], it[1] != score[1], it))[:_MOST_NEAREST]


def _impossible(score: Score, championship: bool) -> Refusal:
    if any(points % 5 for points in score):
        why = "not_fives"
    elif sum(score) % 100:
        why = "not_hundreds"
    else:
        why = "no_championship_round" if championship else "no_round"
    closest = ", ".join(map(written, nearest(score, championship)))
    return Refusal(f"sheet.refusal.{why}", score=written(score), nearest=closest)


def written(score: Score) -> str:
    return f"{score[0]} : {score[1]}".replace("-", "−")


@cache
def _doubles_by_score(championship: bool) -> dict[Score, set[int | None]]:
    found: dict[Score, set[int | None]] = defaultdict(set)
    endings = [*((cards, None) for cards in CARD_POINTS), (0, 0), (0, 1)]
    for (cards, double), (a, b, c, d) in product(endings, product(stakes(championship), repeat=4)):
        for made in possible_makers((a, b, c, d), double):
            found[scored(cards, double, (a, b, c, d), made, championship).score].add(double)
    return dict(found)
