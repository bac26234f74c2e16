"""Telegram's users and chats, as the core's people and homes."""

from telegram_front.transport import Place

FRONT = "telegram"
_PREFIX = "tg:"


def person_of(user: int) -> str:
    return f"{_PREFIX}{user}"


def home_of(place: Place) -> str:
    return f"{_PREFIX}{place.chat}" + (f":{place.topic}" if place.topic else "")


def club_of(place: Place) -> str:
    return "" if is_private(place) else home_of(Place(place.chat))


def place_of(name: str) -> Place | None:
    """A person's private chat, or a home's place. Those of another front have none."""
    if not name.startswith(_PREFIX):
        return None
    chat, _, topic = name.removeprefix(_PREFIX).partition(":")
    return Place(int(chat), int(topic) if topic else None)


def group_of(home: str) -> Place | None:
    place = place_of(home)
    return None if place is None or is_private(place) else place


def is_private(place: Place) -> bool:
    return place.chat > 0
