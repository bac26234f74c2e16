"""`/sheet` and `/round`, for four friends with real cards."""

import asyncio
import re

from tests.telegram_front.game.harness import labels
from tichu_core.store import clubs, retention, sheets
from tichu_core.store.backup import backup
from tichu_core.store.restore import restore
from tichu_core.table.pace import DAY


def shown(chat):
    return chat.saying("📝")


def totals(chat):
    found = re.findall(r"(?m)^[🔶🔷] (?:.* · )?(\S+)  ", shown(chat).text)
    return tuple(int(it.replace("−", "-")) for it in found[:2])


async def test_a_game_is_kept_by_taps_and_typing_to_its_winner(club):
    ann = club.ann
    await club.say(ann, "/sheet")
    assert labels(shown(ann.chat)) == [["➕ Round 1"], ["Sheet options"]]
    assert "🔶 35  Team Ann\n🔷 65  Team B" in (await club.say(ann, "/round 35 65")).text
    await club.tap(ann, "Round 2", "−25")
    assert totals(ann.chat) == (10, 190)
    await club.say(ann, "/sheet Ann & <b>Bob, Cy & Di")
    await club.tap(ann, "Round 3", "Cy", "Cy", "Ann", "60", "Cy")
    assert "3.  −40 : 240 · Ann: Tichu ✗, Cy: Grand Tichu ✓" in shown(ann.chat).text
    assert "Nearest: 35 : 65, 40 : 60" in (await club.say(ann, "/round 35 60")).text
    await club.restart(club.place)
    await club.tap(ann, "Correct", "1. 35", "🔷 Double victory")
    assert totals(ann.chat) == (-65, 565)
    for _ in range(2):
        await club.say(ann, "/round 0 300")
    assert "🏆 Cy & Di won!" in ann.chat.last.text and ann.chat.from_bot[-2].photo
    assert "Ann & <b>Bob" in ann.chat.last.text
    await club.tap(ann, "Correct", "5. 0", "Remove round 5", "Remove round 5")
    assert totals(ann.chat) == (-65, 865) and ann.chat.last.button("Round 5")
    assert len([it for it in ann.chat.from_bot if "📝" in it.text]) == 1
    await club.tap(ann, "Sheet options", "500", "New sheet")
    assert totals(ann.chat) == (0, 0) and "Cy & Di" in ann.chat.last.text


async def test_only_its_players_and_the_admins_change_it_and_a_round_goes_in_once(club):
    ann, bob, cy, di, group = *club.people, club.group
    await club.command(bob, "/sheet")
    assert "first tap your place" in (await club.command(cy, "/round 35 65")).text
    assert "first tap your place" in await club.press(cy, "Round 1")
    await club.press(cy, "🔷 I play here")
    bob.say("/round 35 65", group)
    cy.say("/round 35:65", group)
    await club.quiet()
    await club.quiet()
    assert totals(group) == (35, 65) and "have not added 35 : 65 again" in group.last.text
    await club.press(cy, "Back", "Round 2")
    pad = shown(group)
    taps = [await it for it in (bob.tap(pad, "50"), cy.tap(pad, "50"))]
    await club.quiet()
    assert totals(group) == (85, 115) and "just been entered" in taps[1].text
    assert "just changed" in await club.tap(cy, "55", on=pad)
    await club.command(ann, "/round 1: 40 60")
    assert totals(group) == (90, 110)
    await club.command(di, "/sheet")
    assert totals(group) == (90, 110)
    for _ in range(12):
        bob.say("/round 50 50", group)
        await asyncio.sleep(1)
    await club.quiet()
    assert totals(group) == (690, 710)


async def test_a_game_goes_from_the_kitchen_table_to_the_bot_and_back(club):
    ann = club.ann
    await club.say(ann, "/sheet Ann & Bob, Cy & Di 500")
    code = re.search(r"/resume (\S+)", (await club.say(ann, "/round 135 65")).text)[1]
    await club.say(ann, f"/resume {code}")
    await club.say(ann, "/begin")
    table = (await club.arbiter()).view(None)
    assert (table.game.totals, table.options.target, table.seats[0].name) == ((135, 65), 500, "Ann")
    await club.say(ann, f"/sheet {table.resume_code}")
    await club.say(ann, "/round 400 0")
    assert totals(ann.chat) == (535, 65) and "Team Ann won!" in ann.chat.last.text


async def test_a_championship_sheet_asks_what_100_to_0_was(club):
    ann = club.ann
    await club.say(ann, "/sheet championship")
    question = await club.say(ann, "/round 100 0")
    assert labels(question) == [["Card points (2 : 0)"], ["🔶 Double victory (3 : 0)"], ["‹ Back"]]
    await club.tap(ann, "Double victory")
    assert "🔶 3 VP · 100" in ann.chat.last.text and "/resume" not in ann.chat.last.text
    assert "3 VP" in (await club.say(ann, "/sheet")).text
    assert "🔶 0  Team Ann" in (await club.say(ann, "/sheet new")).text


async def test_a_sheet_is_restored_forgotten_and_dropped_with_all_else(club, tmp_path):
    async def kept(home):
        return [(it.totals, it.players[0].name) for it in await club.host.store.read(sheets.at, home)]

    bob, private = club.bob, f"tg:{club.bob.id}"
    for chat in (bob.chat, club.group):
        await club.say(bob, "/sheet", chat)
        await club.say(bob, "/round 35 65", chat)
    await club.host.store.read(backup, tmp_path / "backup")
    await club.restart(tmp_path / "empty")
    await club.command(club.cy, "/sheet")
    await restore(club.host.store, tmp_path / "backup")
    assert sorted(await kept(club.home)) == [((0, 0), "Cy"), ((35, 65), "Bob")]
    await club.say(bob, "/forgetme")
    await club.tap(bob, "Forget me")
    await restore(club.host.store, tmp_path / "backup")
    assert sorted(await kept(club.home)) == [((0, 0), "Cy"), ((35, 65), "?")] and not await kept(private)
    await club.host.store.write(clubs.move, club.home, "tg:-77")
    assert len(await kept("tg:-77")) == 2 and not await kept(club.home)
    await club.host.store.write(retention.prune, "test", club.host.wall() + DAY, 0, DAY / 2)
    assert not await kept("tg:-77")
