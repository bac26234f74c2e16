"""A director's tools: each is an admin's, can be undone, and is told to those concerned."""

from tests.telegram_front.club.test_events import opened
from tests.telegram_front.club.test_night import signed_up
from tests.telegram_front.club.test_records import everything, quick_game
from tests.telegram_front.club.test_tournament import standings


async def test_a_late_pair_and_a_substitute_come_from_the_reserves(club):
    await opened(club, "League", 6, "Round robin")
    gus, hana, ivo = (await club.members(9))[6:]
    await club.press(club.ann, "Manage", "Late entry")
    assert "too few reserves" in club.group.last.text
    assert "already in" in await club.press(club.bob, "Be a reserve")
    await club.all_press([gus, hana, ivo], "Be a reserve")
    await club.press(club.ann, "Back", "Late entry", "Gus")
    assert "admin" in await club.press(gus, "Hana")
    await club.press(club.ann, "Hana")
    assert hana.chat.saying("entered Gus & Hana late") and hana.chat.last.button("Ready")
    assert "Bye" not in club.group.showing("Manage").text
    await club.press(club.ann, "Undo")
    assert "taken back" in gus.chat.last.text and "Bye" in club.group.showing("Manage").text

    await club.press(club.ann, "Manage", "Substitute", "Bob", "Bob", "Ivo")
    assert all(it.chat.saying("Ivo plays in place of Bob") for it in (ivo, club.bob))
    await club.crash()
    assert "Ivo" in await standings(club) and "not in this" in await club.press(club.bob, "Ready")
    await club.press(club.ann, "Undo")
    assert "Bob" in await standings(club)


async def test_a_withdrawn_pair_is_brought_back_and_plays_its_match(club):
    await opened(club, "Cup", 8, "Knock-out")
    await club.press(club.ann, "Manage", "Withdraw someone", "Bob", "Yes, withdraw")
    assert "Withdrawn" in club.bob.chat.last.text and "walkover" in club.group.showing("Bracket").text
    await club.press(club.ann, "Manage", "Bring someone back", "Bob")
    assert club.bob.chat.saying("back in") and "walkover" not in club.group.showing("Bracket").text
    await club.press(club.ann, "Undo")
    assert "walkover" in club.group.showing("Bracket").text


async def test_a_sign_up_is_removed_and_put_back_and_forgetting_reaches_a_removed_one(club, tmp_path):
    club.di.name = "Zebedee"
    await signed_up(club, 4)
    await club.press(club.ann, "Remove someone", "Bob")
    assert "off the list" in club.bob.chat.last.text and "Bob" not in club.group.showing("Sign up").text
    await club.press(club.ann, "Undo")
    assert "Bob" in club.group.showing("Sign up").text
    await club.press(club.ann, "Remove someone", "Zebedee")
    await club.say(club.di, "/forgetme")
    await club.tap(club.di, "Forget me")
    await club.skip(60)
    assert b"Zebedee" not in await everything(club, tmp_path)
    assert "changed" in await club.press(club.ann, "Undo")


async def void_last(club):
    await club.command(club.ann, "/history")
    await club.tap(club.ann, "1", on=club.group.last)
    assert "admin" in await club.press(club.bob, "Void this game")
    await club.press(club.ann, "Void this game", "Yes, void it")


async def test_a_voided_game_leaves_the_ratings_until_that_is_undone(club):
    await quick_game(club, await club.members(4))
    before = await club.records()
    await void_last(club)
    assert await club.records() == {} and "voided the game" in club.bob.chat.last.text
    assert "Voided" in (await club.command(club.bob, "/history")).text
    await club.press(club.ann, "Undo")
    assert await club.records() == before != {}


async def test_a_voided_final_is_played_again(club):
    people = await opened(club, "Cup", 4, "Knock-out")
    await club.all_press(people, "Ready")
    await club.finish(await club.table_of(club.ann))
    before = await club.records()
    await void_last(club)
    await club.press(club.ann, "Undo")
    assert await club.records() == before != {}
    await void_last(club)
    assert await club.records() == {}
    await club.all_press(people, "Ready")
    await club.finish(await club.table_of(club.ann), winner=1)
    assert await club.records() == {name: record[::-1] for name, record in before.items()}
    assert "changed" in await club.press(club.ann, "Undo")


async def test_what_cannot_change_in_a_game_of_an_earlier_version_is_said_before_the_admin_confirms(club):
    await club.all_press(await opened(club, "Cup", 4, "Knock-out"), "Ready")
    await club.finish(await club.table_of(club.ann))
    assert "earlier version" not in (await club.command(club.ann, "/result 1 0 1000")).text
    await club.host.store.write(lambda sql: sql("UPDATE results SET opening = 1"))
    question = await club.command(club.ann, "/result 1 0 1000")
    assert "stay as they are" in question.text and question.button("Yes, save it")
    await club.command(club.ann, "/history")
    await club.tap(club.ann, "1", on=club.group.last)
    await club.press(club.ann, "Void this game")
    assert "stay as they are" in club.group.showing("Yes, void it").text
    await club.press(club.ann, "Yes, void it")
    assert club.group.saying("has voided") and club.ann.chat.showing("Ready")
