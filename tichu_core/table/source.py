"""Why a table exists. That alone says who arranges it, and whose ratings its games can count for."""

from enum import StrEnum
from typing import TypeAlias, assert_never

from msgspec import Struct
from msgspec.structs import replace


class Kind(StrEnum):
    """A source without its facts, as a viewer is told it."""

    CASUAL = "casual"
    HOSTED = "hosted"
    NIGHT = "night"
    MATCH = "match"
    QUEUE = "queue"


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


class FromQueue(_Source, frozen=True, tag="queue"):
    """Strangers who were looking for a game."""


Source: TypeAlias = Casual | Hosted | AtNight | InMatch | FromQueue


def club_of(source: Source) -> str:
    match source:
        case Casual(club) | AtNight(club) | InMatch(club):
            return club
        case Hosted() | FromQueue():
            return ""
        case _:
            assert_never(source)


def is_organised(source: Source) -> bool:
    """Whether its seats and options are an organiser's, and not its players'."""
    match source:
        case AtNight() | InMatch():
            return True
        case Casual() | Hosted() | FromQueue():
            return False
        case _:
            assert_never(source)


def in_club(source: Source, club: str) -> Source:
    """The same source, once its club has another id."""
    return source if isinstance(source, Hosted | FromQueue) else replace(source, club=club)
