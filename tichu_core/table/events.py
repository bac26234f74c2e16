"""What happens at a table. Every event is public: whatever is private is in a seat's view alone."""

from typing import TypeAlias

from msgspec import Struct

from tichu_core.rules.choices import Play
from tichu_core.rules.round import Tally
from tichu_core.rules.seats import Score, Seat
from tichu_core.table.state import Closing, Reaction, Table, VoteKind


class _Event(Struct, frozen=True, tag_field="event"):
    pass


class Sat(_Event, frozen=True, tag="sat"):
    seat: Seat
    name: str


class Left(_Event, frozen=True, tag="left"):
    seat: Seat
    name: str
    removed: bool = False


class Began(_Event, frozen=True, tag="began"):
    pass


class Dealt(_Event, frozen=True, tag="dealt"):
    round: int  # counted from 1


class Called(_Event, frozen=True, tag="called"):
    seat: Seat
    grand: bool


class Exchanged(_Event, frozen=True, tag="exchanged"):
    seat: Seat  # holds the Mah Jong, and leads


class Played(_Event, frozen=True, tag="played"):
    seat: Seat
    play: Play


class Passed(_Event, frozen=True, tag="passed"):
    seat: Seat


class Wished(_Event, frozen=True, tag="wished"):
    seat: Seat
    rank: int  # 0 for nothing


class TrickWon(_Event, frozen=True, tag="trick_won"):
    seat: Seat


class DragonGiven(_Event, frozen=True, tag="dragon_given"):
    seat: Seat
    to: Seat


class WentOut(_Event, frozen=True, tag="went_out"):
    seat: Seat
    place: int  # counted from 1


class RoundOver(_Event, frozen=True, tag="round_over"):
    round: int
    score: Score
    totals: Score
    tally: Tally


class GameOver(_Event, frozen=True, tag="game_over"):
    score: Score
    winner: int  # a team


class Reminded(_Event, frozen=True, tag="reminded"):
    seat: Seat


class TimedOut(_Event, frozen=True, tag="timed_out"):
    seat: Seat


class WentAway(_Event, frozen=True, tag="went_away"):
    seat: Seat


class StoodIn(_Event, frozen=True, tag="stood_in"):
    seat: Seat


class Returned(_Event, frozen=True, tag="returned"):
    seat: Seat


class Paused(_Event, frozen=True, tag="paused"):
    seat: Seat
    on: bool


class Voted(_Event, frozen=True, tag="voted"):
    seat: Seat
    yes: bool
    against: Seat | None  # None in a vote to end the game


class Reacted(_Event, frozen=True, tag="reacted"):
    seat: Seat
    reaction: Reaction


class Closed(_Event, frozen=True, tag="closed"):
    reason: Closing


class Filled(_Event, frozen=True, tag="filled"):
    """A lobby has its four people."""


class SeatAsked(_Event, frozen=True, tag="seat_asked"):
    seat: Seat
    name: str  # the newcomer's


class SeatDeclined(_Event, frozen=True, tag="seat_declined"):
    name: str


class MoveAsked(_Event, frozen=True, tag="move_asked"):
    seat: Seat
    about: Seat


class PartnerAsked(_Event, frozen=True, tag="partner_asked"):
    seat: Seat
    about: Seat


class PartnerLapsed(_Event, frozen=True, tag="partner_lapsed"):
    pass


class SeatMoved(_Event, frozen=True, tag="seat_moved"):
    seat: Seat


class Agreed(_Event, frozen=True, tag="agreed"):
    """A yes in a vote that `Voted` has no form for."""

    seat: Seat
    kind: VoteKind


class Withdrew(_Event, frozen=True, tag="withdrew"):
    seat: Seat


class VoteLapsed(_Event, frozen=True, tag="vote_lapsed"):
    kind: VoteKind


class Ended(_Event, frozen=True, omit_defaults=True, tag="ended"):
    """The players agreed to end the game. The table stays open for a rematch."""

    out_of_deals: bool = False  # they did not: its set deals are over, and nobody has won


class Rematched(_Event, frozen=True, tag="rematched"):
    seat: Seat


class HandsShown(_Event, frozen=True, tag="hands_shown"):
    on: bool


class PauseRanOut(_Event, frozen=True, tag="pause_ran_out"):
    seat: Seat


class WentQuiet(_Event, frozen=True, tag="went_quiet"):
    pass


class WentOffline(_Event, frozen=True, tag="went_offline"):
    seat: Seat


class HandedBack(_Event, frozen=True, tag="handed_back"):
    seat: Seat
    on: bool


class GameOffered(_Event, frozen=True, tag="game_offered"):
    seat: Seat


class CameBack(_Event, frozen=True, tag="came_back"):
    """A game that was played on offline has replaced what the table had."""


class WentFurther(_Event, frozen=True, tag="went_further"):
    """A later ticket has taken a laptop's game to where its bot had it."""


class DeviceAsked(_Event, frozen=True, tag="device_asked"):
    seat: Seat


class Declined(_Event, frozen=True, tag="declined"):
    """A no in a vote that `Voted` has no form for."""

    seat: Seat
    kind: VoteKind


class VoteDropped(_Event, frozen=True, tag="vote_dropped"):
    """The people to whom a vote was put have changed."""

    kind: VoteKind


class Configured(_Event, frozen=True, tag="configured"):
    """An option has changed during a game."""

    option: str
    setting: str


class Posed(_Event, frozen=True, tag="posed"):
    """An exercise has been laid out at a practice table, in place of whatever was there."""


class TookBack(_Event, frozen=True, tag="took_back"):
    """The round is again as it was before the player's last decision."""


Event: TypeAlias = (
    Sat | Left | Began | Dealt | Called | Exchanged | Played | Passed | Wished | TrickWon | DragonGiven
    | WentOut | RoundOver | GameOver | Reminded | TimedOut | WentAway | StoodIn | Returned | Paused | Voted
    | Reacted | Closed | Filled | SeatAsked | SeatDeclined | MoveAsked | SeatMoved | Agreed | Withdrew
    | PartnerAsked | PartnerLapsed
    | VoteLapsed | Ended | Rematched | HandsShown | WentQuiet | WentOffline | HandedBack | GameOffered
    | CameBack | WentFurther | DeviceAsked | Declined | VoteDropped | Configured | PauseRanOut | Posed
    | TookBack
)  # fmt: skip
Outcome: TypeAlias = tuple[Table, list[Event]]
