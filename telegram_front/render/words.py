"""One language, as HTML for messages and as plain text for buttons and toasts."""

import html
import re
from collections.abc import Iterable
from functools import cache

from telegram_front.render import cards
from tichu_core.rules.cards import Card, is_special
from tichu_core.text import LANGUAGES, Said, Words

# Buttons whose words every front has, with the sign that they bear here.
_SHARED_BUTTONS = {
    "pass": ("", "core.pass"),
    "tichu": ("📣", "core.tichu"),
    "story": ("📖", "present.trick.title"),
    "ahead": ("⏭", "present.ahead.title"),
    "hint": ("💡", "present.offer.hint"),
    "record": ("📄", "present.offer.record"),
    "review": ("🔍", "present.offer.review"),
    "unpause": ("▶️", "present.offer.unpause"),
    **{
        name: ("", f"present.offer.{name}")
        for name in ("begin", "rematch", "return", "no_grand", "queue_gift")
    },
}
_LIVE = re.compile(r"(?<!\w)/(?=[a-zA-Z])|[@#$](?=\w)|(?<=\w)\.(?=\w\w|\d\.)|:(?=//)")


class _Coloured(Words):
    def card(self, card: Card) -> Said:
        return super().card(card) if is_special(card) else cards.card(card)


class ChatWords(_Coloured):
    def __init__(self, language: str) -> None:
        super().__init__(language, escape)
        self.plain = _Coloured(language)

    def line(self, key: str, /, **facts: object) -> Said:
        return self.say(f"telegram.{key}", **facts)

    def label(self, key: str, /, **facts: object) -> Said:
        return self.plain.say(f"telegram.{key}", **facts)

    def button(self, name: str, /, **facts: object) -> str:
        icon, key = _SHARED_BUTTONS.get(name, ("", f"telegram.button.{name}"))
        return f"{icon} {self.plain.say(key, **facts)}".strip()


@cache
def words_for(language: str) -> ChatWords:
    return ChatWords(language)


def escape(text: str) -> str:
    """Telegram would make `/leave`, `@someone`, `#tag` or `a.com` live, so a word joiner breaks each up."""
    return _LIVE.sub("\\g<0>\u2060", html.escape(text, quote=False))


def lines(*each: str) -> str:
    return "\n".join(filter(None, each))


def paragraphs(*each: str) -> str:
    return "\n\n".join(filter(None, each))


def listed(each: Iterable[str], between: str = " · ") -> Said:
    """Joins what is already fit to show."""
    return Said(between.join(filter(None, each)))


def typed_words(*keys: str) -> set[str]:
    """The words of these lists in every language, as people type them in whichever they think in."""
    return {word for it in LANGUAGES for key in keys for word in words_for(it).label(key).casefold().split()}
