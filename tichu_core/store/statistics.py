"""What results add up to: careers, seasons, pairs and rivals. These are long reads."""

import logging

from msgspec import Struct, field

from tichu_core.records.packing import Damaged, unpack
from tichu_core.store.database import Sql, first
from tichu_core.store.orders import BANS
from tichu_core.store.results import Counts

_COUNTED = "(SELECT * FROM results WHERE counted = 1 AND voided = 0)"
_WITH_OTHERS = f"{_COUNTED} a JOIN {_COUNTED} b ON a.game_id = b.game_id"
_PARTNERS = f"{_WITH_OTHERS} AND ABS(a.seat - b.seat) = 2 AND a.won = b.won"
_log = logging.getLogger(__name__)


class Totals(Counts):
    games: int = 0
    wins: int = 0


class Partnership(Struct, frozen=True):
    name: str
    games: int = 0
    wins: int = 0


class Career(Totals):
    partners: dict[str, Partnership] = field(default_factory=dict)

    @property
    def best_partner(self) -> Partnership | None:
        """The person with whom most games were won; between equals, in the fewest tries."""
        return max(self.partners.values(), key=lambda it: (it.wins, -it.games), default=None)


class WinLoss(Struct, frozen=True):
    """The games of one person or pair, or those against one person."""

    names: tuple[str, ...]
    games: int
    wins: int


def opening_career(sql: Sql, person: str) -> Career:
    """A person's career from before results were kept for good."""
    packed = first(sql("SELECT career FROM opening_careers WHERE person = ?", person))
    try:
        return Career() if packed is None else unpack(packed, Career)
    except Damaged as error:
        _log.error("A stored career is damaged: %s", error)
        return Career()


def career(sql: Sql, person: str) -> Career:
    found, since = opening_career(sql, person), _totals(sql, person, "opening = 0")
    for name in Totals.__struct_fields__:
        setattr(found, name, getattr(found, name) + getattr(since, name))
    rows = sql(
        f"SELECT b.person, COUNT(*), SUM(a.won) FROM {_PARTNERS} "
        "WHERE a.person = ? AND a.opening = 0 GROUP BY b.person ORDER BY MIN(a.ended), 1",
        person,
    )
    for partner, games, wins in list(rows):
        before = found.partners.get(partner, Partnership(""))
        found.partners[partner] = Partnership(_name(sql, partner), before.games + games, before.wins + wins)
    return found


def against_computers(sql: Sql, person: str) -> Totals:
    return _totals(sql, person, "computers = 1")


def head_to_head(sql: Sql, person: str, limit: int, club: str | None = None) -> list[WinLoss]:
    """A person's games against each opponent, the most often met first. With a `club`, only its games."""
    rows = sql(
        f"SELECT b.person, COUNT(*), SUM(a.won) FROM {_WITH_OTHERS} AND a.seat + b.seat IN (1, 3, 5) "
        f"WHERE a.person = ? {'' if club is None else 'AND a.club = ?'} "
        "GROUP BY b.person ORDER BY 2 DESC, 1 LIMIT ?",
        *(person, *([] if club is None else [club]), limit),
    )
    return [WinLoss((_name(sql, other),), games, wins) for other, games, wins in list(rows)]


def pairs(sql: Sql, club: str, limit: int) -> list[WinLoss]:
    """A club's partnerships in rated games, by wins over losses and then by wins."""
    rows = sql(
        f"SELECT a.person, b.person, COUNT(*), SUM(a.won) FROM {_PARTNERS} AND a.person < b.person "
        "WHERE a.club = ? AND a.rated = 1 AND b.rated = 1 "
        "AND NOT EXISTS (SELECT 1 FROM notes WHERE space = ? AND key IN (a.person, b.person)) "
        "GROUP BY a.person, b.person "
        "ORDER BY 2 * SUM(a.won) - COUNT(*) DESC, 4 DESC, 1, 2 LIMIT ?",
        *(club, BANS, limit),
    )
    return [WinLoss((_name(sql, a), _name(sql, b)), games, wins) for a, b, games, wins in list(rows)]


def recent_partners(sql: Sql, club: str, since: float) -> list[tuple[str, str]]:
    """The two people of each team in a club's games since a time."""
    rows = sql(
        f"SELECT a.person, b.person FROM {_WITH_OTHERS} AND b.seat = a.seat + 2 "
        "WHERE a.club = ? AND a.ended >= ?",
        *(club, since),
    )
    return [(a, b) for a, b in rows]


def _totals(sql: Sql, person: str, test: str) -> Totals:
    sums = ", ".join(f"SUM({it})" for it in (*Counts.__struct_fields__, "1", "won"))
    (row,) = sql(f"SELECT {sums} FROM {_COUNTED} a WHERE person = ? AND {test}", person)
    return Totals(*(value or 0 for value in row))


def _name(sql: Sql, person: str) -> str:
    query = f"SELECT name FROM {_COUNTED} a WHERE person = ? ORDER BY ended DESC LIMIT 1"
    return str(first(sql(query, person)))
