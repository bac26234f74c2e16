"""Says whether the hot modules were compiled by mypyc, or run as the plain Python they are written in."""

from types import FunctionType
from typing import Final


def engine() -> str:
    """`compiled` or `python`."""
    return "python" if isinstance(engine, FunctionType) else "compiled"


COMPILED: Final = engine() == "compiled"
