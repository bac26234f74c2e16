"""Draws the whole screen: the bars at its top and bottom, what lies between, and a panel."""

from textual.geometry import Offset, Region, Size

from tichu_cli.terminal import theme
from tichu_cli.terminal.actions import Button, Do, Page
from tichu_cli.terminal.canvas import Canvas, Line, Span, clipped, joined, width_of, wrapped
from tichu_cli.terminal.controls import focused
from tichu_cli.terminal.draw.buttons import button_row, list_item
from tichu_cli.terminal.draw.game import draw_game
from tichu_cli.terminal.draw.lobby import draw_lobby
from tichu_cli.terminal.draw.qr import qr_lines
from tichu_cli.terminal.panels import Panel, panel
from tichu_cli.terminal.prompts import prompt
from tichu_cli.terminal.state import ScreenState
from tichu_core import present
from tichu_core.present.guard import guarded
from tichu_core.rules.cards import spread
from tichu_core.rules.round import Stage

SMALLEST = Size(76, 23)  # 80×24, less what tmux and a scroll bar take
LARGEST = Size(150, 40)


def fits(size: Size) -> bool:
    return size.width >= SMALLEST.width and size.height >= SMALLEST.height


def draw(state: ScreenState, size: Size) -> Canvas:
    return guarded(_whole, state, size) or _bare(state, size)


def _bare(state: ScreenState, size: Size) -> Canvas:
    """In place of a screen that could not be drawn: enough to play on by typing."""
    canvas, words, game = Canvas(*size), state.words, state.table.game
    top = state.shared("detail.to_beat", play=words.play(game.top)) if game and game.top else ""
    hand = " ".join(map(words.card, spread(game.hand))) if game else ""
    texts = (state.shared("prompt.fault"), top, hand, f"> {state.typed}")
    canvas.write_lines(canvas.area, [line for text in texts for line in wrapped(text, max(size.width, 1))])
    return canvas


def _whole(state: ScreenState, size: Size) -> Canvas:
    canvas = Canvas(*size)
    if not fits(size):
        text = state.say("too_small", width=size.width, height=size.height)
        canvas.write_lines(canvas.area, wrapped(text, max(size.width, 1)))
        return canvas
    width, height = min(size.width, LARGEST.width), min(size.height, LARGEST.height)
    area = Region((size.width - width) // 2, (size.height - height) // 2, width, height)
    game, focus = state.table.game, focused(state)
    behind = focus if state.opened is None else None
    body = over = area.shrink((1, 0, 1, 0))
    _draw_top(canvas, area.split_horizontal(1)[0], state)
    if game:
        over = draw_game(canvas, body.shrink((0, 0, 1, 0)), state, game, behind)
    else:
        draw_lobby(canvas, body, state, behind)
    if state.opened is not None:
        canvas.targets[:] = [(canvas.area, Do.CLOSE)]
    _draw_bottom(canvas, area, state)
    if state.opened is not None:
        _draw_panel(canvas, over, area, state, panel(state, state.opened), focus)
    return canvas


def _draw_top(canvas: Canvas, area: Region, state: ScreenState) -> None:
    canvas.fill(area, theme.BAR)
    area, table = area.shrink((0, 1, 0, 1)), state.table
    title = Span(state.words.say("core.tichu"), theme.BRIGHT)
    game = table.game
    if game is None:
        canvas.write(area, [title, Span(f"  {table.name}")])
        return
    number = len(game.sheet) + (game.stage is not Stage.OVER)
    canvas.write(
        area,
        [
            title,
            Span(
                f"  {state.practice.title if state.practice else state.shared('score.round', round=number)}"
            ),
        ],
    )
    score = [
        Span(f"{state.team_name(0)} ", state.colour(0), Page.SCORE),
        Span(f"{game.totals[0]} : {game.totals[1]}", theme.STRONG, Page.SCORE),
        Span(f" {state.team_name(1)}", state.colour(1), Page.SCORE),
    ]
    goal = [Span(present.score_sheet(state.words, table).goal, theme.QUIET)]
    if state.practice:  # its title needs the room
        canvas.write(area, score if any(game.totals) else [], "right")
    elif canvas.write(area, score, "centre").right + 1 < area.right - width_of(goal):
        canvas.write(area, goal, "right")


def _draw_bottom(canvas: Canvas, area: Region, state: ScreenState) -> None:
    say, game = state.say, state.table.game
    line, bar = area.split_horizontal(-2)[1].split_horizontal(1)
    canvas.fill(bar, theme.BAR)
    pages = map(state.page_button, [Page.SCORE, Page.STORY] * bool(game) + [Page.HELP, Page.MENU])
    shortcuts = (
        [Span(f"{it.key} ", theme.BRIGHT, it.action), Span(it.label, action=it.action)] for it in pages
    )
    canvas.write(bar, [*joined(shortcuts, Span("   ")), Span(" ")], "right")
    if game is None:
        line = bar.split_vertical(-24)[0]
        how = "list"
    else:
        asked = prompt(state, game)
        how = asked.how
        if state.update.connected and present.is_asked(state.table):
            canvas.write(bar, [Span(f" {say('your_move')} ", theme.BADGE)])
        elif game.seat is None:
            canvas.write(bar, [Span(f" {say('watching')}", theme.QUIET)])
    if state.opened is not None:
        how = "list" if panel(state, state.opened).listed else "panel"
    if state.typed:
        canvas.fill(line, theme.BACKGROUND if game else theme.BAR)
        tail = clipped(state.typed[::-1], line.width - 5)[::-1]
        typed = canvas.write(
            line, [Span(" > ", theme.BRIGHT), Span(tail, theme.STRONG), Span("▏", theme.BRIGHT)]
        )
        canvas.caret = Offset(typed.right - 1, line.y)
    elif how and not (game and state.message):
        canvas.write(line, [Span(" > ", theme.BRIGHT), Span(say(f"how.{how}"), theme.QUIET)])
        canvas.caret = Offset(line.x + 3, line.y)


def _draw_panel(
    canvas: Canvas, over: Region, screen: Region, state: ScreenState, shown: Panel, focus: Button | None
) -> None:
    """Over the table if it fits there; else over the whole screen, and scrolled if need be."""
    title = [Span(shown.title, theme.BRIGHT)]
    text_width = max(width_of(title) + 2, *map(width_of, shown.lines), 0)
    buttons: list[Line]
    if shown.listed:
        text_width = max(text_width, *(width_of([Span(it.label + it.key)]) + 6 for it in shown.buttons))
        buttons = [list_item(button, focus, text_width) for button in shown.buttons]
    else:
        half = (
            (len(shown.buttons) + 1) // 2 if shown.stacked and len(shown.buttons) > 2 else len(shown.buttons)
        )
        rows = filter(None, (shown.buttons[:half], shown.buttons[half:]))
        buttons = [[], *(button_row(row, focus, screen.width - 4) for row in rows)]
        text_width = max(text_width, *map(width_of, buttons))
    code = qr_lines(shown.url, screen.width - text_width - 5, screen.height - 2) if shown.url else []
    width = min(screen.width, text_width + 4 + (width_of(code[0]) + 1 if code else 0))
    height = max(len(shown.lines) + len(buttons), len(code)) + 2
    if height > over.height:
        over = screen if code or shown.listed else screen.shrink((1, 0, 1, 0))
        height = min(height, over.height)
    area = Region(over.x + (over.width - width) // 2, over.y + (over.height - height) // 2, width, height)
    canvas.fill(area, theme.PANEL)
    text, beside = area.shrink((1, 2, 1, 2)).split_vertical(min(text_width, width - 4))
    if shown.listed and focus in shown.buttons:  # a long list moves to keep its lit button in sight
        buttons = buttons[max(0, shown.buttons.index(focus) + 1 - text.height) :]
    room = max(0, text.height - len(buttons))
    # Only here is it known how far there is to scroll.
    state.scroll = max(0, min(state.scroll, len(shown.lines) - room))
    more = [Span(state.say("more"), theme.ADVICE)] if len(shown.lines) > room else []
    canvas.box(area, theme.QUIET, title, more)
    canvas.write_lines(text, shown.lines[state.scroll : state.scroll + room])
    canvas.write_lines(text.shrink((room, 0, 0, 0)), buttons, "centre")
    canvas.write_lines(beside, code, "right")
