import asyncio
import re

import pytest

from telegram_front.buttons import actions
from telegram_front.buttons import old as old_buttons
from telegram_front.render import cards as render_cards
from telegram_front.render.words import words_for
from telegram_front.transport.places import person_of
from tests.positions import cards, position
from tests.telegram_front.fake_telegram import Button
from tests.telegram_front.game.harness import coloured, labels, panels, ranks, rings
from tichu_core.records.notation import read_choice
from tichu_core.rules.choices import GiveDragon, Pass, Wish
from tichu_core.rules.shortlist import shortlist
from tichu_core.table.options import Timer
from tichu_core.text import LANGUAGES

PAIRS = position(south="5 5 9 K", east="3 7 7 7 Q Q A", north="2 J J J J", west="4 6")


async def test_each_play_that_follows_is_one_button_beside_pass(harness):
    await harness.game(PAIRS)
    await harness.tap(harness.ann, "More", "Options", "Hints", "Back", "5 5")
    panel = harness.bob.chat.last
    assert labels(panel) == [["7 7", "Q Q"], ["🃏 Pick", "💡 Hint", "☰ More"], ["Pass"]]
    assert "Ann:  5 5" in panel.text and ranks(panel) == "3 7 7 7 Q Q A"
    assert await harness.tap(harness.bob, "Q Q") == ""
    assert ranks(harness.bob.chat.last) == "3 7 7 7 A"


async def test_a_button_spends_the_suit_that_keeps_a_bomb(harness):
    await harness.game(position(south="g3 g4 g5 g6 g7 r5", east="2", north="8", west="9"))
    await harness.tap(harness.ann, "5")
    assert (await harness.history())[0].cards == cards("r5")


async def test_a_bomb_is_offered_out_of_turn_and_outlasts_a_pass(harness):
    await harness.game(PAIRS)
    assert not harness.cy.chat.showing("💣")
    await harness.tap(harness.ann, "9")
    await harness.tap(harness.bob, "Q")
    await harness.tap(harness.cy, "Pass", "More")
    before_the_pass = harness.cy.chat.showing("💣 J J J J")
    await harness.tap(harness.di, "Pass")
    assert await harness.tap(harness.cy, "💣", on=before_the_pass) == ""
    assert "Cy throws a bomb of Jacks!" in harness.group.last.text


async def test_any_exact_cards_can_be_picked_faster_than_the_panel_is_drawn(harness):
    await harness.game(position(south="g7 s7 r7 K", east="2", north="3", west="4"))
    await harness.tap(harness.ann, "Pick")
    picker = harness.ann.chat.last
    toasts = [(await harness.ann.tap(picker, card)).text for card in ("7🟢", "7🟢", "7⭐")]
    assert toasts == ["7🟢", "7🟢", "7🟢 7⭐"]
    await harness.quiet()
    await harness.tap(harness.ann, "Play 7 7")
    assert (await harness.history())[0].cards == cards("g7 r7")


async def test_picks_that_make_no_play_are_told_why(harness):
    await harness.game(position(south="g7 rk 2", east="5", north="3", west="4"))
    assert "no combination" in await harness.tap(harness.ann, "Pick", "7🟢", "K⭐", "Not a play")


async def test_a_play_button_that_lags_behind_the_picks_plays_nothing(harness):
    await harness.game(position(south="g7 s7 r7 K", east="2", north="3", west="4"))
    await harness.tap(harness.ann, "Pick", "7🟢", "7⭐")
    lagging = harness.ann.chat.last
    await harness.ann.tap(lagging, "7⚔")
    assert "picks have changed" in await harness.tap(harness.ann, "Play 7 7", on=lagging)
    assert not await harness.history()


async def test_the_player_chooses_what_the_phoenix_stands_for(harness):
    await harness.game(position(south="5 5 9 9 ph 2", east="K", north="3", west="4"))
    assert {"5 5 🔥 9 9", "5 5 9 9 🔥"} <= set(coloured(harness.ann.chat.last))
    await harness.tap(harness.ann, "5 5 9 9 🔥")
    assert (await harness.history())[0].rank == 9


@pytest.mark.parametrize(("typed", "played"), [("55", "5 5"), ("k", "K"), ("킹", "K")])
async def test_a_play_can_be_typed(harness, typed, played):
    await harness.game(PAIRS)
    assert f"Ann:  {played}" in (await harness.say(harness.ann, typed)).text
    assert len(panels(harness.ann)) == 1


async def test_a_typed_move_that_is_refused_is_explained_on_the_panel(harness):
    await harness.game(PAIRS)
    assert "⚠️ You do not hold those cards." in (await harness.say(harness.ann, "aa")).text
    assert "“<b>” is not a card" in (await harness.say(harness.ann, "<b>")).text
    assert harness.ann.chat.from_bot == [harness.ann.chat.last]
    await harness.tap(harness.ann, "9")
    assert "⚠️" not in harness.ann.chat.last.text


async def test_the_wish_and_the_dragon_are_settled_by_taps(harness):
    await harness.game(position(south="ma 2", east="dr 8 3", north="4 5", west="6 7"))
    await harness.tap(harness.ann, "Mah Jong", "8")
    assert "Wish: 8" in harness.group.last.text and "must play one" in harness.bob.chat.last.text
    assert coloured(harness.bob.chat.last) == ["8"]
    assert "The wish is 8" in await harness.tap(harness.bob, "Choose above")
    await harness.trick(harness.bob, "8", "pass", "pass", "pass")
    await harness.trick(harness.bob, "dr", "pass", "pass", "pass")
    await harness.tap(harness.bob, "🐉 → Cy")
    assert {Wish(8), GiveDragon(2)} <= set(await harness.history())
    assert "Bob gave the Dragon's trick to Cy" in harness.group.last.text


async def test_the_dragons_trick_can_be_given_by_name(harness):
    await harness.game(position(south="dr 2", east="3", north="4", west="6").play(0, "dr").won())
    await harness.say(harness.ann, "di")
    assert (await harness.history())[-1] == GiveDragon(3)


async def test_a_call_asks_once_and_warns_of_the_partners(harness):
    await harness.game()
    await harness.tap(harness.cy, "Grand")
    unwarned = harness.cy.chat.last
    assert "partner" not in unwarned.text
    await harness.tap(harness.ann, "Grand")
    assert (await harness.table()).game.round.calls == (0, 0, 0, 0)
    await harness.tap(harness.ann, "Yes, call")
    assert "partner has just called" in await harness.tap(harness.cy, "Yes, call", on=unwarned)
    assert "partner has already called" in harness.cy.chat.last.text
    await harness.tap(harness.cy, "Yes, call")
    assert (await harness.table()).game.round.calls == (200, 0, 200, 0)
    assert "Ann calls Grand Tichu!" in harness.group.last.text


async def test_a_typed_call_asks_too(harness):
    await harness.game()
    await harness.tap(harness.ann, "No call")
    assert "Call Tichu?" in (await harness.say(harness.ann, "tichu")).text
    assert (await harness.table()).game.round.calls == (0, 0, 0, 0)


async def test_the_exchange_is_suggested_changed_confirmed_and_shown(harness):
    await harness.game()
    for person in harness.people:
        await harness.tap(person, "No call")
    suggested = harness.ann.chat.last
    first, second = [it.text for row in suggested.keyboard[1:4] for it in row if "✓" not in it.text][:2]
    toasts = [(await harness.ann.tap(suggested, card)).text for card in (first, first, second)]
    assert toasts == [f"{first} for Bob", f"{first} for Bob", f"{second} for Cy"]
    assert "picks have changed" in await harness.tap(harness.ann, "Give these", on=suggested)
    await harness.tap(harness.ann, "📣 Tichu", "Yes, call", "More", "Back")
    for person in harness.people:
        await harness.tap(person, "Give these")
    assert f"You gave: Bob\u00a0{first} · Cy\u00a0{second}" in harness.ann.chat.last.text
    assert f"Ann\u00a0{first}" in harness.bob.chat.last.text.partition("You got:")[2]
    assert "You got:" not in harness.group.last.text


async def test_a_card_that_is_put_twice_changes_places(harness):
    await harness.game()
    for person in harness.people:
        await harness.tap(person, "No call")
    slots = harness.ann.chat.last.keyboard[0]
    a, b, c = actions.read_press(slots[0].data).action.cards
    await harness.tap(harness.ann, slots[2].text, f"✓ {slots[0].text.split()[-1]}", "Give these")
    assert (await harness.table()).game.round.gifts[0].cards == (c, b, a)


async def test_a_double_tap_counts_once(harness):
    await harness.game(position(south="5 5 9", east="3", north="2", west="4"))
    panel = harness.ann.chat.last
    first, second = harness.ann.tap(panel, "5"), harness.ann.tap(panel, "5")
    assert [(await first).text, (await second).text] == ["", "The game has moved on since then."]
    assert len(await harness.history()) == 1


@pytest.mark.parametrize(
    ("action", "reason"),
    [
        (actions.Play(cards("ra")), "do not hold"),
        (actions.Play(0), "Pick the cards"),
        (actions.Pass(), "leader cannot pass"),
        (actions.Wish(8), "cannot be done now"),
        (actions.Call(True, True), "first eight"),
        (actions.Calling(False), "before playing"),
        (actions.Give((2, 2, 2)), "already given"),
        (actions.Gifting((2, 3, 4)), "already given"),
        (actions.Pick(0, 55), "do not hold"),
        (old_buttons.Sit(1), "already begun"),
        (old_buttons.SetTarget(5), "already begun"),
        (old_buttons.Ballot(True, None), "no such vote"),
        (actions.Review(1, 7), "no longer kept"),
        (actions.SetLanguage("../x"), "do not know that button"),
    ],
)
async def test_a_forged_tap_changes_nothing_and_gets_its_reason(harness, action, reason):
    await harness.game(PAIRS)
    before = await harness.table()
    assert reason in await harness.forge(harness.ann, action)
    assert await harness.table() == before


async def test_data_that_is_no_button_gets_a_toast(harness):
    panel = await harness.say(harness.ann, "/play")
    for data in ("x", "🐉", "k5EB", panel.buttons[-1].data[:-4], "kZGRkZGRkZGRkZGRkZGR"):
        assert "do not know that button" in await harness.tap(harness.ann, Button("", data), on=panel)
    assert "closed" in await harness.forge(harness.ann, actions.Pass(), table="nowhere\0")


async def test_someone_elses_button_does_nothing(harness):
    await harness.game(PAIRS)
    eve, anns = harness.telegram.person("Eve"), harness.ann.chat.last.button("9")
    assert "no seat" in await harness.tap(eve, anns, on=await harness.say(eve, "/start"))
    assert "do not hold" in await harness.tap(harness.bob, anns, on=harness.bob.chat.last)
    assert "do not know" in await harness.tap(harness.ann, anns, on=harness.group.last)
    assert not await harness.history()


async def test_a_made_up_button_cannot_deface_the_groups_board(harness):
    await harness.game(PAIRS)
    board = harness.group.last
    assert await harness.forge(harness.bob, actions.SetLanguage("ko"), on=board)
    assert await harness.forge(harness.bob, actions.Join(), on=board, table="learn", decision=0)
    for data in ("rules:", "club:page:0"):
        assert await harness.tap(harness.bob, Button("", data), on=board)
    assert harness.group.from_bot == [board]


async def test_a_reaction_rides_on_the_next_redraw(harness):
    await harness.game(PAIRS)
    sent = [it for it in harness.ann.chat.log if it.action == "send"]
    await harness.tap(harness.bob, "More", "Hurry up")
    assert "Bob · 7 cards · ⏰ Hurry up" in harness.ann.chat.last.text
    assert [it for it in harness.ann.chat.log if it.action == "send"] == sent


async def test_an_attentive_player_gets_an_edit_and_is_rung_only_if_they_do_not_react(harness):
    await harness.game(PAIRS)
    bob, start = harness.bob, harness.telegram.now()
    panel = bob.chat.last
    await harness.tap(harness.ann, "9")
    assert bob.chat.last.id == panel.id and not rings(bob.chat, start)
    await asyncio.sleep(120)
    assert [it.message for it in rings(bob.chat, start)] == panels(bob)
    assert "Your turn" in bob.chat.last.text.splitlines()[0]


async def test_a_player_who_has_not_been_tapping_is_rung_at_once(harness):
    await harness.game(PAIRS)
    await asyncio.sleep(120)
    start = harness.telegram.now()
    await harness.ann.tap(harness.ann.chat.last, "9")
    await asyncio.sleep(1)
    assert rings(harness.bob.chat, start) and not rings(harness.cy.chat, start)


async def test_a_turn_comes_below_whatever_has_buried_the_panel(harness):
    await harness.game(PAIRS)
    await harness.say(harness.bob, "/help")
    await harness.tap(harness.ann, "9")
    assert panels(harness.bob) == [harness.bob.chat.last]


async def test_a_doubled_panel_is_cleared_away_when_it_is_tapped(harness):
    await harness.game(PAIRS)
    harness.telegram.fail_next("sendMessage", after_effect=True)
    await harness.say(harness.ann, "/hand")
    doubled, live = panels(harness.ann)
    await harness.tap(harness.ann, "9", on=doubled)
    assert [it.id for it in panels(harness.ann)] == [live.id] and ranks(harness.ann.chat.last) == "5 5 K"


async def test_automatic_passing_is_set_once_for_every_table(harness):
    await harness.say(harness.bob, "/settings")
    await harness.tap(harness.bob, "Pass for me")
    await harness.game(position(south="A 2", east="3 4", north="5", west="6"))
    await harness.tap(harness.ann, "A")
    await asyncio.sleep(6)
    assert (await harness.history())[1:] == [Pass()]
    await harness.tap(harness.bob, "I pass myself")
    assert not (await harness.table()).sitter(1).auto_pass


async def test_the_story_tells_each_trick_and_who_got_the_dragons(harness):
    await harness.game(position(south="ma 2 K", east="dr 8 3", north="4 5", west="6 7"))
    await harness.tap(harness.ann, "Mah Jong", "No wish")
    await harness.trick(harness.bob, "dr", "pass", "pass", "pass")
    await harness.tap(harness.bob, "🐉 → Cy", "More", "This round")
    await harness.tap(harness.di, "This round", on=harness.group.last)
    for text in (harness.bob.chat.last.text, harness.group.last.text):
        assert "Ann makes no wish. · Bob:\u00a0🐉 Dragon\nBob gave the Dragon's trick to Cy" in text
    assert "→" in harness.bob.chat.last.text and "→" not in harness.group.last.text


async def test_a_call_shows_as_failed_and_the_teams_keep_their_order(harness):
    await harness.game(
        position(south="9", east="3 4", north="5", west="6", calls=(0, 100, 0, 0), totals=(30, 70))
    )
    await harness.tap(harness.ann, "9")
    for chat in (harness.group, *(it.chat for it in harness.people)):
        assert "🔶 30 : 70 🔷" in chat.last.text and "Tichu ✗" in chat.last.text


async def test_a_typed_move_in_doubt_plays_nothing_and_offers_its_readings(harness):
    await harness.game(position(south="4 4 9 9 9 K K", east="3", north="2", west="5"))
    assert coloured(await harness.say(harness.ann, "9s")) == ["9 9", "9 9 9"]
    assert not await harness.history()
    await harness.tap(harness.ann, "9 9 9")
    assert (await harness.history())[0].size == 3
    await harness.say(harness.bob, "/pass")
    assert (await harness.history())[1] == Pass()
    assert "do not know that command" in (await harness.say(harness.cy, "/k")).text


async def test_a_play_and_its_wish_can_be_typed_together(harness):
    await harness.game(position(south="ma 5", east="3", north="2", west="7"))
    await harness.say(harness.ann, "1 wish 7")
    assert (await harness.history())[1] == Wish(7)


async def test_every_plays_button_reads_back_as_that_play(harness):
    await harness.game(position(south="ma dr g5 g6 g7 g8 g9 r9 b9 s9 ph dog", east="3", north="2", west="4"))
    game = (await harness.arbiter()).view(person_of(harness.ann.id)).game
    for language in LANGUAGES:
        for play in shortlist(game.plays, game.hand):
            label = render_cards.play(words_for(language), play)
            assert render_cards.play(words_for(language), read_choice(label, game)) == label


async def test_a_panel_that_cannot_be_drawn_still_lets_its_player_move(harness, monkeypatch, caplog):
    await harness.game(position(south="2 5 9 K", east="3 7 Q A", north="4 8 J", west="6 10 10"))
    monkeypatch.setattr("telegram_front.render.scene.Scene.score", lambda _: 1 / 0)
    await harness.say(harness.ann, "2")
    assert "To beat: 2" in harness.bob.chat.last.text and ranks(harness.bob.chat.last) == "3 7 Q A"
    await harness.say(harness.bob, "7")
    assert len(await harness.history()) == 2 and "ZeroDivisionError" in caplog.text
    caplog.clear()


async def test_a_slow_tables_panel_says_when_the_time_runs_out(harness):
    await harness.game(position(south="2 5", east="3 7", north="4 8", west="6 10"), timer=Timer.SLOW)
    at = int(re.search(r'<tg-time unix="(\d+)" format="r">', harness.bob.chat.last.html)[1])
    assert at - harness.host.wall() == pytest.approx(24 * 3600, abs=120)
