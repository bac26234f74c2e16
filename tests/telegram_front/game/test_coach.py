from tests.positions import position
from tests.telegram_front.tapping import play


async def test_a_hint_names_a_move_unless_the_table_forbids_it(harness):
    await harness.game(position(south="9 9", east="3", north="2", west="4"))
    assert not harness.ann.chat.last.button("Hint")  # A group's tables begin with hints off.
    await harness.tap(harness.ann, "More", "Options", "Hints", "Back")
    panel = harness.ann.chat.last
    answer = await harness.ann.tap(panel, "Hint")
    assert answer.alert and answer.text == "Play 9 9: that takes you out."
    await harness.tap(harness.ann, "More", "Options", "Hints", "Back")
    assert not harness.ann.chat.last.button("Hint")
    assert "switched off" in await harness.tap(harness.ann, "Hint", on=panel)


async def test_a_round_can_be_reviewed_even_after_its_table_is_gone(harness):
    ann = harness.ann
    ann.say("/play")
    await play(ann, until=lambda: ann.chat.showing("Review"))
    arbiter = await harness.arbiter()
    await harness.say(ann, "/end")
    await harness.host.discard(arbiter)
    assert "going through the round" in await harness.tap(ann, "Review")
    review = await ann.chat.until(lambda: ann.chat.saying("Round 1: your costliest decisions"))
    assert "Better: " in review.text
    await harness.tap(ann, "Try again: ")
    assert ann.chat.last.text.startswith("🎓 Practice")
    assert (await harness.table(ann)).game.round.deal == arbiter.rounds()[0].round.deal
