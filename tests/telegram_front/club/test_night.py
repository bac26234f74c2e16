import asyncio

from tests.telegram_front.club.harness import keep_playing, keep_talking
from tichu_core.club.night import LIFE
from tichu_core.host.tasks import BackgroundTasks


async def signed_up(club, count):
    people = await club.members(count)
    await club.defaults()
    await club.command(club.ann, "/night")
    await club.all_press(people, "Sign up")
    return people


async def test_nine_people_and_a_late_tenth_have_a_night_by_taps_in_a_group_that_talks(club):
    *nine, tenth = await club.members(10, started=False)
    group = club.group
    async with BackgroundTasks() as tasks:
        tasks.start(keep_talking(group, nine))
        await club.command(club.ann, "/club")
        await club.press(club.ann, "Short", "Done")
        message = await club.command(club.ann, "/night")
        for person in nine:  # None has started the bot, so each is led there.
            await club.follow(person, (await person.tap(message, message.buttons[0])).url)
        await club.press(club.ann, "By rating")
        assert len(await club.playing()) == 2
        assert "Waiting (1): Ivo" in group.saying("Club night").text
        await club.press(nine[8], "Wait for a seat")
        for person in (*nine, tenth):
            tasks.start(keep_playing(person))

        await asyncio.sleep(100)
        cy_table = await club.table_of(club.cy)
        club.cy.say("/leave")
        await club.cy.tap(await club.cy.chat.until(lambda: club.cy.chat.saying("Leave the")), "Leave")
        await nine[8].chat.until(lambda: nine[8].chat.showing("More"))
        assert await club.table_of(nine[8]) is cy_table

        await asyncio.sleep(10)
        assert "Nobody has signed up" not in group.saying("Club night").text
        assert (await club.command(tenth, "/night")).id > message.id
        tenth.follow((await tenth.tap(group.showing("Sign up"), "Sign up")).url)
        await group.until(lambda: group.showing("With computers"))
        await tenth.tap(group.showing("With computers"), "With computers")
        await group.until(lambda: group.saying("Table 3"))
        await group.until(lambda: group.saying("Between games (9)"), within=3600)
        assert sum("🏆" in it.text for it in group.from_bot) >= 2
        partners = {
            frozenset(list(it.people.values())[team::2]) for it in await arbiters(club) for team in (0, 1)
        }

        await club.ann.tap(group.showing("New partners"), "New partners")
        await group.until(lambda: group.saying("Table 5"))
        for arbiter in await arbiters(club, await club.playing()):
            assert not partners & {frozenset(list(arbiter.people.values())[team::2]) for team in (0, 1)}
    records = await club.records()
    assert records["Cy"] == (0, 1) and len(records) == 8 and not {"Ivo", "Jun"} & set(records)
    await club.press(club.ann, "End the night", "End the night")
    assert "after 5 games" in group.saying("night is over").text


async def arbiters(club, listings=None):
    return [await club.host.table(it.id) for it in listings or await club.host.tables()]


async def test_two_admins_who_tap_at_once_seat_everyone_once(club):
    await signed_up(club, 8)
    message = club.group.last
    assert "admin" in await club.tap(club.cy, "At random", on=message)
    club.group.admins.add(club.bob)
    taps = [club.ann.tap(message, "At random"), club.bob.tap(message, "By rating")]
    assert [(await it).text for it in taps] == ["Seating everyone…", "That has just been done."]
    await club.quiet()
    assert not club.group.showing("At random")
    assert sorted(len(it.people) for it in await arbiters(club)) == [4, 4]
    assert len({person for it in await arbiters(club) for person in it.people.values()}) == 8


async def test_a_members_new_table_leaves_the_nights_language_alone(club):
    await signed_up(club, 2)
    club.cy.language = "ko"
    assert (await club.command(club.cy, "/newgame")).button("Join")


async def test_only_an_admin_opens_a_night_anonymously_too(club):
    assert "Only an admin" in (await club.command(club.bob, "/night")).text
    assert (await club.command(club.ann, "/night", anonymous=True)).button("Sign up")


async def test_a_pair_signs_up_together_and_two_of_one_name_are_told_apart(club):
    club.group.members.add(other_bob := club.telegram.person("Bob"))
    await signed_up(club, 3)
    await club.press(club.cy, "As a pair")
    assert "your partner" in await club.press(club.cy, "With Cy")
    await club.press(other_bob, "With Cy")
    assert "Ann, Bob, Cy & Bob 2" in club.group.last.text
    assert "Bob 2 🔕" in club.group.last.text
    await club.say(other_bob, "/start")
    assert "🔕" not in club.group.last.text
    await club.press(club.ann, "At random")
    seats = {person: seat for seat, person in (await club.table_of(club.cy)).people.items()}
    assert abs(seats[f"tg:{club.cy.id}"] - seats[f"tg:{other_bob.id}"]) == 2


async def test_a_seat_that_nobody_waits_for_is_announced_and_goes_to_the_next_to_sign_up(club):
    await signed_up(club, 4)
    await club.press(club.ann, "At random")
    assert "loss" in (await club.say(club.di, "/leave")).text and await club.table_of(club.di)
    await club.tap(club.di, "Leave")
    ed = (await club.members(5))[4]
    await club.press(ed, "Take the seat")
    assert await club.table_of(ed) is await club.table_of(club.ann)
    assert "Di" not in club.group.saying("Club night").text


async def test_one_who_is_left_over_chooses_in_private_and_the_question_goes_once_they_sit(club):
    *_, ed, flo = await signed_up(club, 6)
    await club.press(club.ann, "At random")
    assert not ed.chat.saying("no seat for you").silent and not club.ann.chat.saying("no seat")
    await club.tap(flo, "Drop out")
    await club.tap(ed, "With computers")
    assert len((await club.table_of(ed)).people) == 1
    assert not ed.chat.saying("no seat") and not flo.chat.saying("no seat")
    await club.press(club.ann, "Organiser", "Table 2")
    assert "Not rated: a computer" in club.group.last.text


async def test_a_latecomer_who_has_yet_to_start_the_bot_gets_the_choice_once_they_do(club):
    await signed_up(club, 4)
    await club.press(club.ann, "At random")
    ed = (await club.members(5, started=False))[4]
    link = (await ed.tap(club.group.showing("Sign up"), "Sign up")).url
    await club.quiet()
    await club.follow(ed, link)
    question = ed.chat.showing("Wait for a seat")
    await club.press(club.ann, "End the night", "End the night")
    assert not ed.chat.saying("no seat") and "over" in await club.tap(ed, "Wait for a seat", on=question)


async def test_one_who_is_playing_at_another_table_of_the_group_is_not_seated(club):
    people = await signed_up(club, 5)
    await club.new_table(people[:1])
    await club.press(club.ann, "At random")
    assert len(await club.host.tables(person=f"tg:{club.ann.id}")) == 1
    assert len((await club.table_of(people[4])).people) == 4


async def test_a_crash_just_after_the_tap_still_seats_everyone_once(club):
    people = await signed_up(club, 8)
    crashed = asyncio.Event()
    club.host.subscribe(lambda _: crashed.set())
    club.ann.tap(club.group.last, "At random")
    await crashed.wait()
    await club.crash()
    await asyncio.sleep(10)
    await club.quiet()
    assert [len(it.people) for it in await arbiters(club, await club.playing())] == [4, 4]
    assert all(person.chat.showing("More") for person in people)


async def test_a_night_follows_its_group_to_a_new_id_and_ends_by_itself(club):
    await signed_up(club, 3)
    club.group = club.group.migrate()
    await club.quiet()
    message = club.group.saying("Ann, Bob, Cy")
    await club.skip(LIFE)
    assert club.group.saying("night is over")
    assert "over" in await club.tap(club.di, "Sign up", on=message)
