"""How an event stands or has ended, in one form for nights and tournaments."""

from collections.abc import Iterable
from typing import Literal, TypeAlias

from msgspec import Struct

from tichu_core.club.matches import Share
from tichu_core.club.night import Night
from tichu_core.club.seating import Team
from tichu_core.club.sheets.sheet import Cards
from tichu_core.club.signups import Member
from tichu_core.club.tournament import Tournament

Event: TypeAlias = Night | Tournament
Stage: TypeAlias = Literal["sign_up", "running", "over"]


class Placing(Struct):
    team: Team
    place: int = 0
    wins: int = 0
    losses: int = 0
    draws: int = 0
    forfeits: int = 0
    difference: int = 0
    gave_up: bool = False  # withdrew or walked out, or never played
    victory: int = 0  # these two count under championship scoring only
    score: int = 0
    share: Share | None = None  # in duplicate
    winner: bool = False  # of the event; never before it is over, or if it was ended early


class Outcome(Struct, frozen=True):
    event: Event
    status: Stage
    standings: list[Placing]

    @property
    def winners(self) -> list[Team]:
        return [it.team for it in self.standings if it.winner]


class Played(Struct, frozen=True):
    """One person's game at a night."""

    member: Member
    won: bool
    margin: int
    left: bool = False
    drawn: bool = False
    victory: int = 0
    score: int = 0
    unnamed: int | None = None  # tells apart those who have been forgotten


def of_tournament(it: Tournament) -> Outcome:
    decided = [(match, match.result) for match in it.matches if match.result and match.number]
    came = {one for match, _ in decided for one in match.entrants if one not in match.forfeited}
    stayed = came - {*it.withdrawn, *(one for _, result in decided for one in result.left)}
    winners = it.leaders() if it.over and not it.stopped else []
    rows = [
        Placing(
            *(it.entrants[row.entrant], row.place, row.wins, row.losses, row.draws, row.forfeits),
            difference=row.difference,
            gave_up=row.entrant not in stayed,
            victory=row.victory,
            score=row.score,
            share=row.share,
            winner=row.entrant in winners,
        )
        for row in it.standings()
    ]
    return Outcome(it, "over" if it.over else "running" if it.round else "sign_up", rows)


def of_night(it: Night, games: Iterable[Played], in_play: bool) -> Outcome:
    """By wins, then fewer forfeits, then point difference, as in a tournament."""
    found: dict[tuple[str, int | None], Placing] = {}
    for game in games:
        row = found.setdefault((game.member.person, game.unnamed), Placing((game.member,)))
        row.wins += game.won
        row.losses += not game.won and not game.drawn
        row.draws += game.drawn
        row.victory += game.victory
        row.score += game.score
        row.forfeits += game.left
        row.gave_up |= game.left
        row.difference += max(0, game.margin) if game.won else min(0, game.margin)
    merits = {
        person: (-row.forfeits, row.victory, row.score)
        if it.cards is Cards.CHAMPIONSHIP
        else (2 * row.wins + row.draws, -row.forfeits, row.difference)
        for person, row in found.items()
    }
    for person, row in found.items():
        row.place = 1 + sum(other > merits[person] for other in merits.values())
    rows = sorted(found.values(), key=lambda row: (row.place, row.team[0].name))
    if in_play or not it.ended:
        return Outcome(it, "running" if it.seatings else "sign_up", rows)
    able = [row for row in rows if row.wins and not row.gave_up]
    for row in able:
        row.winner = row.place == able[0].place
    return Outcome(it, "over", rows)
