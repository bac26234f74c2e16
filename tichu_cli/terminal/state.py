"""All that the screen is drawn from: the table's view, and what its user is in the middle of."""

import sys
from collections import deque
from dataclasses import dataclass, field

from rich.cells import cell_len
from rich.style import Style

from tichu_cli.terminal import theme
from tichu_cli.terminal.actions import PAGE_KEYS, Button, Opened, Page
from tichu_cli.terminal.canvas import Span
from tichu_cli.terminal.network_info import NetworkInfo
from tichu_cli.terminal.picks import Picks
from tichu_core import present
from tichu_core.host.client import Update
from tichu_core.present.broadcast import Broadcast
from tichu_core.rules.seats import Seat, team_of
from tichu_core.table.events import Event
from tichu_core.table.names import shortened
from tichu_core.table.view import TableView
from tichu_core.text import LANGUAGES, Words, catalogue

NAME_WIDTH = 18  # cells, within a sentence
_LOGGED = 60
_SHARED_TITLES = {
    Page.SCORE: "present.score.title",
    Page.STORY: "present.trick.title",
    Page.AHEAD: "present.ahead.title",
    Page.ANSWER: "practice.title.answer",
}


@dataclass
class ScreenState:
    words: Words
    update: Update
    name: str = ""
    network: NetworkInfo | None = None
    picks: Picks = field(default_factory=Picks)
    typed: str = ""
    typed_late: bool = False  # the line was begun for a question that has passed
    opened: Opened | None = None
    focus: str = ""  # a button's id
    scroll: int = 0  # of the open panel
    message: Span | None = None
    log: deque[tuple[Event | None, str]] = field(default_factory=lambda: deque(maxlen=_LOGGED))
    lost: tuple[int, int, str] = (0, 0, "")  # a game, its round, and the points lost in it
    seconds_left: int | None = None
    address: int = 0  # which of the network's to show
    advice: tuple[str, ...] = ()

    @property
    def table(self) -> TableView:
        return self.update.view

    @property
    def practice(self) -> present.PracticeInfo | None:
        return present.practice(self.words, self.table)

    @property
    def in_lesson(self) -> bool:
        return self.table.practice is not None and self.table.practice.lesson is not None

    @property
    def offline_text(self) -> str:
        """A line for when the table is out of reach, or its players are."""
        return self.say("lost.held" if self.network and self.network.hosting else "lost.title")

    @property
    def bottom(self) -> Seat:
        """The seat that is drawn nearest to the viewer."""
        return self.table.seat or 0

    @property
    def names(self) -> list[str]:
        return self.short_names(NAME_WIDTH)

    def short_names(self, cells: int) -> list[str]:
        """Cut to fit, and still told apart."""
        names = self.words.names(self.table)
        if max(map(cell_len, names)) <= cells:
            return list(names)
        cuts = [shortened(names, length) for length in range(max(cells, 3), 2, -1)]
        return [
            next((it for it in each if cell_len(it) <= cells), each[-1]) for each in zip(*cuts, strict=True)
        ]

    @property
    def broadcast(self) -> Broadcast | None:
        return self.network.broadcast if self.network and self.table.seat is None else None

    @property
    def offers(self) -> tuple[present.Offer, ...]:
        return present.actions(self.words, self.table)

    @property
    def seats(self) -> tuple[present.SeatInfo, ...]:
        return present.seats(self.words, self.table, self.name)

    def open(self, opened: Opened | None) -> None:
        if opened is not self.opened:
            from_end = opened in (Page.SCORE, Page.STORY)
            self.opened, self.focus, self.scroll = opened, "", sys.maxsize if from_end else 0

    def say(self, key: str, /, **facts: object) -> str:
        return self.words.say(f"terminal.{key}", **facts)

    def shared(self, key: str, /, **facts: object) -> str:
        """A phrase that every front uses."""
        return self.words.say(f"present.{key}", **facts)

    def page_button(self, page: Page) -> Button:
        title = self.words.say(_SHARED_TITLES.get(page, f"terminal.page.{page}"))
        return Button(title, page, PAGE_KEYS.get(page, ""))

    def colour(self, seat: Seat) -> Style:
        """That of a seat's team; teams 0 and 1 have the colours of seats 0 and 1."""
        return theme.TEAMS[team_of(seat) != team_of(self.bottom)]

    def team_name(self, team: int) -> str:
        if self.table.seat is None:
            return self.words.team(self.short_names(8), team)
        return self.say("team.ours" if team == team_of(self.bottom) else "team.theirs")


def typed_as(key: str) -> tuple[str, ...]:
    """The words that stand for something, in every language: a keyboard may be set to any."""
    lines = (catalogue(language, "terminal").get(f"typed.{key}", "") for language in LANGUAGES)
    return tuple(" ".join(lines).casefold().split())
