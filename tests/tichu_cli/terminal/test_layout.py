"""Whatever is drawn keeps to the screen's grid."""

import pytest
from msgspec.structs import replace
from rich.cells import cell_len
from textual.geometry import Region, Size

from tests.positions import Position, position, random_round
from tests.tables import PEOPLE, Bench
from tests.tichu_cli.terminal.harness import FakeNetwork
from tichu_cli.terminal.actions import Page
from tichu_cli.terminal.canvas import Canvas, Span
from tichu_cli.terminal.draw.screen import draw
from tichu_cli.terminal.state import ScreenState
from tichu_core.host.client import Update
from tichu_core.rules.round import Tally
from tichu_core.table.commands import Sit
from tichu_core.text import Words

ODD_NAMES = ("[red]x[/]", "<b>&amp;", "👩‍👩‍👧🇰🇷❤️", "김수한무거북이와두루미삼천갑자동방삭")


def rows(canvas):
    return ["".join(it.text for it in canvas.segments(y)) for y in range(canvas.area.height)]


def drawn(state, size=(80, 24)):
    lines = rows(draw(state, Size(*size)))
    assert {cell_len(line) for line in lines} == {size[0]}
    return "\n".join(lines)


def named(names):
    bench = Bench(*PEOPLE)
    for person, name in zip(PEOPLE, names, strict=True):
        bench.send(person, Sit(name))
    return bench


def states(bench, language, seed, every):
    """Of a random round, as the one who is to move sees it, with their longest play picked."""
    bench.begin()
    for step, (game, seat, choice) in enumerate(random_round(seed)):
        if step % every == 0 or choice is None:
            bench.table = bench.table.with_current(game=game)
            state = ScreenState(Words(language), Update(bench.view(PEOPLE[seat or 0])), network=FakeNetwork())
            longest = max(state.table.game.plays, key=lambda play: play.size, default=None)
            state.picks = state.picks.showing(longest)
            yield state


@pytest.mark.parametrize(
    ("language", "size"),
    [("el", (76, 23)), ("ko", (76, 23)), ("en", (80, 24)), ("de", (100, 30)), ("ko", (200, 60))],
)
def test_odd_names_keep_the_grid_on_every_page(language, size):
    for state in states(named(ODD_NAMES), language, 2, 40):
        for state.opened in (None, *Page):
            drawn(state, size)


def test_names_show_as_typed():
    bench = named(ODD_NAMES)
    lobby = drawn(ScreenState(Words("en"), Update(bench.view("ann")), network=FakeNetwork()))
    game = drawn(ScreenState(Words("en"), Update(bench.begin().view("ann"))))
    for name in (*ODD_NAMES[:3], "김수한무거북이"):
        assert name in lobby
        assert name in game


def test_control_characters_from_another_node_never_reach_the_terminal():
    view = Bench("ann").view("ann")
    screen = drawn(
        ScreenState(Words("en"), Update(replace(view, name="a\x1b[2J\x9b\x07\u202eb")), network=FakeNetwork())
    )
    assert "a[2Jb" in screen


def test_half_a_wide_character_is_never_left():
    canvas = Canvas(6, 1)
    canvas.write(canvas.area, [Span("가나다")])
    canvas.write(Region(1, 0, 2, 1), [Span("ab")])
    assert rows(canvas) == [" ab 다"]


def test_the_longest_straight_fits_on_the_table():
    start = position("1 2 3 4 5 6 7 8 9 10 J Q K A", "2", "3", "4").play(0, "1-a").play(0, "none")
    screen = drawn(ScreenState(Words("en"), Update(Bench(*PEOPLE).begin(start).view("bo"))))
    assert "1 2 3 4 5 6 7 8 9 10 J Q K A" in " ".join(screen.split())


def test_a_long_score_sheet_opens_at_its_end():
    game = replace(
        position("2", "3", "4", "5").game, sheet=(Tally((60, 40), (60, 40), (0,) * 4, (0, 1, 2)),) * 30
    )
    state = ScreenState(Words("en"), Update(Bench("ann").begin(Position(game)).view("ann")))
    state.open(Page.SCORE)
    assert " 30 +60 1800 +40 1200 " in " ".join(drawn(state).split())
    assert state.table.resume_code in drawn(state)


@pytest.mark.parametrize("size", [(60, 20), (30, 3), (1, 1)])
def test_a_small_window_is_asked_to_grow(size):
    screen = drawn(ScreenState(Words("en"), Update(Bench("ann").begin().view("ann"))), size)
    assert screen.startswith("Make this window 80×24"[: size[0]])
