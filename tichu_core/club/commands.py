"""What anyone may ask of a club, or ask to be shown.

Fronts keep these on buttons that last for ever: add commands and trailing fields, and change no tag or field.
"""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from tichu_core.club.seating import Method
from tichu_core.club.sheets.commands import OnSheet, Sheets
from tichu_core.club.sheets.sheet import Cards
from tichu_core.club.tournament import MOST_ENTRANTS, MOST_ROUNDS, Format, Schedule

_Seat: TypeAlias = Annotated[int, Meta(ge=0, le=3)]
_Count: TypeAlias = Annotated[int, Meta(ge=0, le=999_999)]
_Points: TypeAlias = Annotated[int, Meta(ge=-99_999, le=99_999)]
_Day: TypeAlias = Annotated[int, Meta(ge=720_000, le=999_999)]  # a date's ordinal
_Mark: TypeAlias = Annotated[int, Meta(ge=0)]
Tool: TypeAlias = Literal["strike", "late", "substitute", "reinstate"]
Scope: TypeAlias = Literal["club", "table", "tournament"]
Preset: TypeAlias = Literal["evening", "full", "days"]
Decision: TypeAlias = Literal["begin", "no_show", "undo"]


class _Command(Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    pass


class Manage(_Command, frozen=True, tag=11):
    """The organiser's menu of one table or, with none, the list of them."""

    table: str = ""
    anew: bool = False  # beside what offered it, and not in its place


class ManageSeat(_Command, frozen=True, tag=12):
    table: str
    seat: _Seat


class Put(_Command, frozen=True, tag=13):
    """Gives a seat to a person or, with none, to nobody."""

    table: str
    seat: _Seat
    mark: int  # of whoever has the seat
    person: str


class AskForSubstitute(_Command, frozen=True, tag=14):
    table: str
    seat: _Seat


class Volunteer(_Command, frozen=True, tag=15):
    table: str
    seat: _Seat
    mark: int


class Begin(_Command, frozen=True, tag=16):
    table: str
    games: _Count


class Close(_Command, frozen=True, tag=17):
    table: str
    games: _Count
    sure: bool = False


class ShowOptions(_Command, frozen=True, tag=18):
    scope: Scope
    id: str


class SetOption(_Command, frozen=True, tag=19):
    scope: Scope
    id: str
    key: int  # stands for the option and its value


class SetPreset(_Command, frozen=True, tag=20):
    """Sets the length and the timer of the club's new tables."""

    preset: Preset


class _Event(_Command, frozen=True):
    id: str  # of a night or a tournament


class SignUp(_Event, frozen=True, tag=30):
    seeking: bool = False


class Partner(_Event, frozen=True, tag=31):
    person: str


class DropOut(_Event, frozen=True, tag=32):
    pass


class SeatAll(_Event, frozen=True, tag=33):
    method: Method
    seatings: _Count


class LeftOver(_Event, frozen=True, tag=34):
    computers: bool


class End(_Event, frozen=True, tag=35):
    sure: bool = False


class Organise(_Event, frozen=True, tag=40):
    """The organiser's menu of a tournament."""

    page: Literal["main", "withdraw"] = "main"
    anew: bool = False


class SetFormat(_Event, frozen=True, tag=41):
    format: Format


class SetSchedule(_Event, frozen=True, tag=42):
    schedule: Schedule


class SetRounds(_Event, frozen=True, tag=43):
    rounds: Annotated[int, Meta(ge=0, le=MOST_ROUNDS)]


class NextRound(_Event, frozen=True, tag=44):
    after: _Count


class Ready(_Event, frozen=True, tag=45):
    pass


class Standings(_Event, frozen=True, tag=46):
    pass


class Withdraw(_Event, frozen=True, tag=47):
    entrant: Annotated[int, Meta(ge=0, lt=MOST_ENTRANTS)] | None = None  # None for one's own
    sure: bool = False


class ManageMatch(_Event, frozen=True, tag=48):
    number: _Count


class Decide(_Event, frozen=True, tag=49):
    number: _Count
    edits: _Count
    how: Decision


class Enter(_Event, frozen=True, tag=50):
    number: _Count
    edits: _Count
    score: tuple[_Points, _Points]


class NewTournament(_Command, frozen=True, tag=51):
    pass


class Rounds(_Event, frozen=True, tag=52):
    """Shows a tournament's round, past or to come."""

    round: _Count = 0  # 0 for the present one
    anew: bool = False


class Events(_Command, frozen=True, tag=53):
    """The list of the club's events and their winners."""

    page: _Count = 0
    anew: bool = False


class ShowEvent(_Event, frozen=True, tag=54):
    pass


class Reserve(_Event, frozen=True, tag=55):
    """Joins a running tournament's reserves, or leaves them."""


class Pick(_Event, frozen=True, tag=56):
    """A director's menu, after these choices."""

    tool: Tool
    picked: tuple[_Mark, ...] = ()
    anew: bool = False


class EnterLate(_Event, frozen=True, tag=57):
    marks: tuple[_Mark, ...]


class UndoLate(_Event, frozen=True, tag=58):
    entrant: _Count


class Reinstate(_Event, frozen=True, tag=59):
    entrant: _Count


class Substitute(_Event, frozen=True, tag=62):
    entrant: _Count
    index: Annotated[int, Meta(ge=0, le=1)]
    mark: _Mark


class Strike(_Event, frozen=True, tag=63):
    """Removes someone's sign-up."""

    mark: _Mark
    undo: bool = False


class Void(_Command, frozen=True, tag=64):
    game: str
    undo: bool = False


class AskToVoid(_Command, frozen=True, tag=65):
    game: str


class SetSeason(_Command, frozen=True, tag=70):
    first: _Day
    last: _Day


class SetMinimum(_Command, frozen=True, tag=71):
    games: Annotated[int, Meta(ge=1, le=999)]


class PlanNight(_Command, frozen=True, tag=72):
    day: _Day
    minute: Annotated[int, Meta(ge=0, lt=24 * 60)]
    how: Literal["once", "weekly", "off", "off_once"]  # "off" calls off a weekly one


class PickTime(_Event, frozen=True, tag=73):
    """The days on which a match could be played, or one day's times."""

    number: _Count
    day: _Count = 0


class Propose(_Event, frozen=True, tag=74):
    number: _Count
    at: Annotated[int, Meta(ge=0, le=1 << 33)]
    accepting: bool = False  # what another has proposed


class Extend(_Event, frozen=True, tag=75):
    number: _Count
    edits: _Count
    seconds: _Count


class SetDuplicate(_Event, frozen=True, tag=76):
    on: bool


class Deals(_Event, frozen=True, tag=77):
    """Shows a duplicate deal's results side by side."""

    round: _Count
    deal: _Count  # from 1
    anew: bool = False


class SetCards(_Event, frozen=True, tag=111):
    cards: Cards


class Find(_Command, frozen=True, tag=60):
    what: Literal["queue", "invite", "computers", "call_me", "stop", "free_seat", "slow", "live"]


class Advertise(_Command, frozen=True, tag=61):
    """Offers a table's free seats to the queue."""

    table: str


_Menus: TypeAlias = Manage | ManageSeat | AskForSubstitute | Volunteer | Begin | Close
_Running: TypeAlias = (
    End | Organise | SetFormat | SetSchedule | SetRounds | NextRound | ManageMatch | Decide | Enter
    | Ready | Withdraw | Reserve | PickTime | Propose | Extend | SetCards | SetDuplicate
)  # fmt: skip
OnTables: TypeAlias = _Menus | Put
OnOptions: TypeAlias = ShowOptions | SetOption
OnSignUps: TypeAlias = SignUp | Partner | DropOut
OnNight: TypeAlias = OnSignUps | SeatAll | LeftOver | End | SetCards
OnTournament: TypeAlias = OnSignUps | _Running
Looking: TypeAlias = Standings | Rounds | Events | ShowEvent | Deals
OnField: TypeAlias = EnterLate | UndoLate | Reinstate | Substitute
Directing: TypeAlias = OnField | Strike | Void
OnSeason: TypeAlias = SetSeason | SetMinimum
OnQueue: TypeAlias = Find | Advertise
NamingNobody: TypeAlias = (
    _Menus
    | OnOptions
    | SetPreset
    | SignUp
    | DropOut
    | SeatAll
    | LeftOver
    | _Running
    | NewTournament
    | Looking
    | Pick
    | AskToVoid
    | PlanNight
    | Directing
    | OnSeason
    | OnSheet
    | Sheets
    | OnQueue
)
Command: TypeAlias = NamingNobody | Put | Partner
