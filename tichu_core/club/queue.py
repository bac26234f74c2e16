"""The queue of people and pairs who want a game with anyone, and those who asked to be called for one."""

from msgspec import Struct
from msgspec.structs import replace

from tichu_core.club import seating, signups
from tichu_core.club.seating import Lineup
from tichu_core.club.signups import Member, SignUp, SignUps
from tichu_core.rules.refusal import Refusal
from tichu_core.table.options import Options, Timer
from tichu_core.table.pace import HOUR

MOST_WAITING = 500  # people, with those who are to be called
COMPUTERS_AFTER = 60  # seconds after which computers are offered
GIVE_UP_AFTER = 15 * 60  # so that nobody is dealt in who has long put their phone away
SLOW_GIVE_UP_AFTER = 48 * HOUR
ON_CALL_FOR = 12 * HOUR
CALL_GAP = 20 * 60  # between two calls to one person
CALLED_AT_ONCE = 3


class Party(Struct, frozen=True, omit_defaults=True):
    """A person or a pair in the queue. While `signup.seeking`, it waits for its own second member."""

    signup: SignUp
    since: float
    token: str = ""  # with which a friend joins it
    offered: bool = False  # it has been offered computers
    slow: bool = False  # it wants a day a turn, and is matched only with others who do

    @property
    def ends(self) -> float:
        return self.since + (SLOW_GIVE_UP_AFTER if self.slow else GIVE_UP_AFTER)

    @property
    def may_have_computers(self) -> bool:
        return not (self.slow or self.signup.seeking)


class OnCall(Struct, frozen=True, omit_defaults=True):
    member: Member
    since: float
    called: float | None = None


class Drawn(Struct, frozen=True):
    """A table that has its players, and is yet to be opened."""

    id: str
    lineup: Lineup
    slow: bool = False

    @property
    def options(self) -> Options:
        """Nobody at the table can change them."""
        return Options(timer=Timer.SLOW if self.slow else Timer.LIVE, hints=False)


class Queue(Struct, frozen=True, omit_defaults=True):
    parties: tuple[Party, ...] = ()
    on_call: tuple[OnCall, ...] = ()
    drawn: tuple[Drawn, ...] = ()
    tables: tuple[str, ...] = ()  # those that it has opened, whose free seats it may fill

    def ready(self, slow: bool) -> SignUps:
        return tuple(it.signup for it in self.parties if not it.signup.seeking and it.slow == slow)

    def waiting(self, slow: bool) -> int:
        return len(signups.members(self.ready(slow)))

    @property
    def persons(self) -> set[str]:
        waiting = {person for it in self.parties for person in it.signup.persons}
        return waiting | {it.member.person for it in self.on_call}

    def party_of(self, person: str) -> Party | None:
        return next((it for it in self.parties if person in it.signup.persons), None)


def enter(queue: Queue, member: Member, now: float) -> Queue:
    """Puts someone in the queue alone, unless they are in it."""
    if (party := queue.party_of(member.person)) and not party.signup.seeking:
        return queue
    return _added(leave(queue, member.person), Party(SignUp((member,)), now, slow=bool(party and party.slow)))


def set_pace(queue: Queue, member: Member, slow: bool, now: float) -> Queue:
    """Moves someone, with their partner, to the end of the other line."""
    queue = enter(queue, member, now)
    party = queue.party_of(member.person)
    if party is None or party.slow == slow:
        return queue
    return _added(leave(queue, *party.signup.persons), replace(party, since=now, offered=False, slow=slow))


def invite(queue: Queue, member: Member, token: str, now: float) -> Queue:
    """Holds someone back until a friend comes with the token."""
    if (party := queue.party_of(member.person)) and party.signup.seeking:
        return queue
    seeking = Party(SignUp((member,), seeking=True), now, token, slow=bool(party and party.slow))
    return _added(leave(queue, member.person), seeking)


def accept(queue: Queue, member: Member, token: str, now: float) -> Queue:
    party = next((it for it in queue.parties if token and it.token == token), None)
    if party and member.person in party.signup.persons:
        if party.signup.seeking:
            raise Refusal("club.refusal.own_partner")
        return queue
    if party is None or not party.signup.seeking:
        raise Refusal("club.refusal.partner_taken")
    pair = Party(SignUp((*party.signup.members, member)), now, token, slow=party.slow)
    return _added(leave(queue, member.person, *party.signup.persons), pair)


def leave(queue: Queue, *persons: str) -> Queue:
    """Takes people out of the queue and off call. A partner stays in it, alone."""
    parties = []
    for party in queue.parties:
        if staying := tuple(it for it in party.signup.members if it.person not in persons):
            parties.append(replace(party, signup=replace(party.signup, members=staying)))
    on_call = tuple(it for it in queue.on_call if it.member.person not in persons)
    return replace(queue, parties=tuple(parties), on_call=on_call)


def call_later(queue: Queue, member: Member, now: float) -> Queue:
    queue = leave(queue, member.person)
    _require_room(queue)
    return replace(queue, on_call=(*queue.on_call, OnCall(member, now)))


def draw(queue: Queue, id: str) -> Queue:
    """Gives a table to the first four people, if there are four."""
    for slow in (False, True):
        if four := signups.take(queue.ready(slow), 4):
            return _with_table(queue, id, four, slow)
    return queue


def draw_with_computers(queue: Queue, person: str, id: str) -> Queue:
    if (party := queue.party_of(person)) is None:
        raise Refusal("club.refusal.not_queued")
    return _with_table(queue, id, (party.signup,), party.slow)


def call(queue: Queue, now: float) -> tuple[Queue, list[Member]]:
    """Picks whom to tell that a table needs someone: those who were called least lately."""
    due = [it for it in queue.on_call if it.called is None or now - it.called >= CALL_GAP]
    due = sorted(due, key=lambda it: it.called or 0)[:CALLED_AT_ONCE]
    on_call = tuple(replace(it, called=now) if it in due else it for it in queue.on_call)
    return replace(queue, on_call=on_call), [it.member for it in due]


def aged(queue: Queue, now: float) -> Queue:
    """Offers computers to those who have waited a while, and drops those who have waited too long."""
    parties = (
        replace(it, offered=it.may_have_computers and now >= it.since + COMPUTERS_AFTER)
        for it in queue.parties
        if now < it.ends
    )
    on_call = (it for it in queue.on_call if now < it.since + ON_CALL_FOR)
    return replace(queue, parties=tuple(parties), on_call=tuple(on_call))


def next_change(queue: Queue) -> float | None:
    """When `aged` next has something to do."""
    times = [it.since + ON_CALL_FOR for it in queue.on_call]
    for it in queue.parties:
        times.append(it.since + COMPUTERS_AFTER if it.may_have_computers and not it.offered else it.ends)
    return min(times, default=None)


def _added(queue: Queue, party: Party) -> Queue:
    _require_room(queue)
    return replace(queue, parties=(*queue.parties, party))


def _with_table(queue: Queue, id: str, entered: SignUps, slow: bool) -> Queue:
    queue = leave(queue, *(it.person for it in signups.members(entered)))
    return replace(queue, drawn=(*queue.drawn, Drawn(id, seating.with_computers(entered), slow)))


def _require_room(queue: Queue) -> None:
    if sum(len(it.signup.members) for it in queue.parties) + len(queue.on_call) >= MOST_WAITING:
        raise Refusal("club.refusal.queue_full", limit=MOST_WAITING)
