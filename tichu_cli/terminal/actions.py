"""What a key, a click or a typed word can ask for."""

from enum import StrEnum
from typing import TypeAlias

from msgspec import Struct

from tichu_core.rules.cards import Card
from tichu_core.rules.choices import Choice
from tichu_core.rules.seats import Seat
from tichu_core.table.commands import Request
from tichu_core.table.exercise import Exercise


class Do(StrEnum):
    """Those with a line under `typed` in the catalogue can be typed."""

    PLAY = "play"  # the picked cards
    NEXT = "next"  # pick the next legal play, or the suggested gifts
    BOMB = "bomb"  # pick the next bomb
    HINT = "hint"
    REVIEW = "review"
    GAME_REVIEW = "game_review"
    NEXT_ADDRESS = "next_address"
    TAKE_TICKETS = "take_tickets"
    SAVE_GAME_FILE = "save_game_file"
    CLOSE = "close"
    QUIT = "quit"


class Page(StrEnum):
    MENU = "menu"
    HELP = "help"
    SCORE = "score"
    STORY = "story"
    AHEAD = "ahead"
    BROADCAST = "broadcast"
    OPTIONS = "options"
    REACTIONS = "reactions"
    SEATS = "seats"
    INVITATION = "invitation"
    ADVICE = "advice"
    ANSWER = "answer"  # to a puzzle


PAGE_KEYS = {
    Page.SCORE: "#",
    Page.STORY: "<",
    Page.AHEAD: "+",
    Page.BROADCAST: "%",
    Page.HELP: "?",
    Page.MENU: "Esc",
}


class Pick(Struct, frozen=True):
    """Pick a card, or put it back."""

    card: Card


class Confirm(Struct, frozen=True):
    """Ask before doing what cannot be undone."""

    question: str
    meaning: str
    action: Choice | Request | Do


class Readings(Struct, frozen=True):
    """Ask which move was meant; with no `question`, what the Phoenix stands for."""

    choices: tuple[Choice, ...]
    question: str = ""


class PlayAndWish(Struct, frozen=True):
    """The Mah Jong and its wish, typed in one line."""

    play: Choice
    wish: Choice


class Respond(Struct, frozen=True):
    """A spectator's cheer or prediction."""

    choice: str


class SeatMenu(Struct, frozen=True):
    seat: Seat


class HandOver(Struct, frozen=True):
    """Give a seat to its player's new device, once there is a link to show."""

    seat: Seat
    url: str = ""


class TryAgain(Struct, frozen=True):
    """Leave the game waiting, for a practice table."""

    label: str
    exercise: Exercise


class Notes(Struct, frozen=True):
    """Something to read."""

    title: str
    paragraphs: tuple[str, ...]
    retries: tuple[TryAgain, ...] = ()


Opened: TypeAlias = Page | Confirm | Readings | SeatMenu | HandOver | Notes
Action: TypeAlias = Do | Pick | PlayAndWish | Respond | TryAgain | Opened | Choice | Request


class Button(Struct, frozen=True):
    label: str
    action: Action | None  # None while it cannot be pressed
    key: str = ""  # as it is shown, and as it is pressed if it is one character
    typed: tuple[str, ...] = ()  # words that press it
    name: str = ""  # keeps the focus on a button whose label changes

    @property
    def id(self) -> str:
        return self.name or self.label
