"""Says which bytes and headers answer a path. Only the page's files, its words and downloads are given."""

import gzip
import hashlib
import html
import json
import re
from dataclasses import dataclass
from functools import cache
from http import HTTPStatus
from pathlib import Path

from lan_node.server import downloads
from tichu_core import look
from tichu_core.coach.viewer import inline
from tichu_core.text import LANGUAGES, WRITTEN_AS, Words, catalogue

_PAGE = Path(__file__).parents[1] / "page"
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".json": "application/json",
}
# The keys that the page words for itself, by how they begin.
_WORDED = (
    "web.", "lan.notice.", "lan.refusal.held", "core.card", "core.tichu", "core.pass", "core.special.",
    "core.suit.", "core.reaction.", "present.score.", "present.offer.yes", "present.offer.no",
    "present.trick.title", "present.trick.none", "present.trick.gave", "present.trick.got",
    "present.detail.handed_back", "present.offer.hand_back", "present.offer.game_file",
    "core.thousands", "core.model_written",
)  # fmt: skip
_STYLE_LINK = re.compile(rb'<link rel="stylesheet" href="([^"]+)">\n')
_HEADERS = (
    ("X-Content-Type-Options", "nosniff"),
    ("Referrer-Policy", "no-referrer"),
    ("Cache-Control", "no-cache"),
    ("Vary", "Accept-Encoding"),
)


@dataclass(frozen=True)
class Served:
    status: HTTPStatus
    headers: tuple[tuple[str, str], ...]
    body: bytes


def served(
    target: str, accept_encoding: str = "", if_none_match: str = "", *, public: bool = False
) -> Served:
    """The answer to a GET of `target`, given those two of the request's headers."""
    path = target.partition("?")[0]
    path = "/index.html" if path == "/" else path
    policy = "Content-Security-Policy", _policy(public)
    if download := downloads.fetch(path):
        return _attachment(download)
    if path not in files():
        return _answer(HTTPStatus.NOT_FOUND, "text/plain", b"Not found\n", policy)
    kind, body = _TYPES[Path(path).suffix], files()[path]
    if public and path == "/index.html":
        body = body.replace(b"<html ", b"<html data-public ")
    tag = ("ETag", f'W/"{hashlib.sha256(body).hexdigest()[:16]}"')
    if tag[1] in if_none_match:
        return Served(HTTPStatus.NOT_MODIFIED, (tag, policy, *_HEADERS), b"")
    if "gzip" in accept_encoding:
        return _answer(HTTPStatus.OK, kind, _gzipped(body), tag, policy, ("Content-Encoding", "gzip"))
    return _answer(HTTPStatus.OK, kind, body, tag, policy)


@cache
def files() -> dict[str, bytes]:
    """Everything that is served, by path. A request is only ever looked up here, never on the disk."""
    found = {
        f"/{file.relative_to(_PAGE).as_posix()}": file.read_bytes()
        for file in sorted(_PAGE.rglob("*"))
        if file.suffix in _TYPES
    }
    page = found["/index.html"].replace(b"<!-- notices -->", _notices().encode())
    styles = [found.pop(f"/{it.decode()}") for it in _STYLE_LINK.findall(page)]
    found["/style.css"] = b"".join([look.style().encode(), *styles])
    found["/art.svg"] = found["/art.svg"].replace(b"<!-- cards -->", look.artwork().encode())
    found["/index.html"] = _STYLE_LINK.sub(b"", page).replace(
        b"</title>", b'</title><link rel="stylesheet" href="style.css">'
    )
    names = {language: Words(language).say("core.language") for language in LANGUAGES}
    found["/languages.js"] = b"export default %b;export const WRITTEN_AS=%b" % (
        _json(names),
        _json(WRITTEN_AS),
    )
    return found | {f"/words/{language}.json": _json(words(language)) for language in LANGUAGES}


def words(language: str) -> dict[str, str]:
    """The templates that the page fills in itself."""
    areas = dict.fromkeys(start.partition(".")[0] for start in _WORDED)
    catalogues = [(area, catalogue(each, area)) for each in ("en", language) for area in areas]
    every = {f"{area}.{key}": text for area, templates in catalogues for key, text in templates.items()}
    return {key: text for key, text in every.items() if key.startswith(_WORDED)}


@cache
def _policy(public: bool) -> str:
    return (
        # A replay's frame is under the page's policy, and has its script and style inline.
        f"default-src 'none'; script-src 'self' {inline.source(inline.script())}; "
        f"style-src 'self' {inline.source(inline.style())}; img-src 'self' data:; "
        "base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'; trusted-types replay; "
        # Telegram's web clients frame the public page, which gains them nothing without the launch data.
        # On a LAN a socket may go anywhere, since a takeover moves the table to another address.
        # WebKit holds the replay's frame to the page's own rule on ancestors.
        + ("connect-src 'self' wss:" if public else "connect-src 'self' ws: http:; frame-ancestors 'self'")
    )


def _notices() -> str:
    """What shows before the script runs, or where it cannot, in every language."""

    def said(key: str) -> str:
        return "".join(f'<p lang="{it}">{html.escape(Words(it).say(key))}</p>' for it in LANGUAGES)

    return "".join(f'<div class="{name}">{said("web." + name)}</div>' for name in ("loading", "outdated"))


def _json(data: object) -> bytes:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":")).encode()


@cache
def _gzipped(body: bytes) -> bytes:
    return gzip.compress(body, mtime=0)


def _answer(status: HTTPStatus, kind: str, body: bytes, *more: tuple[str, str]) -> Served:
    content = ("Content-Type", f"{kind}; charset=utf-8"), ("Content-Length", str(len(body)))
    return Served(status, (*content, *more, *_HEADERS), body)


def _attachment(download: downloads.Download) -> Served:
    headers = {
        **dict(_HEADERS),
        "Content-Type": "application/octet-stream",
        "Content-Length": str(len(download.content)),
        "Content-Disposition": f'attachment; filename="{download.name}"',
        "Cache-Control": "no-store",
    }
    return Served(HTTPStatus.OK, tuple(headers.items()), download.content)
