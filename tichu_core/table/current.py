"""What belongs to one game at a table, from its lobby to its result. A rematch replaces it whole."""

from enum import StrEnum

from msgspec import Struct

from tichu_core.rules.game import Game
from tichu_core.rules.seats import PerSeat, Score, Seat
from tichu_core.table.exercise import Attempt
from tichu_core.table.resume import NameHashes
from tichu_core.table.ticket_state import Accepted, Offered


class How(StrEnum):
    """How a person came to be out of a game in play."""

    LEFT = "left"
    PUT_OUT = "put_out"  # by a vote, or a ban
    REPLACED = "replaced"  # by an organiser
    CLOSED = "closed"  # they closed a game that they sat in, or held it up until it expired


class Departure(Struct, frozen=True):
    person: str
    name: str
    seat: Seat
    how: How
    totals: Score = (0, 0)  # as they stood then
    rounds: int = 0  # that were finished by then


class Unrated(StrEnum):
    SHORT = "short"
    HINTS = "hints"
    OPEN_HANDS = "open_hands"
    RESUMED = "resumed"
    COMPUTERS = "computers"
    HELPED = "helped"  # for a part of it hints were on, hands were open, or a laptop knew them
    STAND_INS = "stand_ins"
    DUPLICATE = "duplicate"


class Resumed(Struct, frozen=True, omit_defaults=True):
    """The score that a game goes on from and, if that is a resume code's, who had which seat."""

    totals: Score
    initials: PerSeat[str] = ("", "", "", "")
    hashes: NameHashes | None = None


class Current(Struct, frozen=True, omit_defaults=True):
    resumed: Resumed | None = None
    game: Game | None = None  # None in the lobby
    archive: tuple[bytes, ...] = ()  # its finished rounds, packed once and not at every save
    unrated: Unrated | None = Unrated.HELPED  # why, from when it begins; see `fairness.why_unrated`
    ended: bool = False  # its players agreed to end it before it was won
    paused: bool = False
    paused_at: float | None = None
    paused_by: Seat | None = None  # in a rated game, on whose own time
    seconds_paused: PerSeat[float] = (0, 0, 0, 0)  # of that time, before the present pause

    starters: PerSeat[str | None] = (None, None, None, None)  # who sat there when it began
    departures: tuple[Departure, ...] = ()
    former: tuple[tuple[str, Seat], ...] = ()  # who has left it, and whose hand they knew
    declined: tuple[str, ...] = ()  # newcomers to whom its players said no
    own_moves: PerSeat[int] = (0, 0, 0, 0)  # those decided ahead and automatic passes too
    computer_moves: PerSeat[int] = (0, 0, 0, 0)
    helped: tuple[Seat, ...] = ()  # that have had a hint, or another's move, in the present round

    missed: tuple[Seat, ...] = ()  # whose time has run out since a person last moved
    offline: bool = False  # paused, because its people may be playing on elsewhere
    offered: Offered | None = None
    accepted: Accepted | None = None

    attempt: Attempt | None = None  # at a practice table
