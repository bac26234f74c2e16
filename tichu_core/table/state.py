"""A table as it is stored. It holds every hand: fronts are given a `TableView` instead."""

from collections.abc import Mapping
from enum import StrEnum
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from tichu_core.records.packing import unpack
from tichu_core.records.writing import RoundRecord
from tichu_core.rules.choices import Give, Play
from tichu_core.rules.game import Game
from tichu_core.rules.refusal import Refusal
from tichu_core.rules.round import Finished
from tichu_core.rules.seats import SEATS, PerSeat, Seat, with_seat
from tichu_core.table.current import Current
from tichu_core.table.names import COMPUTER_NAMES
from tichu_core.table.options import Options
from tichu_core.table.played import PlayedRound
from tichu_core.table.source import Casual, Source, Terms, club_of, terms_of
from tichu_core.table.ticket_state import FromTickets, TicketKey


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
    PAUSE = "pause"  # of a rated game, for one who has used up their own time
    PARTNER = "partner"  # in a lobby, someone asks the person in a seat to play with them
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


class Table(Struct, frozen=True, omit_defaults=True, dict=True):
    """What is asked of it dozens of times in each move is cached."""

    id: str
    code: str
    name: str
    options: Options
    opener: str | None  # who sets the options and begins; None until someone sits down
    source: Source = Casual()
    home: str = ""  # where the front keeps it, such as a chat and its topic
    closed: Closing | None = None
    open_hands: bool = False  # spectators see every hand

    seats: PerSeat[Sitter | None] = (None, None, None, None)
    barred: tuple[str, ...] = ()
    devices: tuple[Device, ...] = ()
    votes: tuple[OpenVote, ...] = ()
    reseatings: int = 0  # how often the people have changed

    current: Current = Current()
    games: int = 0  # how many have begun here
    last: "Table | None" = None  # as it stood before a rematch, while someone is still at that result
    from_tickets: FromTickets | None = None  # where tickets opened it
    redealt: TicketKey | None = None  # or where it was dealt anew from their score

    # These go on through a rematch, so that nothing meant for one game fits the next.
    seq: int = 0  # counts every change
    decision: int = 0  # counts the questions put to the players
    top_decision: int = 0  # the first decision about the present top play
    deal_decision: int = 0  # the first decision of the present round
    since: float = 0  # when the present decision was put
    reminded: bool = False
    touched: float = 0  # when a person last did anything
    recent: bytes = b""  # digests of the last commands' ids

    @property
    def game(self) -> Game | None:
        return self.current.game

    @property
    def archive(self) -> tuple[bytes, ...]:
        """The present game's finished rounds, or the last one's while someone is still at its result."""
        return (self.last if self.last and self.game is None else self).current.archive

    @property
    def club(self) -> str:
        return club_of(self.source)

    @property
    def game_id(self) -> str:
        return f"{self.id}-{self.games}"

    @cached_property
    def terms(self) -> Terms:
        return terms_of(self.source)

    @property
    def locked(self) -> bool:
        return self.terms.organised

    @cached_property
    def status(self) -> Status:
        if self.closed:
            return Status.CLOSED
        if self.game is None:
            return Status.LOBBY
        return Status.PLAYING if self.game.winner is None and not self.current.ended else Status.OVER

    @property
    def counts(self) -> bool:
        """Whether a game is in play that a club will rate."""
        return self.status is Status.PLAYING and self.current.unrated is None and bool(self.club)

    @cached_property
    def people(self) -> Mapping[Seat, Sitter]:
        return {seat: sitter for seat, sitter in enumerate(self.seats) if sitter and sitter.person}

    @cached_property
    def persons(self) -> Mapping[Seat, str]:
        return {seat: sitter.person for seat, sitter in enumerate(self.seats) if sitter and sitter.person}

    @cached_property
    def attended(self) -> bool:
        """False while it has people, and all of them are gone."""
        return not self.people or any(sitter.present for sitter in self.people.values())

    @property
    def at_tickets_game(self) -> bool:
        """Whether its present game is the one that tickets opened, and no rematch has followed."""
        return self.from_tickets is not None and self.games == 1 and self.game is not None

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

    def with_current(self, **changes: object) -> "Table":
        return replace(self, current=replace(self.current, **changes))

    def with_help(self, seat: Seat) -> "Table":
        """The present round is no longer this seat's person's own work."""
        return self.with_current(helped=tuple(sorted({*self.current.helped, seat})))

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
        persons = south, east, north, west
        return PlayedRound((a, b, c, d), round_, self.terms.repeatable, persons, self.current.helped)

    def with_step(self, step: bytes) -> "Table":
        """A carried game keeps each deal and move, for its bot to referee."""
        if self.from_tickets is None or self.games > 1:
            return self
        game = replace(self.from_tickets.game, steps=self.from_tickets.game.steps + step)
        return replace(self, from_tickets=replace(self.from_tickets, game=game))

    def rounds(self) -> list[RoundRecord]:
        return [unpack(packed, RoundRecord) for packed in self.archive]
