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
