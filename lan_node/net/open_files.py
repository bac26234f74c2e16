"""Shares out the files that this process may have open, so that its listeners can never use them all up."""

import contextlib
import sys
from typing import NamedTuple

_OTHER = 256  # kept for the store, the workers and the connections that the program itself makes
_LAN = 1024
_PUBLIC = 8960
_WANTED = _OTHER + _LAN + _PUBLIC  # which is also the most that macOS gives


class Shares(NamedTuple):
    """The connections that each listener may hold."""

    lan: int
    public: int


def shares() -> Shares:
    """Raises the process's limit first, as far as it is needed and allowed."""
    limit = _raised_limit()
    spare = limit - min(_OTHER, limit // 2)
    lan = min(_LAN, spare // 3)
    return Shares(lan, min(_PUBLIC, spare - lan))


def _raised_limit() -> int:
    if sys.platform == "win32":  # where sockets do not count as files
        return _WANTED
    import resource

    both = resource.getrlimit(resource.RLIMIT_NOFILE)
    soft, hard = (_WANTED if it == resource.RLIM_INFINITY else min(it, _WANTED) for it in both)
    if soft < hard:
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (hard, both[1]))
            return hard
    return soft
