"""A tournament's matches, and the standings that they add up to. An entrant is its number, by seed from 0."""

from collections import Counter
from collections.abc import Iterable, Mapping
from enum import StrEnum
from fractions import Fraction
from typing import TypeAlias

from msgspec import Struct

from tichu_core.rules.seats import Score

Side: TypeAlias = tuple[int, ...]  # one pair, or two individuals
Sides: TypeAlias = tuple[Side, Side]  # the second is empty in a bye


class How(StrEnum):
    PLAYED = "played"
    ENTERED = "entered"  # by the organiser
    WALKOVER = "walkover"
    LEFT = "left"  # someone walked out of it
    BYE = "bye"


class Share(Struct, frozen=True, array_like=True):
    """The matchpoints that a pair has, and those that it could have had. Both are in halves."""

    earned: int = 0
    possible: int = 0

    def __add__(self, other: "Share") -> "Share":
        return Share(self.earned + other.earned, self.possible + other.possible)

    @property
    def part(self) -> Fraction:
        """A pair that has not been compared with any is average."""
        return Fraction(self.earned, self.possible) if self.possible else Fraction(1, 2)


class Result(Struct, frozen=True, omit_defaults=True):
    how: How
    winners: tuple[int, ...]  # in a walkover, all who came; in a draw, nobody
    score: Score = (0, 0)
    left: tuple[int, ...] = ()  # who walked out
    unopposed: bool = False  # a walkover that a withdrawal brought, so nobody had to come
    victory: Score = (0, 0)  # victory points, under championship scoring
    deals: tuple[Score, ...] = ()  # in duplicate, the scores of those that count


class Appointment(Struct, frozen=True, omit_defaults=True):
    at: int  # in seconds since 1970
    yes: tuple[str, ...] = ()
    rung: bool = False


class Match(Struct, frozen=True, omit_defaults=True):
    number: int  # counted from 1 through the tournament; 0 for a bye
    round: int
    sides: Sides
    deadline: float | None = None  # for those who have not come
    came: tuple[tuple[str, float], ...] = ()  # who has said that they are ready, and when they last did
    attempt: int = 0  # counts its tables, since a game that is given up is played again
    playing: bool = False
    result: Result | None = None
    before: Result | None = None  # the result that the organiser's last entry replaced
    edits: int = 0  # counts changes of the result, so that a button can name the one it was drawn for
    reminded: bool = False  # of this deadline
    queued: bool = False  # it is to be made up for, once its players have no other match
    voided: Result | None = None  # of its last game, until it is played again
    appointment: Appointment | None = None
    sealed: Result | None = None  # in duplicate: it has finished, and stays in play until its round closes
    seen: tuple[str, ...] = ()  # who sat at its table, while it is sealed

    @property
    def entrants(self) -> Side:
        return (*self.sides[0], *self.sides[1])

    @property
    def forfeited(self) -> Side:
        if self.result and self.result.how is How.WALKOVER:
            return tuple(it for it in self.entrants if it not in self.result.winners)
        return self.result.left if self.result else ()


class Standing(Struct):
    entrant: int
    place: int = 0  # shared by those who are level
    wins: int = 0  # a bye and a walkover count as wins by no points
    losses: int = 0
    difference: int = 0
    byes: int = 0
    draws: int = 0  # each counts as half a win
    forfeits: int = 0
    free_wins: int = 0  # those without playing
    victory: int = 0  # these two are counted under championship scoring only
    score: int = 0
    share: Share | None = None  # in duplicate


def standings(entrants: int, matches: Iterable[Match], missed: Mapping[int, int] = {}) -> list[Standing]:
    """By wins, fewer forfeits, point difference, and then the matches between those who are level.

    `missed` counts the rounds that each has given up by withdrawing.
    """
    rows = [Standing(entrant, forfeits=missed.get(entrant, 0)) for entrant in range(entrants)]
    beaten: list[tuple[int, int]] = []
    for match in matches:
        if (result := match.result) is None:
            continue
        drawn, forfeited = result.how in (How.ENTERED, How.PLAYED) and not result.winners, match.forfeited
        for team, side in enumerate(match.sides):
            margin = result.score[team] - result.score[1 - team]
            for row in (rows[entrant] for entrant in side):
                won = row.entrant in result.winners
                row.wins += won
                row.losses += not won and not drawn
                row.draws += drawn
                row.difference += max(0, margin) if won else min(0, margin)
                row.byes += result.how is How.BYE
                row.forfeits += row.entrant in forfeited
                row.free_wins += won and result.how in (How.BYE, How.WALKOVER)
                beaten += [
                    (row.entrant, it) for it in match.sides[1 - team] if won and it not in result.winners
                ]
    merits = [(2 * it.wins + it.draws, -it.forfeits, it.difference) for it in rows]
    between = Counter(winner for winner, loser in beaten if merits[winner] == merits[loser])
    ranks = [(*merit, between[entrant]) for entrant, merit in enumerate(merits)]
    for row in rows:
        row.place = 1 + sum(it > ranks[row.entrant] for it in ranks)
    return sorted(rows, key=lambda row: row.place)
