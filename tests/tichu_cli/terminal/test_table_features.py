"""Options, deciding ahead, open hands, and the warnings and names that keep a player from a mistake."""

from tests.dealing import deal
from tests.positions import EAST, NORTH, Position, position
from tests.tables import PEOPLE, Bench
from tests.tichu_cli.terminal.harness import FakeNetwork, at, hosted, screen_on
from tests.tichu_cli.terminal.test_layout import drawn, named
from tichu_cli.terminal.state import ScreenState
from tichu_core.host.client import LocalClient, Update
from tichu_core.rules.cards import spread
from tichu_core.rules.choices import Grand
from tichu_core.table import commands as do
from tichu_core.table.options import Options, Timer
from tichu_core.table.resume import Resume
from tichu_core.table.state import Passing
from tichu_core.text import Words

SLOW = {"timer": Timer.SLOW}


async def dealt(host, **options):
    arbiter = await host.open_table("ann", options=Options(**options))
    for person in PEOPLE:
        await arbiter.submit(person, do.Sit(person.title()))
    await arbiter.submit("ann", do.Begin())
    return arbiter


async def test_a_typed_target_stays_when_another_option_is_changed():
    async with at(people=("ann",), network=FakeNetwork()) as user:
        await user.click("Options")
        await user.type("750")
        await user.click("Turn timer")
        await user.type("99999")
        options = user.state.table.options
        assert (options.target, options.timer, options.turn_seconds) == (750, Timer.LIVE, 30)
        assert "Turn timer: 30 s" in user.screen
        await user.type("1.500")
        await user.type("2.5")
        assert user.state.table.options.target == 1500


async def test_a_game_of_so_many_rounds_says_so():
    async with at(Position(Bench("ann", rounds=4).begin().table.game)) as user:
        assert "or 4 rounds" in user.rows[0]


async def test_a_gift_that_breaks_a_bomb_is_warned_of_and_never_suggested():
    async with hosted(deal("3 4 4 4 4 9 9 10 10 Q Q K K Dr")) as host:
        arbiter = await dealt(host)
        for person in PEOPLE:
            await arbiter.submit(person, do.Choose(arbiter.view(person).decision, Grand(False)))
        async with screen_on(LocalClient(host, arbiter, "ann")) as user:
            await user.press("tab")
            assert "give these three" in user.screen and "breaks your bomb" not in user.screen
            await user.press("4")
            assert "This gift breaks your bomb." in user.screen


async def test_a_play_and_passing_are_decided_ahead_at_a_slow_table():
    start = position("5 K", "9 3", "4 J", "6 7", lead=EAST).play(EAST, "9")
    async with at(start, options=SLOW, network=FakeNetwork()) as user:
        await user.click("Decide ahead [+]")
        await user.click("Pass while my partner")
        await user.click("Play K")
        assert user.state.table.ahead.passing is Passing.PARTNER
        await user.press("escape")
        assert "You will play K if you still can." in user.screen
        for person in ("cy", "di"):
            await user.move(person, "pass")
        await user.look(60)
        assert user.game.owner == 0


async def test_the_exchange_is_decided_with_grand_tichu():
    async with hosted() as host:
        arbiter = await dealt(host, **SLOW)
        async with screen_on(LocalClient(host, arbiter, "ann")) as user:
            await user.type("n")
            gift = tuple(spread(user.game.hand)[4:7])
            for card in gift:
                await user.click_card(card)
            await user.press("+")
            await user.click("Give these three")
            assert user.state.table.ahead.gift.cards == gift


async def test_deciding_ahead_is_explained_where_it_is_not_on_offer():
    async with at(position("5", "9", "4", "6", lead=NORTH)) as user:
        await user.press("+")
        assert "only while you wait" in user.screen


async def test_open_hands_are_shown_to_a_spectator_and_announced_to_the_players():
    async with at(position("5 K", "9 3", "4 J", "6 Dr"), network=FakeNetwork()) as user:
        await user.press("escape")
        await user.click("Show hands to spectators")
        await user.type("y")
        for person in PEOPLE[1:]:
            assert "Dr" not in drawn(ScreenState(Words("en"), Update(user.arbiter.view(None))))
            await user.arbiter.submit(person, do.Reply(user.state.table.votes[0].id, True))
        await user.look()
        assert "Spectators see every" in user.screen and "Dr" not in user.screen
        watched = " ".join(drawn(ScreenState(Words("en"), Update(user.arbiter.view(None)))).split())
        words, hands = user.state.words, user.arbiter.view(None).hands
        assert f"Bo {' '.join(map(words.card, spread(hands[1])))}" in watched
        assert f"Di {words.card(spread(hands[3])[0])} Dr" in watched


async def test_a_click_on_a_vote_that_has_just_appeared_is_not_counted():
    async with at(position("5", "9", "4", "6"), network=FakeNetwork()) as user:
        await user.press("escape")
        await user.look()
        await user.arbiter.submit("bo", do.Vote())
        await user.look(0.05)
        await user.pilot.click(offset=user.find("End this game? Yes"))
        await user.look()
        assert not user.state.table.ended


async def test_a_name_that_fits_two_seats_of_a_resumed_game_picks_its_own():
    async with hosted() as host:
        arbiter = await host.open_table(None, resume=Resume(Options(), (650, 150), ("M", "M", "", "")))
        await arbiter.submit("max", do.Sit("Max"))
        async with screen_on(LocalClient(host, arbiter, "max"), network=FakeNetwork()) as user:
            assert "Which seat was yours?" in user.screen and "Team 2  150 pts" in user.screen
            await user.click("Kept for M")
            await user.click("This was my seat")
            assert (user.state.table.seat, user.state.table.own.unsure) == (1, False)


def test_names_that_are_alike_are_told_apart_where_they_are_cut():
    bench = named(("Min", "Min", "Alexander Petrov Jr", "Alexander Petrov Sr")).begin()
    screen = drawn(ScreenState(Words("en"), Update(bench.view(None))))
    assert all(name in screen for name in ("Min 2", "Jr", "Sr"))


async def test_a_computer_partner_is_told_the_opposite_convention_from_the_menu():
    async with at(position("5 K", "9 3", "4 J", "6 Dr"), people=("ann",)) as user:
        await user.press("escape")
        await user.click("Give odd cards to the left")
        await user.type("y")
        assert user.state.table.game.odd_left
