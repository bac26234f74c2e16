import pytest

from telegram_front.buttons import actions
from tests.telegram_front.tapping import gather


@pytest.fixture
def fan(harness):
    return harness.telegram.person("Fan")


async def test_a_channel_follows_a_club_and_gets_each_game_even_after_a_restart(harness, fan, tmp_path):
    ann, bob, cy, di = harness.people
    await harness.restart(tmp_path)
    harness.group = forum = harness.telegram.group("Club", *harness.people, forum=True)
    channel = harness.telegram.channel("News", fan, bob)
    await harness.game(people=[ann])
    channel.post(f"/watch {(await harness.table()).code}")
    await harness.quiet()
    assert "admins" in await harness.tap(bob, "Follow Club", on=channel.last)
    assert "each game of Club" in await harness.tap(fan, "Follow Club", on=channel.last)
    await harness.say(ann, "/end")
    await harness.restart(tmp_path)
    for people in [bob], [cy, di]:
        await gather(people, forum, topic=forum.new_topic())
        await harness.quiet()
    board, notice = channel.from_bot[-2:]
    assert "Bob · 8 cards" in board.text and "Another game has begun" in notice.text
    await harness.tap(fan, "Watch it", on=notice)
    assert "Cy · 8 cards" in channel.last.text
    channel.post("/unwatch")
    await harness.quiet()
    written = len(channel.log)
    await gather([ann], forum, topic=forum.new_topic())
    await harness.quiet()
    assert len(channel.log) == written


async def test_watch_lists_only_the_games_of_ones_own_groups(harness, fan):
    ann, bob, cy, di = harness.people
    harness.group.bot_is_admin = True
    await harness.say(cy, "/play")
    await harness.game(people=[ann])
    table = (await harness.table(ann)).id
    for member in bob, di:
        await harness.say(member, "/help", harness.group)
    listing = await harness.say(bob, "/watch")
    assert "Ann & Crane" in listing.text and "Cy" not in listing.text
    await harness.tap(bob, "👀 1")
    assert "Watching" in bob.chat.last.text
    harness.group.ban(di)
    for outsider in fan, di:
        assert "and a table's code" in (await harness.say(outsider, "/watch")).text
        assert "no longer open" in await harness.forge(outsider, actions.Watch(), table=table)
    assert "not watching" in await harness.forge(
        fan, actions.Follow(actions.mark_of(f"tg:{harness.group.id}"), True)
    )
    await harness.tap(ann, "More", "Options", "Spectators")
    assert "and a table's code" in (await harness.say(bob, "/watch")).text


@pytest.mark.parametrize(
    "pasted",
    [
        "{}",
        "/watch /watch {}",
        "/watch 👀 /watch@bot {} · link · for groups",
        "/watch https://x.org/#code={}",
    ],
)
async def test_a_code_is_found_in_what_is_pasted(harness, fan, pasted):
    await harness.say(harness.ann, "/play")
    assert "Watching" in (await harness.say(fan, pasted.format((await harness.table()).code))).text
