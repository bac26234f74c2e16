"""What a page of the home is made of. Every string is plain text."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from tichu_core.rules.cards import Card
from tichu_core.text import Words


class _Part(Struct, frozen=True, omit_defaults=True):
    pass


class Offer(_Part, frozen=True):
    """It has one of `page`, `action`, `table`, `replay` and `share`."""

    name: str  # the same in every language
    label: str
    page: str | None = None  # the path of the page that it leads to
    action: str = ""  # a path to send back
    table: str = ""  # the viewer's own, to go to
    replay: str = ""  # a path that gives a round's viewer
    share: str = ""  # for Telegram's sharing: a link, or a text
    question: str = ""  # to be asked first
    meaning: str = ""
    urged: bool = False
    chosen: bool = False


class Side(_Part, frozen=True):
    names: str
    score: str = ""
    won: bool = False


class Row(_Part, frozen=True):
    title: str
    detail: str = ""
    aside: str = ""
    marked: bool = False  # it waits for the viewer, or is their own
    sides: tuple[Side, ...] = ()  # of a game or a match
    cards: tuple[Card, ...] = ()
    offer: Offer | None = None  # what a tap on it does


class Column(_Part, frozen=True):
    title: str
    rows: tuple[Row, ...]
    notes: tuple[str, ...] = ()


class Grid(_Part, frozen=True):
    head: tuple[str, ...]
    lines: tuple[tuple[str, ...], ...]
    wide: int = 1  # the column that has names, and takes the room that is left
    own: tuple[int, ...] = ()  # the viewer's lines


class Field(_Part, frozen=True):
    label: str
    value: str = ""
    example: str = ""


class Form(_Part, frozen=True):
    """What is typed goes with its offer's action."""

    fields: tuple[Field, ...]
    offer: Offer


class Section(_Part, frozen=True):
    """Its parts are drawn in this order."""

    name: str
    title: str = ""
    lines: tuple[str, ...] = ()
    link: str = ""  # to be read and copied
    rows: tuple[Row, ...] = ()
    columns: tuple[Column, ...] = ()  # side by side, as the rounds of a bracket
    grid: Grid | None = None
    chart: tuple[tuple[int, ...], ...] = ()  # one line, or one for each team
    form: Form | None = None
    offers: tuple[tuple[Offer, ...], ...] = ()  # in groups that belong together
    notes: tuple[str, ...] = ()


class Page(_Part, frozen=True):
    path: str
    title: str
    sections: tuple[Section, ...]
    subtitle: str = ""
    back: str | None = ""  # the path above it; None where there is none
    tabs: tuple[Offer, ...] = ()
    follows: str = ""  # the club, or other topic, whose changes have it drawn anew; no client is sent this


def path(*parts: object) -> str:
    return "/".join(map(str, parts))


def said(*lines: str) -> tuple[str, ...]:
    return tuple(filter(None, lines))


def listed(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def groups(*offers: Iterable[Offer | None]) -> tuple[tuple[Offer, ...], ...]:
    """Without those that are None, and the groups that are then empty."""
    return tuple(filter(None, (tuple(filter(None, each)) for each in offers)))


def points(words: Words, value: int, sign: bool = False) -> str:
    return "+" * (sign and value > 0) + words.number(value).replace("-", "−")


def turning(
    words: Words, base: str, page: int, more: bool, names: Sequence[str] = ("newer", "older")
) -> list[Offer]:
    """To the pages of a list before and after this one. Their paths are `base` and a number."""
    turns = [(names[0], page - 1)] * bool(page) + [(names[1], page + 1)] * more
    return [Offer(name, words.text(f"club.button.{name}"), path(base, to)) for name, to in turns]
