"""How few messages a night and the end of a cup take."""

from tests.telegram_front.club.test_events import opened
from tests.telegram_front.club.test_night import signed_up
from tests.telegram_front.club.test_season import it_is


async def test_a_night_has_one_message_for_its_list_and_tables_and_they_outlast_it(club):
    await signed_up(club, 9)
    await club.press(club.ann, "At random")
    await club.crash()
    await club.command(club.bob, "/tables")
    (message,) = club.group.from_bot
    assert all(it in message.text for it in ("Club night", "Table 1", "Table 2", "Waiting (1)"))
    assert message.button("Sign up") and message.button("Organiser")
    await club.press(club.ann, "End the night", "End the night")
    assert "Table 2" in club.group.saying("2 tables").text
    await club.command(club.ann, "/night")
    assert [it for it in club.group.from_bot if "Table 2" in it.text] == [club.group.showing("Sign up")]


async def test_a_chat_has_one_night_and_one_that_was_set_ahead_rings_for_it(club):
    await it_is(club, 2031, 3, 28, 12)
    await club.command(club.ann, "/night 20:00")
    await club.press(club.ann, "once")
    first = await club.command(club.ann, "/night Early birds")
    assert "one at a time" in (await club.command(club.ann, "/night Night owls")).text
    await it_is(club, 2031, 3, 28, 20)
    assert club.group.last.id > first.id and not club.group.last.silent
    assert "Early birds" in club.group.last.text


async def test_a_cup_ends_with_its_standings_and_its_winner(club):
    await club.all_press(await opened(club, "Cup", 4, "Knock-out"), "Ready")
    before = club.group.last.id
    await club.finish(await club.table_of(club.ann))
    await club.skip(3 * 24 * 3600)
    standings, winner = club.group.from_bot
    assert standings.photo and "won the tournament" in winner.text
    assert sum(it.action == "send" and it.message.id > before for it in club.group.log) == 2
    assert club.ann.chat.saying("1079")
