"""Following a club's night, or its tournament alone, from another chat."""

import pytest

from tests.telegram_front.club.test_night import signed_up
from tests.telegram_front.club.test_tournament import players, started
from tichu_core.rules.refusal import Refusal
from tichu_core.table.commands import OpenHands


async def fan_of(club, arbiter, label):
    fan = club.telegram.person("Fan")
    await club.say(fan, f"/watch {arbiter.code}")
    await club.tap(fan, label)
    return fan


async def test_a_follower_of_a_tournament_gets_its_matches_and_not_the_clubs_other_games(club):
    await started(club, 8)
    await club.all_press(first := players(club, 1), "Ready")
    arbiter = await club.table_of(first[0])
    fan = await fan_of(club, arbiter, "Follow 🏆 Club")
    await club.finish(arbiter)
    written = len(fan.chat.log)
    await club.new_table(first[:1])
    assert len(fan.chat.log) == written
    await club.restart(club.place)
    await club.all_press(second := players(club, 2), "Ready")
    assert "Match 2" in fan.chat.last.text and f"{second[0].name} · 8 cards" in fan.chat.last.text

    await club.press(club.ann, "Manage", "End the tournament", "End the tournament")
    assert await club.host.key_value.all("telegram.following", dict) == {}


async def test_a_follower_of_a_club_gets_a_nights_next_tables_with_their_hands_hidden(club):
    await signed_up(club, 4)
    await club.press(club.ann, "At random")
    arbiter = await club.table_of(club.ann)
    fan = await fan_of(club, arbiter, "Follow Club")
    with pytest.raises(Refusal, match="table_locked"):
        await arbiter.submit(f"tg:{club.ann.id}", OpenHands(True))
    await club.finish(arbiter)
    await club.press(club.ann, "New partners")
    assert "Table 2" in fan.chat.last.text and "Ann · 8 cards" in fan.chat.last.text


async def test_a_channel_follows_a_cup_from_its_draw_to_its_corrected_final(club):
    people = await club.members(8)
    await club.defaults()
    await club.command(club.ann, "/tournament Cup")
    await club.all_press(people, "Sign up")
    await club.press(club.ann, "Set it up", "Knock-out")
    channel = club.telegram.channel("News", club.telegram.person("Fan"))
    channel.post(f"/watch {club.group.last.text.split()[-1]}")
    await club.quiet()
    assert "Cup" in channel.last.text
    await club.press(club.ann, "Done", "Start")
    assert "Cup · Semi-finals" in channel.last.text and not channel.last.buttons
    for match in (1, 2):
        await club.command(club.ann, f"/result {match} 1000 0")
    assert "Standings after round 1" in channel.last.text
    await club.press(club.ann, "Next round")
    assert "Cup · Final" in channel.last.text
    await club.crash()
    await club.all_press(people, "Ready")
    (final,) = await club.playing()
    assert "8 cards" in channel.last.text
    await club.finish(await club.host.table(final.id))
    first = channel.last.text.splitlines()[-1]
    await club.command(club.ann, "/result 3 0 1000")
    await club.press(club.ann, "Yes, save it")
    second = channel.last.text.splitlines()[-1]
    assert first != second and all("won the tournament" in it for it in (first, second))
