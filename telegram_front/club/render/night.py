"""A club night's message, and what one who is left over is told."""

from telegram_front.club.wording import distinct_names, menu, options_text, say, signups_text
from telegram_front.render.words import ChatWords, escape, lines, listed, paragraphs
from telegram_front.transport import Content
from tichu_core.club import signups
from tichu_core.club.commands import End
from tichu_core.club.night import Night
from tichu_core.club.signups import SignUps
from tichu_core.present.club import night as present
from tichu_core.present.club.offers import yes_or_no
from tichu_core.table.options import Options


def night(words: ChatWords, it: Night, options: Options, unreachable: set[str]) -> Content:
    people = signups.members(it.signups)
    names = distinct_names(people)
    names |= {person: f"{names[person]} 🤖" for person in it.for_computers}
    marked = unreachable.intersection(names) - it.playing
    names |= {person: f"{names[person]} 🔕" for person in marked}

    def listing(key: str, entered: SignUps) -> str:
        count = len(signups.members(entered))
        return say(words, key, count=count, names=signups_text(entered, names)) if count else ""

    text = paragraphs(
        lines(say(words, "night.heading"), options_text(words, options)),
        lines(
            say(words, "night.playing", count=len(it.playing), tables=len(it.tables)) if it.tables else "",
            listing("night.between" if it.seatings else "signed_up", present.free(it)),
            listing("night.waiting", it.queue()),
        )
        or say(words, "nobody_yet"),
        say(words, "night.unreachable") if marked else "",
        say(words, "night.organiser") if present.is_seatable(it) else "",
    )
    return menu(text, present.offers(words.plain, it, distinct_names(people, 12)))


def no_seat(it: Night, words: ChatWords) -> Content:
    text = lines(listed([say(words, "night.heading"), escape(it.title)]), say(words, "night.left_over"))
    return menu(text, present.left_over(words.plain, it))


def end_question(words: ChatWords, id: str) -> Content:
    return menu(say(words, "night.end"), yes_or_no(words.plain, "end_night", End(id, sure=True)))


def over(it: Night, words: ChatWords) -> Content:
    return Content(say(words, "night.over", tables=it.numbered))
