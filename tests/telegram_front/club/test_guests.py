"""Guests among several events and several clubs, and the deleting of their names."""

from tests.telegram_front.club.real_cards import tap
from tests.telegram_front.club.test_records import everything
from tests.telegram_front.club.test_restores import back_up, restore_beside


async def an_evening_against(club, guests):
    await club.defaults(target=300)
    await club.skip(180)
    await club.command(club.ann, "/night")
    await club.press(club.ann, "Real cards", "Sign up")
    await club.command(club.ann, f"/guest Ann & Opa, {guests}")
    await club.press(club.ann, "At random")
    await club.say(club.ann, "/round 300 0")
    await tap(club, club.ann, "Report")
    await club.press(club.ann, "Count this result", "End the night", "End the night")


async def test_an_admin_deletes_a_guest_of_their_own_group_for_good(club, tmp_path):
    await club.members(1)
    await an_evening_against(club, "Zebedee & Oma")
    club.group = ours = club.group.migrate()
    await an_evening_against(club, "ZEBEDEE & oma")
    assert sorted(map(sum, (await club.records()).values())) == [2, 2, 2, 2]
    club.group = theirs = club.telegram.group("Other club", *club.people)
    await an_evening_against(club, "Oma & Joe")
    await back_up(club)
    assert "no guest called Zebedee" in (await club.command(club.ann, "/forgetme Zebedee")).text
    club.group = ours
    assert "Only an admin" in (await club.command(club.bob, "/forgetme Oma")).text
    for name in ("zebedee", "Oma"):
        await club.command(club.ann, f"/forgetme {name}")
        assert "Only an admin" in await club.press(club.bob, "Forget this guest")
        await club.press(club.ann, "Forget this guest")
    await restore_beside(club)
    await club.skip(60)
    assert set(await club.records()) == {"Ann", "Opa"}
    assert b"zebedee" not in (await everything(club, tmp_path)).lower()
    club.group = theirs
    assert set(await club.records()) == {"Ann", "Opa", "Oma", "Joe"}


async def test_a_guest_and_a_typed_round_reach_the_event_that_is_meant(club):
    ann, bob, *_ = people = await club.members(4)
    await club.command(ann, "/night")
    await club.press(ann, "Real cards")
    await club.all_press(people, "Sign up")
    await club.command(ann, "/tournament Cup")
    await club.press(ann, "Set it up", "Real cards", "Done")
    await club.all_press(people, "Sign up")
    for text in ("Oma", "League: Oma"):
        assert "Club night, Cup?" in (await club.command(ann, f"/guest {text}")).text
    assert "Guests at Club night: Oma" in (await club.command(ann, "/guest club night: Oma")).text
    assert "Bob is in already" in (await club.command(ann, "/guest Cup: bob")).text
    await club.press(ann, "At random")
    assert "Table 1" in (await club.command(bob, "/tables")).text
    assert "1.  35 : 65" in (await club.say(bob, "35:65")).text
    await club.press(ann, "Start")
    assert "more than one event" in (await club.say(bob, "/round 50 50")).text
    await club.tap(bob, "Round 2", "60")
    await club.say(bob, "70 30")
    score = (await club.say(bob, "/score")).text
    assert "Club night" in score and "3.  70 : 30" in score
    assert "Nearest" in (await club.say(bob, "35 60")).text
