"""Puts points lost on the screen: a round's as it ends, and a whole game's review."""

from tichu_cli.terminal import theme
from tichu_cli.terminal.actions import Notes
from tichu_cli.terminal.canvas import Span
from tichu_cli.terminal.state import ScreenState
from tichu_core import present
from tichu_core.host.client import TableClient
from tichu_core.host.thinking import Thinker
from tichu_core.host.workers import JobFailed
from tichu_core.players.levels import weights_are_whole
from tichu_core.present.losses import figure, game_review_lines, lost_line
from tichu_core.records.situation import REPEATABLE, Situation
from tichu_core.rules.refusal import Refusal
from tichu_core.rules.seats import with_seat
from tichu_core.table.played import PlayedRound
from tichu_core.table.source import Kind
from tichu_core.table.view import TableView

_VIEWER = "viewer"


async def show_lost(state: ScreenState, table: TableView, thinker: Thinker) -> None:
    """Of the round that has just ended. The node works it out, so a guest's costs the host nothing."""
    game, losses = table.game, None
    if game is None or game.result is None or game.seat is None or not weights_are_whole():
        return
    if len(game.sheet) not in table.helped:
        (a, b), (gained_a, gained_b) = game.totals, game.result.tally.score
        before = Situation(game.rules, (a - gained_a, b - gained_b), game.sheet[:-1])
        try:
            losses = await thinker.losses(
                game.result, game.seat, REPEATABLE if table.kind is Kind.DAILY else before
            )
        except JobFailed:
            return  # the review says what is wrong
        state.lost = (
            table.games,
            len(game.sheet),
            state.words.say("losses.round", points=figure(losses.total)),
        )
    line = lost_line(state.words, losses)
    state.log.append((None, f"{state.shared('score.round', round=len(game.sheet))} · {line}"))
    if state.table.game and state.table.game.result:
        state.message = state.message or Span(line, theme.ADVICE)


async def review_game(state: ScreenState, thinker: Thinker, client: TableClient) -> None:
    table, words = state.table, state.words
    if table.game is None or table.seat is None or not present.offered(state.offers, "game_review"):
        raise Refusal("not_now")
    persons = with_seat((None, None, None, None), table.seat, _VIEWER)
    rounds = [
        PlayedRound(it.names, it.round, it.repeatable, persons, (table.seat,) * (number in table.helped))
        for number, it in enumerate(client.rounds(), 1)
    ]
    working = Notes(words.say("losses.game.title"), (words.say("losses.game.working"),))
    state.open(working)
    try:
        paragraphs = game_review_lines(
            words, await thinker.game_review(rounds, table.game, _VIEWER), state.names
        )
    except Refusal as refusal:
        paragraphs = [words.refusal(refusal)]
    if state.opened is working:
        state.open(Notes(working.title, tuple(paragraphs)))
