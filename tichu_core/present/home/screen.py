"""The home screen, put together from what each part of the home has for it."""

from collections.abc import Iterable

from msgspec.structs import replace

from tichu_core.present.home.page import Offer, Page, Section, groups
from tichu_core.text import Words

_SHARED = ("alone", "own")  # the sections to which several parts add rows


def page(words: Words, sections: Iterable[Section]) -> Page:
    found: dict[str, Section] = {}
    for it in sections:
        if it.name in _SHARED:
            rows = (*found[it.name].rows, *it.rows) if it.name in found else it.rows
            it = replace(it, title=words.text(f"home.title.{it.name}"), rows=rows)
        found[it.name] = it
    return Page("", words.text("core.tichu"), (*found.values(), _in_chat(words)), back=None)


def _in_chat(words: Words) -> Section:
    """The menu button has taken the place of the chat's list of commands."""
    offers = [Offer(it, words.text(f"home.play.{it}"), action=f"play/{it}") for it in ("rules", "commands")]
    return Section("chat", offers=groups(offers))
