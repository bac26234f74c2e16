"""A duplicate tournament in its group."""

from tests.tables import play_out
from tests.telegram_front.club.test_director import void_last
from tests.telegram_front.club.test_events import opened
from tests.telegram_front.club.test_season import exported
from tests.telegram_front.club.test_tournament import players
from tichu_core.table.pace import DAY


async def drawn(club, count=8):
    await opened(club, "", count, "Duplicate", "Table options", "2", "Back")
    return players(club, 1), players(club, 2)


async def begun(club, four):
    await club.all_press(four, "Ready")
    return await club.table_of(four[0])


async def test_tables_play_the_same_deals_days_apart_and_then_see_them_side_by_side(club):
    early, late = await drawn(club)
    first = await begun(club, early)
    assert "2 deals" in early[0].chat.last.text and "href" not in early[0].chat.last.html
    await play_out(first)
    await club.quiet()
    assert "keep the cards and the score to yourself" in early[0].chat.last.text
    (message,) = club.group.from_bot
    assert "Match 1 · finished" in message.text and not message.button("Deals")
    assert "yet to play" in (await club.command(late[0], "/score")).text
    assert "deal by deal" in (await club.command(club.ann, "/result 2 100 100")).text
    rounds = first.export().rounds()
    await club.skip(3 * DAY)
    await club.crash()
    await club.command(late[0], "/tournament")
    second = await begun(club, late)
    await club.command(club.ann, "/tables")
    await club.press(club.ann, "Organiser", next(it for it in late if it is not club.ann).name)
    assert not any(club.group.last.button(it.name) for it in early)
    await club.press(club.ann, "Ask the group")
    assert "seen these deals" in await club.press(early[0], "Take the seat")
    await play_out(second, level="easy")
    await club.quiet()

    assert [it.round.deal for it in second.rounds()] == [it.round.deal for it in rounds]
    margins = [
        [it.round.tally.score[0] - it.round.tally.score[1] for it in each]
        for each in (rounds, second.rounds())
    ]
    assert margins[0] != margins[1]
    won = sum((a > b) + (a == b) / 2 for a, b in zip(*margins, strict=True))
    assert f"{early[0].name} & {early[1].name} · {won / 2:.1%}" in club.group.saying("Standings after").text
    assert "of 2 matchpoints" in early[0].chat.last.text
    await club.tap(early[0], "Deals side by side", "Next deal")
    assert f"🔶 {rounds[1].round.tally.score[0]}  {early[0].name}" in early[0].chat.last.text.replace(
        "−", "-"
    )
    await club.tap(early[0], "Match 2")
    assert late[0].name in early[0].chat.last.text
    await club.press(late[0], "Deals side by side")
    assert (await late[0].tap(club.group.last, "Match 1")).url
    assert {float(it["points"]) for it in await exported(club) if it["kind"] == "standing"} == {
        50 * won,
        100 - 50 * won,
    }
    assert await club.records() == {}
    await void_last(club)
    assert "played again" not in club.group.saying("has voided").text
    assert club.group.saying("Standings after").text.count("0/0") == 4


async def test_who_has_stood_in_at_one_table_cannot_join_a_pair_that_has_yet_to_play(club):
    early, late = await drawn(club, 9)
    reserve, first = club.people[8], await begun(club, early)
    await club.command(club.ann, "/tables")
    await club.press(
        club.ann, "Organiser", next(it for it in early if it is not club.ann).name, reserve.name, "Done"
    )
    assert await club.table_of(reserve) is first
    await club.command(club.ann, "/tournament")
    await club.press(club.ann, "Manage", "Substitute", late[0].name, late[0].name)
    assert "seen these deals" in await club.press(club.ann, reserve.name)
    await club.press(club.ann, "Back", "End the tournament", "End the tournament")
    assert first.closed and not first.hidden
