"""A club's taps and messages in Telegram. The core runs the club."""

from telegram_front.club.actions import PREFIX
from telegram_front.club.club import Club

__all__ = ["PREFIX", "Club"]
