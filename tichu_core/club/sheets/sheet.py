"""One game's score sheet. Each function returns the next state, or raises `Refusal`."""

from collections.abc import Iterable
from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from tichu_core.club.sheets.rounds import Round
from tichu_core.club.signups import Member
from tichu_core.rules.refusal import Refusal
from tichu_core.rules.seats import SEATS, PerSeat, Score, Seat, with_seat
from tichu_core.table.options import Options
from tichu_core.table.resume import NameHashes, Resume, initial, name_hash, name_hashes, write_code

MOST_ROUNDS = 60
CHAMPIONSHIP_DEALS = 4
NOBODY = Member("", "")
_REMEMBERED = 16  # commands


class Cards(StrEnum):
    """What a night or a tournament is played with."""

    DEALT = "dealt"  # by the host
    REAL = "real"
    CHAMPIONSHIP = "championship"  # real ones, with championship scoring


class Stage(StrEnum):
    """Only an event's sheet gets past the first."""

    OPEN = "open"
    REPORTED = "reported"
    DISPUTED = "disputed"
    CONFIRMED = "confirmed"
    CLOSED = "closed"  # its game was called off, or decided without it


class Sheet(Struct, frozen=True, omit_defaults=True):
    id: str
    options: Options
    players: PerSeat[Member] = (NOBODY, NOBODY, NOBODY, NOBODY)  # a name needs no person
    championship: bool = False
    rounds: tuple[Round, ...] = ()
    resumed: Resume | None = None
    keeper: str = ""  # who opened it, and may change it without a seat
    edits: int = (
        0  # counts changes of the score and the stage, so that a button can name what it was drawn for
    )
    touched: float = 0  # in seconds since 1970
    done: tuple[int, ...] = ()  # marks of the last commands that changed it
    writer: int = 0  # the mark of whoever entered the last round, until something else changes
    # The rest is for a table of a night or a tournament.
    table: int = 0  # its number in the room
    stage: Stage = Stage.OPEN
    reporter: int = 0  # the team
    must_win: bool = False  # it is a knock-out's
    ruling: Score | None = None  # the totals that an organiser entered in place of the sheet's
    ended: float = 0  # when it first counted
    absent: tuple[Seat, ...] = ()  # whose players it was called off for
    substituted: tuple[Seat, ...] = ()  # whose players changed after its first round

    @property
    def number(self) -> int:
        """Of its match, or of its game in the night."""
        return int(self.id.rpartition(".")[2])

    @property
    def carried(self) -> Score:
        return self.resumed.totals if self.resumed else (0, 0)

    @property
    def totals(self) -> Score:
        return self.ruling or _sum([self.carried, *(it.score for it in self.rounds)])

    @property
    def victory(self) -> Score:
        return _sum(it.victory for it in self.rounds)

    @property
    def length(self) -> int:
        """In rounds; 0 for no limit."""
        return CHAMPIONSHIP_DEALS if self.championship else self.options.rounds

    @property
    def leader(self) -> int | None:
        ours, theirs = ((self.victory[team] * self.championship, self.totals[team]) for team in (0, 1))
        return None if ours == theirs else int(theirs > ours)

    @property
    def may_draw(self) -> bool:
        """A game that came from the bot goes on until someone leads, as it would have there."""
        return bool(self.length) and not (self.must_win or self.resumed)

    @property
    def can_count(self) -> bool:
        return bool(self.rounds) and (self.leader is not None or self.may_draw)

    @property
    def played_out(self) -> bool:
        at_target = not self.championship and max(self.totals) >= self.options.target
        if 0 < self.length <= len(self.rounds):
            return self.may_draw or self.leader is not None
        return at_target and self.leader is not None and bool(self.rounds)

    @property
    def counts(self) -> bool:
        """For its event, the season and statistics."""
        return self.stage is Stage.CONFIRMED or self.ruling is not None

    @property
    def rated(self) -> bool:
        """If it counts. One that was cut short is not, as it would not be with the bot."""
        return not self.options.too_short_to_rate and (self.played_out or self.ruling is not None)

    @property
    def finished(self) -> bool:
        """Nothing is left for its players to do."""
        return self.stage in (Stage.CONFIRMED, Stage.CLOSED) if self.table else self.played_out

    @property
    def persons(self) -> list[str]:
        return [it.person for it in self.players if it.person]

    def seat_of(self, person: str) -> Seat | None:
        return next((seat for seat in SEATS if person and self.players[seat].person == person), None)

    def belongs_to(self, person: str) -> bool:
        return bool(person) and person in (self.keeper, *self.persons)


def sheet_id(event: str, number: int) -> str:
    return f"{event}.{number}"


def event_of(id: str) -> str:
    """Empty for a sheet that is no event's."""
    return id.rpartition(".")[0]


def require_place(it: Sheet, number: int) -> None:
    """Refuses a round's number that is neither on the sheet nor the next."""
    if not 0 < number <= len(it.rounds) + 1:
        raise Refusal("sheet.refusal.no_such_round", number=number, rounds=len(it.rounds))
    if number > len(it.rounds) and (it.played_out or it.counts):
        raise Refusal("sheet.refusal.over")
    if number > MOST_ROUNDS:
        raise Refusal("sheet.refusal.full", limit=MOST_ROUNDS)


def with_round(it: Sheet, number: int, round_: Round | None) -> Sheet:
    """Adds a round, corrects one or, with None, takes one out. A report that was made before it lapses."""
    require_place(it, number)
    rounds = (*it.rounds[: number - 1], *filter(None, [round_]), *it.rounds[number:])
    stage = it.stage if it.stage is Stage.CONFIRMED else Stage.OPEN
    after = replace(it, rounds=rounds, stage=stage, edits=it.edits + 1, writer=0)
    if after.counts:
        require_result(after)
    return after


def require_result(it: Sheet) -> None:
    if not it.can_count:
        raise Refusal("club.refusal.tie" if it.rounds else "sheet.refusal.empty")


def with_goal(it: Sheet, target: int) -> Sheet:
    """A target of 0 stands for championship scoring."""
    if it.table or ((it.rounds or it.resumed) and it.championship != (not target)):
        raise Refusal("sheet.refusal.scoring_set")
    options = replace(it.options, target=target or it.options.target).checked()
    return replace(it, options=options, championship=not target, edits=it.edits + 1)


def joined(it: Sheet, member: Member, seat: Seat) -> Sheet:
    """Someone says which of the four they are. A name that was typed for that seat stays."""
    if it.table or it.players[seat].person not in ("", member.person):
        raise Refusal("sheet.refusal.seat_taken")
    if (old := it.seat_of(member.person)) is not None:
        left = NOBODY if it.players[old] == member else Member("", it.players[old].name)
        it = replace(it, players=with_seat(it.players, old, left))
    named = Member(member.person, it.players[seat].name or member.name)
    return replace(it, players=with_seat(it.players, seat, named))


def noted(it: Sheet, command: int, now: float) -> Sheet:
    return replace(it, done=(*it.done, command)[-_REMEMBERED:], touched=now)


def forget(it: Sheet, person: str) -> Sheet:
    if not it.belongs_to(person):
        return it
    a, b, c, d = (Member("", "?") if one.person == person else one for one in it.players)
    keeper = "" if it.keeper == person else it.keeper
    return replace(it, players=(a, b, c, d), keeper=keeper, writer=0)


def resume_code(it: Sheet) -> str | None:
    """None where the bot could not go on with the game, or an event must not lose it."""
    if it.table or it.championship or it.played_out or not (it.rounds or it.resumed):
        return None
    a, b, c, d = (one.name for one in it.players)
    e, f, g, h = (
        it.resumed.initials[seat] if it.resumed and not name else initial(name)
        for seat, name in enumerate((a, b, c, d))
    )
    hashes = name_hashes((a, b, c, d))
    if it.resumed and (old := it.resumed.hashes):
        w, x, y, z = (
            name_hash(name, old.salt) if name else old.by_seat[seat] for seat, name in enumerate((a, b, c, d))
        )
        hashes = NameHashes(old.salt, (w, x, y, z))
    options = replace(it.options, rounds=it.length and max(1, it.length - len(it.rounds)))
    return write_code(Resume(options, it.totals, (e, f, g, h), hashes))


def _sum(scores: Iterable[Score]) -> Score:
    each = list(scores)
    return sum(it[0] for it in each), sum(it[1] for it in each)
