"""What anyone may ask of a score sheet. Fronts keep these on buttons, as they do a club's other commands."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

_Count: TypeAlias = Annotated[int, Meta(ge=0, le=999_999)]
_Seat: TypeAlias = Annotated[int, Meta(ge=0, le=3)]
_Team: TypeAlias = Annotated[int, Meta(ge=0, le=1)]
_Hundreds: TypeAlias = Annotated[int, Meta(ge=0, le=2)]
_Points: TypeAlias = Annotated[int, Meta(ge=-999, le=999)]
Calls: TypeAlias = tuple[_Hundreds, _Hundreds, _Hundreds, _Hundreds]  # each seat's stake, in hundreds
Page: TypeAlias = Literal["sheet", "correct", "more", "chart"]
Verb: TypeAlias = Literal["report", "confirm", "dispute", "settle", "reopen"]


class _OnSheet(Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    id: str


class _OnRound(_OnSheet, frozen=True):
    edits: _Count
    number: _Count  # one past the last, for a new round


class Show(_OnSheet, frozen=True, tag=100):
    page: Page = "sheet"
    anew: bool = False  # beside what offered it, and not in its place


class Ask(_OnRound, frozen=True, tag=101):
    """Shows the question for a round's card points, with these calls so far."""

    calls: Calls = (0, 0, 0, 0)


class Score(_OnRound, frozen=True, tag=102):
    """Enters a round by what happened in it. With calls and no `first`, that is asked next."""

    calls: Calls
    cards: _Points  # the first team's
    double: _Team | None = None
    first: Annotated[int, Meta(ge=-1, le=3)] | None = None  # a caller's seat, or -1 for someone else


class Write(_OnRound, frozen=True, tag=103):
    """Enters a round by its two scores."""

    score: tuple[_Points, _Points]
    double: _Team | None = None


class Remove(_OnRound, frozen=True, tag=104):
    sure: bool = False


class Join(_OnSheet, frozen=True, tag=105):
    seat: _Seat


class SetGoal(_OnSheet, frozen=True, tag=106):
    target: _Count  # 0 for championship scoring


class NewSheet(_OnSheet, frozen=True, tag=107):
    pass


class Judge(_OnSheet, frozen=True, tag=108):
    """Takes the result of an event's game a step on, or back."""

    edits: _Count
    verb: Verb
    sure: bool = False


class CallOff(_OnSheet, frozen=True, tag=109):
    edits: _Count
    absent: Annotated[int, Meta(ge=0, le=15)] = 0  # a bit for each seat whose player is to blame
    sure: bool = False


class Sheets(_OnSheet, frozen=True, tag=110):
    """The list of the sheets of the event that has this id."""

    page: _Count = 0
    anew: bool = False


OnRound: TypeAlias = Ask | Score | Write | Remove
OnSheet: TypeAlias = Show | OnRound | Join | SetGoal | NewSheet | Judge | CallOff
