"""Puts the coach's hints and reviews on the screen."""

from tichu_cli.terminal import controls, theme
from tichu_cli.terminal.actions import Confirm, Notes
from tichu_cli.terminal.canvas import Span
from tichu_cli.terminal.state import ScreenState
from tichu_core import present
from tichu_core.coach.wording import hint_line, review_lines
from tichu_core.host.client import TableClient
from tichu_core.host.thinking import Thinker
from tichu_core.records.situation import situation_of
from tichu_core.rules.choices import Choice
from tichu_core.rules.refusal import Refusal
from tichu_core.rules.view import View


async def hint(state: ScreenState, game: View, thinker: Thinker) -> None:
    if not state.table.hints:
        raise Refusal("not_seated" if game.seat is None else "no_hints")
    if state.table.paused:
        raise Refusal("paused")
    if state.lesson:
        _point_at(state, state.lesson.answer)
        return
    decision, picks, focus = state.table.decision, state.picks, state.focus
    state.message = working = Span(state.say("coach.thinking"), theme.QUIET)
    found = await thinker.hint(game)
    if state.table.decision != decision:
        state.message = None if state.message is working else state.message
        return
    state.message = Span(hint_line(state.words, found, state.names), theme.ADVICE)
    # What the player has done meanwhile is theirs, and Enter may be on its way.
    if (state.picks, state.focus, state.typed, state.opened) == (picks, focus, "", None):
        _point_at(state, found.choice)


async def review(state: ScreenState, game: View, thinker: Thinker, client: TableClient) -> None:
    rounds, words, names = client.rounds(), state.words, state.names
    if game.seat is None or not (rounds and present.may_review(state.table)):
        raise Refusal("not_seated" if game.seat is None else "no_round")
    title = f"{words.say('coach.review.title')} · {state.shared('score.round', round=len(rounds))}"
    working = Notes(title, (words.say("coach.review.working"),))
    state.open(working)
    try:
        mistakes = await thinker.review(rounds[-1].round, game.seat, situation_of(rounds, game, len(rounds)))
    except Refusal as refusal:
        paragraphs = [words.refusal(refusal)]
    else:
        paragraphs = review_lines(words, mistakes, names)
    if state.opened is working:
        state.open(Notes(title, tuple(paragraphs)))


def _point_at(state: ScreenState, choice: Choice | None) -> None:
    """Picks a choice's cards, or lights its button."""
    state.picks = state.picks.showing(choice)
    for button in controls.buttons(state):
        if choice == (button.action.action if isinstance(button.action, Confirm) else button.action):
            state.focus = button.id
