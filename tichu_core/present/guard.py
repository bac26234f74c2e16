"""Keeps a fault in one part of a screen from locking anyone out of their table."""

import logging
from collections.abc import Callable
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

_log = logging.getLogger(__name__)


def guarded(draw: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T | None:
    """What is drawn; or, if that fails, None and an error in the log."""
    try:
        return draw(*args, **kwargs)
    except Exception:
        _log.exception("A part of a screen could not be drawn.")
        return None
