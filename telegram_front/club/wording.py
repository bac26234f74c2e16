"""The club's phrases, buttons and lists of names."""

from collections.abc import Iterable, Sequence

from tichu_core import present
from tichu_core.club import signups
from tichu_core.club.signups import Member, SignUps
from tichu_core.table.fairness import why_unrated
from tichu_core.table.names import distinct
from tichu_core.table.options import Options
from tichu_core.table.state import Table
from tichu_core.table.view import TableView
from tichu_core.text import Said

from ..places import place_of
from ..render.buttons import Rows, Style, evenly, keyboard, short
from ..render.words import ChatWords, escape, lines, listed
from ..transport import Button, Content
from . import actions

MOST_SEEKERS = 12  # who get a button each; the others get theirs as those find partners


def say(words: ChatWords, key: str, /, **facts: object) -> Said:
    return words.say(f"club.{key}", **facts)


def toast(words: ChatWords, key: str, /, **facts: object) -> str:
    return words.plain.say(f"club.toast.{key}", **facts)


def button(
    words: ChatWords, key: str, action: actions.Action, style: Style = None, /, **facts: object
) -> Button:
    return labelled(words.plain.say(f"club.button.{key}", **facts), action, style)


def labelled(text: str, action: actions.Action, style: Style = None) -> Button:
    return Button(str(text), actions.write(action), style=style)


def choice(text: str, action: actions.Action, chosen: bool) -> Button:
    return labelled(f"✓ {text}" if chosen else text, action, "primary" if chosen else None)


def question(words: ChatWords, text: str, yes: Button, asker: int | None = None) -> Content:
    no = labelled(words.plain.say("present.offer.no"), actions.Dismiss(asker or 0))
    return Content(text, keyboard([[yes, no]]))


def options_text(words: ChatWords, options: Options, table: TableView | None = None) -> str:
    """The options, and whether that table's game is rated or, with none, a game of four people."""
    why = table.unrated if table else why_unrated(Table("", "", "", options, None))
    summary = listed(map(escape, present.options_summary(words.plain, options)))
    return lines(summary, say(words, f"unrated.{why}" if why else "rated"))


def distinct_names(members: Iterable[Member], cells: int = 16) -> dict[str, str]:
    """Short names by person, not yet escaped. The second of two with one name is numbered."""
    everyone = [it for it in members if it.person]
    names = distinct([short(it.name, cells) for it in everyone], range(len(everyone)))
    return {"": "?"} | {it.person: name for it, name in zip(everyone, names, strict=True)}


def joined(members: Sequence[Member], names: dict[str, str]) -> str:
    return " & ".join(names[it.person] for it in members)


def signups_text(entered: SignUps, names: dict[str, str]) -> Said:
    return listed((escape(joined(it.members, names) + " & ?" * it.seeking) for it in entered), ", ")


def signup_rows(words: ChatWords, id: str, entered: SignUps, pairs: bool = True) -> Rows:
    names = distinct_names(signups.members(entered), 12)
    seekers = [it.members[0].person for it in entered if it.seeking and pairs][:MOST_SEEKERS]
    partners = [
        button(words, "partner", actions.Partner(id, user_of(it)), name=short(names[it], 16))
        for it in seekers
    ]
    as_pair = [button(words, "as_pair", actions.SignUp(id, seeking=True))] if pairs else []
    return [
        [button(words, "sign_up", actions.SignUp(id), "primary")],
        [*as_pair, button(words, "drop_out", actions.DropOut(id))],
        *evenly(partners, 2),
    ]


def user_of(person: str) -> int:
    place = place_of(person)
    return place.chat if place else 0
