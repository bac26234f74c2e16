"""In every language, every screen has room for all of its words at 80×24."""

import pytest
from rich.text import Text
from textual.geometry import Size

from lan_node.protocol.frames import Gathering
from tests.practising import practising
from tests.tables import PEOPLE, Bench
from tests.tichu_cli.terminal.harness import FakeNetwork
from tests.tichu_cli.terminal.test_layout import drawn, named, states
from tests.tichu_core.tickets.test_tickets import cloud, laptop, links, play
from tichu_cli.terminal import controls
from tichu_cli.terminal.actions import Confirm, HandOver, Page, SeatMenu
from tichu_cli.terminal.canvas import Canvas
from tichu_cli.terminal.state import ScreenState
from tichu_cli.terminal.tickets import GatheringApp, TicketSource
from tichu_cli.terminal.updates import follow
from tichu_core.coach.lesson import guided_deal
from tichu_core.coach.puzzles import numbers, shipped
from tichu_core.host.client import Update
from tichu_core.table import commands as do
from tichu_core.table.options import Timer
from tichu_core.text import LANGUAGES, Words

pytestmark = pytest.mark.parametrize("language", LANGUAGES)


@pytest.fixture
def lost(monkeypatch):
    """Fills with each text that is cut short, and each line that falls off the foot of its area."""
    found, truncate, write_lines = set(), Text.truncate, Canvas.write_lines

    def watched_truncate(self, width, **options):
        if self.plain[width:].strip() or Text(self.plain.rstrip()).cell_len > width:
            found.add(f"{width}: {self.plain}")
        truncate(self, width, **options)

    def watched_lines(self, area, lines, align="left"):
        lines = list(lines)
        below = lines[area.intersection(self.area).height :]
        found.update(filter(str.strip, ("".join(span.text for span in line) for line in below)))
        write_lines(self, area, lines, align)

    monkeypatch.setattr(Text, "truncate", watched_truncate)
    monkeypatch.setattr(Canvas, "write_lines", watched_lines)
    return found


def tour(bench, language, viewer="ann", **update):
    """Draws the table, each page, and each question that a button of these opens."""
    state = ScreenState(Words(language), Update(bench.view(viewer), **update), "Eve", FakeNetwork())
    waiting = [None, *(Page if bench.table.game else (Page.MENU, Page.OPTIONS))]
    for state.opened in waiting:
        drawn(state)
        opened = (it.action for it in controls.buttons(state))
        waiting += [it for it in opened if isinstance(it, Confirm | SeatMenu) and it not in waiting]


def test_a_round(language, lost):
    for state in states(named(("Ann", "Bo", "민수", "Di")), language, 1, 1):
        drawn(state)
    assert not lost, lost


def test_the_lobby_and_the_menus(language, lost):
    bench = Bench("ann", "bo", timer=Timer.SLOW, rounds=4)
    for viewer in ("ann", "bo", None):
        tour(bench, language, viewer)
    play(bench.begin(), 20).send("bo", do.Vote())
    for viewer in ("ann", "bo", None):
        tour(bench, language, viewer)
    state = ScreenState(Words(language), Update(bench.view("ann")), network=FakeNetwork())
    state.opened = HandOver(1, state.network.urls[0])
    drawn(state)
    assert not lost, lost


def test_a_table_that_is_stopped_or_over(language, lost):
    bench = play(laptop(links(cloud(target=1))), 3)
    bench.send("bo", do.OpenHands(True))
    for person in PEOPLE[:1] + PEOPLE[2:]:
        bench.answer(person, True)
    bench.drop("di")
    tour(bench, language, connected=False)
    bench.send("bo", do.HandBack(True))
    tour(bench, language)
    bench.send("bo", do.HandBack(False))
    tour(play(bench, 200), language)
    assert not lost, lost


def test_the_lesson(language, lost):
    bench = practising(guided_deal())
    for seat, choice in guided_deal().script:
        drawn(ScreenState(Words(language), Update(bench.view("ann"))))
        bench.order(do.Act(seat, bench.table.decision, choice))
    drawn(ScreenState(Words(language), Update(bench.view("ann"))))
    assert not lost, lost


def test_a_puzzle_and_its_answer(language, lost):
    for number in numbers()[:8]:
        bench = practising(shipped(number))
        state = ScreenState(Words(language), Update(bench.view("ann")))
        drawn(state)
        bench.play("ann", shipped(number).puzzle.answers[-1].choice)
        follow(state, Update(bench.view("ann")))
        drawn(state)
        state.open(None)
        drawn(state)
    assert not lost, lost


async def test_the_wait_for_tickets(language, lost):
    words, names = Words(language), ("Ann", "Bo", "민수", "")
    text = " ".join(words.text(f"lan.carry.{it}", names="Bo") for it in ("missing", "other_key"))
    status = Gathering("t", names, (True, False, True, False), (1,), 0, text, may_redeal=True)
    warning = words.text("lan.carry.name_taken", address="192.168.100.101")
    source = TicketSource(
        lambda: status, None, print, lambda: "http://192.168.100.100:8424/#ticket=", lambda: warning
    )
    GatheringApp(words, source).canvas_view._draw(Size(80, 24))
    assert not lost, lost
