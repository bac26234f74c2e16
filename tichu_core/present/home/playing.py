"""The ways to start a game, and the search for strangers."""

from tichu_core.club.queue import GIVE_UP_AFTER, ON_CALL_FOR
from tichu_core.present.club import queue
from tichu_core.present.home.commands import acting
from tichu_core.present.home.page import Offer, Page, Row, Section, groups, said
from tichu_core.table.pace import HOUR
from tichu_core.text import Words

FIND = "find"


def section(words: Words, find: bool, searching: bool, urged: bool) -> Section:
    """`find`: the host has a queue. `urged`: the viewer has nothing more pressing to do."""
    alone = Offer("solo", words.text("home.play.solo"), action="play/alone", urged=urged)
    friends = Offer("friends", words.text("home.play.friends"), action="play/friends")
    strangers = (
        Offer("strangers", words.text("home.play.searching"), FIND, chosen=True)
        if searching
        else Offer("strangers", words.text("home.play.strangers"), action=FIND)
    )
    return Section("play", offers=groups([alone], [friends, strangers if find else None]))


def practice(words: Words) -> Section:
    titles = {"puzzle": words.text("practice.title.puzzles"), "lesson": words.text("coach.lesson.title")}
    rows = (
        Row(title, words.text(f"home.play.{name}"), offer=Offer(name, title, action=f"practice/{name}"))
        for name, title in titles.items()
    )
    return Section("alone", rows=tuple(rows))


def search(words: Words, it: queue.Search | None, invitation: str) -> Page:
    """`invitation` is the link by which a partner joins."""
    it = it or queue.Search("nobody_came")
    times = {"hours": ON_CALL_FOR // HOUR, "minutes": GIVE_UP_AFTER // 60}
    names = [member.name for member in it.party.signup.members] if it.party else []
    lines = said(
        words.text(f"home.find.{it.stage}", waiting=it.waiting, **times),
        words.text("club.find.pair", first=names[0], second=names[1]) if names[1:] else "",
        words.text("club.find.computers") if it.party and it.party.offered else "",
    )
    share = Offer("share", words.text("home.find.share"), share=invitation, urged=True)
    offers = ([acting(FIND, one) for one in each] for each in queue.offers(words, it))
    found = Section(
        "search",
        lines=lines,
        offers=groups([share] * (it.stage == "invitation" and bool(invitation)), *offers),
    )
    return Page(FIND, words.text("home.play.strangers"), (found,))
