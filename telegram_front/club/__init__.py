"""A club's taps and messages in Telegram. The core runs the club."""

from .actions import PREFIX
from .club import Club

__all__ = ["PREFIX", "Club"]
