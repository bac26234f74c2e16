"""What a player in the Mini App is shown beside their table."""

from msgspec import Struct

from tichu_core.present.home.page import Offer
from tichu_core.present.home.tables import name_of
from tichu_core.table.state import Status
from tichu_core.table.view import TableView
from tichu_core.text import Words


class Line(Struct, frozen=True):
    number: int  # rises with each line
    name: str
    text: str
    own: bool = False


class Talk(Struct, frozen=True):
    lines: tuple[Line, ...]  # the latest last
    muted: bool
    longest: int  # characters of a line


def invitation(words: Words, table: TableView, link: str) -> Offer | None:
    """`link` seats whoever has it, and is empty at a table that is only for a group's members."""
    if table.status is Status.PLAYING:
        room = any(it and it.computer for it in table.seats)
    else:
        room = not table.closed and any(it is None or it.computer for it in table.seats)
        room &= table.status is Status.LOBBY or any(it and it.vacated for it in table.seats)
    if not (link and room) or table.locked:
        return None
    return Offer("invite", words.text("home.table.invite"), share=link)


def waiting(words: Words, table: TableView) -> Offer:
    return Offer("waiting", words.text("home.table.waiting", name=name_of(words, table)), table=table.id)
