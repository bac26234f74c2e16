"""Finds the texts in what people keep: files, folders, gzip and zip archives, and saved web pages."""

import codecs
import gzip
import io
import json
import os
import re
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, Final

from tichu_core.records.web_page import PageText
from tichu_core.rules.refusal import Refusal

MAX_UNPACKED: Final = 256_000_000  # bytes, of one file inside an archive
MAX_ARCHIVE: Final = 8_000_000_000  # of all the files in a zip archive
MAX_DEPTH: Final = 3  # archives inside archives

_RECORD_ENDINGS: Final = (".tch", ".tch.gz")
_DAMAGE: Final = (zipfile.BadZipFile, gzip.BadGzipFile, zlib.error, EOFError, NotImplementedError)
NO_RECORD: Final = "records.refusal.no_record"


def _as_latin_1(error: Any) -> tuple[str, int]:
    """Brettspielwelt's own logs are in Latin-1, and people join them to files in UTF-8."""
    return error.object[error.start : error.end].decode("latin-1"), error.end


codecs.register_error("latin-1", _as_latin_1)


@dataclass(frozen=True)
class Source:
    """One text. It can be read only until the next is asked for, and reading may raise `Refusal`."""

    name: str
    text: io.TextIOBase | Refusal
    expected: bool  # named by the user, or named like a record: what is wrong with it must be said
    is_page: bool = False


def files_in(folder: Path) -> list[Path]:
    """In order, at any depth, but for hidden ones."""
    found = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")]
        found += [Path(parent, name) for name in names if not name.startswith(".")]
    return sorted((path for path in found if path.is_file()), key=lambda path: _in_order(str(path)))


def sources(
    name: str, raw: IO[bytes], progress: Callable[[int], object] = lambda size: None, *, expected: bool = True
) -> Iterator[Source]:
    """The texts in one file. `progress` is told of each run of its bytes that is read."""
    return _sources(name, _Stream(raw, progress=progress), raw, expected or _like_record(name), 0)


class _Stream(io.RawIOBase):
    """Counts bytes as they pass, and words what goes wrong with them."""

    def __init__(
        self, inner: IO[bytes] | gzip.GzipFile, limit: int = 0, progress: Callable[[int], object] = int
    ) -> None:
        self._inner, self._limit, self.progress, self._size = inner, limit, progress, 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        try:
            data = self._inner.read(len(buffer))
        except _DAMAGE as error:
            raise _damaged(error) from None
        self._size += len(data)
        if 0 < self._limit < self._size:
            raise _too_large(self._limit)
        self.progress(len(data))
        buffer[: len(data)] = data
        return len(data)


def _sources(
    name: str, stream: _Stream, file: IO[bytes] | None, expected: bool, depth: int
) -> Iterator[Source]:
    """`file` is what the stream reads, where that might be sought in."""
    try:
        data = io.BufferedReader(stream)
        start = data.peek()
        packed = start.startswith((b"\x1f\x8b", b"PK\x03\x04", b"PK\x05\x06"))
        if packed and depth == MAX_DEPTH:
            yield Source(name, Refusal("records.refusal.too_deep", limit=MAX_DEPTH - 1), True)
        elif packed and start.startswith(b"PK"):
            yield from _members(name, data, file, stream.progress, depth)
        elif packed:
            unpacked = _Stream(gzip.GzipFile(fileobj=data), MAX_UNPACKED)
            yield from _sources(name, unpacked, None, expected, depth + 1)
        else:
            yield _text(name, data, start, expected)
    except Refusal as refusal:
        yield Source(name, refusal, True)


def _members(
    name: str, data: IO[bytes], file: IO[bytes] | None, progress: Callable[[int], object], depth: int
) -> Iterator[Source]:
    with ExitStack() as stack:
        if file is None or not file.seekable():  # a zip archive has its index at its end
            file, progress, stream = (
                stack.enter_context(tempfile.TemporaryFile()),
                int,
                _Stream(data, MAX_ARCHIVE),
            )
            while block := stream.read(1 << 20):
                file.write(block)
        try:
            archive = stack.enter_context(zipfile.ZipFile(file))
        except (*_DAMAGE, ValueError) as error:
            raise _damaged(error) from None
        if sum(member.file_size for member in archive.infolist()) > MAX_ARCHIVE:
            raise _too_large(MAX_ARCHIVE)
        for member in sorted(archive.infolist(), key=lambda member: _in_order(member.filename)):
            if not member.is_dir() and not re.search(r"(^|/)(\.[^./]|__MACOSX)", member.filename):
                yield from _member(f"{name}/{member.filename}", archive, member, depth)
            progress(member.compress_size)


def _member(name: str, archive: zipfile.ZipFile, member: zipfile.ZipInfo, depth: int) -> Iterator[Source]:
    if member.flag_bits & 1:
        raise Refusal("records.refusal.locked")
    if member.file_size > MAX_UNPACKED:
        yield Source(name, _too_large(MAX_UNPACKED), True)
        return
    try:
        inner = archive.open(member)
    except (*_DAMAGE, ValueError, OSError) as error:
        yield Source(name, _damaged(error), True)
        return
    with inner:
        yield from _sources(name, _Stream(inner, MAX_UNPACKED), None, _like_record(name), depth + 1)


def _text(name: str, data: "io.BufferedReader[_Stream]", start: bytes, expected: bool) -> Source:
    encoding = json.detect_encoding(start)  # by a byte order mark, as for any text
    opening = start[:400].decode(encoding, "replace").lstrip()
    if "\0" in opening:
        return Source(name, Refusal(NO_RECORD), expected)
    text, is_page = io.TextIOWrapper(data, encoding, "latin-1"), opening.startswith("<")
    return Source(name, PageText(text) if is_page else text, expected, is_page)


def _like_record(name: str) -> bool:
    return name.lower().endswith(_RECORD_ENDINGS)


def _in_order(name: str) -> list[str]:
    """So that 2.tch comes before 10.tch."""
    return [part.zfill(12) if part.isdigit() else part for part in re.split(r"(\d+)", name.casefold())]


def _damaged(error: Exception) -> Refusal:
    return Refusal("records.refusal.damaged", cause=str(error)[:100])


def _too_large(limit: int) -> Refusal:
    return Refusal("records.refusal.too_large", megabytes=limit // 1_000_000)
