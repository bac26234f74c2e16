"""Referees a .tch record, a line at a time."""

import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import TypeAlias

from tichu_core.records import tch
from tichu_core.records.round_reader import RoundReader
from tichu_core.records.situation import REPEATABLE, Situation
from tichu_core.records.sources import NO_RECORD, Source, files_in, sources
from tichu_core.rules.game import Game, with_round
from tichu_core.rules.refusal import Refusal
from tichu_core.rules.round import Finished
from tichu_core.rules.seats import PerSeat, Score

MAX_LINE = 1000  # characters
MAX_BETWEEN = 10_000  # lines from one deal to the next


@dataclass(frozen=True)
class Replayed:
    game: int  # counted from 0 within the file
    names: PerSeat[str]
    round: Finished | None  # None if the record stops before the round's end
    recorded: Score | None  # the score as written
    situation: Situation  # its sheet is only as long as the limit of rounds
    repeatable: bool = False

    @property
    def played_at(self) -> Situation:
        """As its players were to take it. So it is judged, and tried again."""
        return REPEATABLE if self.repeatable else self.situation


class BadRecord(Exception):
    """A line that is illegal or unreadable, counted from 1; 0 for a file that cannot be opened."""

    def __init__(self, line: int, refusal: Refusal) -> None:
        super().__init__(line, refusal)
        self.line = line
        self.refusal = refusal


Record: TypeAlias = tuple[str, Iterator[Replayed | BadRecord]]


def replay_file(path: Path) -> Iterator[Replayed]:
    """As `replay`, for a record, a saved page or an archive; raises `OSError` too."""
    with path.open("rb") as raw:
        for _, items in _records(sources(str(path), raw), str(path)):
            yield from _until_bad(items)


def replay(text: io.TextIOBase) -> Iterator[Replayed]:
    """Each round in turn. At a bad line, the round that it is in comes last, and then `BadRecord`."""
    return _until_bad(_read(text, is_page=False))


def records(name: str, progress: Callable[[int], object] = lambda size: None) -> Iterator[Record]:
    """Each record in a file, a folder or `-`, with its name. Reading goes on after a fault.

    A record can be read only until the next is asked for. `progress` is told of bytes as they are read.
    """
    return _records(_sources_in(name, progress), name)


def size_of(name: str) -> int:
    """What `progress` adds up to, or 0 where that is not known."""
    try:
        paths = files_in(Path(name)) if Path(name).is_dir() else [Path(name)]
        return 0 if name == "-" else sum(path.stat().st_size for path in paths)
    except OSError:
        return 0


def _sources_in(name: str, progress: Callable[[int], object]) -> Iterator[Source]:
    folder = name != "-" and os.path.isdir(name)  # noqa: PTH112 (it never raises)
    for each in map(str, files_in(Path(name))) if folder else [name]:
        try:
            with nullcontext(sys.stdin.buffer) if each == "-" else Path(each).open("rb") as raw:
                yield from sources(each, raw, progress, expected=not folder)
        except OSError as error:
            yield Source(each, _unreadable(error), True)


def _records(found: Iterator[Source], name: str) -> Iterator[Record]:
    """Leaves out what merely lies beside the records."""
    nothing = True
    for source in found:
        items = _items(source)
        first = next(items)
        if source.expected or isinstance(first, Replayed):
            nothing = False
            yield source.name, chain([first], items)
    if nothing:
        yield name, iter([BadRecord(0, Refusal("records.refusal.no_record_inside"))])


def _items(source: Source) -> Iterator[Replayed | BadRecord]:
    if isinstance(source.text, Refusal):
        yield BadRecord(int(source.text.code != "records.refusal.unreadable"), source.text)
        return
    for place, item in enumerate(_read(source.text, source.is_page)):
        if not place and isinstance(item, BadRecord):
            empty_page = source.is_page and item.refusal.code == "record_empty"
            if empty_page or item.refusal.code == "record_unknown_line":
                item = BadRecord(item.line, Refusal(NO_RECORD))
        yield item


def _until_bad(items: Iterator[Replayed | BadRecord]) -> Iterator[Replayed]:
    for item in items:
        if isinstance(item, BadRecord):
            raise item
        yield item


def _read(text: io.TextIOBase, is_page: bool) -> Iterator[Replayed | BadRecord]:
    """A round with a bad line is followed by the fault, and reading goes on at the next deal."""
    games = _Games()
    reader: RoundReader | None = None
    stray: BadRecord | None = None  # the first of the lines between rounds: a title, if a deal follows
    number = began = 0
    skipping = False
    try:
        while raw := text.readline(MAX_LINE + 1):
            number += 1
            if len(raw.rstrip("\r\n")) > MAX_LINE:
                raise Refusal("record_long_line", limit=MAX_LINE)
            if number - began > MAX_BETWEEN:
                raise Refusal("records.refusal.no_round_for_long", limit=MAX_BETWEEN)
            try:
                match line := tch.read_line(raw.replace("\ufeff", ""), reader.hand_size if reader else 0):
                    case None:
                        pass
                    case tch.Heading("" | tch.FIRST_CARDS as title):
                        if reader:
                            yield games.add(reader)
                        reader = RoundReader(games.next_terms().rules) if title else None
                        games.divided |= not title
                        if title:
                            stray, skipping, began = None, False, number
                    case tch.Terms():
                        if reader:
                            yield games.add(reader)
                        reader, games.stated = None, line
                    case _ if reader is None:
                        raise Refusal("record_no_deal")
                    case _:
                        assert reader is not None
                        reader.read(line)
            except Refusal as refusal:
                between = refusal.code == "record_unknown_line" and (reader is None or reader.finished)
                if between and not skipping:
                    stray = stray or BadRecord(number, refusal)
                elif not skipping:
                    if reader:
                        yield games.add(reader)
                    yield stray or BadRecord(number, refusal)
                    reader, stray, skipping = None, None, True
        if is_page and (reader or games.names):
            stray = None  # the rest of the page
        elif reader is None and not games.names and not skipping:
            stray = stray or BadRecord(max(number, 1), Refusal("record_empty"))
    except (Refusal, OSError) as error:
        refused = error if isinstance(error, Refusal) else _unreadable(error)
        stray = stray if stray and not reader and not games.names else BadRecord(max(number, 1), refused)
    if reader:
        yield games.add(reader)
    if stray:
        yield stray


def _unreadable(error: OSError) -> Refusal:
    return Refusal("records.refusal.unreadable", cause=error.strerror or str(error))


class _Games:
    """Tells where one game ends and the next begins, for most records do not say."""

    def __init__(self) -> None:
        self.number = 0
        self.names: tuple[str, ...] = ()
        self.divided = False
        self.stated: tch.Terms | None = None  # of the game that begins with the next round
        self._terms = tch.Terms()
        self._game: Game | None = None  # as its last finished round left it

    def next_terms(self) -> tch.Terms:
        return self.stated or (tch.Terms() if self._is_over() else self._terms)

    def add(self, reader: RoundReader) -> Replayed:
        names, finished = reader.names, reader.finished
        new_people = sum(old != new for old, new in zip(self.names, names, strict=False)) > 2
        if self.stated or new_people or self._is_over():
            self.number += bool(self.names)
            self._terms, self._game = self.stated or tch.Terms(), None
        rules = self._terms.rules
        sheet, totals = (self._game.sheet, self._game.totals) if self._game else ((), self._terms.start)
        if finished:  # only a limit of rounds needs the sheet, and a file's game can be endless
            self._game = with_round(Game(rules, finished, sheet[: rules.rounds], totals), finished)
        self.names, self.divided, self.stated = names, finished is None, None
        situation = Situation(rules, totals, sheet[: rules.rounds])
        return Replayed(self.number, names, finished, reader.recorded, situation, self._terms.repeatable)

    def _is_over(self) -> bool:
        return self.divided or (self._game is not None and self._game.winner is not None)
