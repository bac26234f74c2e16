"""The round's story: the calls, the gifts, and each trick with how it ended."""

from collections.abc import Sequence

from telegram_front.render import cards
from telegram_front.render.buttons import short_names
from telegram_front.render.words import ChatWords, escape, lines, listed, paragraphs
from tichu_core import present
from tichu_core.present.story import Gift
from tichu_core.rules.seats import SEATS, Seat
from tichu_core.table.view import TableView

LONGEST = 2800  # characters of tricks, so that the longest round's story fits a panel


def story(words: ChatWords, table: TableView) -> str:
    told, names = present.story(words.plain, table), short_names(words.names(table))
    gifts = (
        f"{escape(names[seat])}: {given}" for seat in SEATS if (given := gifts_text(names, told.gifts, seat))
    )
    tricks = [trick_text(words, names, trick) for trick in told.tricks]
    while sum(map(len, tricks)) > LONGEST:
        tricks[:2] = ["…"]
    return paragraphs(
        lines(f"📖 <b>{words.say('present.trick.title')}</b>", *gifts, *map(escape, told.calls)),
        *(tricks or [words.say("present.trick.none")]),
    )


def gifts_text(names: list[str], gifts: Sequence[Gift], giver: Seat) -> str:
    return listed(
        f"{cards.card(it.card)}\u00a0→\u00a0{escape(names[it.taker])}" for it in gifts if it.giver == giver
    )


def trick_text(words: ChatWords, names: list[str], trick: present.Trick) -> str:
    steps = (
        f"{escape(names[it.seat])}:\u00a0{cards.play(words, it.play)}" if it.play else escape(it.text)
        for it in trick.steps
        if it.kind != "pass"
    )
    return lines(listed(steps), trick.ending and f"<i>{escape(trick.ending)}</i>")
