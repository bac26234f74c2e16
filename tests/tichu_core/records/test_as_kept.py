"""Records as people keep them."""

import gzip
import html
import io
import sys
import zipfile

import pytest

from tests.needs import shared
from tests.tichu_core.records.test_tch import record, rounds
from tichu_core.records import sources
from tichu_core.records.replay import MAX_BETWEEN, BadRecord, records, replay_file, size_of
from tichu_core.text import LANGUAGES, Words

NAMES = ("<b>", "민수 & co", "north", "west")
TEXT = record(1, 2, names=NAMES)
CLEAN = rounds(TEXT)


def zipped(**members):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def read(path):
    """By name: each round, or the line and the code of a fault."""
    return {
        name.replace("\\", "/").removeprefix(path.as_posix()): [
            (it.line, it.refusal.code.rpartition(".")[2]) if isinstance(it, BadRecord) else it for it in items
        ]
        for name, items in records(str(path))
    }


@pytest.fixture
def saved(tmp_path):
    def save(content, name="game"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return save


def test_the_shared_examples():
    folder = shared("records/saved")
    found = read(folder)
    for name in ("title-line.tch", "saved-page.html", "game.tch.gz", "pass-after-the-end.tch"):
        assert found[f"/{name}"] == found["/clean.tch"]
    assert [it.round for name in ("01/1", "02/2") for it in found[f"/year.zip/{name}.tch"]] == [
        it.round for it in found["/clean.tch"]
    ]
    bad, (line, _), *good = found["/bad-round-then-good.tch"]
    assert (bad.round, line, [it.round.tally.score == it.recorded for it in good]) == (None, 26, [True] * 2)


@pytest.mark.parametrize(
    "kept",
    [
        "Friday at the club\n\n" + TEXT,
        "# 금요일\nwith Ann\n" + TEXT.replace("\n---------------Gr.", "\nRound two\n---------------Gr."),
        TEXT.replace("Ergebnis", "(0)<b> passt.\nErgebnis") + "(2)north passt.\n",
        f"<!DOCTYPE html><title>L</title><style>p</style><h1>Games</h1><pre>{html.escape(TEXT)}</pre>©",
        "\ufeff<html><body><p>"
        + html.escape(TEXT).replace(" ", "&nbsp;").replace("\n", "<br/>")
        + "</p><p>Home",
        gzip.compress(TEXT.encode("utf-16")),
        gzip.compress(TEXT[:900].encode()) + gzip.compress(TEXT[900:].encode()),
        gzip.compress(zipped(a=gzip.compress(TEXT.encode()))),
    ],
    ids=["title", "titles", "passes", "page", "one-line page", "gzip", "joined gzips", "nested"],
)
def test_it_reads_like_a_clean_one(saved, kept):
    assert list(replay_file(saved(kept))) == CLEAN


def test_a_folder_and_a_zip_name_each_record_in_order_and_skip_what_lies_beside_them(saved, tmp_path):
    beside = {"README.md": "Our games", "__MACOSX/._2.tch": b"\0\5", "a.png": b"\x89PNG"}
    saved(zipped(**{"10.tch": TEXT, "2.tch": TEXT, "3.tch": "oops"}, **beside), "year.zip")
    saved(TEXT, "more/log.txt")
    saved("to do", "notes.txt")
    assert list(read(tmp_path).items()) == [
        ("/more/log.txt", CLEAN),
        ("/year.zip/2.tch", CLEAN),
        ("/year.zip/3.tch", [(1, "no_record")]),
        ("/year.zip/10.tch", CLEAN),
    ]


@pytest.mark.parametrize("data", [TEXT.encode(), gzip.compress(TEXT.encode()), zipped(a=TEXT)], ids="tgz")
def test_a_pipe_is_read_whatever_comes_through_it(monkeypatch, data):
    class Pipe(io.BytesIO):
        def seekable(self):
            return False

    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(Pipe(data)))
    assert [it for _, items in records("-") for it in items] == CLEAN


def test_good_rounds_are_read_after_a_bad_one(saved):
    lines = record(3).splitlines(keepends=True)
    bad = "".join([*lines[:30], "(0)south: Xy\n", *lines[30:]])
    found = read(saved(bad + TEXT + bad))[""]
    assert [it for it in found if isinstance(it, tuple)] == [
        (31, "unreadable"),
        (len((bad + TEXT).splitlines()) + 31, "unreadable"),
    ]
    assert [it.round for it in found if not isinstance(it, tuple)] == [
        None,
        *[it.round for it in CLEAN],
        None,
    ]


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b"%PDF-1.7\n", "not a Tichu record"),
        (b"\x89PNG\r\n\x1a\n", "not a Tichu record"),
        (b"SQLite format 3\0", "not a Tichu record"),
        (b"7z\xbc\xaf\x27\x1c", "not a Tichu record"),
        (gzip.compress(b"a" * 257 + b"ustar"), "not a Tichu record"),
        (zipped(**{"[Content_Types].xml": "<x/>"}), "no Tichu record in here"),
        ('{"rounds": []}', "not a Tichu record"),
        ('[Event "Casual"]\n1. e4', "not a Tichu record"),
        ("<html><p>Not found</p>", "not a Tichu record"),
        (bytes(range(256)), "not a Tichu record"),
        ("milk\neggs\n", "not a Tichu record"),
        (zipped(**{"a.txt": "milk"}), "no Tichu record in here"),
        (zipped(), "no Tichu record in here"),
        (zipped(a=TEXT)[:300], "damaged"),
        (gzip.compress(TEXT.encode())[:300], "damaged"),
        (gzip.compress(gzip.compress(gzip.compress(gzip.compress(b"")))), "inside more than"),
        (gzip.compress(b"\n" * (MAX_BETWEEN + 1)), "No round begins"),
    ],
    ids=range(17),
)
def test_anything_else_is_refused_with_the_reason(saved, content, said):
    [fault] = [it for _, items in records(str(saved(content))) for it in items]
    assert said in Words("en").refusal(fault.refusal)
    assert all(Words(language).refusal(fault.refusal) for language in LANGUAGES)


def test_an_archive_that_unpacks_past_the_limit_is_refused(saved, monkeypatch):
    monkeypatch.setattr(sources, "MAX_UNPACKED", 20_000)
    assert read(saved(gzip.compress(TEXT.encode() * 9)))[""][-1][1] == "too_large"
    assert read(saved(zipped(a=TEXT * 9, b=TEXT))) == {"/a": [(1, "too_large")], "/b": CLEAN}
    monkeypatch.setattr(sources, "MAX_ARCHIVE", len(TEXT))
    assert read(saved(zipped(a=TEXT, b=TEXT))) == {"": [(1, "too_large")]}


def test_an_archive_is_read_as_a_stream_and_its_progress_told(saved):
    path, told = saved(gzip.compress(TEXT.encode() * 100, 0)), []
    _, items = next(found := records(str(path), told.append))
    assert next(items) == CLEAN[0]
    assert 0 < sum(told) < size_of(str(path)) / 2
    found.close()
