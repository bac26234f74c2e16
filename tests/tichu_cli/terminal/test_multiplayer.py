"""The lobby, and a table with other people at it."""

import asyncio

import pytest
import zxingcpp
from PIL import Image, ImageDraw
from rich.cells import cell_len

from tests.positions import EAST, NORTH, position
from tests.tables import Bench
from tests.tichu_cli.terminal.harness import FakeNetwork, at, screen_on
from tichu_cli.terminal.controller import ADVICE_AFTER
from tichu_core.host.client import Update
from tichu_core.rules.refusal import Refusal
from tichu_core.table import commands as do
from tichu_core.table.state import Closing, Reaction, Status


def under_way():
    return position("5 9 K", "2 3", "4 8", "6 7")


def scanned(user):
    """What a camera would read, from a picture of the screen's cells in their colours."""
    picture = Image.new("RGB", (8 * cell_len(user.rows[0]), 16 * len(user.rows)))
    pen = ImageDraw.Draw(picture)
    for y, strip in enumerate(user.strips):
        x = 0
        for text, style, _ in strip:
            for char in text:
                for half, inked in enumerate((char in "█▀", char in "█▄")):
                    colour, top = (style.color if inked else style.bgcolor).triplet, 16 * y + 8 * half
                    pen.rectangle((8 * x, top, 8 * x + 8 * cell_len(char), top + 8), colour)
                x += cell_len(char)
    return [found.text for found in zxingcpp.read_barcodes(picture)]


class ScriptedClient:
    """A client that gives the updates that a test puts in."""

    def __init__(self, view):
        self.queue, self.sent = asyncio.Queue(), []
        self.queue.put_nowait(Update(view))

    async def updates(self):
        while True:
            update = await self.queue.get()
            if isinstance(update, Exception):
                raise update
            yield update

    async def send(self, request):
        self.sent.append(request)


@pytest.mark.parametrize("language", ["en", "ko"])
@pytest.mark.parametrize(("size", "code"), [((80, 24), "CODE"), ((80, 24), "C" * 32), ((76, 23), "CODE")])
async def test_the_lobbys_code_fits_and_scans(language, size, code):
    url = f"http://192.168.100.100:48151/#code={code}"
    async with at(people=("ann",), network=FakeNetwork([url]), language=language, size=size) as user:
        assert scanned(user) == [url]
        assert "192.168.100.100:48151" in user.screen
        assert code[:20] in user.screen


async def test_another_address_can_be_shown():
    network = FakeNetwork(
        ["http://10.0.0.2:4815/#code=CODE", "http://172.20.10.3:4815/#code=CODE"], backup=True
    )
    async with at(people=("ann",), network=network) as user:
        await user.press(">")
        assert scanned(user) == [network.urls[1]]
        assert "Backup: another laptop" in user.screen


async def test_the_code_follows_a_network_that_comes_later():
    network = FakeNetwork(["http://127.0.0.1:8424/#code=CODE"], warning="This machine is on no network.")
    async with at(people=("ann",), network=network) as user:
        assert network.warning in user.screen
        network.urls, network.warning = (
            ["http://[2001:db8:1234:5678:9abc:def0:1234:5678]:8424/#code=CODE"],
            "",
        )
        await user.look(1)
        assert scanned(user) == network.urls
        assert "5678]:8424" in user.screen


async def test_the_opener_arranges_the_table_and_starts():
    async with at(people=("ann", "bo", "cy"), network=FakeNetwork()) as user:
        await user.click("Empty seat")
        await user.click("Seat a computer")
        await user.click("Bo")
        await user.click("Remove Bo")
        await user.type("y")
        assert user.state.names == ["Ann", "", "Cy", "Koi"]
        await user.click("Empty seat")
        await user.press("enter")
        assert user.state.names == ["", "Ann", "Cy", "Koi"]
        await user.click("Options")
        await user.press("enter")
        await user.press("down", "down", "enter")
        await user.press("escape")
        assert "Options: To 2,000, easy computers" in user.screen
        await user.click("Shuffle")
        assert user.state.names != ["", "Ann", "Cy", "Koi"]
        await user.click("Begin with")
        assert "Grand Tichu? On these eight cards" in user.screen


async def test_a_guest_picks_a_partner_and_can_change_nothing_else():
    async with at(people=("bo", "ann"), network=FakeNetwork(hosting=False)) as user:
        assert "Begin" not in user.screen
        await user.click("Bo (opener)")
        await user.click("Play with Bo")
        assert user.state.table.seat == NORTH
        await user.click("Options")
        await user.click("Play to")
        assert user.state.table.options.target == 1000


async def test_a_question_about_a_guest_closes_when_the_seats_change():
    async with at(people=("ann", "bo", "cy"), network=FakeNetwork()) as user:
        await user.click("Bo")
        await user.click("Remove Bo")
        await user.arbiter.submit("bo", do.Sit("Bo", 3))
        await user.arbiter.submit("cy", do.Sit("Cy", 1))
        await user.type("y")
        assert user.state.names == ["Ann", "Cy", "", "Bo"]


async def test_a_lonely_host_is_offered_advice_until_someone_joins():
    async with at(people=("ann",), network=FakeNetwork()) as user:
        assert "What to try" not in user.screen
        await user.look(ADVICE_AFTER + 1)
        await user.click("What to try")
        assert "Turn mobile data off." in user.screen
        await user.press("escape")
        await user.arbiter.submit("bo", do.Sit("Bo"))
        await user.look()
        assert "What to try" not in user.screen


async def test_someone_away_is_shown_stood_in_for_and_given_their_seat_by_a_code():
    async with at(under_way(), network=FakeNetwork()) as user:
        await user.arbiter.order(do.Reach("bo", "telegram", False))
        await user.look()
        assert "away" in user.screen
        await user.look(31)
        assert "computer plays" in user.screen
        await user.press("escape")
        for label in ("Players and seats", "  Bo  ", "Ask to move this seat", "Yes"):
            await user.click(label)
        await user.arbiter.submit("di", do.Reply(user.state.table.votes[0].id, True))
        await user.press("escape")
        for label in ("Players and seats", "  Bo  ", "New device"):
            await user.click(label)
        assert scanned(user) == [await FakeNetwork().seat_link(EAST)]
        assert "SEAT0001" in user.screen


async def test_a_seat_is_taken_back_from_a_stand_in():
    async with at(position("5", "2", "4", "6", lead=EAST), network=FakeNetwork()) as user:
        await user.arbiter.order(do.StandIn(0))
        await user.click("Take my seat back")
        assert not user.state.table.seats[0].stand_in


async def test_pausing():
    async with at(under_way(), network=FakeNetwork()) as user:
        await user.press("escape")
        await user.click("Pause")
        await user.type("5")
        assert (user.state.table.paused, user.game.top) == (True, None)
        await user.press("enter")
        assert "Your lead." in user.screen


async def test_reactions():
    async with at(under_way(), network=FakeNetwork()) as user:
        await user.press("escape")
        await user.click("Say something")
        await user.click("Sorry")
        await user.arbiter.submit("bo", do.React(Reaction.WELL_PLAYED))
        await user.look()
        assert "Ann  🙏 Sorry" in user.screen
        assert "👏 Well played" in user.rows[user.find("─ Bo ─")[1] + 3]


async def test_a_vote_takes_no_key_and_is_answered_in_the_menu():
    async with at(under_way(), network=FakeNetwork()) as user:
        await user.arbiter.submit("bo", do.Vote())
        await user.type("5")
        assert "End this game?" in user.screen
        assert user.game.top is not None
        await user.click("Vote [Esc]")
        await user.click("End this game? Yes")
        assert user.state.table.ended
        assert user.screen.count(user.state.words.say("core.event.ended")) == 1
        await user.click("Rematch")
        assert user.state.table.status is Status.LOBBY


async def test_a_player_who_has_said_yes_is_not_asked_to_vote():
    async with at(under_way(), network=FakeNetwork()) as user:
        await user.press("escape")
        await user.click("End the game")
        await user.click("Yes")
        assert "Vote [Esc]" not in user.screen
        await user.click("You said yes [Esc]")
        await user.click("Withdraw my yes")
        assert not user.state.table.votes


async def test_a_game_that_is_ended_in_the_exchange_shows_no_places_for_gifts():
    async with at(network=FakeNetwork()) as user:
        await user.arbiter.submit("ann", do.Begin())
        for person in ("ann", "bo", "cy", "di"):
            await user.move(person, "no")
        await user.look()
        assert "↑ Cy" in user.screen
        for person in ("ann", "bo"):
            await user.arbiter.submit(person, do.Vote())
        await user.look()
        assert user.state.table.ended and "↑ Cy" not in user.screen


async def test_quitting_keeps_the_seat_and_leaving_gives_it_up():
    async with at(under_way(), network=FakeNetwork(hosting=False)) as user:
        await user.type("quit")
        assert user.app.controller.done
        assert user.arbiter.view("ann").seat == 0
    async with at(under_way(), network=FakeNetwork()) as user:
        await user.press("escape")
        await user.click("Leave the table")
        await user.type("y")
        assert user.app.controller.done
        assert user.arbiter.view("ann").seat is None


async def test_a_host_is_asked_before_quitting_in_a_game_with_guests():
    async with at(under_way(), network=FakeNetwork()) as user:
        await user.press("ctrl+q")
        assert "This laptop is the host." in user.screen
        await user.press("ctrl+q")
        assert user.app.controller.done


async def test_a_rematch_goes_back_to_the_lobby():
    async with at(position("K", "2", "", "5", totals=(900, 0)), network=FakeNetwork()) as user:
        await user.type("k")
        await user.click("Rematch")
        assert user.state.table.status is Status.LOBBY
        assert "Begin the game" in user.screen


async def test_a_spectator_sees_four_seats_and_cannot_play():
    async with at(under_way(), viewer=None, network=FakeNetwork(hosting=False)) as user:
        assert "Ann & Cy 0 : 0 Bo & Di" in user.rows[0]
        assert user.screen.count("▮") == 9
        assert not set("●▲■★") & set(user.screen)
        await user.type("5")
        await user.press("-", "!", "*", "/", "=", "tab", "enter")
        assert user.game.history == ()


async def test_a_lost_host_shows_the_resume_code_and_holds_no_move_for_later():
    view = Bench("ann", "bo").begin(under_way()).view("ann")
    client = ScriptedClient(view)
    async with screen_on(client, network=FakeNetwork(hosting=False)) as user:
        client.queue.put_nowait(Update(view, connected=False))
        await user.type("5")
        assert "The host is out of reach." in user.screen
        assert view.resume_code in user.screen
        client.queue.put_nowait(Update(view, notice="lan.notice.new_host"))
        await user.look()
        assert user.state.words.say("lan.notice.new_host") in user.screen
        assert client.sent == []


async def test_being_turned_away_closes_the_screen_with_the_reason():
    client = ScriptedClient(Bench("ann").view("ann"))
    with pytest.raises(Refusal, match="barred"):
        async with screen_on(client, network=FakeNetwork()) as user:
            client.queue.put_nowait(Refusal("barred"))
            await user.look()


async def test_alone_a_game_can_be_given_up_for_a_new_one():
    async with at(under_way(), people=("ann",)) as user:
        await user.press("escape")
        await user.click("Start a new game")
        await user.type("y")
        assert (user.app.controller.done, user.arbiter.export().closed) == (True, Closing.AGREED)
