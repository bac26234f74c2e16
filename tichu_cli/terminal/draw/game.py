"""Draws a game in play: the table above, and below it the viewer's hand and what is asked of them."""

from rich.cells import cell_len
from textual.geometry import Region, Size

from tichu_cli.terminal import theme
from tichu_cli.terminal.actions import Button, Page, Pick
from tichu_cli.terminal.canvas import Canvas, Line, Span, padded, width_of, wrapped
from tichu_cli.terminal.draw.broadcast import brief_lines
from tichu_cli.terminal.draw.buttons import button_row
from tichu_cli.terminal.draw.cards import LARGE, SMALL, draw_card, inline_cards, places
from tichu_cli.terminal.draw.scores import hands
from tichu_cli.terminal.draw.table import draw_table, gifts_received
from tichu_cli.terminal.menus import vote_line
from tichu_cli.terminal.picks import is_giving
from tichu_cli.terminal.prompts import Prompt, prompt, shown_picks
from tichu_cli.terminal.state import ScreenState
from tichu_core.rules.cards import HAND_SIZE, holds, spread
from tichu_core.rules.view import View
from tichu_core.table import events

_LARGE = Size(98, 27)  # the room that large cards need
_LEAST_TABLE = 13  # rows, with four seats
_LOG_WIDTH = 32
_PROSE = 96
_LESSON_LINES = 3
_IN_SIGHT = (
    events.Played, events.Passed, events.TrickWon, events.Began, events.RoundOver, events.GameOver,
    events.Ended, events.Posed,
)  # fmt: skip


def draw_game(canvas: Canvas, area: Region, state: ScreenState, game: View, focused: Button | None) -> Region:
    """Returns the table's area, which a panel can cover without hiding the hand."""
    if area.width >= _LARGE.width + _LOG_WIDTH and not state.in_lesson:
        area, log = area.split_vertical(-_LOG_WIDTH)
        _draw_log(canvas, log.shrink((1, 1, 0, 2)), state)
    large = area.width >= _LARGE.width and area.height >= _LARGE.height
    card, asked = LARGE if large else SMALL, prompt(state, game)
    hand_height = card.height + 2 if game.seat is not None else 4 if state.table.hands else 0
    lines = _status_lines(state, game, asked, min(area.width - 2, _PROSE))
    spare = area.height - _LEAST_TABLE - (len(lines) + hand_height + 2 + 2 * large)
    lines = brief_lines(state)[: max(0, spare)] + lines
    table_area, below = area.split_horizontal(-(len(lines) + hand_height + 2 + 2 * large))
    draw_table(canvas, table_area, state, game, card)
    text, hand = below.shrink((large, 0, 0, 0)).split_horizontal(len(lines) + large)
    canvas.write_lines(text, lines, "centre")
    _draw_hand(canvas, hand.split_horizontal(hand_height)[0], state, game, card)
    canvas.write(below, button_row(asked.buttons, focused, area.width), "centre", below.height - 2)
    note = state.message or Span(asked.objection, theme.BAD if is_giving(game) else theme.QUIET)
    # A long note runs on into the typing line.
    under = Region(area.x, area.bottom - 1, area.width, 2)
    canvas.write_lines(under, wrapped(note.text, area.width - 2, note.style), "centre")
    return table_area


def _status_lines(state: ScreenState, game: View, asked: Prompt, width: int) -> list[Line]:
    told = {kind: _practice_text(state, kind) for kind in ("lesson", "task", "cards", "note")}
    if told["lesson"]:
        lines = wrapped(told["lesson"], width, theme.ADVICE)
        return lines + [[]] * (_LESSON_LINES - len(lines))
    if told["task"]:
        return wrapped(told["cards"], width, theme.ADVICE) + wrapped(
            f"{asked.text} {told['task']}", width, theme.BRIGHT
        )
    question, vote = _question(state, asked, width), vote_line(state)
    if told["note"]:
        return [*wrapped(told["note"], width, theme.ADVICE), *question]
    if len(question) > 1 and not vote:
        return question
    return [vote or gifts_received(state, game) or _recent_events(state, game, width), *question]


def _practice_text(state: ScreenState, kind: str) -> str:
    return " · ".join(it.text for it in state.practice.lines if it.kind == kind) if state.practice else ""


def _question(state: ScreenState, asked: Prompt, width: int) -> list[Line]:
    left = state.seconds_left
    clock = "" if left is None or left > 600 else f"  {state.say('table.seconds', n=left)}"
    style = theme.BRIGHT if asked.urgent else theme.PLAIN
    *lines, last = wrapped(asked.text, width - cell_len(clock), style)
    return [*lines, [*last, Span(clock, theme.STRONG)]]


def _draw_hand(canvas: Canvas, area: Region, state: ScreenState, game: View, size: Size) -> None:
    if game.result and game.seat is not None:
        canvas.write_lines(area, hands(state, game.result), "centre")
    elif open_hands := state.table.hands:
        names, left = state.short_names(12), max(0, area.width - 70) // 2
        for seat, held in enumerate(open_hands):
            name = Span(padded(names[seat], 12, "right") + "  ", state.colour(seat))
            canvas.write(
                area.shrink((0, 0, 0, left)), [name, *inline_cards(state.words, spread(held))], row=seat
            )
    picked = shown_picks(state, game).cards
    cards = [card for card in spread(game.hand) if game.got or card not in (game.gave or ())]
    for place, card in zip(places(area, len(cards), size), cards, strict=True):
        lifted = holds(picked, card)
        canvas.fill(Region(place.x, area.y, place.width, area.height), theme.BACKGROUND, Pick(card))
        paper = theme.PICKED if lifted else theme.CARD
        draw_card(canvas, place.translate((0, not lifted)), state.words, card, paper, Pick(card))
        if card == state.picks.cursor:
            canvas.write(place.translate((0, area.height - 1)), [Span("▀" * place.width, theme.BRIGHT)])


def _recent_events(state: ScreenState, game: View, width: int) -> Line:
    """The last things that happened and that the table does not show."""
    untold = (*_IN_SIGHT, events.Exchanged) if min(game.counts) < HAND_SIZE else _IN_SIGHT
    moment = state.broadcast.moments[-1:] if state.broadcast else ()
    told = [text for event, text in state.log if not isinstance(event, untold) and text not in moment]
    both = [Span("  ".join(told[-2:]), theme.QUIET, Page.STORY)]
    return both if width_of(both) <= width else [both[0]._replace(text=told[-1])]


def _draw_log(canvas: Canvas, area: Region, state: ScreenState) -> None:
    lines: list[Line] = []
    for event, text in list(state.log)[-area.height :]:
        lines += wrapped(text, area.width, theme.QUIET if isinstance(event, _IN_SIGHT) else theme.PLAIN)
    canvas.write_lines(area, lines[-area.height :])
