"""A table as it is stored. It holds every hand: fronts are given a `TableView` instead."""

from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from tichu_core.records.packing import unpack
from tichu_core.records.writing import RoundRecord
from tichu_core.rules.game import Game
from tichu_core.rules.refusal import Refusal
from tichu_core.rules.seats import SEATS, PerSeat, Score, Seat, with_seat
from tichu_core.table.options import Options


class Status(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    OVER = "over"  # the game is won, and a rematch can follow
    CLOSED = "closed"


class Closing(StrEnum):
    AGREED = "agreed"
    DESERTED = "deserted"
    EXPIRED = "expired"
    OPERATOR = "operator"


class Reaction(StrEnum):
    WELL_PLAYED = "well_played"
    SORRY = "sorry"
    HURRY_UP = "hurry_up"


class Sitter(Struct, frozen=True, omit_defaults=True):
    """Whoever has a seat: a person, or with no `person` a computer."""

    person: str | None = None  # an id of the front's choosing, such as "tg:42"
    name: str = ""
    tokens: tuple[bytes, ...] = ()  # hashes of the secrets with which a device acts as this person
    fronts: tuple[str, ...] = ()  # those through which the person can be reached now
    away_since: float | None = None
    stand_in: bool = False  # a computer plays until the person returns
    misses: int = 0  # time-outs in a row
    auto_pass: bool = False
    pass_times: tuple[float, ...] = ()  # seconds that the last passes took which were not forced
    vacated: bool = False  # a computer in a seat that a person may take over
    reaction: Reaction | None = None
    reacted: float = 0

    @property
    def present(self) -> bool:
        return self.person is not None and not self.stand_in and self.away_since is None

    @property
    def automatic(self) -> bool:
        return self.person is None or self.stand_in


class Poll(Struct, frozen=True):
    """A vote in progress: to put a seat's player out or, with no seat, to end the game."""

    seat: Seat | None
    yes: tuple[Seat, ...]


class Table(Struct, frozen=True, omit_defaults=True):
    id: str
    code: str
    name: str
    options: Options
    opener: str | None  # who sets the options and begins; None until someone sits down
    hosted: bool = False  # opened by the host itself, so its lobby outlasts its guests
    home: str = ""  # where the front keeps it, such as a chat and its topic
    club: str = ""  # the group whose ratings it counts for
    seats: PerSeat[Sitter | None] = (None, None, None, None)
    barred: tuple[str, ...] = ()
    former: tuple[tuple[str, Seat], ...] = ()  # who has left this game, and whose hand they knew
    carried: Score | None = None  # the totals of the resume code that it was opened from
    expected: PerSeat[str] = ("", "", "", "")  # that code's initials, by seat
    game: Game | None = None
    games: int = 0  # how many have begun here
    rated: bool = False
    archive: tuple[bytes, ...] = ()  # this game's finished rounds, packed once and not at every save
    closed: Closing | None = None
    paused: bool = False
    poll: Poll | None = None
    seq: int = 0  # counts every change
    decision: int = 0  # counts the questions put to the players
    top_decision: int = 0  # the first decision about the present top play
    deal_decision: int = 0  # the first decision of the present round
    since: float = 0  # when the present decision was put
    reminded: bool = False
    touched: float = 0  # when a person last did anything
    recent: bytes = b""  # digests of the last commands' ids

    @property
    def status(self) -> Status:
        if self.closed:
            return Status.CLOSED
        if self.game is None:
            return Status.LOBBY
        return Status.PLAYING if self.game.winner is None else Status.OVER

    @property
    def people(self) -> dict[Seat, Sitter]:
        return {seat: sitter for seat, sitter in enumerate(self.seats) if sitter and sitter.person}

    def seat_of(self, person: str | None) -> Seat | None:
        return next((seat for seat, sitter in self.people.items() if sitter.person == person), None)

    def sitter(self, seat: Seat) -> Sitter:
        sitter = self.seats[seat] if seat in SEATS else None
        if sitter is None:
            raise Refusal("empty_seat")
        return sitter

    def seated(self, seat: Seat, sitter: Sitter | None) -> "Table":
        return replace(self, seats=with_seat(self.seats, seat, sitter))

    def changed(self, seat: Seat, **changes: object) -> "Table":
        return self.seated(seat, replace(self.sitter(seat), **changes))

    def live_game(self) -> Game:
        if self.game is None or self.status is not Status.PLAYING:
            raise Refusal("not_begun" if self.game is None else "game_over")
        return self.game

    def rounds(self) -> list[RoundRecord]:
        return [unpack(packed, RoundRecord) for packed in self.archive]
