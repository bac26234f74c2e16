"""A director's menus, and what the group and those concerned are told of a director's change."""

from telegram_front.club.render.tournament import names_in
from telegram_front.club.wording import distinct_names, menu, say
from telegram_front.render.words import ChatWords, escape, lines
from telegram_front.transport import Content
from tichu_core.club import commands as do
from tichu_core.club import signups
from tichu_core.club.outcomes import Event
from tichu_core.club.tournament import Tournament
from tichu_core.host.clubs.changes import Done
from tichu_core.present.club import director as present
from tichu_core.present.club.events import name_of
from tichu_core.present.club.offers import offer
from tichu_core.rules.seats import Score


def picking(words: ChatWords, it: Event, command: do.Pick) -> Content:
    names = names_in(it) if isinstance(it, Tournament) else distinct_names(signups.members(it.signups))
    question, offers = present.picking(words.plain, it, command, names)
    return menu(lines(_title(words, it), say(words, f"director.{question}")), offers)


def done(it: Done, words: ChatWords, undoable: bool = False) -> Content:
    names = [one.name for one in it.members]
    facts = {"names": (", " if it.score else " & ").join(names), "first": names[0], "second": names[-1]}
    text = say(words, f"director.{it.what}", score=_score(it.score or (0, 0)), **facts)
    again = it.what == "voided" and isinstance(it.event, Tournament) and not it.event.deals_each
    text_lines = lines(
        _title(words, it.event) if it.event else "", text, say(words, "director.replayed") if again else ""
    )
    return menu(text_lines, [[offer(words.plain, "undo", it.undo)]] if undoable and it.undo else [])


def void_question(words: ChatWords, command: do.Void, old: bool) -> Content:
    offers = [[offer(words.plain, "yes_void", command), offer(words.plain, "cancel")]]
    return menu(
        lines(say(words, "director.void_old"), say(words, "result.old"))
        if old
        else say(words, "director.void"),
        offers,
    )


def _score(score: Score) -> str:
    return f"{score[0]} : {score[1]}"


def _title(words: ChatWords, it: Event) -> str:
    return f"🛠 <b>{escape(name_of(words.plain, it))}</b>"
