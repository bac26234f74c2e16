"""Every frame. These are promised for ever: add fields with defaults, and never rename or remove one."""

from enum import StrEnum
from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from lan_node.protocol.limits import SILENCE, VERSION
from tichu_core.present import Retry, Screen, Story
from tichu_core.present.broadcast import Broadcast
from tichu_core.present.home.beside import Talk
from tichu_core.present.home.page import Offer, Page
from tichu_core.records.writing import RoundRecord
from tichu_core.rules.cards import Cards
from tichu_core.rules.choices import Choice, Give, Play
from tichu_core.rules.seats import PerSeat
from tichu_core.table import commands
from tichu_core.table.events import Event
from tichu_core.table.view import TableView

Id: TypeAlias = Annotated[str, Meta(min_length=1, max_length=64)]
Text: TypeAlias = Annotated[str, Meta(max_length=256)]
Count: TypeAlias = Annotated[int, Meta(ge=0, lt=2**31)]


class _Frame(Struct, frozen=True, tag_field="type"):
    pass


class Seek(_Frame, frozen=True, tag="seek"):
    """Asks whether a node arbitrates a table, at this epoch or a later one."""

    table: Text = ""
    epoch: Count = 0
    plea: bytes = b""  # from a voter's last backup: it has lost the host
    voted: bool = False  # for this very node, which has not released it
    version: int = VERSION


class Hello(_Frame, frozen=True, tag="hello"):
    table: Text = ""
    epoch: Count = 0  # of the last welcome
    code: Text = ""
    token: bytes = b""  # none for a spectator
    name: Text = ""
    language: Text = ""  # asks for `Wording`
    records: bool = False  # asks for finished rounds
    port: Annotated[int, Meta(ge=0, le=65535)] = 0  # at which this node stands by to succeed the host
    version: int = VERSION
    format: Count = 0  # of that node's store, which must be the host's for it to succeed
    seat: Annotated[int, Meta(ge=0, le=3)] | None = None  # the one to sit down in
    viewer: Text = ""  # a spectator's own random id, under which their predictions count
    init_data: Annotated[str, Meta(max_length=3072)] = ""  # Telegram's, at a bot's public address
    maybe_hidden: bool = False  # that page cannot tell whether it is in view
    page: Text | None = None  # of the home, in place of a table
    or_home: bool = False  # with no `table`: the home, unless a table waits


class HandIn(_Frame, frozen=True, tag="ticket"):
    """In place of a hello: a ticket from a bot's panel, and the token with which its seat will be held."""

    ticket: str
    token: bytes
    language: Text = ""
    version: int = VERSION


class Redeal(_Frame, frozen=True, tag="redeal"):
    """Agrees to go on from the tickets' score with a new deal, since not all of them can be had."""


class Request(_Frame, frozen=True, tag="request"):
    id: Id
    request: commands.Request


class Topic(StrEnum):
    PICK = "pick"
    HINT = "hint"
    REVIEW = "review"
    GAME_REVIEW = "game_review"
    LOST = "lost"
    RECORD = "record"
    INVITE = "invite"
    STORY = "story"
    GIFT = "gift"
    RESPOND = "respond"
    REPLAY = "replay"
    RETRY = "retry"
    SAVE_RECORD = "save_record"
    SAVE_GAME = "save_game"
    SAY = "say"
    MUTE = "mute"
    UNMUTE = "unmute"


class Ask(_Frame, frozen=True, tag="ask"):
    id: Id
    about: Topic
    cards: Cards = 0
    seat: Annotated[int, Meta(ge=0, le=3)] = 0
    choice: Text = ""  # a spectator's cheer or prediction
    round: Count = 0  # to replay or to try again, by its number on the score sheet
    place: Count = 0  # among that round's positions, to try again from
    text: Annotated[str, Meta(max_length=1024)] = ""  # to say; or at the home, an offer's `replay`


class Browse(_Frame, frozen=True, tag="browse"):
    id: Id
    page: Text


class Act(_Frame, frozen=True, tag="act"):
    id: Id
    action: Text
    typed: Annotated[tuple[Text, ...], Meta(max_length=8)] = ()  # into the offer's form


class Pong(_Frame, frozen=True, tag="pong"):
    pass


class Kept(_Frame, frozen=True, tag="kept"):
    offer: Count


class CastBallot(_Frame, frozen=True, tag="vote"):
    ballot: bytes


class Here(_Frame, frozen=True, tag="here"):
    table: str
    epoch: int
    name: str
    free_seats: int
    version: int = VERSION


class Welcome(_Frame, frozen=True, tag="welcome"):
    table: str
    epoch: int
    redealt: bool = False  # this epoch began with a new deal, for the sealed log did not open
    pace: Annotated[float, Meta(ge=0, le=100)] = 1.0  # scales the table's pauses; a successor keeps it
    silence: float = SILENCE  # seconds without a frame, after which to give the connection up


class NamedDevice(Struct, frozen=True):
    name: str  # of its player
    voter: str  # empty for the host
    laptop: bool


class Standing(_Frame, frozen=True, tag="standing"):
    """How the table stands on the network."""

    url: str  # lets a newcomer in
    backup: bool = False  # it would outlive its host
    held: bool = False  # the host hears no voter, and so lets nothing happen
    successors: tuple[str, ...] = ()  # each as address:port
    qr: tuple[str, ...] = ()  # of `url`, for a client that asked for wording
    devices: tuple[NamedDevice, ...] = ()  # the host's, and then all that a takeover needs


class Backup(_Frame, frozen=True, tag="backup"):
    plea: bytes
    ballot: bytes
    offer: int = 0  # if not 0, to be answered with `Kept`


class NamedPlay(Struct, frozen=True):
    play: Play
    name: str


class Wording(Struct, frozen=True):
    """What a client that knows no rule needs beside the view, in its language."""

    names: PerSeat[str]
    events: tuple[str, ...]
    trick: tuple[str, ...] = ()  # for each move of the present trick, its play's name, or nothing
    shortlist: tuple[NamedPlay, ...] = ()
    gift: Give | None = None


class Update(_Frame, frozen=True, tag="update"):
    view: TableView
    events: tuple[Event, ...] = ()
    rounds_from: int = 0  # how many of the rounds that the client has are still good
    rounds: tuple[RoundRecord, ...] = ()
    wording: Wording | None = None
    screen: Screen | None = None  # with `wording`
    record: str = ""  # with `screen`, once the game is over, since its host may not stay to be asked
    broadcast: Broadcast | None = None  # with `screen`, for a spectator
    ticket: str = ""  # at a bot's public address, the link that carries this seat offline
    game_file: bytes = b""  # for a seat, once a carried game has stopped: what to send to its bot


class Audience(_Frame, frozen=True, tag="audience"):
    """The broadcast again, because spectators have cheered or predicted."""

    broadcast: Broadcast


class AtHome(_Frame, frozen=True, tag="home"):
    """A page of the home, or where the client is to go from there."""

    page: Page | None
    table: str = ""  # to say hello at
    text: str = ""  # why this is not the page that was wanted
    in_chat: bool = False  # the answer has gone there
    silence: float = SILENCE


class Beside(_Frame, frozen=True, tag="beside"):
    """What a player at a bot's public address has beside their table."""

    name: str
    waiting: tuple[Offer, ...]  # their other tables that wait for them
    invite: Offer | None
    talk: Talk | None


class Answer(_Frame, frozen=True, tag="answer"):
    """A request is saved, or a question is answered."""

    id: str
    plays: tuple[NamedPlay, ...] = ()
    choice: Choice | None = None
    text: str = ""
    url: str = ""
    qr: tuple[str, ...] = ()
    story: Story | None = None
    retries: tuple[Retry, ...] = ()


class Refused(_Frame, frozen=True, tag="refused"):
    id: str
    code: str
    facts: dict[str, int | str]
    text: str


class Bye(_Frame, frozen=True, tag="bye"):
    code: str
    facts: dict[str, int | str]
    text: str
    final: bool  # trying again will not help


class Gathering(_Frame, frozen=True, tag="gathering"):
    """Whose tickets are in."""

    table: str  # the bot's
    names: PerSeat[str]  # empty for a computer
    present: PerSeat[bool]
    missing: tuple[int, ...]
    seat: int | None  # the client's own
    text: str
    may_redeal: bool = False
    agreed: tuple[int, ...] = ()  # to a new deal
    totals: tuple[int, int] = (0, 0)


class Carried(_Frame, frozen=True, tag="carried"):
    """The table is open: the client comes again with a hello for it, and the same token."""

    table: str
    code: str
    text: str = ""  # to show there: why the ticket was not used


class Ping(_Frame, frozen=True, tag="ping"):
    pass


class RequestBallot(_Frame, frozen=True, tag="call"):
    """Every voter has lost the host, and this node asks for their votes."""


class Heard(_Frame, frozen=True, tag="heard"):
    """The voters who have told this node that they have lost the host."""

    voters: tuple[str, ...]


class Release(_Frame, frozen=True, tag="release"):
    """This node will make no use of the vote that it was given."""


FromClient: TypeAlias = (
    Seek | Hello | Request | Ask | Pong | Kept | CastBallot | HandIn | Redeal | Browse | Act
)
FromHost: TypeAlias = (
    Here
    | Welcome
    | Standing
    | Backup
    | Update
    | Answer
    | Refused
    | Bye
    | Ping
    | RequestBallot
    | Release
    | Heard
    | Audience
    | Gathering
    | Carried
    | AtHome
    | Beside
)
