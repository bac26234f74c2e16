"""Hints and reviews, at the screen."""

from tests.positions import WEST, Position, position, random_round
from tests.tichu_cli.terminal.harness import FakeNetwork, at


async def test_a_hint_gives_a_reason_and_picks_its_cards():
    async with at(position("K K", "2 3", "4 8", "6 6 7", lead=WEST).play(WEST, "66")) as user:
        await user.press("/")
        assert "Play K K: that takes you out." in user.screen
        await user.press("enter")
        assert user.game.out == (0,)


async def test_a_table_can_switch_hints_off():
    async with at(position("K K", "2", "4", "6"), options={"hints": False}, network=FakeNetwork()) as user:
        assert "Hint" not in user.screen
        await user.type("hint")
        assert "Hints are switched off" in user.screen
        assert not user.state.picks.cards


async def test_a_round_of_random_moves_is_reviewed():
    *_, (game, seat, choice), _ = random_round(3)
    people = ["bo", "cy", "di"]
    people.insert(seat, "ann")
    async with at(Position(game), people=people) as user:
        await user.press("=")
        assert "No round is finished yet." in user.screen
        user.app.controller.act(choice)
        await user.click("Review [=]")
        assert f"{user.state.words.say('coach.review.title')} · Round 1" in user.screen
        assert "Better: " in user.screen
        await user.click("Try again: ")
        assert user.app.controller.retry.start.round.deal.hands[0] == game.round.deal.hands[seat]
