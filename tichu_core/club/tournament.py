"""A tournament's state. `tournament_rounds` and `tournament_results` give the next one."""

from collections import Counter
from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from tichu_core.club import championship, matchpoints, naming, seating, signups
from tichu_core.club.matches import How, Match, Standing, standings
from tichu_core.club.seating import Lineup, Team
from tichu_core.club.sheets.sheet import Cards, Sheet
from tichu_core.club.signups import Member, SignUps
from tichu_core.rules.refusal import Refusal
from tichu_core.table.options import Options, Timer
from tichu_core.table.pace import DAY
from tichu_core.table.source import SetDeals

MOST_ENTRANTS = 64
MOST_AT_ONCE = 6  # in one home
MOST_ROUNDS = 12  # of a Swiss tournament or one with changing partners
USUAL_DEALS = 4  # of a duplicate match, where the options set no number of rounds
READY_FOR = 15 * 60  # seconds for which "ready" holds, so that a game begins only with all four there
FORGOTTEN = Member("", "?")


class Format(StrEnum):
    SWISS = "swiss"
    ROUND_ROBIN = "round_robin"
    KNOCKOUT = "knockout"
    CHANGING_PARTNERS = "changing_partners"  # the only one for individuals


class Schedule(StrEnum):
    EVENING = "evening"
    WEEKS = "weeks"


NO_SHOW_AFTER = {Schedule.EVENING: 15 * 60, Schedule.WEEKS: 7 * DAY}  # from the start of a round
REMINDED_BEFORE = {Schedule.EVENING: 5 * 60, Schedule.WEEKS: DAY}  # a deadline


class Former(Struct, frozen=True):
    """Someone whose place in a pair a substitute has taken."""

    member: Member
    entrant: int
    index: int  # in the pair
    matches: tuple[int, ...]  # that they played


class Tournament(Struct, frozen=True, omit_defaults=True):
    id: str
    home: str
    club: str
    options: Options  # of every table
    format: Format = Format.SWISS
    schedule: Schedule = Schedule.EVENING
    rounds: int = 0  # before the start, 0 leaves the number to the size of the field
    signups: SignUps = ()
    entrants: tuple[Team, ...] = ()  # by seed
    withdrawn: tuple[int, ...] = ()
    round: int = 0  # 0 during the sign-up
    matches: tuple[Match, ...] = ()
    stopped: bool = False  # by the organiser, before its last round had ended
    title: str = ""  # the club's name
    name: str = ""
    ended: float = 0  # in seconds since 1970; it stays if a match is played again in a later season
    late: int = 0  # how many of the last entrants came after the start
    absences: tuple[int, ...] = ()  # an entrant once for each round that was drawn without them
    formers: tuple[Former, ...] = ()
    struck: SignUps = ()  # the sign-ups that the director has removed, as `signups.strike` gives them
    cards: Cards = Cards.DEALT
    sheets: tuple[Sheet, ...] = ()  # one for each game with real cards
    duplicate: bool = False  # where it can be
    deals: SetDeals | None = None  # of a duplicate round, which nobody is shown

    @property
    def can_be_duplicate(self) -> bool:
        return self.format in (Format.SWISS, Format.ROUND_ROBIN) and not self.real

    @property
    def deals_each(self) -> int:
        """Of a duplicate match; 0 in any other tournament."""
        return (self.options.rounds or USUAL_DEALS) if self.duplicate and self.can_be_duplicate else 0

    @property
    def real(self) -> bool:
        return self.cards is not Cards.DEALT

    @property
    def individual(self) -> bool:
        return self.format is Format.CHANGING_PARTNERS

    @property
    def most_people(self) -> int:
        return MOST_ENTRANTS * (1 if self.individual else 2)

    @property
    def current(self) -> list[Match]:
        return [it for it in self.matches if it.round == self.round]

    @property
    def in_hand(self) -> list[Match]:
        """The present round, after the earlier matches that are to be made up for."""
        return [it for it in self.matches if it.round == self.round or it.result is None]

    @property
    def undecided(self) -> list[Match]:
        return [] if self.stopped else [it for it in self.matches if it.result is None]

    @property
    def over(self) -> bool:
        if self.stopped or not self.round or self.undecided:
            return self.stopped
        left = set(range(len(self.entrants))) - set(self.withdrawn)
        if self.format is Format.KNOCKOUT:
            left &= {it.entrant for it in self.standings() if not it.losses}
        return self.round >= self.rounds or len(left) < (4 if self.individual else 2)

    @property
    def reserves(self) -> list[Member]:
        """Who may be asked to substitute: those who were left out, and then all the players."""
        return [*signups.members(self.signups), *(one for team in self.entrants for one in team)]

    def standings(self) -> list[Standing]:
        """One who has withdrawn forfeits each round that is left to them."""
        drawn = Counter(entrant for match in self.matches for entrant in match.entrants)
        missed = dict(Counter(self.absences)) | {it: max(0, self.rounds - drawn[it]) for it in self.withdrawn}
        if self.format is Format.KNOCKOUT:
            beaten = {row.entrant for row in standings(len(self.entrants), self.matches) if row.losses}
            missed = {it: min(1, rounds) for it, rounds in missed.items() if it not in beaten}
        rows = standings(len(self.entrants), self.matches, missed)
        if self.deals_each:
            closed = [it for it in self.matches if it.round < self.round or not self.undecided]
            return matchpoints.ranked(rows, closed, self.deals_each)
        return championship.ranked(rows, self.matches) if self.cards is Cards.CHAMPIONSHIP else rows

    def leaders(self) -> list[int]:
        """The best of those who have come and won a match, and have neither withdrawn nor walked out.

        In duplicate, to have played a deal is enough.
        """
        results = [match.result for match in self.matches if match.result]
        able = {one for it in results if it.how is not How.BYE and not it.unopposed for one in it.winners}
        able |= {one for it in self.matches if it.result and it.result.deals for one in it.entrants}
        able -= {*self.withdrawn, *(one for it in results for one in it.left)}
        knockout = self.format is Format.KNOCKOUT
        rows = [row for row in self.standings() if row.entrant in able and not (knockout and row.losses)]
        return [row.entrant for row in rows if row.place == rows[0].place]

    def match(self, number: int) -> Match:
        found = next((it for it in self.matches if it.number == number > 0), None)
        if found is None:
            raise Refusal("club.refusal.no_match", number=number)
        return found

    def can_call_again(self, match: Match) -> bool:
        """Not once a duplicate match's players may know its deals."""
        unseen = bool(self.undecided) and match.round == self.round and not match.attempt
        return unseen or not self.deals_each

    def can_undo(self, match: Match) -> bool:
        """An entered result or a walkover, but not one that came of someone's being forgotten."""
        if match.result is None or match.result.how not in (How.ENTERED, How.WALKOVER):
            return False
        return not (match.result.unopposed and any(FORGOTTEN in self.entrants[it] for it in match.forfeited))

    def sheet_of(self, match: Match) -> Sheet | None:
        return next((it for it in self.sheets if it.number == match.number), None)

    def is_under_way(self, match: Match) -> bool:
        found = self.sheet_of(match)
        return match.playing or bool(found and found.rounds and not (match.queued or match.result))

    def deadline_from(self, now: float) -> float | None:
        """With real cards, the organiser sees who has come."""
        return None if self.real else now + NO_SHOW_AFTER[self.schedule]

    def entrant_of(self, person: str) -> int:
        for entrant, team in enumerate(self.entrants):
            if any(it.person == person for it in team):
                return entrant
        raise Refusal("club.refusal.not_entered")

    def team(self, match: Match, team: int) -> Team:
        then = {
            (it.entrant, it.index): it.member
            for it in self.formers
            if (match.result or self.real) and match.number in it.matches
        }
        return tuple(
            then.get((one, at), it) for one in match.sides[team] for at, it in enumerate(self.entrants[one])
        )

    def lineup(self, match: Match) -> Lineup:
        """One who has been forgotten leaves their seat to a computer."""
        first, second = ([it for it in self.team(match, team) if it.person] for team in (0, 1))
        return seating.lineup(first, second)

    def ready(self, match: Match, now: float) -> set[str]:
        lasts = self.options.timer is Timer.SLOW
        return {person for person, at in match.came if lasts or now - at <= READY_FOR}


def table_id(it: Tournament, match: Match) -> str:
    return naming.new_id(naming.TOURNAMENT, it.id, match.number, match.attempt)


def rounds_for(format: Format, entrants: int, asked: int = 0) -> int:
    """Never so many that a pairing has to repeat."""
    halvings, everyone = max(1, (entrants - 1).bit_length()), max(1, entrants - 1 + entrants % 2)
    match format:
        case Format.ROUND_ROBIN:
            return everyone
        case Format.KNOCKOUT:
            return halvings
        case Format.SWISS:
            return min(asked or halvings, everyone)
        case Format.CHANGING_PARTNERS:
            return min(asked or max(3, halvings), everyone)


def unstarted(it: Tournament) -> Tournament:
    """Refuses one whose sign-up has closed."""
    if it.round or it.stopped:
        raise Refusal("club.refusal.tournament_over" if it.over else "club.refusal.started")
    return it


def with_match(it: Tournament, match: Match) -> Tournament:
    """A match that is played anew is played by those who are in now. A reopened sheet keeps its players."""
    was = it.match(match.number).result
    if match.playing or (it.real and was and was.how is not How.PLAYED and not match.result):
        formers = (replace(one, matches=tuple(set(one.matches) - {match.number})) for one in it.formers)
        it = replace(it, formers=tuple(formers))
    return replace(it, matches=tuple(match if old.number == match.number else old for old in it.matches))
