import pytest

from telegram_front.buttons import actions
from telegram_front.handlers.drafts import choice_of
from tests.positions import position
from tests.telegram_front.tapping import play
from tichu_core.coach.lesson import lesson
from tichu_core.rules.objection import checked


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


@pytest.mark.parametrize("language", ["en", "ko"])
async def test_the_lesson_is_played_to_its_end_in_one_message(harness, language):
    ann, ann.language = harness.ann, language
    await harness.say(ann, "/learn")
    for step in lesson()[:-1]:
        offered = {actions.read_press(it.data).action: it for it in ann.chat.last.buttons}
        if step.name == "tichu":
            await harness.tap(ann, offered[actions.Calling(False)], on=ann.chat.last)
            offered = {actions.read_press(it.data).action: it for it in ann.chat.last.buttons}
        moves = {
            checked(step.view, choice_of(it)): key
            for it, key in offered.items()
            if isinstance(it, actions.Move)
        }
        for wrong in [key for choice, key in moves.items() if choice not in step.accepted][:1]:
            assert await harness.tap(ann, wrong, on=ann.chat.last)
        assert await harness.tap(ann, moves[step.accepted[0]], on=ann.chat.last) == ""
    (end,) = ann.chat.from_bot
    assert "300" in end.text and not await harness.host.tables()
