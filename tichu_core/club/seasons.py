"""A club's seasons, and who leads one. Outside the dates that a club has set, a season is a quarter year."""

from collections.abc import Callable, Iterable, Sequence, Set
from datetime import date, timedelta
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from tichu_core.club.matches import How
from tichu_core.club.naming import game_at
from tichu_core.club.outcomes import Outcome
from tichu_core.club.sheets.sheet import Sheet
from tichu_core.club.signups import Member
from tichu_core.club.tournament import FORGOTTEN, Tournament, table_id
from tichu_core.rules.refusal import Refusal

LONGEST = 731  # days
MINIMUMS = (1, 5, 10, 20)  # of games
# By place. Everyone else who has played to the end gets one point.
TOURNAMENT_POINTS, NIGHT_POINTS = (12, 9, 7, 5, 4, 3, 2), (4, 3, 2)
ONE_DAY = timedelta(1)


class Season(Struct, frozen=True, order=True):
    first: date
    last: date
    minimum: int = 1  # of games, to be ranked

    @property
    def quarter(self) -> int | None:
        """From 1, if it is exactly one."""
        whole = _quarter(self.first)
        return (self.first.month + 2) // 3 if (whole.first, whole.last) == (self.first, self.last) else None


Seasons: TypeAlias = tuple[Season, ...]  # in order, and none overlaps another


class Row(Struct):
    member: Member
    wins: int = 0
    losses: int = 0
    draws: int = 0
    points: int = 0
    place: int = 0  # 0 with too few games

    @property
    def games(self) -> int:
        return self.wins + self.losses + self.draws


class Held(Struct, frozen=True):
    """The figures of someone forgotten, in a season that was over. They keep everyone else in their place."""

    season: Season
    wins: int
    losses: int
    draws: int
    points: int
    person: str = ""  # only until the rest of them is erased

    @property
    def row(self) -> Row:
        return Row(replace(FORGOTTEN, person=self.person), self.wins, self.losses, self.draws, self.points)


def season_on(seasons: Seasons, day: date) -> Season:
    found = _quarter(day)
    for it in seasons:
        if it.first <= day <= it.last:
            return it
        if it.last < day:
            found = Season(max(found.first, it.last + ONE_DAY), found.last, it.minimum)
        else:
            found = replace(found, last=min(found.last, it.first - ONE_DAY))
    return found


def with_dates(seasons: Seasons, first: date, last: date, today: date) -> Seasons:
    """Sets the present season's dates or, if they are still to come, the next one's.

    The other of the two keeps the days that are left to it.
    """
    past, present = [it for it in seasons if it.last < today], season_on(seasons, today)
    if last < max(first, today) or (last - first).days >= LONGEST:
        raise Refusal("club.refusal.season_dates", days=LONGEST)
    if past and first <= past[-1].last:
        raise Refusal("club.refusal.season_overlaps")
    new = Season(first, last, present.minimum)
    if first > today:
        return (*past, replace(present, last=min(present.last, first - ONE_DAY)), new)
    coming = (it for it in seasons if it.first > today and it.last > last)
    return (*past, new, *(replace(it, first=max(it.first, last + ONE_DAY)) for it in coming))


def with_minimum(seasons: Seasons, minimum: int, today: date) -> Seasons:
    """From the present season on."""
    coming = {season_on(seasons, today), *(it for it in seasons if it.last >= today)}
    past = (it for it in seasons if it.last < today)
    return (*past, *(replace(it, minimum=minimum) for it in sorted(coming)))


def table(
    season: Season,
    games: Iterable[Row],
    events: Sequence[Outcome],
    hidden: Set[str],
    counts: Callable[[str], bool],
    held: Iterable[Held] = (),
) -> list[Row]:
    """By points for places, then wins over losses, then wins. `games` are those that have results.

    `counts` says whether the game with an id has any that count, in whichever season.
    """
    rows = {it.member.person: it for it in games}
    for outcome in events:
        _add_places(rows, outcome)
        if outcome.event.real:
            _add_draws(rows, outcome.event.sheets)
        elif isinstance(outcome.event, Tournament):
            _add_entered(rows, outcome.event, counts)
    shown = [it.row for it in held if it.season == season]
    hidden = {"", *hidden, *(it.member.person for it in shown)}
    shown += [it for person, it in rows.items() if person not in hidden]

    def merit(it: Row) -> tuple[bool, int, int, int]:
        return it.games >= season.minimum, it.points, it.wins - it.losses, it.wins

    merits = list(map(merit, shown))
    for it, own in zip(shown, merits, strict=True):
        it.place = 1 + sum(other > own for other in merits) if own[0] else 0
    return sorted(sorted(shown, key=lambda it: it.member.name), key=merit, reverse=True)


def winners(rows: Iterable[Row]) -> list[Member]:
    return [it.member for it in rows if it.place == 1 and it.wins]


def _add_places(rows: dict[str, Row], outcome: Outcome) -> None:
    """Whoever gave up gets nothing and holds nobody down. An event that nobody won gives no points."""
    scale = TOURNAMENT_POINTS if isinstance(outcome.event, Tournament) else NIGHT_POINTS
    stayed = [it for it in outcome.standings if not it.gave_up] if outcome.winners else []
    ranks = [(not it.winner, it.place) for it in stayed]
    for placing, rank in zip(stayed, ranks, strict=True):
        ahead = sum(other < rank for other in ranks)
        for member in placing.team:
            rows.setdefault(member.person, Row(member)).points += scale[ahead] if ahead < len(scale) else 1


def _add_draws(rows: dict[str, Row], sheets: Iterable[Sheet]) -> None:
    """A sheet's wins and losses are among the games."""
    for it in (each for each in sheets if each.counts and each.leader is None):
        for member in it.players:
            rows.setdefault(member.person, Row(member)).draws += 1


def _add_entered(rows: dict[str, Row], it: Tournament, counts: Callable[[str], bool]) -> None:
    """The matches that no game's result stands for: those that were typed in, and duplicate's."""
    for match in it.matches:
        if match.result is None:
            continue
        typed = match.result.how is How.ENTERED
        if match.result.deals or (typed and not (match.attempt and counts(game_at(table_id(it, match))))):
            for team, side in enumerate(match.sides):
                won, drawn = side[0] in match.result.winners, not match.result.winners
                for member in it.team(match, team):
                    row = rows.setdefault(member.person, Row(member))
                    row.wins += won
                    row.draws += drawn
                    row.losses += not won and not drawn


def _quarter(day: date) -> Season:
    first = date(day.year, day.month - (day.month - 1) % 3, 1)
    return Season(first, (first + timedelta(95)).replace(day=1) - ONE_DAY)
