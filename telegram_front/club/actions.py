"""What the club's buttons ask for, and the callback data that carries it.

Old messages stay in chats for ever: add actions and trailing fields, but never change a tag or a field.
"""

import re
from typing import Annotated, Literal, TypeAlias

import msgspec
from msgspec import Meta, Struct

from tichu_core.club.seating import Method
from tichu_core.club.tournament import MOST_ENTRANTS, MOST_ROUNDS, Format, Schedule
from tichu_core.rules.refusal import Refusal

from .. import callback_data

PREFIX = "club:"
_PACKED = f"{PREFIX}="

_Seat: TypeAlias = Annotated[int, Meta(ge=0, le=3)]
_Count: TypeAlias = Annotated[int, Meta(ge=0, le=999_999)]
_Points: TypeAlias = Annotated[int, Meta(ge=-99_999, le=99_999)]
Scope: TypeAlias = Literal["club", "table", "tournament"]
Decision: TypeAlias = Literal["begin", "no_show", "undo"]
Ranking: TypeAlias = Literal["ratings", "season", "pairs"]


class _Action(Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    pass


class History(_Action, frozen=True, tag=1):
    skip: _Count


class SendGame(_Action, frozen=True, tag=2):
    skip: _Count
    mark: str


class Forget(_Action, frozen=True, tag=3):
    yes: bool


class Top(_Action, frozen=True, tag=4):
    ranking: Ranking = "ratings"
    page: _Count = 0
    season: _Count = 0  # 0 for the present one


class Dismiss(_Action, frozen=True, tag=10):
    """Takes a menu or a question away."""

    asker: int = 0  # who may, besides the admins


class Manage(_Action, frozen=True, tag=11):
    """The organiser's menu of one table or, with none, the list of them."""

    table: str = ""
    anew: bool = False  # in a message of its own, and not in place of the one that was tapped


class ManageSeat(_Action, frozen=True, tag=12):
    table: str
    seat: _Seat


class Put(_Action, frozen=True, tag=13):
    """Gives a seat to a user or, for 0, to nobody."""

    table: str
    seat: _Seat
    mark: int  # of whoever has the seat
    user: int


class AskForSubstitute(_Action, frozen=True, tag=14):
    table: str
    seat: _Seat


class Volunteer(_Action, frozen=True, tag=15):
    table: str
    seat: _Seat
    mark: int


class Begin(_Action, frozen=True, tag=16):
    table: str
    games: _Count


class Close(_Action, frozen=True, tag=17):
    table: str
    games: _Count
    sure: bool = False


class ShowOptions(_Action, frozen=True, tag=18):
    scope: Scope
    id: str


class SetOption(_Action, frozen=True, tag=19):
    scope: Scope
    id: str
    key: int  # stands for the option and its value


class _Event(_Action, frozen=True):
    id: str  # of a night or a tournament


class SignUp(_Event, frozen=True, tag=30):
    seeking: bool = False


class Partner(_Event, frozen=True, tag=31):
    user: int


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


class Find(_Action, frozen=True, tag=60):
    what: Literal["queue", "invite", "computers", "call_me", "stop", "free_seat"]


class Advertise(_Action, frozen=True, tag=61):
    """Offers a table's free seats to the queue."""

    table: str


OnRecords: TypeAlias = History | SendGame | Forget | Top
OnTables: TypeAlias = Manage | ManageSeat | Put | AskForSubstitute | Volunteer | Begin | Close
OnOptions: TypeAlias = ShowOptions | SetOption
OnSignUps: TypeAlias = SignUp | Partner | DropOut
OnNight: TypeAlias = OnSignUps | SeatAll | LeftOver | End
ByOrganiser: TypeAlias = (
    End | Organise | SetFormat | SetSchedule | SetRounds | NextRound | ManageMatch | Decide | Enter
)
OnTournament: TypeAlias = OnSignUps | ByOrganiser | Ready | Standings | Withdraw
OnQueue: TypeAlias = Find | Advertise
Action: TypeAlias = OnRecords | Dismiss | OnTables | OnOptions | OnNight | OnTournament | OnQueue

_decoder: msgspec.msgpack.Decoder[Action] = msgspec.msgpack.Decoder(Action)


def sends(action: Action) -> bool:
    """Whether any member can make the bot send a new message with it."""
    return isinstance(action, SendGame | Standings) or (
        isinstance(action, Withdraw) and action.entrant is None
    )


def write(action: Action) -> str:
    return _PACKED + callback_data.pack(action)


def read(data: str) -> Action:
    """Release 1 wrote its few buttons as words."""
    try:
        if data.startswith(_PACKED):
            return callback_data.unpack(data.removeprefix(_PACKED), _decoder)
    except ValueError:
        pass
    if data in (f"{PREFIX}forget", f"{PREFIX}keep"):
        return Forget(data.endswith("forget"))
    if old := re.fullmatch(rf"{PREFIX}(?:page:([0-9]{{1,6}})|game:([0-9]{{1,6}}):(\w+))", data):
        return History(int(old[1])) if old[1] else SendGame(int(old[2]), old[3])
    raise Refusal("club.refusal.unknown_button")
