"""What a part of the home is given and gives back, and what it needs of its front."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NoReturn, Protocol

from tichu_core.host.arbiter import Arbiter
from tichu_core.host.clubs.sender import Sender
from tichu_core.present.home.page import Page, Section
from tichu_core.rules.refusal import Refusal
from tichu_core.text import Words

MOST_PAGES = 10_000  # of a list


class Role(Enum):
    MEMBER = auto()
    ORGANISER = auto()


@dataclass(frozen=True)
class Visitor:
    person: str  # empty for one who has come by an event's public link
    name: str
    words: Words
    id: str = ""  # of their request, and the same if it comes again; empty when a page is drawn anew unasked

    def sender(self, home: str = "", club: str = "", title: str = "", role: Role = Role.MEMBER) -> Sender:
        async def is_organiser() -> bool:
            return role is Role.ORGANISER

        return Sender(self.person, self.name, home or self.person, club, title, self.id, is_organiser)


@dataclass(frozen=True)
class Done:
    """Where an action leads. With nothing, the visitor stays on their page."""

    page: str | None = None
    table: str = ""
    text: str = ""  # to be shown for a moment
    in_chat: bool = False  # the answer has gone there


class Front(Protocol):
    """Each method raises `Refusal`."""

    async def clubs_of(self, person: str) -> list[tuple[str, bool]]:
        """Each with whether they are known to be a member still."""

    async def name_of(self, club: str) -> str:
        """Empty while it is not known."""

    async def role(self, visitor: Visitor, club: str) -> Role:
        """Refuses one who is no member."""

    async def open_table(self, visitor: Visitor, alone: bool) -> Arbiter: ...

    async def begin_daily(self, visitor: Visitor) -> Arbiter | None:
        """None if their try is over."""

    async def answer_in_chat(self, visitor: Visitor, command: str) -> None: ...

    def partner_link(self, token: str) -> str: ...

    def daily_link(self) -> str: ...

    def event_link(self, key: str) -> str: ...


class Part:
    """Answers the paths that begin with one word; `rest` is what follows it. Each method raises `Refusal`."""

    async def on_home(self, visitor: Visitor) -> Sequence[Section]:
        return ()

    async def page(self, visitor: Visitor, rest: list[str]) -> Page:
        unknown()

    async def act(self, visitor: Visitor, rest: list[str], typed: Sequence[str]) -> Done:
        unknown()

    async def replay(self, visitor: Visitor, rest: list[str]) -> str:
        unknown()


def unknown() -> NoReturn:
    raise Refusal("home.refusal.no_page")


def number_in(rest: Sequence[str], at: int = 0, most: int = MOST_PAGES) -> int:
    """0 if the path ends before it."""
    if len(rest) <= at:
        return 0
    return int(rest[at]) if rest[at].isdigit() and int(rest[at]) <= most else unknown()
