"""Referees a .tch record, a line at a time."""

import codecs
import io
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from tichu_core.records import tch
from tichu_core.records.round_reader import RoundReader
from tichu_core.rules.refusal import Refusal
from tichu_core.rules.round import Finished
from tichu_core.rules.seats import PerSeat, Score

MAX_LINE = 1000  # characters


@dataclass(frozen=True)
class Replayed:
    game: int  # counted from 0 within the file
    names: PerSeat[str]
    round: Finished | None  # None if the record stops before the round's end
    recorded: Score | None  # the score as written


class BadRecord(Exception):
    """The first line that is illegal or unreadable, counted from 1."""

    def __init__(self, line: int, refusal: Refusal) -> None:
        super().__init__(line, refusal)
        self.line = line
        self.refusal = refusal


def replay_file(path: Path) -> Iterator[Replayed]:
    """As `replay`; raises `OSError` too."""
    with path.open("rb") as raw:
        wide = raw.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
        with io.TextIOWrapper(
            raw, "utf-16" if wide else "utf-8", "replace" if wide else "surrogateescape"
        ) as text:
            yield from replay(text)


def replay(text: io.TextIOBase) -> Iterator[Replayed]:
    """Each round in turn. At a bad line, the round that it is in comes last, and then `BadRecord`."""
    games = _Games()
    reader: RoundReader | None = None
    number = 0
    try:
        while raw := text.readline(MAX_LINE + 1):
            number += 1
            if len(raw.rstrip("\r\n")) > MAX_LINE:
                raise Refusal("record_long_line", limit=MAX_LINE)
            match line := tch.read_line(_mended(raw), reader.hand_size if reader else 0):
                case None:
                    pass
                case tch.Heading("" | tch.FIRST_CARDS as title):
                    if reader:
                        yield games.add(reader)
                    reader = RoundReader() if title else None
                    games.divided |= not title
                case _ if reader is None:
                    raise Refusal("record_no_deal")
                case _:
                    assert reader is not None
                    reader.read(line)
        if reader is None and not games.names:
            raise Refusal("record_empty")
    except Refusal as refusal:
        if reader:
            yield games.add(reader)
        raise BadRecord(max(number, 1), refusal) from None
    if reader:
        yield games.add(reader)


def _mended(line: str) -> str:
    """Reads a line that is not UTF-8 as Latin-1, and drops the byte order marks of joined files."""
    try:
        line.encode()
    except UnicodeEncodeError:
        line = line.encode(errors="surrogateescape").removeprefix(codecs.BOM_UTF8).decode("latin-1")
    return line.replace("\ufeff", "")


class _Games:
    """Tells where one game ends and the next begins, for a record does not say what its target was."""

    def __init__(self) -> None:
        self.number = 0
        self.totals = (0, 0)
        self.names: tuple[str, ...] = ()
        self.divided = False

    def add(self, reader: RoundReader) -> Replayed:
        (a, b), names = self.totals, reader.names
        new_people = sum(old != new for old, new in zip(self.names, names, strict=False)) > 2
        if self.names and (self.divided or new_people or (max(a, b) >= 1000 and a != b)):
            self.number, a, b = self.number + 1, 0, 0
        finished = reader.finished
        more_a, more_b = finished.tally.score if finished else (0, 0)
        self.totals, self.names, self.divided = (a + more_a, b + more_b), names, finished is None
        return Replayed(self.number, names, finished, reader.recorded)
