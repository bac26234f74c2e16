"""The callback data of the club's buttons: the core's commands, and what only this front does.

Old messages stay in chats for ever: add actions and trailing fields, but never change a tag or a field.
"""

from typing import Annotated, Literal, TypeAlias

import msgspec
from msgspec import Meta

from telegram_front.buttons import callback_data
from telegram_front.buttons import old as old_buttons
from telegram_front.buttons.callback_data import Packed
from telegram_front.transport.places import person_of, place_of
from tichu_core.club import commands as do
from tichu_core.club.sheets.commands import NewSheet, Sheets, Show
from tichu_core.rules.refusal import Refusal

PREFIX = "club:"
_PACKED = f"{PREFIX}="

_Count: TypeAlias = Annotated[int, Meta(ge=0, le=999_999)]
Ranking: TypeAlias = Literal["ratings", "season", "pairs"]


class History(Packed, frozen=True, tag=1):
    skip: _Count


class SendGame(Packed, frozen=True, tag=2):
    skip: _Count
    mark: str


class Forget(Packed, frozen=True, tag=3):
    yes: bool


class Top(Packed, frozen=True, tag=4):
    ranking: Ranking = "ratings"
    page: _Count = 0
    season: _Count = 0  # a day's ordinal, or 0 for today; in old buttons, four times a year plus a quarter


class ForgetGuest(Packed, frozen=True, tag=5):
    person: str


class Dismiss(Packed, frozen=True, tag=10):
    """Takes a menu or a question away."""

    asker: int = 0  # who may, besides the admins


class _Put(Packed, frozen=True, tag=13):
    """This and the next name a person by their user's number, which takes half the room."""

    table: str
    seat: Annotated[int, Meta(ge=0, le=3)]
    mark: int
    user: int


class _Partner(Packed, frozen=True, tag=31):
    id: str
    user: int


OnRecords: TypeAlias = History | SendGame | Forget | ForgetGuest | Top
Action: TypeAlias = OnRecords | Dismiss | do.Command
_Written: TypeAlias = OnRecords | Dismiss | do.NamingNobody | _Put | _Partner

_decoder: msgspec.msgpack.Decoder[_Written] = msgspec.msgpack.Decoder(_Written)


def sends(action: Action) -> bool:
    """Whether any member can make the bot send a new message with it."""
    own_withdrawal = isinstance(action, do.Withdraw) and action.entrant is None
    look = isinstance(action, do.Rounds | do.Events | do.Deals | Sheets) and action.anew
    sheet = isinstance(action, NewSheet) or (
        isinstance(action, Show) and (action.anew or action.page == "chart")
    )
    return own_withdrawal or look or sheet or isinstance(action, SendGame | do.Standings | do.ShowEvent)


def write(action: Action) -> str:
    match action:
        case do.Put(table, seat, mark, person):
            return _PACKED + callback_data.pack(_Put(table, seat, mark, _user(person)))
        case do.Partner(id, person):
            return _PACKED + callback_data.pack(_Partner(id, _user(person)))
    return _PACKED + callback_data.pack(action)


def read(data: str) -> Action:
    packed = data.removeprefix(_PACKED) if data.startswith(_PACKED) else old_buttons.club_packed(data)
    try:
        action = callback_data.unpack(packed, _decoder)
    except ValueError:
        raise Refusal("club.refusal.unknown_button") from None
    if isinstance(action, _Put):
        return do.Put(action.table, action.seat, action.mark, person_of(action.user) if action.user else "")
    return do.Partner(action.id, person_of(action.user)) if isinstance(action, _Partner) else action


def _user(person: str) -> int:
    place = place_of(person)
    return place.chat if place else 0
