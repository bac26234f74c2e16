"""Who has signed up for a club night or a tournament, alone or as a pair."""

import zlib
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from tichu_core.rules.refusal import Refusal


class Member(Struct, frozen=True, array_like=True):
    person: str
    name: str


class SignUp(Struct, frozen=True, omit_defaults=True):
    """One person, or two who want to be partners."""

    members: tuple[Member, ...]
    seeking: bool = False  # one person who has asked for a partner to join them

    @property
    def persons(self) -> set[str]:
        return {it.person for it in self.members}


SignUps: TypeAlias = tuple[SignUp, ...]  # the earliest first


def members(signups: SignUps) -> list[Member]:
    return [member for it in signups for member in it.members]


def find(signups: SignUps, person: str) -> SignUp | None:
    return next((it for it in signups if person in it.persons), None)


def add(signups: SignUps, member: Member, limit: int, seeking: bool = False) -> SignUps:
    """Signs someone up alone. One who had signed up keeps their place, and so does their former partner."""
    alone, old = SignUp((member,), seeking), find(signups, member.person)
    if old is None:
        _require_room(signups, limit)
        return (*signups, alone)
    at = signups.index(old)
    return (*signups[:at], *remove((old,), member.person), alone, *signups[at + 1 :])


def join(signups: SignUps, member: Member, seeker: str, limit: int) -> SignUps:
    """Makes a pair with one who is seeking a partner."""
    theirs = find(signups, seeker)
    if member.person == seeker:
        raise Refusal("club.refusal.own_partner")
    if theirs and member.person in theirs.persons:
        return signups
    if theirs is None or not theirs.seeking:
        raise Refusal("club.refusal.partner_taken")
    signups = remove(signups, member.person)
    _require_room(signups, limit)
    return tuple(SignUp((*it.members, member)) if it == theirs else it for it in signups)


def remove(signups: SignUps, person: str) -> SignUps:
    """Their partner stays, alone."""
    left = (replace(it, members=tuple(m for m in it.members if m.person != person)) for it in signups)
    return tuple(it for it in left if it.members)


def not_naming(signups: SignUps, person: str) -> SignUps:
    return tuple(it for it in signups if person not in it.persons)


def mark_of(member: Member) -> int:
    """Stands for a person on a button."""
    return zlib.crc32(member.person.encode())


def marked(signups: SignUps, mark: int) -> Member:
    if (found := next((it for it in members(signups) if mark_of(it) == mark), None)) is None:
        raise Refusal("club.refusal.changed")
    return found


def strike(signups: SignUps, struck: SignUps, mark: int, limit: int) -> tuple[SignUps, SignUps, Member]:
    """Removes someone. `struck` keeps the last `limit` such sign-ups, each with that person first."""
    member = marked(signups, mark)
    partners = members(remove(tuple(it for it in signups if member in it.members), member.person))
    others = [it for it in struck if it.members[0].person != member.person]
    return remove(signups, member.person), (*others, SignUp((member, *partners)))[-limit:], member


def unstrike(signups: SignUps, struck: SignUps, mark: int, limit: int) -> tuple[SignUps, SignUps, Member]:
    """They are back with their partner, if that one is still alone."""
    old = next((it for it in struck if mark_of(it.members[0]) == mark), None)
    if old is None or find(signups, old.members[0].person):
        raise Refusal("club.refusal.changed")
    _require_room(signups, limit)
    alone = SignUp(old.members[1:])
    back = (
        tuple(old if it == alone else it for it in signups)
        if alone in signups
        else (*signups, SignUp(old.members[:1]))
    )
    return back, tuple(it for it in struck if it != old), old.members[0]


def take(signups: SignUps, count: int) -> SignUps:
    """The earliest sign-ups that come to `count` people with no pair split; none if there are too few."""
    taken: list[SignUp] = []
    room = count
    for it in signups:
        if len(it.members) <= room:
            taken.append(it)
            room -= len(it.members)
    pair = next((it for it in signups if len(it.members) == 2 and it not in taken), None)
    single = next((it for it in reversed(taken) if len(it.members) == 1), None)
    if room == 1 and pair and single:
        return tuple(pair if it == single else it for it in taken)
    return () if room else tuple(taken)


def _require_room(signups: SignUps, limit: int) -> None:
    if len(members(signups)) >= limit:
        raise Refusal("club.refusal.signups_full", limit=limit)
