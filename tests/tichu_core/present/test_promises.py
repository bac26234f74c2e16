"""What a screen says is true in the states in which it can be shown."""

import sys

import pytest
from textual.geometry import Size

from tests.positions import position, refusal
from tests.tables import PEOPLE, Bench
from tichu_cli.terminal.draw import screen as terminal
from tichu_cli.terminal.state import ScreenState
from tichu_core import present
from tichu_core.host.client import Update
from tichu_core.players.levels import decide
from tichu_core.rules.choices import Take, Tichu
from tichu_core.table import commands as do
from tichu_core.table import events
from tichu_core.table.current import Resumed
from tichu_core.table.options import Level, Timer
from tichu_core.table.pace import HOUR
from tichu_core.table.state import Status
from tichu_core.text import LANGUAGES, Words

EN = Words("en")
FOURTEEN = "2 2 3 4 5 6 7 8 9 10 J Q K A"


def ended(bench):
    for person in ("ann", "bo"):
        bench.send(person, do.Vote())
    return bench


@pytest.mark.parametrize(("north", "leader"), [("5", "Cy"), ("", "Di")])
def test_a_game_that_is_ended_after_the_dog_says_where_the_lead_went(north, leader):
    bench = Bench(*PEOPLE).begin(position(south="dog 3", east="4", north=north, west="6"))
    bench.play("ann", "dog")
    last = present.screen(EN, ended(bench).view("bo")).last_trick
    assert last.ending == f"Ann led the Dog, so the lead went to {leader}."


@pytest.mark.parametrize("part", ["prompt", "seats", "score_sheet", "votes", "notices", "ahead"])
def test_a_part_that_cannot_be_drawn_leaves_the_rest(part, monkeypatch, caplog):
    monkeypatch.setattr(sys.modules["tichu_core.present.screen"], part, lambda *_: 1 / 0)
    shown = present.screen(EN, Bench(*PEOPLE).begin().view("ann"))
    assert present.offered(shown.actions, "no_grand") and shown.prompt.text and len(shown.seats) == 4
    assert "ZeroDivisionError" in caplog.text


def test_a_terminal_that_cannot_be_drawn_still_shows_the_hand(monkeypatch):
    monkeypatch.setattr(terminal, "draw_game", lambda *_: 1 / 0)
    table = Bench(*PEOPLE).begin(position(south="dog dr", east="4", west="6")).view("ann")
    canvas = terminal.draw(ScreenState(EN, Update(table)), Size(80, 24))
    assert "Dog Dragon" in "".join(it.text for row in range(24) for it in canvas.segments(row))


def test_tichu_is_neither_offered_nor_taken_once_someone_is_out():
    bench = Bench(*PEOPLE).begin(position(south="3", east=FOURTEEN, north="5", west="6"))
    call = present.offered(present.actions(EN, bench.view("bo")), "tichu").request
    bench.play("ann", "3")
    assert Tichu() not in bench.view("bo").game.choices
    assert refusal(bench.send, "bo", call) == "someone_is_out"


@pytest.mark.parametrize(("south", "keeps"), [("dr 3", True), ("dr", False)])
def test_only_one_who_has_cards_is_told_that_they_keep_the_lead(south, keeps):
    won = position(south=south, east="4", north="5", west="6").play(0, "dr").won()
    assert ("keep the lead" in present.prompt(EN, Bench(*PEOPLE).begin(won).view("ann")).detail) == keeps


def test_a_finished_game_is_over_to_a_newcomer_and_keeps_its_names_when_one_sits_down():
    bench = ended(Bench(*PEOPLE).begin())
    assert refusal(bench.send, "ed", do.Sit("Ed")) == "game_over"
    bench.send("di", do.Leave())
    bench.send("ed", do.Sit("Ed"))
    assert (bench.view("ann").status, EN.names(bench.view("ann"))[3]) == (Status.OVER, "Di")
    assert (bench.view("ed").status, bench.view("ed").seat) == (Status.LOBBY, 3)


def test_one_whose_time_ran_out_in_the_last_game_decides_for_themselves_in_the_next():
    bench = Bench(*PEOPLE).begin()
    bench.order(do.StandIn(2))
    ended(bench).send("ann", do.Rematch())
    bench.send("ann", do.Begin())
    assert bench.computers() is None and present.is_asked(bench.view("cy"))


def test_an_option_that_is_changed_in_a_game_is_named():
    bench = Bench(*PEOPLE).begin()
    told = bench.send("ann", do.Configure.of(bench.table.options, timer=Timer.SLOW, level=Level.EASY))
    assert [EN.event(it, ()) for it in told] == [
        "An option was changed. Computer players: easy.",
        "An option was changed. Turn timer: 1 day.",
    ]


def test_a_resumed_lobby_asks_before_it_moves_a_player_to_the_other_score():
    bench = Bench("ann", "bo")
    bench.table = bench.table.with_current(resumed=Resumed((400, 20)))
    same, other = (present.seats(EN, bench.view("ann"))[seat].offers[0] for seat in (2, 3))
    assert not same.question and "20 points and not 400" in other.meaning
    bench.send("ann", do.Sit("Ann", 1))
    assert [present.notices(EN, bench.view(it)) for it in ("ann", "bo")] == [
        (),
        ("You have been moved to the other team.",),
    ]


def test_a_resumed_lobby_asks_nothing_where_the_scores_are_level():
    bench = Bench("ann", "bo")
    bench.table = bench.table.with_current(resumed=Resumed((150, 150)))
    move = present.seats(EN, bench.view("ann"))[3].offers[0]
    assert (move.request.seat, move.question) == (3, "")


def test_a_slow_game_that_pauses_says_how_long_it_waits_and_nothing_of_laptops():
    bench = Bench(*PEOPLE, timer=Timer.SLOW).begin()
    assert bench.order(do.PauseQuiet()) == [events.WentQuiet()]
    shown = present.screen(EN, bench.view("ann"))
    assert "14 days" in shown.prompt.detail and "laptop" not in repr(shown)
    bench.send("ann", present.offered(shown.actions, "unpause").request)
    bench.now += 5 * HOUR
    bench.send("bo", do.Pause(True))
    assert "19 hours left" in present.prompt(EN, bench.view("ann")).detail


def test_the_only_person_at_a_table_is_told_that_leaving_ends_it():
    bench = Bench("ann").begin()
    assert "the game ends" in present.offered(present.actions(EN, bench.view("ann")), "leave").meaning


def played_for(bench, seat, until):
    """Everyone moves as `normal` would, and a computer does it for that seat."""
    moves = 0
    while not until(game := bench.view(None).game):
        actor = game.waiting[0] if game.waiting else game.owner
        choice = decide("normal", bench.view(PEOPLE[actor]).game, 0) if game.waiting else Take()
        bench.order(do.Act(actor, bench.table.decision, choice))
        moves += actor == seat and choice != Take()
    return moves


def on_terminal(view, language="en", connected=True):
    state = ScreenState(Words(language), Update(view, connected=connected))
    canvas = terminal.draw(state, Size(80, 24))
    return "\n".join("".join(it.text for it in canvas.segments(y)) for y in range(24))


def test_a_player_who_comes_back_is_told_what_a_computer_did_until_their_next_move():
    bench = Bench(*PEOPLE).begin()
    bench.drop("ann")
    bench.order(do.StandIn(0))
    moves = played_for(bench, 0, until=lambda game: game.result)
    bench.order(do.NextRound())
    assert present.notices(EN, bench.view("ann")) == ()  # her prompt says that it is still playing
    bench.order(do.Reach("ann", "lan", True))
    told = f"A computer made {moves} moves for you, and 1 round ended."
    assert [present.notices(EN, bench.view(it)) for it in ("ann", "bo", None)] == [(told,), (), ()]
    for language in LANGUAGES:
        (notice,) = present.notices(Words(language), bench.view("ann"))
        assert all(word in on_terminal(bench.view("ann"), language) for word in notice.split())
    bench.play("ann", "no")
    assert present.notices(EN, bench.view("ann")) == ()


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_laptop_that_is_cut_off_says_that_the_others_may_play_on(language):
    table, alone = (Bench(*people).begin().view("ann") for people in (PEOPLE, ["ann"]))
    warning = Words(language).text("terminal.lost.own").split()
    shown = on_terminal(table, language, connected=False)
    assert all(word in shown for word in (*warning, table.resume_code))
    assert not all(word in on_terminal(alone, language, connected=False) for word in warning)
