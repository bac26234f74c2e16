"""What a button can ask for, and the callback data that carries it.

Old messages stay in chats for ever: add actions and trailing fields, but never change a tag or a field.
"""

import zlib
from typing import Annotated, Literal, TypeAlias

import msgspec
from msgspec import Meta

from telegram_front.buttons import callback_data
from telegram_front.buttons import old as old_buttons
from telegram_front.buttons.callback_data import Packed
from tichu_core.rules.cards import DECK
from tichu_core.rules.choices import Kind
from tichu_core.rules.refusal import Refusal
from tichu_core.table.state import Reaction

_Seat: TypeAlias = Annotated[int, Meta(ge=0, le=3)]
_Rank: TypeAlias = Annotated[int, Meta(ge=0, le=14)]
_Card: TypeAlias = Annotated[int, Meta(ge=0, le=55)]
_Cards: TypeAlias = Annotated[int, Meta(ge=0, le=DECK)]
_Count: TypeAlias = Annotated[int, Meta(ge=0, le=1 << 32)]
_Slot: TypeAlias = Annotated[int, Meta(ge=0, le=2)]
CommandName: TypeAlias = Literal[
    "play", "newgame", "learn", "rules", "find", "hand", "commands", "daily",
    "night", "tournament", "club", "tables", "top", "organise", "puzzle"
]  # fmt: skip
DailyWish: TypeAlias = Literal[
    "show", "listed", "unlisted", "remind", "no_reminder", "evenings", "no_evenings"
]
WHOLE_GAME = 0  # as the round of a `Review`


class Play(Packed, frozen=True, tag=1):
    cards: _Cards
    phoenix: _Rank = 0
    picked: bool = False  # card by card, so that it holds only while those are the picks


class Pass(Packed, frozen=True, tag=2):
    pass


class NoGrand(Packed, frozen=True, tag=3):
    pass


class Call(Packed, frozen=True, tag=4):
    grand: bool
    warned: bool  # that the partner has called


class Give(Packed, frozen=True, tag=5):
    cards: tuple[_Card, _Card, _Card]


class Wish(Packed, frozen=True, tag=6):
    rank: _Rank


class GiveDragon(Packed, frozen=True, tag=7):
    to: _Seat


class Main(Packed, frozen=True, tag=20):
    pass


class Menu(Packed, frozen=True, tag=21):
    pass


class Setup(Packed, frozen=True, tag=22):
    """The table's options."""


class Leads(Packed, frozen=True, tag=38):
    """Every lead, or every kind of lead where there are too many."""


class Listing(Packed, frozen=True, tag=23):
    """The plays of one kind and, unless that is 0, of one size."""

    kind: Kind
    size: _Rank = 0


class Calling(Packed, frozen=True, tag=24):
    grand: bool


class Picking(Packed, frozen=True, tag=25):
    cards: _Cards = 0


class Gifting(Packed, frozen=True, tag=26):
    cards: tuple[_Card, _Card, _Card]
    slot: _Slot = 0  # which of the three the next card replaces


class Pick(Packed, frozen=True, tag=27):
    """A card was tapped while these were shown as picked."""

    shown: _Cards
    card: _Card


class Put(Packed, frozen=True, tag=28):
    """A card was tapped while this exchange was shown."""

    shown: Gifting
    card: _Card


class Why(Packed, frozen=True, tag=29):
    """What holds the place of Pass when there is no passing."""


class Hint(Packed, frozen=True, tag=30):
    pass


class Players(Packed, frozen=True, tag=31):
    """Where someone can be put out, apart from anything that is tapped often."""


class Story(Packed, frozen=True, tag=32):
    """The round so far, trick by trick."""


class Confirming(Packed, frozen=True, tag=33):
    key: _Count  # of the offer whose question is asked


class Ahead(Packed, frozen=True, tag=34):
    """What can be decided before one's turn."""


class React(Packed, frozen=True, tag=48):
    reaction: Reaction


class Pause(Packed, frozen=True, tag=49):
    on: bool


class Return(Packed, frozen=True, tag=50):
    pass


class Accept(Packed, frozen=True, tag=52):
    """One of the core's offers, which is looked up again at the tap: see `render/offers.py`."""

    key: _Count


class Join(Packed, frozen=True, tag=60):
    pass


class Begin(Packed, frozen=True, tag=61):
    pass


class Rematch(Packed, frozen=True, tag=62):
    pass


class Turn(Packed, frozen=True, tag=64):
    """To another of one's tables."""


class Sheet(Packed, frozen=True, tag=65):
    pass


class Record(Packed, frozen=True, tag=66):
    pass


class Review(Packed, frozen=True, tag=67):
    game: _Count
    round: _Count


class Unwatch(Packed, frozen=True, tag=68):
    pass


class Reply(Packed, frozen=True, tag=69):
    """As `Accept`, on a vote's own message."""

    key: _Count


class SendStory(Packed, frozen=True, tag=70):
    pass


class Watch(Packed, frozen=True, tag=71):
    pass


class Follow(Packed, frozen=True, tag=72):
    feed: _Count  # the `mark_of` a club's or a tournament's id
    on: bool


class Replay(Packed, frozen=True, tag=73):
    game: _Count
    round: _Count
    proof: _Count  # that the bot has offered this game's replay
    step: _Count = 0  # 0 opens it in a message of its own


class ReplayPage(Packed, frozen=True, tag=74):
    game: _Count
    proof: _Count


class Respond(Packed, frozen=True, tag=75):
    """A spectator's cheer or prediction."""

    choice: str


class Retry(Packed, frozen=True, tag=79):
    """A finished round, at a practice table."""

    game: _Count
    round: _Count
    proof: _Count  # as a replay's
    place: _Count  # among the round's positions


class SetLanguage(Packed, frozen=True, tag=80):
    language: str


class SetAutoPass(Packed, frozen=True, tag=81):
    on: bool


class Command(Packed, frozen=True, tag=82):
    name: CommandName


class Daily(Packed, frozen=True, tag=88):
    wish: DailyWish
    day: Annotated[int, Meta(ge=0, le=999_999)] = 0  # to be shown afterwards; 0 for today


Move: TypeAlias = Play | Pass | NoGrand | Call | Give | Wish | GiveDragon
Screen: TypeAlias = (
    Main | Menu | Setup | Players | Leads | Listing | Calling | Picking | Gifting | Story | Confirming | Ahead
)
Arrangement: TypeAlias = React | Pause | Return | Accept | old_buttons.Arrangement
OnPanel: TypeAlias = Move | Screen | Pick | Put | Why | Hint | Arrangement
OnTable: TypeAlias = (
    Join
    | Begin
    | Rematch
    | old_buttons.Ballot
    | Turn
    | Sheet
    | Record
    | Review
    | Unwatch
    | Reply
    | SendStory
    | Watch
    | Follow
    | Replay
    | ReplayPage
    | Respond
    | Retry
)
OnChat: TypeAlias = SetLanguage | SetAutoPass | Command | Daily
Action: TypeAlias = OnPanel | OnTable | OnChat


class Press(Packed, frozen=True):
    """An action, with the table and the decision that its button was drawn for."""

    action: Action
    table: str = ""
    decision: _Count = 0


_decoder = msgspec.msgpack.Decoder(Press)


def write_press(press: Press) -> str:
    return callback_data.pack(press)


def read_press(data: str) -> Press:
    try:
        return callback_data.unpack(data, _decoder)
    except ValueError:
        raise Refusal("telegram.refusal.unknown_button") from None


def mark_of(name: str) -> int:
    """Stands for a name that may be too long for a button."""
    return zlib.crc32(name.encode())
