"""Draws the table: the partner opposite, the next seat to the right, and the trick between them."""

from textual.geometry import Region, Size

from tichu_cli.terminal import theme
from tichu_cli.terminal.actions import Page, Pick
from tichu_cli.terminal.canvas import Canvas, Line, Span, joined, width_of, wrapped
from tichu_cli.terminal.draw.cards import draw_card, places
from tichu_cli.terminal.draw.scores import summary
from tichu_cli.terminal.draw.seats import draw_seat, gifts_line, own_line
from tichu_cli.terminal.picks import is_giving
from tichu_cli.terminal.prompts import shown_picks
from tichu_cli.terminal.state import ScreenState
from tichu_core import present
from tichu_core.records.notation import in_order
from tichu_core.rules.cards import HAND_SIZE, PHOENIX, points
from tichu_core.rules.choices import Play
from tichu_core.rules.round import Stage
from tichu_core.rules.seats import Seat, others
from tichu_core.rules.view import View
from tichu_core.table.events import Exchanged

_SIDE = Size(19, 5)
_END = Size(31, 4)


def draw_table(canvas: Canvas, area: Region, state: ScreenState, game: View, card: Size) -> None:
    canvas.fill(area, theme.TABLE)
    roomy = area.height >= 18 and area.width > 84
    area = area.shrink((1, 2, 1, 2)) if roomy else area
    right, opposite, left = others(state.bottom)
    side = Size(_SIDE.width + 2 * roomy, _SIDE.height)
    foot = _END.height if game.seat is None else 1
    end_x, side_y = area.x + (area.width - _END.width) // 2, area.y + (area.height - side.height + 1) // 2
    draw_seat(canvas, Region(end_x, area.y, *_END), state, game, opposite)
    draw_seat(canvas, Region(area.x, side_y, *side), state, game, left)
    draw_seat(canvas, Region(area.right - side.width, side_y, *side), state, game, right)
    if game.seat is None:
        draw_seat(canvas, Region(end_x, area.bottom - foot, *_END), state, game, state.bottom)
    else:
        canvas.write(area, own_line(state, game), "centre", area.height - 1)
    if game.wish:
        wish = Span(f" {state.say('table.wish', rank=game.wish)} ", theme.BADGE)
        canvas.write(area.shrink((1, 2, 0, 0)), [Span("  "), wish])
    corner = Region(area.right - 22, area.y, 21, _END.height)
    notices = " ".join(present.notices(state.words, state.table))
    canvas.write_lines(corner, wrapped(notices, corner.width, theme.BRIGHT), "right")
    _draw_middle(canvas, area.shrink((_END.height, side.width, foot, side.width)), state, game, card)


def _draw_middle(canvas: Canvas, area: Region, state: ScreenState, game: View, card: Size) -> None:
    if not (state.update.connected or state.table.handed_back):
        _centre(canvas, area, _lost(state, area.width - 2))
    elif game.stage in (Stage.OVER, Stage.GRAND) and game.sheet:
        lines, (*round_, lost) = summary(state, area.width - 4), state.lost
        if round_ == [state.table.games, len(game.sheet)] and len(lines) < area.height:
            lines.append([Span(lost, theme.BRIGHT)])
        _centre(canvas, area, lines)
    elif game.stage is Stage.EXCHANGE and game.seat is not None and not state.table.ended:
        _draw_gifts(canvas, _middle(area, card.height + 2), state, game, card)
    elif plays := _plays(state, game):
        area = _middle(area, card.height + 2)
        seat, top = plays[-1]
        cards = in_order(top)
        for place, each in zip(places(area, len(cards), card), cards, strict=True):
            if game.top:
                draw_card(canvas, place, state.words, each)
            else:
                draw_card(canvas, place, state.words, each, theme.SPENT, Page.STORY)
        who = Span(f"{state.short_names(12)[seat]}: ", state.colour(seat))
        so_far = _so_far(state, [play for _, play in plays], area.width) if game.top else _taken(state)
        canvas.write(area, [who, Span(_named(state, top), theme.STRONG)], "centre", card.height)
        canvas.write(area, so_far, "centre", card.height + 1)
    elif game.stage is Stage.TURN and game.waiting:
        _centre(canvas, area, wrapped(state.words.event(Exchanged(game.waiting[0]), state.names), area.width))


def gifts_received(state: ScreenState, game: View) -> Line:
    """In sight until the viewer's first play; the round's story has them after that."""
    return (
        gifts_line(state, game.got, state.shared("trick.got"))
        if game.got and game.counts[state.bottom] == HAND_SIZE
        else []
    )


def _draw_gifts(canvas: Canvas, area: Region, state: ScreenState, game: View, card: Size) -> None:
    gifts = game.gave or shown_picks(state, game).gifts
    column = area.width // 3
    for place, (seat, gift) in enumerate(zip(others(state.bottom), gifts, strict=True)):
        part = Region(area.x + (2 - place) * column, area.y + (place != 1), column, card.height + 1)
        (slot,) = places(part, 1, card)
        if gift is not None:
            paper, action = (theme.CARD, Pick(gift)) if is_giving(game) else (theme.SPENT, None)
            draw_card(canvas, slot, state.words, gift, paper, action)
        else:
            style = theme.BRIGHT if gifts.index(None) == place else theme.EDGE
            canvas.box(slot, style)
            canvas.write(slot, [Span(str(place + 1), style)], "centre", 1)
        name = state.short_names(column - 3)[seat]
        label = (f"{name} →", f"↑ {name}", f"← {name}")[place]
        canvas.write(part, [Span(label, state.colour(seat))], "centre", card.height)


def _plays(state: ScreenState, game: View) -> list[tuple[Seat, Play]]:
    """Those of the trick on the table, or else of the last one."""
    if game.top:
        return [(move.seat, move.choice) for move in game.trick if isinstance(move.choice, Play)]
    last = present.last_trick(state.words, state.table)
    return [(step.seat, step.play) for step in last.steps if step.play] if last else []


def _named(state: ScreenState, play: Play) -> str:
    if play.cards == 1 << PHOENIX:
        return state.say("table.phoenix", rank=play.rank) if play.rank else state.say("table.led_phoenix")
    return state.words.play(play)


def _so_far(state: ScreenState, plays: list[Play], width: int) -> Line:
    """The trick's plays, as many of the latest as fit, and its points."""
    total = sum(points(play.cards) for play in plays)
    worth = [Span(f"({state.say('seat.points', n=total)})", theme.QUIET_ON_TABLE)] if total else []
    steps = [state.words.cards(play, suits=False) for play in plays]
    for first in range(len(steps) - 1):
        line = joined([[Span(" › ".join(["…"] * (first > 0) + steps[first:]))], worth], Span("  "))
        if width_of(line) <= width:
            return line
    return worth


def _taken(state: ScreenState) -> Line:
    last = present.last_trick(state.words, state.table)
    text = state.say("table.taken_by", name=state.names[last.taker or 0]) if last else ""
    return [Span(text, theme.QUIET_ON_TABLE, Page.STORY)]


def _lost(state: ScreenState, width: int) -> list[Line]:
    code = state.table.resume_code
    if state.update.notice:
        return wrapped(state.words.say(state.update.notice), width)
    may_go_on = state.table.seat is not None and not (state.table.alone or state.table.paused)
    if code is None:
        return []
    return [
        *(wrapped(state.say("lost.own"), width) if may_go_on else []),
        *wrapped(state.say("lost.code"), width),
        [Span("tichu host --resume", theme.STRONG)],
        [Span(code, theme.BRIGHT)],
    ]


def _middle(area: Region, height: int) -> Region:
    return Region(area.x, area.y + max(0, area.height - height + 1) // 2, area.width, height)


def _centre(canvas: Canvas, area: Region, lines: list[Line]) -> None:
    canvas.write_lines(_middle(area, len(lines)), lines, "centre")
