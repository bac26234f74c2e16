"""What can be asked of a table. Anyone may send a `Request`; an `Order` is the host's alone."""

from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from tichu_core.rules.choices import Choice
from tichu_core.rules.round import Deal
from tichu_core.rules.seats import PerSeat, Seat
from tichu_core.table.exercise import Control, Exercise
from tichu_core.table.options import Options
from tichu_core.table.state import Ahead, Closing, Reaction
from tichu_core.table.ticket_state import OfflineGame


class _Command(Struct, frozen=True, omit_defaults=True, tag_field="command"):
    pass


class Sit(_Command, frozen=True, tag="sit"):
    """Sit down, change seat or name in the lobby, or take over a seat in a game, which needs a yes."""

    name: str
    seat: Seat | None = None
    mark: int | None = None  # of that seat in the view, here and below: refused if it has changed since
    ask: bool = False  # in a game, ask for a computer's seat that nobody has offered


class Leave(_Command, frozen=True, tag="leave"):
    """Give up one's seat. In a game, a computer takes it."""


class Configure(_Command, frozen=True, tag="configure"):
    """The opener's. In a game, the target and the Phoenix stay as they are."""

    options: Options
    only: tuple[str, ...] | None = None  # the names of the options to set; the table keeps its others

    @classmethod
    def of(cls, options: Options, **changes: object) -> "Configure":
        return cls(replace(options, **changes), tuple(changes))

    def applied(self, options: Options) -> Options:
        names = [name for name in Options.__struct_fields__ if self.only is None or name in self.only]
        return replace(options, **{name: getattr(self.options, name) for name in names})


class AddComputer(_Command, frozen=True, tag="add_computer"):
    """The opener's."""

    seat: Seat | None = None


class Remove(_Command, frozen=True, tag="remove"):
    """The opener's: empty a seat in the lobby; in a game, offer a computer's seat to a newcomer."""

    seat: Seat
    mark: int | None = None


class Shuffle(_Command, frozen=True, tag="shuffle"):
    """The opener's: draw the seats."""


class Begin(_Command, frozen=True, tag="begin"):
    """The opener's; for a rematch or with four people, any player's. Computers take the empty seats."""

    checked: bool = False  # refuse while someone has yet to pick their seat in a resumed game


class Rematch(_Command, frozen=True, tag="rematch"):
    """After a game, go back to the lobby with the same seats."""


class Choose(_Command, frozen=True, tag="choose"):
    decision: int  # that of the view in which the choice was made
    choice: Choice


class Return(_Command, frozen=True, tag="return"):
    """Take one's seat back from a stand-in."""


class Pause(_Command, frozen=True, tag="pause"):
    on: bool


class Vote(_Command, frozen=True, tag="vote"):
    """Propose, back or reject putting a seat's player out or, with no seat, ending the game."""

    yes: bool = True
    seat: Seat | None = None
    mark: int | None = None
    game: int | None = None  # the one in play that is to end; without it, a table with none is closed


class Reply(_Command, frozen=True, tag="reply"):
    """Answer an open vote of any kind. A no from one who had said yes withdraws that yes."""

    vote: int
    yes: bool


class AskToMove(_Command, frozen=True, tag="ask_to_move"):
    """Ask an absent player's partner whether that seat may be given to a new device."""

    seat: Seat
    mark: int | None = None


class AskForPartner(_Command, frozen=True, tag="ask_for_partner"):
    """In the lobby, ask the person in that seat to be one's partner."""

    seat: Seat
    mark: int | None = None


class OpenHands(_Command, frozen=True, tag="open_hands"):
    """Propose to show every hand to the spectators, or hide the hands again."""

    on: bool


class DecideAhead(_Command, frozen=True, tag="decide_ahead"):
    """Replace what one has decided before one's turn."""

    decision: int
    ahead: Ahead


class GoOffline(_Command, frozen=True, tag="go_offline"):
    """Pause a bot's table, because its people are going on with their tickets."""


class HandBack(_Command, frozen=True, tag="hand_back"):
    """Stop a table that tickets opened, to send its game back; or go on with it after all."""

    on: bool


class React(_Command, frozen=True, tag="react"):
    reaction: Reaction


class AutoPass(_Command, frozen=True, tag="auto_pass"):
    on: bool


class Hinted(_Command, frozen=True, tag="hinted"):
    """Say that one has had a hint, so that the round does not count among one's points lost."""


class Convention(_Command, frozen=True, tag="convention"):
    """Tell one's computer partner to keep the opposite of the passing convention, or the usual one."""

    odd_left: bool


class Practise(_Command, frozen=True, tag="practise"):
    """One of the things that only a practice table offers."""

    control: Control
    mark: int  # of the attempt in the view


class Act(_Command, frozen=True, tag="act"):
    """A move made for a seat: by a computer, by passing automatically, or because its time ran out."""

    seat: Seat
    decision: int
    choice: Choice
    timed_out: bool = False


class NextRound(_Command, frozen=True, tag="next_round"):
    pass


class Remind(_Command, frozen=True, tag="remind"):
    pass


class Reach(_Command, frozen=True, tag="reach"):
    """A front can, or can no longer, reach a person. One whom no front can reach is away."""

    person: str
    front: str
    on: bool = True


class StandIn(_Command, frozen=True, tag="stand_in"):
    seat: Seat


class Admit(_Command, frozen=True, tag="admit"):
    """Let the holder of a secret act as a seated person."""

    person: str
    token_hash: bytes
    moved: bool = False  # by a seat code: the seat's other secrets end, and everyone is told


class Rehome(_Command, frozen=True, tag="rehome"):
    home: str
    club: str


class Rewind(_Command, frozen=True, tag="rewind"):
    """Start every wait afresh, after a time in which nobody could play."""


class Close(_Command, frozen=True, tag="close"):
    reason: Closing
    by: str | None = None  # an organiser, who forfeits a game that they sit in


class Place(_Command, frozen=True, tag="place"):
    """Seat a person, in a game too, in place of whoever is there."""

    person: str
    name: str
    seat: Seat
    front: str = ""


class Unseat(_Command, frozen=True, tag="unseat"):
    """Take a person off their seat, without barring them."""

    seat: Seat
    mark: int | None = None


class Swap(_Command, frozen=True, tag="swap"):
    a: Seat
    b: Seat


class LapseVote(_Command, frozen=True, tag="lapse_vote"):
    vote: int


class PauseQuiet(_Command, frozen=True, tag="pause_quiet"):
    """A second person has missed a turn with no person's move between."""


class EndPause(_Command, frozen=True, tag="end_pause"):
    """Whoever paused a rated game has used up their time."""


class OfferGame(_Command, frozen=True, tag="offer_game"):
    """Put a game that has come back from a laptop to the teams."""

    person: str  # who sent it
    game: OfflineGame


class GoFurther(_Command, frozen=True, tag="go_further"):
    """Go on from a later ticket of the key that opened a laptop's table."""

    game: OfflineGame


class AskForDevice(_Command, frozen=True, tag="ask_for_device"):
    """Ask whether a seat may go to a device which has no proof that it is its player's."""

    seat: Seat
    token_hash: bytes


class Pose(_Command, frozen=True, tag="pose"):
    """Lay an exercise out at a person's practice table."""

    person: str
    name: str
    exercise: Exercise
    front: str = ""


class Forget(_Command, frozen=True, tag="forget"):
    """Take a person's id and name out of the table, even a closed one."""

    person: str


Request: TypeAlias = (
    Sit | Leave | Configure | AddComputer | Remove | Shuffle | Begin | Rematch
    | Choose | Return | Pause | Vote | React | AutoPass | Reply | AskToMove | OpenHands | DecideAhead
    | AskForPartner
    | GoOffline | HandBack | Convention | Hinted | Practise
)  # fmt: skip
Order: TypeAlias = (
    Act | NextRound | Remind | Reach | StandIn | Admit | Rehome | Rewind | Close
    | Place | Unseat | Swap | LapseVote | Forget | PauseQuiet | OfferGame | GoFurther | AskForDevice
    | EndPause | Pose
)  # fmt: skip


class Entry(Struct, frozen=True, omit_defaults=True):
    """An entry of a table's log: a command with the time and the chance that it was given."""

    command: Request | Order
    at: float
    person: str | None = None  # None for the host, which may do whatever an opener may
    id: str = ""  # a repeat of a person's id does nothing
    front: str = ""  # through which the person sent it, and so can be reached
    deal: Deal | None = None  # for `Begin` and `NextRound`; None where set deals have run out
    order: PerSeat[Seat] = (0, 1, 2, 3)  # for `Shuffle`
    puzzle: Exercise | None = None  # for a `Practise` that asks for the next
