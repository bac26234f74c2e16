"""Draws the lobby: the seats by team, the options, and how others get in."""

from urllib.parse import parse_qs, urlsplit

from textual.geometry import Region

from tichu_cli.terminal import theme
from tichu_cli.terminal.actions import Action, Button, Do, Page, SeatMenu
from tichu_cli.terminal.canvas import Canvas, Line, Span, padded, width_of, wrapped
from tichu_cli.terminal.draw.buttons import list_item
from tichu_cli.terminal.draw.qr import qr_lines
from tichu_cli.terminal.menus import seat_menu, ticket_buttons
from tichu_cli.terminal.offers import offer_buttons
from tichu_cli.terminal.state import ScreenState
from tichu_core import present
from tichu_core.rules.seats import Seat

TEXT_WIDTH = 38
_BY_TEAM = (0, 2, 1, 3)


def lobby_buttons(state: ScreenState) -> list[Button]:
    """The four seats, by team, and then the rest."""
    table, say = state.table, state.say
    buttons = [_seat(state, seat) for seat in _BY_TEAM]
    if table.closed or not state.update.connected:
        return [*(Button(it.label, None) for it in buttons), Button(say("button.quit"), Do.QUIT)]
    buttons += offer_buttons(state.offers, "begin", "shuffle")
    summary = ", ".join(present.options_summary(state.words, table.options)[:2])
    buttons.append(Button(f"{say('page.options')}: {summary}", Page.OPTIONS, name="options"))
    buttons += ticket_buttons(state)
    if any(it.offers for it in present.votes(state.words, table)):
        buttons.append(Button(say("menu.vote"), Page.MENU, name="vote"))
    if state.advice:
        buttons.append(Button(say("page.advice"), Page.ADVICE))
    return buttons


def invitation(state: ScreenState) -> list[Line]:
    """The table's code and address, in words."""
    say, url, network = state.say, table_url(state), state.network
    if network is None:
        return []
    lines = join_details(state, url)
    if len(network.urls) > 1:
        more = say("lobby.next_address", n=state.address % len(network.urls) + 1, of=len(network.urls))
        lines.append([Span(" " * _label_width(state)), Span(f"{more} [>]", theme.ADVICE, Do.NEXT_ADDRESS)])
    if warning := network.warning:
        return [*lines, *wrapped(warning, TEXT_WIDTH, theme.BAD)]
    backup = say("lobby.backup" if network.backup else "lobby.no_backup")
    return [*lines, *wrapped(backup, TEXT_WIDTH, theme.QUIET)]


def join_details(state: ScreenState, url: str) -> list[Line]:
    """What to type instead of scanning a link: its address, and the code that it holds."""
    parts = urlsplit(url)
    code = parse_qs(parts.fragment).get("code", [state.table.code])[0]
    lines: list[Line] = []
    indent = _label_width(state)
    for key, value in (("code", code), ("address", parts.netloc)):
        for row, line in enumerate(wrapped(value, TEXT_WIDTH - indent, theme.BRIGHT) if value else ()):
            lines.append([Span(padded("" if row else state.say(f"lobby.{key}"), indent), theme.QUIET), *line])
    return lines


def _label_width(state: ScreenState) -> int:
    return 2 + max(width_of([Span(state.say(f"lobby.{key}"))]) for key in ("code", "address"))


def table_url(state: ScreenState) -> str:
    urls = state.network.urls if state.network else []
    return urls[state.address % len(urls)] if urls else ""


def draw_lobby(canvas: Canvas, area: Region, state: ScreenState, focused: Button | None) -> None:
    url, say = table_url(state), state.say
    code = qr_lines(url, area.width - TEXT_WIDTH - 3, area.height - 1) if url else []
    width = TEXT_WIDTH + (
        min(6, area.width - TEXT_WIDTH - width_of(code[0]) - 1) + width_of(code[0]) if code else 0
    )
    items = [list_item(button, focused, TEXT_WIDTH) for button in lobby_buttons(state)]
    lines = [*invitation(state), []]
    for team in (0, 1):
        carried = (
            "" if state.table.carried is None else f"  {say('seat.points', n=state.table.carried[team])}"
        )
        lines += [
            [Span(say("lobby.team", n=team + 1) + carried, state.colour(team))],
            *items[2 * team : 2 * team + 2],
        ]
    lines += [[], *items[4:], [], *_status(state)]
    height = min(area.height, max(len(code) + 1, 21))
    area = Region(area.x + (area.width - width + 1) // 2, area.y + (area.height - height) // 2, width, height)
    canvas.write_lines(area.shrink((len(lines) < height, 0, 0, 0)), lines)
    if code:
        side = area.split_vertical(-width_of(code[0]))[1]
        canvas.write_lines(side, [[Span(say("lobby.scan"), theme.QUIET)], *code], "centre")


def _status(state: ScreenState) -> list[Line]:
    told = present.prompt(state.words, state.table)
    asked = [it.question for it in present.votes(state.words, state.table)]
    text = " ".join([*asked, told.text, told.detail, *present.notices(state.words, state.table)])
    style = theme.BRIGHT if told.urgent else theme.QUIET
    if state.table.closed:
        style = theme.BAD
    elif not state.update.connected:
        text, style = state.offline_text, theme.BAD
    elif state.message:
        text, style, _ = state.message
    elif state.advice and not told.urgent:
        text, style = state.say("lobby.nobody"), theme.BRIGHT
    return wrapped(text, TEXT_WIDTH, style)


def _seat(state: ScreenState, seat: Seat) -> Button:
    info, offered = state.seats[seat], seat_menu(state, seat)
    note = f" ({', '.join(info.notes.values())})" if info.notes else ""
    action: Action | None = SeatMenu(seat) if offered else None
    if [it.name for it in offered] in (["sit"], ["was_mine"]):
        action = offered[0].action
    name = state.short_names(max(10, TEXT_WIDTH - 3 - width_of([Span(note)])))[seat] or info.name
    return Button(name + note, action, name=f"seat {seat}")
