"""Something that a club's member may do, who may do it, and the offers of a sign-up."""

from collections.abc import Mapping
from typing import TypeAlias

from msgspec import Struct

from tichu_core.club import commands as do
from tichu_core.club.signups import Member, SignUps
from tichu_core.text import Words

MOST_SEEKERS = 12  # who get an offer each; the others get theirs as those find partners
# Withdrawing another and closing a table can need the organiser too, which depends on more than the command.
_FOR_ANYONE = (
    do.OnSignUps
    | do.OnQueue
    | do.LeftOver
    | do.Ready
    | do.PickTime
    | do.Propose
    | do.Reserve
    | do.Looking
    | do.Volunteer
)


class Offer(Struct, frozen=True):
    name: str  # the same in every language; a front places the button by it
    label: str
    command: do.Command | None = None  # None takes the menu or the question away
    urged: bool = False  # it is what most people have come to do
    chosen: bool = False


Offers: TypeAlias = list[list[Offer]]  # in groups that belong together, some of which may be empty
Names: TypeAlias = Mapping[str, str]  # by person, as short as the front needs them


def needs_organiser(command: do.Command) -> bool:
    return not isinstance(command, _FOR_ANYONE | do.Withdraw | do.Close)


def offer(
    words: Words, name: str, command: do.Command | None = None, /, urged: bool = False, **facts: object
) -> Offer:
    return Offer(name, words.text(f"club.button.{name}", **facts), command, urged)


def yes_or_no(words: Words, name: str, command: do.Command) -> Offers:
    return [[offer(words, name, command), Offer("no", words.text("present.offer.no"))]]


def joined(members: tuple[Member, ...], names: Names) -> str:
    return " & ".join(names[it.person] for it in members)


def signing_up(words: Words, id: str, entered: SignUps, names: Names, pairs: bool = True) -> Offers:
    seekers = [it.members[0].person for it in entered if it.seeking and pairs][:MOST_SEEKERS]
    as_pair = [offer(words, "as_pair", do.SignUp(id, seeking=True))] if pairs else []
    return [
        [offer(words, "sign_up", do.SignUp(id), urged=True)],
        [*as_pair, offer(words, "drop_out", do.DropOut(id))],
        [offer(words, "partner", do.Partner(id, it), name=names[it]) for it in seekers],
    ]
