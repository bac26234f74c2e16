"""Gives a file an address for one saving. The browsers inside chat apps save from nothing else."""

import secrets
from dataclasses import dataclass

from cachetools import TTLCache

FOLDER = "/download/"
LIFE = 120  # seconds
_FETCHES = 2  # Android's web view opens the address, and then has the system's downloader open it again
_BYTES = 16 << 20  # kept at once
_OVERHEAD = 1 << 10  # that each counts for besides


@dataclass
class Download:
    name: str  # of ASCII letters, digits, dots and dashes
    content: bytes
    fetches_left: int = _FETCHES


# One for the process, since an address is as hard to guess at one listener as at another.
_offered: TTLCache[str, Download] = TTLCache(_BYTES, LIFE, getsizeof=lambda it: len(it.content) + _OVERHEAD)


def offer(name: str, content: bytes) -> str:
    """Its address, relative to the page. The name is in it, for some apps go by that."""
    path = f"{FOLDER}{secrets.token_urlsafe(16)}/{name}"
    _offered[path] = Download(name, content)
    return path.removeprefix("/")


def fetch(path: str) -> Download | None:
    if found := _offered.get(path):
        found.fetches_left -= 1
        if not found.fetches_left:
            del _offered[path]
    return found
