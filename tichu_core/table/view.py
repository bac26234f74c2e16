"""What one viewer may know of a table."""

from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from tichu_core.records.packing import unpack
from tichu_core.rules.cards import Cards
from tichu_core.rules.round import Stage
from tichu_core.rules.seats import SEATS, PerSeat, Score, Seat
from tichu_core.rules.view import View, view
from tichu_core.table.current import Unrated
from tichu_core.table.exercise import PracticeView
from tichu_core.table.fairness import why_unrated
from tichu_core.table.game_view import game_view
from tichu_core.table.options import Options
from tichu_core.table.pace import ROUND_PAUSE, Conditions, bomb_window, deadline, is_running, seconds_kept
from tichu_core.table.permissions import acting_opener, may_ask_to_move, may_begin, may_manage, may_move_seat
from tichu_core.table.played import PlayedRound
from tichu_core.table.practice import is_puzzling, practice_view
from tichu_core.table.resume import Resume, initial, name_hashes, write_code
from tichu_core.table.seating import has_left
from tichu_core.table.source import Kind
from tichu_core.table.state import Ahead, Closing, OpenVote, Reaction, Status, Table, VoteKind
from tichu_core.table.ticket_state import WentOn
from tichu_core.table.tickets import rules_after, went_on
from tichu_core.table.votes import Weight, voters, weight


class SeatView(Struct, frozen=True):
    name: str  # empty for a computer; `Words.names` has one for it
    computer: bool
    away: bool = False
    stand_in: bool = False
    vacated: bool = False  # a person may take this seat over
    reaction: Reaction | None = None
    mark: int = 0  # changes with the seat's occupant, and is named by a request about them
    unsure: bool = False  # in a resumed game, they have yet to pick their seat
    at_result: bool = False  # still looking at the last game
    movable: bool = False  # the viewer may give this seat to a new device
    may_ask_to_move: bool = False  # or must first ask its partner
    vote_out: Weight = Weight.NONE  # of the viewer's yes


class Poll(Struct, frozen=True):
    """A vote to put a seat's player out or, with no seat, to end the game."""

    seat: Seat | None
    yes: tuple[Seat, ...]


class VoteView(Struct, frozen=True):
    id: int
    kind: VoteKind
    seat: Seat | None  # that it is about
    yes: tuple[Seat, ...]
    voters: tuple[Seat, ...]
    name: str = ""  # the newcomer's
    facts: dict[str, int] = {}  # of a game that has come back


class TableView(Struct, frozen=True):
    id: str
    code: str
    name: str
    status: Status
    options: Options
    seats: PerSeat[SeatView | None]
    seat: Seat | None  # the viewer's; None for a spectator
    opener: Seat | None
    manages: bool  # the viewer may set the options and arrange the seats
    may_begin: bool
    hints: bool  # the viewer may ask for one
    auto_pass: bool
    carried: Score | None  # the totals that a resumed game starts from
    expected: PerSeat[str]  # and the initials of those who played it
    games: int  # how many have begun here
    game: View | None
    seq: int
    decision: int  # to be named in a `Choose`
    seconds_left: float | None  # of the turn's timer, the window for bombs, or the pause between rounds
    paused: bool
    poll: Poll | None  # the first vote to end or to put out, which the protocol promises beside `votes`
    closed: Closing | None
    resume_code: str | None  # until the game is won
    revision: int = 2  # the protocol promises it, and nothing here reads it
    votes: tuple[VoteView, ...] = ()
    ended: bool = False  # by agreement, with no winner
    rematch_open: bool = False  # this is the last game, and others have gone on to the lobby
    asking: Seat | None = None  # the viewer is waiting for a yes to have this seat
    may_take: tuple[Seat, ...] = ()  # the seats of a game in play that a viewer without one may ask for
    locked: bool = False
    club: bool = False  # its game can count for a group's ratings
    rated: bool = False  # in a lobby, if it began now
    unrated: Unrated | None = None  # why not; a lobby's empty seats count as taken by people
    kind: Kind = Kind.CASUAL
    ahead: Ahead = Ahead()  # what the viewer has decided before their turn
    top_decision: int = 0  # to be named in a `DecideAhead`: it outlasts passes
    open_hands: bool = False
    hands: PerSeat[Cards] | None = None  # with open hands, for a spectator
    tickets: bool = False  # its people hold tickets
    offline: bool = False  # paused, because they may be playing on elsewhere
    came_back: bool = False  # part of this game was played on a laptop
    carried_here: bool = False  # tickets opened this game, and it can go back to its bot
    handed_back: bool = False
    carried_before: bool = False  # tickets opened an earlier game here, which can still go back
    has_game_file: bool = False  # this game or that one has been handed back
    went_on: WentOn | None = None
    barred: bool = False  # the viewer was removed, and can only watch
    end: Weight = Weight.NONE  # of the viewer's yes to ending the game
    counts: bool = False  # a game is in play that a club will rate
    moved: bool = False  # someone else has put the viewer in the other team
    seconds_kept: float | None = None  # of the turn's timer, while the game is paused
    pause_ends: bool = False  # by itself, when whoever paused has used up their time
    played_for: int = 0  # moves that a computer has made for the viewer since their own last
    rounds_missed: int = 0  # that have ended since the first of those
    deals: int = 0  # how many are set; 0 where each is shuffled
    hidden: bool = False  # others have yet to play them, so there is no spectator, record or replay
    private: bool = False  # it is one person's
    helped: tuple[int, ...] = ()  # the finished rounds, from 1, that were not all the viewer's own work
    practice: PracticeView | None = None

    @property
    def own(self) -> SeatView | None:
        return None if self.seat is None else self.seats[self.seat]

    @property
    def stood_in(self) -> bool:
        """Whether a computer is playing for the viewer."""
        return self.own is not None and self.own.stand_in

    @property
    def alone(self) -> bool:
        """Whether exactly one person is seated."""
        return sum(1 for it in self.seats if it and not it.computer) == 1


def table_view(table: Table, person: str | None, conditions: Conditions) -> TableView:
    """The table as a person sees it; as a spectator does if they have no seat, or for None."""
    seat = table.seat_of(person)
    if table.last and seat is not None and table.sitter(seat).at_result:
        last = table_view(
            replace(table.last, closed=table.closed, from_tickets=table.from_tickets), person, conditions
        )
        return replace(last, seq=table.seq, manages=False, rematch_open=not table.closed)
    game, terms = game_view(table, seat, conditions), table.terms
    attempt = None if seat is None else table.current.attempt
    closed_doors = conditions.hidden or terms.private
    a, b, c, d = (_seat_view(table, person, it) for it in SEATS)
    polls = (Poll(it.seat, it.yes) for it in table.votes if it.kind in (VoteKind.END, VoteKind.VOTE_OUT))
    carried_here, has_game_file = (
        table.at_tickets_game,
        bool(table.from_tickets and table.from_tickets.handed_back),
    )
    played_for, rounds_missed = _missed(table, seat)
    resumed, unrated = table.current.resumed, why_unrated(table)
    return TableView(
        id=table.id,
        code=table.code,
        name=table.name,
        status=table.status,
        options=replace(table.options, watchers=False) if closed_doors else table.options,
        seats=(a, b, c, d),
        seat=seat,
        opener=table.seat_of(acting_opener(table)),
        manages=person is not None and may_manage(table, person),
        may_begin=person is not None and may_begin(table, person),
        hints=seat is not None
        and terms.hints
        and not is_puzzling(attempt)
        and (table.options.hints or len(table.people) == 1),
        auto_pass=seat is not None and table.sitter(seat).auto_pass,
        carried=resumed.totals if resumed else None,
        expected=resumed.initials if resumed else ("", "", "", ""),
        games=table.games,
        game=game,
        seq=table.seq,
        decision=table.decision,
        seconds_left=seconds_left(table, game, conditions),
        paused=table.current.paused,
        pause_ends=table.counts and None not in (table.current.paused_by, table.current.paused_at),
        poll=next(polls, None),
        closed=table.closed,
        resume_code=resume_code(table),
        votes=tuple(_vote_view(table, it) for it in table.votes),
        ended=table.current.ended,
        asking=next((it.seat for it in table.votes if it.person == person), None),
        may_take=_may_take(table, person) if seat is None else (),
        locked=table.locked,
        barred=person in table.barred,
        tickets=conditions.tickets,
        offline=table.current.offline and table.status is Status.PLAYING,
        came_back=table.current.accepted is not None and game is not None,
        carried_here=carried_here,
        handed_back=carried_here and has_game_file,
        carried_before=table.from_tickets is not None and not carried_here,
        has_game_file=has_game_file,
        went_on=went_on(table, seat),
        club=bool(table.club),
        counts=table.counts,
        end=_weight(table, seat, None),
        moved=seat is not None and table.sitter(seat).moved,
        seconds_kept=seconds_kept(table),
        played_for=played_for,
        rounds_missed=rounds_missed,
        rated=unrated is None and (game is not None or len(table.people) == 4),
        unrated=unrated,
        kind=table.source.kind,
        ahead=Ahead() if seat is None else table.sitter(seat).ahead,
        top_decision=table.top_decision,
        open_hands=table.open_hands,
        hands=_hands(table) if seat is None and not closed_doors else None,
        deals=len(terms.deals.cards) if terms.deals else 0,
        hidden=conditions.hidden,
        private=terms.private,
        helped=() if seat is None or person is None else _helped(table.current.archive, person),
        practice=practice_view(attempt) if attempt else None,
    )


def resume_code(table: Table) -> str | None:
    if table.game is None or table.game.winner is not None or not table.terms.portable:
        return None
    a, b, c, d = (
        initial(it.name) if it and it.person else "?" if it and it.vacated else "" for it in table.seats
    )
    e, f, g, h = (it.name if it else "" for it in table.seats)
    return _resume_code(table.options, len(table.game.sheet), table.game.totals, (a, b, c, d), (e, f, g, h))


@lru_cache(maxsize=1024)  # every view of a round has the same
def _resume_code(
    options: Options, played: int, totals: Score, initials: PerSeat[str], names: PerSeat[str]
) -> str:
    options = replace(options, rounds=rules_after(options.rules, played).rounds)
    return write_code(Resume(options, totals, initials, name_hashes(names)))


def _helped(archive: tuple[bytes, ...], person: str) -> tuple[int, ...]:
    return tuple(number for number, packed in enumerate(archive, 1) if person not in _unhelped(packed))


@lru_cache(maxsize=4096)
def _unhelped(packed: bytes) -> tuple[str | None, ...]:
    played = unpack(packed, PlayedRound)
    return tuple(person for seat, person in enumerate(played.persons) if seat not in played.helped)


def _missed(table: Table, seat: Seat | None) -> tuple[int, int]:
    if table.game is None or seat is None or not (sitter := table.sitter(seat)).played_for:
        return 0, 0
    return sitter.played_for, max(0, len(table.game.sheet) - sitter.played_for_from)


def _vote_view(table: Table, vote: OpenVote) -> VoteView:
    facts = table.current.offered.facts if table.current.offered and vote.kind is VoteKind.HAND_BACK else {}
    return VoteView(
        vote.id, vote.kind, vote.seat, vote.yes, tuple(sorted(voters(table, vote))), vote.name, facts
    )


def _weight(table: Table, seat: Seat | None, against: Seat | None) -> Weight:
    return (
        weight(table, seat, against) if seat is not None and table.status is Status.PLAYING else Weight.NONE
    )


def _hands(table: Table) -> PerSeat[Cards] | None:
    if not table.open_hands or table.status is not Status.PLAYING:
        return None
    a, b, c, d = (view(table.live_game(), seat).hand for seat in SEATS)
    return a, b, c, d


def _may_take(table: Table, person: str | None) -> tuple[Seat, ...]:
    shut_out = table.terms.private or person in table.barred or person in table.current.declined
    if table.status is not Status.PLAYING or shut_out or (table.locked and not has_left(table, person or "")):
        return ()
    known = dict(table.current.former).get(person or "")
    return tuple(seat for seat in SEATS if seat not in table.people and known in (None, seat))


def _seat_view(table: Table, person: str | None, seat: Seat) -> SeatView | None:
    if (it := table.seats[seat]) is None:
        return None
    askable = person is not None and may_ask_to_move(table, person, seat)
    movable = person is not None and (person == it.person or (askable and may_move_seat(table, person, seat)))
    return SeatView(
        *(it.name, it.person is None, it.away_since is not None, it.stand_in, it.vacated, it.reaction),
        *(table.mark(seat), it.unsure, it.at_result, movable, askable and not movable),
        _weight(table, table.seat_of(person), seat),
    )


def seconds_left(table: Table, game: View | None, conditions: Conditions) -> float | None:
    if game is None or not is_running(table):
        return None
    if game.stage is Stage.CLOSING:
        # Where one person plays unwatched, the window depends on their hand, so only they know its length.
        hidden = game.seat is None and len(table.people) == 1 and not conditions.watched
        ends = [] if hidden else [table.since + conditions.pace * bomb_window(table, conditions.watched)]
    elif game.stage is Stage.OVER:
        ends = [table.since + conditions.pace * ROUND_PAUSE]
    else:
        ends = [at for seat in game.waiting if (at := deadline(table, seat, conditions)) is not None]
    return round(max(0.0, min(ends) - conditions.now), 1) if ends else None
