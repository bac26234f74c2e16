"""Walks seeded score sheets, and takes every offer of every viewer on a copy."""

from collections import Counter
from random import Random

import pytest

from telegram_front.club import actions
from telegram_front.club.render.sheet import sheet as draw
from telegram_front.render.words import words_for
from tichu_core.club.sheets import step
from tichu_core.club.sheets.sheet import NOBODY, Sheet, Stage
from tichu_core.club.signups import Member
from tichu_core.present.club.sheet import screen
from tichu_core.present.club.sheet_offers import Viewer
from tichu_core.rules.refusal import Refusal
from tichu_core.table.options import Options
from tichu_core.text import LANGUAGES

PLAYERS = tuple(Member(f"tg:{number}", name) for number, name in enumerate(("Ann", "Bob", "Cy", "<Di>"), 1))
ORGANISER = Member("tg:9", "Olga")
LONGEST_ID = "t" + "f" * 15 + ".2016"
SHEETS = {
    "own": Sheet("s", Options(300), (PLAYERS[0], NOBODY, NOBODY, NOBODY)),
    "night": Sheet(LONGEST_ID, Options(300), PLAYERS, table=1),
    "knock-out": Sheet(LONGEST_ID, Options(rounds=2), PLAYERS, table=1, must_win=True),
    "championship": Sheet(LONGEST_ID, Options(), PLAYERS, championship=True, table=1),
}


def taken(it, member, page, words):
    """Each offer with what it leads to. Only a correction that would level a counted game is refused."""
    viewer = Viewer(member.person, member is ORGANISER)
    for offer in (each for group in screen(words.plain, it, viewer, page).offers for each in group):
        assert viewer.organiser or not step.needs_organiser(it, member.person, offer.command), offer
        assert len(data := actions.write(offer.command)) <= 64 and actions.read(data) == offer.command
        try:
            yield offer, step.step(it, member, offer.command)
        except Refusal as refusal:
            assert it.counts and refusal.code == "club.refusal.tie" and offer.name != "settle", offer


@pytest.mark.parametrize("kind", SHEETS)
def test_what_a_sheet_offers_can_be_done_and_leads_on(kind):
    chance, seen = Random(kind), Counter()
    it, page, member = SHEETS[kind], None, PLAYERS[0]
    for turn in range(1000):
        words = words_for(LANGUAGES[turn % len(LANGUAGES)])
        if page is None:
            member = chance.choice([ORGANISER, *(one for one in it.players if one.person)])
        found = list(taken(it, member, page, words))
        assert "<Di>" not in draw(words, it, Viewer(), page, "", "").text
        if it.stage is Stage.CLOSED or turn % 100 == 0:
            it, page = SHEETS[kind], None
            continue
        assert found, (it, member, page)
        name = chance.choice(sorted({offer.name for offer, _ in found}))
        done = chance.choice([done for offer, done in found if offer.name == name])
        it, page, seen[name] = (
            done.sheet,
            None if name in ("back", "chart", "new") else done.page,
            seen[name] + 1,
        )
    wanted = {"report", "settle", "reopen", "call_off"} if it.table else {"target", "new"}
    assert {"add", "caller", "cards", "double", "round", "remove", *wanted} <= set(seen)
