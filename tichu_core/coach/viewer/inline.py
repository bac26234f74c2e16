"""The viewer's script and style, which are the same in every viewer, so a policy can allow them by hash."""

import base64
import hashlib
from pathlib import Path

from tichu_core import look

_HERE = Path(__file__).parent


def script() -> str:
    return (_HERE / "viewer.js").read_text("utf-8")


def style() -> str:
    return look.style() + (_HERE / "viewer.css").read_text("utf-8")


def source(text: str) -> str:
    """As a Content Security Policy names it."""
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
