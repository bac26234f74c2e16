"""Which games are rated, and for whom, so that nobody gains by leaving, closing or staying away."""

from collections.abc import Iterable

from msgspec import Struct

from tichu_core.rules.seats import SEATS, Seat, team_of
from tichu_core.table.current import Departure, How, Unrated
from tichu_core.table.fairness import why_unrated
from tichu_core.table.options import Timer
from tichu_core.table.pace import HOUR
from tichu_core.table.source import Kind
from tichu_core.table.state import Status, Table
from tichu_core.table.view import TableView

# The share of moves by stand-ins past which a game is not rated. One team cannot reach the first by
# staying away once it is behind, and reaches the second only by hardly having come.
STAND_INS_AT_TABLE, STAND_INS_IN_TEAM = 0.5, 0.9
ABANDONED_AFTER = HOUR


class Verdict(Struct, frozen=True):
    """A win or a loss that counts for a rating."""

    seat: Seat
    person: str
    name: str
    won: bool


def why_game_is_unrated(table: Table) -> Unrated | None:
    """For a game that has ended. A loss in one that stand-ins played is rated all the same."""
    if why := why_unrated(table):
        return why
    left = {it.seat for it in forfeits(table)}
    stayed = [seat for seat in SEATS if seat not in left]
    teams = [team for team in ((0, 2), (1, 3)) if left.isdisjoint(team)]
    absent = any(_share_of_stand_ins(table, team) > STAND_INS_IN_TEAM for team in teams)
    return Unrated.STAND_INS if absent or _share_of_stand_ins(table, stayed) > STAND_INS_AT_TABLE else None


def forfeits(table: Table, unless_replaced: bool = False) -> list[Departure]:
    """Those who began the game and walked out of it, in order. Following an opponent out is no forfeit."""
    last = {it.person: it for it in table.current.departures}
    gone = [
        it
        for it in table.current.departures
        if it is last[it.person]
        and it.person == table.current.starters[it.seat]
        and (it.how is How.CLOSED or (it.how is How.LEFT and table.seat_of(it.person) is None))
        and not (unless_replaced and it.how is How.LEFT and it.seat in table.people)
    ]
    return [it for it in gone if team_of(it.seat) == team_of(gone[0].seat)]


def winning_team(table: Table) -> int | None:
    """Of a game that was played to its end. In a tournament, a side that walked out has lost it."""
    if table.game is None or table.game.winner is None:
        return None
    left = forfeits(table, unless_replaced=True) if table.source.kind is Kind.MATCH else []
    return 1 - team_of(left[0].seat) if left else table.game.winner


def verdicts(table: Table) -> list[Verdict]:
    """Whom an ended game counts for. Neither a substitute nor the one whom they replaced is rated."""
    why, winner = why_game_is_unrated(table), winning_team(table)
    if not table.club or why not in (None, Unrated.STAND_INS):
        return []
    forfeited = forfeits(table)
    found = {it.seat: Verdict(it.seat, it.person, it.name, won=False) for it in forfeited}
    names = {it.person: it.name for it in table.current.departures if it.how is How.LEFT}
    for seat, person in enumerate(table.current.starters):
        if person is None or seat in found:
            continue
        seated = table.seat_of(person) == seat
        name = table.sitter(seat).name if seated else names.get(person)
        if winner is not None and seated:
            won = winner == team_of(seat)
        elif winner is None and forfeited and team_of(seat) != team_of(forfeited[0].seat):
            won = True
        else:
            continue
        if name and (not why and played_half(table, seat) if won else table.current.own_moves[seat]):
            found[seat] = Verdict(seat, person, name, won)
    return [found[seat] for seat in sorted(found)]


def played_half(table: Table, seat: Seat) -> bool:
    """Whether a seat's person has made enough of its moves for a win to be theirs."""
    return table.current.own_moves[seat] >= table.current.computer_moves[seat]


def absent_team(table: Table) -> list[str]:
    """The people of a team that never made a move in a game that has been won, if the other did."""
    moves, starters = table.current.own_moves, table.current.starters
    idle = [team for team in (0, 1) if not any(moves[team::2])]
    won = table.game is not None and table.game.winner is not None
    return [it for it in starters[idle[0] :: 2] if it] if won and len(idle) == 1 else []


def is_abandoned(table: TableView, still_for: float) -> bool:
    """Whether anyone in its group may close it."""
    return still_for >= ABANDONED_AFTER and table.options.timer is not Timer.SLOW and not table.paused


def leaving_loses(table: TableView) -> bool:
    """Whether it costs a rated game, a match or the day's one try, and so is asked about first."""
    return table.status is Status.PLAYING and (table.counts or table.kind in (Kind.MATCH, Kind.DAILY))


def closing_forfeits(table: TableView, admin: bool) -> bool:
    """Whether the viewer loses their own game by closing it: an admin always, and others if behind."""
    if table.seat is None or table.game is None or table.status is not Status.PLAYING:
        return False
    ours = team_of(table.seat)
    return admin or table.game.totals[ours] < table.game.totals[1 - ours]


def _share_of_stand_ins(table: Table, seats: Iterable[Seat]) -> float:
    moves = [(table.current.computer_moves[seat], table.current.own_moves[seat]) for seat in seats]
    return sum(it[0] for it in moves) / max(1, sum(map(sum, moves)))
