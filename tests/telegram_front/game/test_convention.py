"""A player tells their computer partner which way to keep the passing convention."""


async def test_the_convention_is_turned_round_under_players(harness):
    await harness.say(harness.ann, "/play")
    await harness.tap(harness.ann, "More", "Players", "Give odd cards to the left")
    assert "opposite of the usual convention" in harness.ann.chat.last.text
    await harness.tap(harness.ann, "Give odd cards to the left")
    await harness.tap(harness.ann, "More", "Players", "Give odd cards to the right")
    assert "That is the usual convention" in harness.ann.chat.last.text
