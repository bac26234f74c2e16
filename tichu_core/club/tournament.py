"""A tournament from sign-up to last round. Each function returns the next state, or raises `Refusal`."""

from collections import Counter
from collections.abc import Collection, Mapping
from enum import StrEnum
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from tichu_core.club import championship, matchpoints, naming, pairings, seating, signups
from tichu_core.club.matches import How, Match, Result, Sides, Standing, standings
from tichu_core.club.seating import Lineup, Method, Team
from tichu_core.club.sheets import sheet
from tichu_core.club.sheets.sheet import Cards, Sheet
from tichu_core.club.signups import Member, SignUp, SignUps
from tichu_core.rules.refusal import Refusal
from tichu_core.rules.seats import Score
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
    ended: float = 0  # in seconds since 1970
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
            if match.result and match.number in it.matches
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


def start(it: Tournament, ratings: Mapping[str, int], chance: Random, now: float) -> Tournament:
    """Seeds by rating. For pairs, those who came alone are paired, and an odd last one is left out."""
    people = signups.members(it.signups)
    if len(people) < 4:
        raise Refusal("club.refusal.too_few")
    if it.deals_each and len(people) < 8:
        raise Refusal("duplicate.refusal.too_few")
    if len(people) > it.most_people:
        raise Refusal("club.refusal.signups_full", limit=it.most_people)
    if it.individual:
        teams: list[Team] = [(member,) for member in people]
    else:
        teams = seating.teams_of(signups.take(it.signups, len(people) // 2 * 2), Method.RANDOM, chance, {})
    chance.shuffle(teams)
    teams.sort(key=lambda team: -seating.strength(team, ratings))
    left_out = tuple(SignUp((one,)) for one in people if not any(one in team for team in teams))
    rounds = rounds_for(it.format, len(teams), it.rounds)
    return next_round(
        replace(it, entrants=tuple(teams), signups=left_out, struck=(), rounds=rounds), chance, now
    )


def next_round(it: Tournament, chance: Random, now: float) -> Tournament:
    if it.over:
        raise Refusal("club.refusal.tournament_over")
    if it.undecided:
        raise Refusal("club.refusal.round_not_over", matches=len(it.undecided))
    it = replace(it, round=it.round + 1)
    number, drawn = max((match.number for match in it.matches), default=0), []
    for sides in sorted(_draw(it, chance), key=lambda sides: not sides[1]):
        if sides[1]:
            number += 1
            drawn.append(Match(number, it.round, sides, queued=True))
        else:
            drawn.append(Match(0, it.round, sides, result=Result(How.BYE, sides[0])))
    return call_queued(without_withdrawn(replace(it, matches=(*it.matches, *drawn))), now)


def check_in(it: Tournament, person: str, now: float) -> Tournament:
    """A player says that they are ready. When all four are, their match is to be played."""
    entrant = it.entrant_of(person)
    match = next((match for match in it.undecided if entrant in match.entrants and not match.queued), None)
    if match is None or match.sealed:
        raise Refusal("club.refusal.no_match_now")
    if match.playing:
        return it
    match = replace(match, came=tuple((dict(match.came) | {person: now}).items()))
    everyone = {member.person for member in it.lineup(match) if member}
    return with_match(it, _begun(match) if everyone <= it.ready(match, now) else match)


def call_queued(it: Tournament, now: float) -> Tournament:
    """Gives a deadline to each match that was queued, and whose players are now free."""
    for match in it.undecided:
        if match.queued and not _is_held_up(it, match):
            it = with_match(it, replace(match, queued=False, deadline=it.deadline_from(now)))
    return it


def begin_anyway(it: Tournament, number: int) -> Tournament:
    """The organiser's: stand-ins play for whoever does not come."""
    return with_match(it, _begun(_waiting(it, number)))


def no_show(it: Tournament, number: int) -> Tournament:
    """Those who came win. Whoever misses two matches in a row is withdrawn."""
    match = _waiting(it, number)
    came = {*dict(match.came), FORGOTTEN.person}
    there = tuple(one for one in match.entrants if all(m.person in came for m in it.entrants[one]))
    if there == match.entrants:  # All came, but never at once, which only the organiser can settle.
        return with_match(it, replace(match, deadline=None))
    return _with_withdrawals(it, decided(it, match, Result(How.WALKOVER, there)))


def reminded(it: Tournament, number: int) -> Tournament:
    return with_match(it, replace(it.match(number), reminded=True))


def played(it: Tournament, number: int, score: Score) -> Tournament:
    return decided(it, it.match(number), _scored(it.match(number), How.PLAYED, score))


def given_up(it: Tournament, number: int, now: float) -> Tournament:
    """A match's table has closed with no winner, by nobody's fault. It is played again."""
    return without_withdrawn(with_match(it, reopened(it, it.match(number), now)))


def forfeited(
    it: Tournament, number: int, persons: Collection[str], then: Score, final: Score, came: bool = True
) -> Tournament:
    """These people of one side walked out at the score `then`, or never `came` to a game that was begun.

    Their side loses, and gains nothing from what computers made of its seats.
    """
    match = it.match(number)
    gone = tuple(one for one in match.entrants if any(m.person in persons for m in it.entrants[one]))
    stayed = int(gone[0] in match.sides[0])
    best = max(then[stayed], final[stayed])
    score = (then[0], best) if stayed else (best, then[1])
    result = Result(How.LEFT if came else How.WALKOVER, match.sides[stayed], score, gone if came else ())
    return _with_withdrawals(it, decided(it, match, result))


def referred(it: Tournament, number: int) -> Tournament:
    """A match has ended out of the host's sight. It waits for the organiser, or to be played again."""
    return with_match(it, replace(it.match(number), playing=False, came=(), deadline=None))


def enter(it: Tournament, number: int, score: Score, now: float = 0) -> Tournament:
    """The organiser's: the result of a game with real cards, or a correction."""
    if it.cards is Cards.CHAMPIONSHIP:
        raise Refusal("sheet.refusal.needs_sheet")
    if it.deals_each:
        raise Refusal("duplicate.refusal.no_entry")
    match = it.match(number)
    may_draw = it.options.rounds and it.format is not Format.KNOCKOUT and not match.attempt
    result = (
        Result(How.ENTERED, (), score)
        if may_draw and score[0] == score[1]
        else _scored(match, How.ENTERED, score)
    )
    _require_changeable(it, match, result)
    return _with_withdrawals(it, decided(it, replace(match, before=match.result), result), now)


def settled(it: Tournament, number: int, result: Result | None, now: float) -> Tournament:
    """What a match's sheet has come to. With None, it is in use again."""
    match = it.match(number)
    _require_changeable(it, match, result)
    after = decided(it, match, result) if result else with_match(it, reopened(it, match, now))
    return _with_withdrawals(it, after, now)


def undo(it: Tournament, number: int, now: float) -> Tournament:
    """Takes back an entered result or a walkover."""
    match = it.match(number)
    if match.result is None or match.result.how in (How.PLAYED, How.LEFT):
        raise Refusal("club.refusal.nothing_to_undo")
    if not it.can_call_again(match):
        raise Refusal("duplicate.refusal.seen")
    _require_changeable(it, match, match.before)
    if match.before:
        return _with_withdrawals(it, decided(it, replace(match, before=None), match.before), now)
    after = with_match(it, reopened(it, match, now))
    if match.result.unopposed:  # which would come again at once
        after = replace(after, withdrawn=tuple(one for one in it.withdrawn if one not in match.entrants))
    return _with_withdrawals(it, after, now)


def withdraw(it: Tournament, entrant: int) -> Tournament:
    """Their results so far stand, and a game that they are in is played out."""
    if entrant in it.withdrawn:
        return it
    return without_withdrawn(replace(it, withdrawn=(*it.withdrawn, entrant)))


def forget(it: Tournament, person: str) -> Tournament:
    """Their results stay, under no name. A tournament that is not over goes on without them."""
    formers = (replace(one, member=FORGOTTEN) if one.member.person == person else one for one in it.formers)
    struck = signups.not_naming(it.struck, person)
    matches = (
        replace(m, appointment=None) if m.appointment and person in m.appointment.yes else m
        for m in it.matches
    )
    matches = (replace(m, seen=tuple(one for one in m.seen if one != person)) for m in matches)
    it = replace(it, matches=tuple(matches), sheets=tuple(sheet.forget(each, person) for each in it.sheets))
    it = replace(it, signups=signups.remove(it.signups, person), formers=tuple(formers), struck=struck)
    if not any(one.person == person for team in it.entrants for one in team):
        return it
    it = it if it.over else withdraw(it, it.entrant_of(person))
    return replace(
        it,
        entrants=tuple(tuple(FORGOTTEN if m.person == person else m for m in team) for team in it.entrants),
        matches=tuple(replace(m, came=tuple(one for one in m.came if one[0] != person)) for m in it.matches),
    )


def _draw(it: Tournament, chance: Random) -> list[Sides]:
    size, out, left = len(it.entrants), set(it.withdrawn), it.rounds - it.round + 1
    match it.format:
        case Format.SWISS:
            return pairings.swiss(size, out, it.matches, left)
        case Format.ROUND_ROBIN:
            return pairings.round_robin(size, out, it.round, it.late)
        case Format.KNOCKOUT:
            return pairings.knockout(size, out, it.matches)
        case Format.CHANGING_PARTNERS:
            return pairings.changing_partners(size, out, it.matches, left, chance)


def _waiting(it: Tournament, number: int) -> Match:
    match = it.match(number)
    if match not in it.undecided or match.playing or match.queued:
        raise Refusal("club.refusal.changed")
    return match


def _begun(match: Match) -> Match:
    return replace(
        match, playing=True, attempt=match.attempt + 1, deadline=None, voided=None, appointment=None
    )


def reopened(it: Tournament, match: Match, now: float) -> Match:
    queued = _is_held_up(it, match)
    match = replace(match, queued=queued, deadline=None if queued else it.deadline_from(now))
    return replace(match, playing=False, came=(), reminded=False, result=None, edits=match.edits + 1)


def _is_held_up(it: Tournament, match: Match) -> bool:
    """Nobody is due at two tables at once."""
    called = (each for each in it.undecided if each.number != match.number and not each.queued)
    return any(set(each.entrants) & set(match.entrants) for each in called)


def _scored(match: Match, how: How, score: Score) -> Result:
    if score[0] == score[1]:
        raise Refusal("club.refusal.tie")
    return Result(how, match.sides[score[1] > score[0]], score)


def _require_changeable(it: Tournament, match: Match, result: Result | None) -> None:
    """An earlier round cannot be played again, and a knock-out has built on who won it."""
    other_winner = result and match.result and result.winners != match.result.winners
    if match.round < it.round and (result is None or (it.format is Format.KNOCKOUT and other_winner)):
        raise Refusal("club.refusal.round_drawn")


def decided(it: Tournament, match: Match, result: Result) -> Tournament:
    after = replace(match, result=result, playing=False, came=(), deadline=None, edits=match.edits + 1)
    return with_match(it, replace(after, queued=False, appointment=None))


def _missed_twice(it: Tournament) -> set[int]:
    no_shows = [m for m in it.matches if m.result and m.result.how is How.WALKOVER and not m.result.unopposed]
    missed = {(one, match.round) for match in no_shows for one in match.forfeited}
    return {one for one, round_ in missed if (one, round_ + 1) in missed}


def _with_withdrawals(before: Tournament, it: Tournament, now: float = 0) -> Tournament:
    """Withdraws whoever has now missed two matches in a row, and brings back whoever no longer has."""
    were, are = _missed_twice(before), _missed_twice(it)
    back = {one for one in were - are if FORGOTTEN not in it.entrants[one]}
    return brought_back(
        replace(it, withdrawn=tuple(dict.fromkeys([*it.withdrawn, *(are - were)]))), back, now
    )


def brought_back(it: Tournament, back: set[int], now: float) -> Tournament:
    """They are no longer withdrawn, and the walkovers that that brought are to be played."""
    it = replace(it, withdrawn=tuple(one for one in it.withdrawn if one not in back))
    for match in reversed(it.matches):  # The present round is played first.
        if (
            match.result
            and match.result.unopposed
            and back & set(match.entrants)
            and it.can_call_again(match)
        ):
            it = with_match(it, reopened(it, match, now))
    return without_withdrawn(it)


def without_withdrawn(it: Tournament) -> Tournament:
    for match in it.undecided:
        staying = tuple(one for one in match.entrants if one not in it.withdrawn)
        if staying != match.entrants and not it.is_under_way(match):
            it = decided(it, match, Result(How.WALKOVER, staying, unopposed=True))
    return it


def with_match(it: Tournament, match: Match) -> Tournament:
    if match.playing:  # A match that is played again is played by those who are in now.
        formers = (replace(one, matches=tuple(set(one.matches) - {match.number})) for one in it.formers)
        it = replace(it, formers=tuple(formers))
    return replace(it, matches=tuple(match if old.number == match.number else old for old in it.matches))
