"""The club's phrases, buttons and lists of names."""

from collections.abc import Iterable

from telegram_front.club import actions
from telegram_front.render.buttons import Style, evenly, keyboard, short
from telegram_front.render.words import ChatWords, escape, lines, listed
from telegram_front.transport import Button, Content
from tichu_core import present
from tichu_core.club.signups import Member, SignUps
from tichu_core.present.club.offers import Offer, Offers, joined
from tichu_core.table.fairness import why_unrated
from tichu_core.table.names import distinct
from tichu_core.table.options import Options
from tichu_core.table.state import Table
from tichu_core.table.view import TableView
from tichu_core.text import Said

# How many buttons go across, by the name of a group's first offer.
_ACROSS = {"match": 6, "table": 3, "individual": 3, "event": 2, "which": 1, "day": 3, "time": 4}
_ACROSS |= dict.fromkeys(("partner", "seat_rating", "candidate", "pair", "format", "cards"), 2)
MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_STARTING = ("begin", "start", "next_round")


def say(words: ChatWords, key: str, /, **facts: object) -> Said:
    return words.say(f"club.{key}", **facts)


def toast(words: ChatWords, key: str) -> str:
    """A key with a dot is a whole one."""
    return key and words.plain.say(key if "." in key else f"club.toast.{key}")


def button(words: ChatWords, key: str, action: actions.Action, style: Style = None) -> Button:
    return labelled(words.plain.say(f"club.button.{key}"), action, style)


def labelled(text: str, action: actions.Action, style: Style = None) -> Button:
    return Button(str(text), actions.write(action), style=style)


def choice(text: str, action: actions.Action, chosen: bool) -> Button:
    return labelled(f"✓ {text}" if chosen else text, action, "primary" if chosen else None)


def offered(it: Offer, asker: int | None = None) -> Button:
    action = it.command or actions.Dismiss(asker or 0)
    if getattr(action, "sure", False):
        return labelled(it.label, action, "danger")
    if it.urged or it.name in _STARTING:
        return labelled(it.label, action, "primary" if it.urged else "success")
    return choice(it.label, action, it.chosen)


def menu(text: str, offers: Offers, asker: int | None = None) -> Content:
    """The `asker` may take it away, as the admins may."""
    groups = (
        evenly([offered(it, asker) for it in each], _ACROSS.get(each[0].name, 8)) for each in offers if each
    )
    return Content(text, keyboard(row for rows in groups for row in rows))


def options_text(words: ChatWords, options: Options, table: TableView | None = None) -> str:
    """The options, and whether that table's game is rated or, with none, a game of four people."""
    why = table.unrated if table else why_unrated(Table("", "", "", options, None))
    summary = listed(map(escape, present.options_summary(words.plain, options)))
    return lines(summary, say(words, f"unrated.{why}" if why else "rated"))


def distinct_names(members: Iterable[Member], cells: int = 16) -> dict[str, str]:
    """Short names by person, not yet escaped. The second of two with one name is numbered."""
    everyone = list({it.person: it for it in members if it.person}.values())
    names = distinct([short(it.name, cells) for it in everyone], range(len(everyone)))
    return {"": "?"} | {it.person: name for it, name in zip(everyone, names, strict=True)}


def signups_text(entered: SignUps, names: dict[str, str]) -> Said:
    return listed((escape(joined(it.members, names) + " & ?" * it.seeking) for it in entered), ", ")
