"""Why a table exists. That alone sets its terms: who arranges it, its deals, and what its games count for."""

import math
from enum import StrEnum
from typing import TypeAlias, assert_never

from msgspec import Struct
from msgspec.structs import replace

from tichu_core.rules.round import Deal


class Kind(StrEnum):
    """A source without its facts, as a viewer is told it."""

    CASUAL = "casual"
    HOSTED = "hosted"
    NIGHT = "night"
    MATCH = "match"
    QUEUE = "queue"
    DAILY = "daily"
    PRACTICE = "practice"


class SetDeals(Struct, frozen=True, omit_defaults=True):
    """Deals that are not shuffled at the table. The game ends after the last, even in a tie."""

    cards: tuple[Deal, ...]
    # They are hidden until `Host.reveal` is given this name: no spectator, board, record or replay.
    hidden_by: str = ""
    until: float = math.inf  # seconds since 1970, from when none is dealt. The one in play is finished.


class Terms(Struct, frozen=True):
    """All that follows from a source. The defaults are a casual table's."""

    organised: bool = False  # its seats and options are not its players' to arrange
    fixed: bool = False  # nobody at it sets its options or removes another, but they may leave and rematch
    private: bool = False  # it is one person's: nobody joins or watches
    deals: SetDeals | None = None
    rated: bool = True  # its game may be, if it is fair
    counted: bool = True  # as a win or a loss, in a career
    kept: bool = True  # in the history, and its rounds among a person's points lost
    hints: bool = True  # False: none, even for one who plays alone
    # The same play meets the same answers: the computers are `network`, take each deal as the first of a
    # game, and never race a person.
    repeatable: bool = False

    @property
    def portable(self) -> bool:
        """Whether it may go on elsewhere, from tickets or a resume code."""
        return self.deals is None and not self.private

    @property
    def hidden_by(self) -> str:
        return self.deals.hidden_by if self.deals else ""


class _Source(Struct, frozen=True, omit_defaults=True, tag_field="kind"):
    @property
    def kind(self) -> Kind:
        return Kind(str(self.__struct_config__.tag))


class Casual(_Source, frozen=True, tag="casual"):
    """A person opened it, on their own or in a club. Its lobby closes when the last person has gone."""

    club: str = ""


class Hosted(_Source, frozen=True, tag="hosted"):
    """A laptop or a console opened it, for whoever comes."""


class AtNight(_Source, frozen=True, tag="night"):
    club: str


class InMatch(_Source, frozen=True, tag="match"):
    club: str
    deals: SetDeals | None = None  # in duplicate, where its own score decides nothing


class FromQueue(_Source, frozen=True, tag="queue"):
    """Strangers who were looking for a game."""


class Daily(_Source, frozen=True, tag="daily"):
    """One person's one try at a day's deals."""

    day: int  # since 1970, by UTC
    deals: SetDeals


class Practice(_Source, frozen=True, tag="practice"):
    """One person's, for puzzles, the lesson and trying again. Its cards are an exercise's."""


Source: TypeAlias = Casual | Hosted | AtNight | InMatch | FromQueue | Daily | Practice

_USUAL, _ORGANISED, _AMONG_STRANGERS = Terms(), Terms(organised=True), Terms(fixed=True)
_PRACTICE = Terms(organised=True, private=True, rated=False, counted=False, kept=False, repeatable=True)


def terms_of(source: Source) -> Terms:
    match source:
        case Casual() | Hosted():
            return _USUAL
        case FromQueue():
            return _AMONG_STRANGERS
        case InMatch(_, deals) if deals:
            return Terms(organised=True, deals=deals, rated=False, counted=False, hints=False)
        case AtNight() | InMatch():
            return _ORGANISED
        case Practice():
            return _PRACTICE
        case Daily(_, deals):
            return Terms(
                organised=True,
                private=True,
                deals=deals,
                rated=False,
                counted=False,
                hints=False,
                repeatable=True,
            )
        case _:
            assert_never(source)


def club_of(source: Source) -> str:
    match source:
        case Casual(club) | AtNight(club) | InMatch(club):
            return club
        case Hosted() | FromQueue() | Daily() | Practice():
            return ""
        case _:
            assert_never(source)


def in_club(source: Source, club: str) -> Source:
    """The same source, once its club has another id."""
    return replace(source, club=club) if isinstance(source, Casual | AtNight | InMatch) else source
