"""A table as it is stored. It holds every hand: fronts are given a `TableView` instead."""

from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from tichu_core.records.packing import unpack
from tichu_core.records.writing import RoundRecord
from tichu_core.rules.choices import Give, Play
from tichu_core.rules.game import Game
from tichu_core.rules.refusal import Refusal
from tichu_core.rules.round import Finished
from tichu_core.rules.seats import SEATS, PerSeat, Score, Seat, with_seat
from tichu_core.table.names import COMPUTER_NAMES
from tichu_core.table.offline_state import Accepted, Carry, Offered, TicketKey
from tichu_core.table.options import Options
from tichu_core.table.played import PlayedRound
from tichu_core.table.resume import NameHashes


class Status(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    OVER = "over"  # the game is won or was ended, and a rematch can follow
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


class How(StrEnum):
    """How a person came to be out of a game in play."""

    LEFT = "left"
    PUT_OUT = "put_out"  # by a vote, or a ban
    REPLACED = "replaced"  # by an organiser
    CLOSED = "closed"  # as its organiser, they closed a game that they sat in


class Departure(Struct, frozen=True):
    person: str
    name: str
    seat: Seat
    how: How


class Device(Struct, frozen=True, array_like=True):
    """Whose a token is. The table remembers that after the seat has gone, so leaving makes nobody new."""

    token_hash: bytes
    person: str
    moved_away: bool = False  # the seat went on to another device


class Passing(StrEnum):
    NEVER = "never"
    PARTNER = "partner"  # while the partner holds this trick
    TRICK = "trick"  # for the rest of this trick


class Ahead(Struct, frozen=True, omit_defaults=True):
    """What a player has decided before their turn."""

    passing: Passing = Passing.NEVER
    play: Play | None = None  # at the next turn in this trick, if it is still legal
    lead: Play | None = None  # if the next lead is theirs
    gift: Give | None = None  # once the exchange begins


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
    number: int = 0  # the table's `seq` when they sat down
    unsure: bool = False  # in a resumed game, their name fits seats of both teams, and they have yet to pick
    released: bool = False  # their partner has agreed that the seat may be given to a new device
    at_result: bool = False  # still looking at the last game, while the table is back in its lobby
    ahead: Ahead = Ahead()
    odd_left: bool = False  # they want the opposite of the passing convention from a computer partner
    moved: bool = False  # in the lobby, someone else has put them in the other team
    played_for: int = 0  # moves that a computer has made for them since their own last
    played_for_from: int = 0  # how many rounds were finished before the first of those

    @property
    def present(self) -> bool:
        return self.person is not None and not self.stand_in and self.away_since is None

    @property
    def automatic(self) -> bool:
        return self.person is None or self.stand_in


class VoteKind(StrEnum):
    END = "end"
    VOTE_OUT = "vote_out"
    TAKE_SEAT = "take_seat"  # a newcomer asks for a seat in a game in play
    MOVE_SEAT = "move_seat"  # an absent player's seat is to go to a new device
    OPEN_HANDS = "open_hands"
    HAND_BACK = "hand_back"  # a game that was played on offline is to replace this one


class OpenVote(Struct, frozen=True, omit_defaults=True):
    id: int
    kind: VoteKind
    seat: Seat | None  # that it is about
    yes: tuple[Seat, ...] = ()
    at: float = 0
    person: str = ""  # the newcomer
    name: str = ""
    front: str = ""
    device: bytes = b""  # the hash of the token that asks for the seat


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
    rated: bool = False  # four people began it from nothing, and neither open hands nor hints were ever on
    archive: tuple[bytes, ...] = ()  # this game's finished rounds, packed once and not at every save
    closed: Closing | None = None
    paused: bool = False
    seq: int = 0  # counts every change
    decision: int = 0  # counts the questions put to the players
    top_decision: int = 0  # the first decision about the present top play
    deal_decision: int = 0  # the first decision of the present round
    since: float = 0  # when the present decision was put
    reminded: bool = False
    touched: float = 0  # when a person last did anything
    recent: bytes = b""  # digests of the last commands' ids
    votes: tuple[OpenVote, ...] = ()
    expected_hashes: NameHashes | None = None  # of the names in the resume code
    ended: bool = False  # its players agreed to end the game before it was won
    last: "Table | None" = None  # as it stood before a rematch, while someone is still at that result
    paused_at: float | None = None
    declined: tuple[str, ...] = ()  # newcomers to whom this game's table said no
    locked: bool = False  # its seats and options are an organiser's, who gives orders
    open_hands: bool = False  # spectators see every hand
    starters: PerSeat[str | None] = (None, None, None, None)  # who sat there when the game began
    departures: tuple[Departure, ...] = ()
    own_moves: PerSeat[int] = (0, 0, 0, 0)  # in this game; those decided ahead and automatic passes too
    computer_moves: PerSeat[int] = (0, 0, 0, 0)
    reseatings: int = 0  # how often the people have changed
    missed: tuple[Seat, ...] = ()  # whose time has run out since a person last moved
    offline: bool = False  # paused, because its people may be playing on elsewhere
    offered: Offered | None = None
    accepted: Accepted | None = None
    carry: Carry | None = None  # where tickets opened it
    redealt: TicketKey | None = None  # or where it was dealt anew from their score
    devices: tuple[Device, ...] = ()

    @property
    def status(self) -> Status:
        if self.closed:
            return Status.CLOSED
        if self.game is None:
            return Status.LOBBY
        return Status.PLAYING if self.game.winner is None and not self.ended else Status.OVER

    @property
    def counts(self) -> bool:
        """Whether a game is in play that a club will rate."""
        return (
            self.status is Status.PLAYING
            and self.rated
            and bool(self.club)
            and not self.options.too_short_to_rate
        )

    @property
    def people(self) -> dict[Seat, Sitter]:
        return {seat: sitter for seat, sitter in enumerate(self.seats) if sitter and sitter.person}

    @property
    def at_carried_game(self) -> bool:
        """Whether its present game is the one that tickets opened, and no rematch has followed."""
        return self.carry is not None and self.games == 1 and self.game is not None

    def seat_of(self, person: str | None) -> Seat | None:
        for seat, sitter in enumerate(self.seats):
            if sitter and sitter.person and sitter.person == person:
                return seat
        return None

    def sitter(self, seat: Seat) -> Sitter:
        sitter = self.seats[seat] if seat in SEATS else None
        if sitter is None:
            raise Refusal("empty_seat")
        return sitter

    def mark(self, seat: Seat) -> int:
        """A number that changes with a seat's occupant, for a request to name whom it means."""
        sitter = self.people.get(seat)
        return sitter.number + 1 if sitter else 0 if self.game is None else -1

    def require_mark(self, seat: Seat, mark: int | None) -> None:
        if mark not in (None, self.mark(seat)):
            raise Refusal("seats_changed")

    def without(self, vote: OpenVote) -> "Table":
        return replace(self, votes=tuple(it for it in self.votes if it.id != vote.id))

    def seated(self, seat: Seat, sitter: Sitter | None) -> "Table":
        return replace(self, seats=with_seat(self.seats, seat, sitter))

    def changed(self, seat: Seat, **changes: object) -> "Table":
        return self.seated(seat, replace(self.sitter(seat), **changes))

    def live_game(self) -> Game:
        if self.game is None or self.status is not Status.PLAYING:
            raise Refusal("not_begun" if self.game is None else "game_over")
        return self.game

    def record(self, round_: Finished) -> PlayedRound:
        a, b, c, d = (self.sitter(seat).name or COMPUTER_NAMES[seat] for seat in SEATS)
        south, east, north, west = (self.sitter(seat).person for seat in SEATS)
        return PlayedRound((a, b, c, d), round_, (south, east, north, west))

    def with_step(self, step: bytes) -> "Table":
        """A carried game keeps each deal and move, for its bot to referee."""
        if self.carry is None or self.games > 1:
            return self
        game = replace(self.carry.game, steps=self.carry.game.steps + step)
        return replace(self, carry=replace(self.carry, game=game))

    def rounds(self) -> list[RoundRecord]:
        return [unpack(packed, RoundRecord) for packed in self.archive]
