"""Points lost at the screen: in a round's summary, and in a game's review."""

from tests.quick_coach import quick_game_review, quick_losses
from tests.tables import move, play_out, seated
from tests.tichu_cli.terminal.harness import hosted, screen_on
from tichu_core.host.client import LocalClient
from tichu_core.host.thinking import Thinker
from tichu_core.table.options import Level


async def test_a_summary_has_the_points_lost_unless_a_hint_was_taken(monkeypatch):
    monkeypatch.setattr(Thinker, "game_review", quick_game_review)
    async with hosted(pace=0) as host:
        arbiter = await seated(host, "ann", level=Level.EASY, rounds=3)
        await play_until(arbiter, lambda game: len(game.sheet) == 2)
        async with screen_on(LocalClient(host, arbiter, "ann")) as user:
            await play_until(arbiter, lambda game: game.asked)
            await user.look()
            await user.press("/")
            await play_out(arbiter)
            await user.look()
            assert "No points lost are counted" in user.screen
            await user.click("Review the game")
            assert "Points lost: 14" in user.screen and "By round: 7 · 7 · (7)" in user.screen
        arbiter = await seated(host, "ann", level=Level.EASY, rounds=1)
        async with screen_on(LocalClient(host, arbiter, "ann")) as user:
            await play_out(arbiter)
            await user.look()
            lost = await quick_losses(None, arbiter.rounds()[-1].round, 0, None)
            assert f"Points lost: {lost.total}" in user.screen


async def play_until(arbiter, holds):
    while not holds(arbiter.view("ann").game):
        await move(arbiter)
