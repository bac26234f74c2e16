"""Puts the coach's hints and reviews on the screen."""

from tichu_cli.terminal import controls, theme
from tichu_cli.terminal.actions import Confirm, Notes, TryAgain
from tichu_cli.terminal.canvas import Span
from tichu_cli.terminal.state import ScreenState
from tichu_core import present
from tichu_core.coach.retry import from_round
from tichu_core.coach.wording import hint_line, review_lines
from tichu_core.host.client import TableClient
from tichu_core.host.thinking import Thinker
from tichu_core.present.losses import lost_line
from tichu_core.records.situation import played_at
from tichu_core.rules.choices import Choice
from tichu_core.rules.refusal import Refusal
from tichu_core.rules.view import View
from tichu_core.table.commands import Hinted


async def hint(state: ScreenState, game: View, thinker: Thinker, client: TableClient) -> None:
    if not state.table.hints:
        puzzling = "practice.refusal.no_hint" if state.table.practice else "no_hints"
        raise Refusal("not_seated" if game.seat is None else puzzling)
    if state.table.paused:
        raise Refusal("paused")
    if (practice := state.table.practice) and state.in_lesson:
        _point_at(state, practice.wanted)
        return
    decision, picks, focus = state.table.decision, state.picks, state.focus
    state.message = working = Span(state.say("coach.thinking"), theme.QUIET)
    found = await (thinker.practice_hint(game, practice) if practice else thinker.hint(game))
    if state.table.decision != decision:
        state.message = None if state.message is working else state.message
        return
    state.message = Span(hint_line(state.words, found, state.names), theme.ADVICE)
    # What the player has done meanwhile is theirs, and Enter may be on its way.
    if (state.picks, state.focus, state.typed, state.opened) == (picks, focus, "", None):
        _point_at(state, found.choice)
    if found.choice is not None and not practice:
        await client.send(Hinted())


async def review(state: ScreenState, game: View, thinker: Thinker, client: TableClient) -> None:
    rounds, words, names = client.rounds(), state.words, state.names
    if game.seat is None or not (rounds and present.may_review(state.table)):
        raise Refusal("not_seated" if game.seat is None else "no_round")
    title = f"{words.say('coach.review.title')} · {state.shared('score.round', round=len(rounds))}"
    working = Notes(title, (words.say("coach.review.working"),))
    state.open(working)
    round_, situation, retries = rounds[-1].round, played_at(rounds, game, len(rounds)), []
    try:
        mistakes = await thinker.review(round_, game.seat, situation)
    except Refusal as refusal:
        paragraphs = [words.refusal(refusal)]
    else:
        paragraphs = [lost_line(words, mistakes.losses), *review_lines(words, mistakes, names)]
        for it in present.retries(words, mistakes.mistakes) if state.network is None else ():
            retries.append(TryAgain(it.label, from_round(round_, situation, game.seat, it.place)))
    if state.opened is working:
        state.open(Notes(title, tuple(paragraphs), tuple(retries)))


def _point_at(state: ScreenState, choice: Choice | None) -> None:
    """Picks a choice's cards, or lights its button."""
    state.picks = state.picks.showing(choice)
    for button in controls.buttons(state):
        if choice == (button.action.action if isinstance(button.action, Confirm) else button.action):
            state.focus = button.id
