import asyncio
import re

import pytest
from msgspec.structs import replace

from telegram_front.buttons import actions
from telegram_front.render.replay import replay_page
from telegram_front.render.words import words_for
from tests.positions import random_round
from tests.telegram_front.fake_telegram import markup
from tests.telegram_front.tapping import play
from tichu_core.coach.viewer import ViewedGame, viewer_html
from tichu_core.host.thinking import Thinker
from tichu_core.records.writing import RoundRecord
from tichu_core.rules.cards import count
from tichu_core.rules.choices import Play


def held(text):
    """How many cards the four hands show."""
    return sum(len(line.split()) for line in re.findall(r"(?m)^<b>([^<]*)</b>$", text))


@pytest.mark.parametrize("seed", range(4))
def test_every_step_shows_the_cards_that_are_left(seed):
    *_, (game, _, _) = random_round(seed)
    record, at, counts = RoundRecord(("A", "B", "C", "D"), game.round), actions.Replay(1, 1, 2**32 - 1, 1), []
    while True:
        page = replay_page(words_for("ko"), "f" * 16, [record], ["<가>" * 8] * 4, at)
        markup.read(page.text, "HTML", 4096, "message")
        counts.append(held(page.text))
        assert len(page.buttons[-1][2].data) <= 64
        if at == (at := actions.read_press(page.buttons[-1][2].data).action):
            break
    played = sum(count(move.choice.cards) for move in game.round.history if isinstance(move.choice, Play))
    assert counts[:2] == [56, 56] and counts[1:] == sorted(set(counts), reverse=True)
    assert counts[-1] > 56 - played


async def test_a_member_replays_a_round_in_private_even_after_its_table_is_gone(harness, monkeypatch):
    asked = []

    async def viewer(self, language, rounds, situation):
        asked.append((len(rounds), situation.rules.target, situation.totals))
        await asyncio.sleep(5)
        return viewer_html(language, [ViewedGame(list(rounds), situation)])

    monkeypatch.setattr(Thinker, "viewer", viewer)
    ann, bob = harness.ann, harness.bob
    await harness.game(people=[ann], target=5000)
    await play(ann, until=lambda: harness.group.showing("Replay"))
    summary = harness.group.showing("Replay")
    deal = await harness.follow(bob, (await bob.tap(summary, "Replay")).url)
    assert "Round 1 of 1 · the deal" in deal.text and held(deal.html) == 56
    opening = actions.read_press(summary.button("Replay").data).action
    assert "no longer kept" in await harness.forge(bob, replace(opening, round=2))
    assert "do not know" in await harness.forge(bob, replace(opening, proof=opening.proof ^ 1))
    arbiter = await harness.arbiter()
    await harness.say(ann, "/end")
    await harness.host.discard(arbiter)
    await harness.tap(bob, "▶️", "▶️", "◀️")
    assert "trick 1 of" in bob.chat.last.text and bob.chat.last.id == deal.id
    await harness.tap(bob, "⏭")
    assert re.search("Card points|Double victory", bob.chat.last.text)
    assert "in a moment" in await harness.tap(bob, "as a page", "as a page")
    await harness.tap(bob, "⏮")
    assert "the deal" in bob.chat.last.text  # The chat has not waited for the file.
    await bob.chat.until(lambda: bob.chat.last.document)
    name, page = bob.chat.last.document
    assert name == "tichu.html" and b'"Ann"' in page and asked == [(1, 5000, (0, 0))]
