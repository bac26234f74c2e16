"""Buttons that are no longer drawn, and still work in the chats that have them. Their tags stay taken."""

import re
import zlib
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from telegram_front.buttons.callback_data import Packed, pack
from tichu_core.rules.refusal import Refusal
from tichu_core.table import commands as do
from tichu_core.table.options import Level, Timer
from tichu_core.table.state import Status, VoteKind
from tichu_core.table.view import TableView

_Seat: TypeAlias = Annotated[int, Meta(ge=0, le=3)]
_Count: TypeAlias = Annotated[int, Meta(ge=0, le=1 << 32)]

LESSON = "learn"  # in place of a table's id, from when the lesson had no table


class Sit(Packed, frozen=True, tag=40):
    seat: _Seat


class AddComputer(Packed, frozen=True, tag=41):
    seat: _Seat


class Remove(Packed, frozen=True, tag=42):
    seat: _Seat
    mark: int
    lobby: bool  # in a game, it offers a computer's seat to a newcomer


class Shuffle(Packed, frozen=True, tag=43):
    seq: _Count


class SetTarget(Packed, frozen=True, tag=44):
    target: _Count


class SetLevel(Packed, frozen=True, tag=45):
    level: Level


class SetTimer(Packed, frozen=True, tag=46):
    timer: Timer


class Switch(Packed, frozen=True, tag=47):
    option: Literal["watchers", "hints", "high_phoenix"]
    on: bool


class VoteOut(Packed, frozen=True, tag=51):
    seat: _Seat
    mark: int


class Ballot(Packed, frozen=True, tag=63):
    """An answer to the vote that is going on."""

    yes: bool
    seat: _Seat | None


Arrangement: TypeAlias = (
    Sit | AddComputer | Remove | Shuffle | SetTarget | SetLevel | SetTimer | Switch | VoteOut
)


def request_of(action: Arrangement | Ballot, table: TableView, name: str) -> do.Request:
    match action:
        case Sit(seat):
            return do.Sit(name, seat)
        case AddComputer(seat):
            return do.AddComputer(seat)
        case Remove(seat, mark, lobby):
            _require_sitter(table, seat, mark)
            if lobby != (table.status is Status.LOBBY):
                raise Refusal("stale")
            return do.Remove(seat)
        case Shuffle():
            return do.Shuffle()
        case SetTarget(target):
            return do.Configure.of(table.options, target=target)
        case SetLevel(level):
            return do.Configure.of(table.options, level=level)
        case SetTimer(timer):
            return do.Configure.of(table.options, timer=timer)
        case Switch(option, on):
            return do.Configure.of(table.options, **{option: on})
        case VoteOut(seat, mark):
            _require_sitter(table, seat, mark)
            return do.Vote(True, seat)
        case Ballot(yes, about):
            kind = VoteKind.END if about is None else VoteKind.VOTE_OUT
            if not any((it.kind, it.seat) == (kind, about) for it in table.votes):
                raise Refusal("no_vote")
            return do.Vote(yes, about)


def command_id(action: Packed) -> str:
    """Any request but a shuffle is refused, or changes nothing, the second time."""
    return str(action.seq) if isinstance(action, Shuffle) else ""


def club_packed(data: str) -> str:
    """A club's button that was written in words, as `History`, `SendGame` or `Forget` is packed now."""
    if data in ("club:forget", "club:keep"):
        return pack((3, data == "club:forget"))
    if old := re.fullmatch(r"club:(?:page:([0-9]{1,6})|game:([0-9]{1,6}):(\w+))", data):
        return pack((1, int(old[1])) if old[1] else (2, int(old[2]), old[3]))
    return ""


def _require_sitter(table: TableView, seat: int, mark: int) -> None:
    if (sitter := table.seats[seat]) is None or zlib.crc32(sitter.name.encode()) != mark:
        raise Refusal("seats_changed")
