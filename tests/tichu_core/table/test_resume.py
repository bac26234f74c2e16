from itertools import permutations
from random import Random

import pytest
from msgspec.structs import replace

from tests.positions import position, refusal
from tests.tables import Bench
from tichu_core.present import options_form
from tichu_core.rules.game import Rules
from tichu_core.table import commands as do
from tichu_core.table.names import ALPHABET
from tichu_core.table.options import Level, Options, Timer
from tichu_core.table.resume import NameHashes, Resume, initial, read_code, write_code
from tichu_core.table.seating import resumed
from tichu_core.text import Words

SHEET = Resume(Options(500, True, Level.STRONG, Timer.LIVE, False, True), (-125, 425), ("A", "", "ㅁ", "?"))
CODE = write_code(SHEET)


def test_a_code_of_the_first_format_still_reads():
    assert read_code("87TB-5ZSW-1AGG-241Z") == SHEET


@pytest.mark.parametrize("seed", range(30))
def test_a_code_reads_back(seed):
    chance = Random(seed)
    options = Options(
        chance.randint(1, 10_000), level=chance.choice(list(Level)), timer=chance.choice(list(Timer))
    )
    totals = (5 * chance.randint(-4000, 4000), 5 * chance.randint(-4000, 4000))
    resume = Resume(options, totals, tuple(chance.choice(["", "Z", "ㅎ", "?"]) for _ in range(4)))
    assert read_code(write_code(resume)) == resume


def test_every_option_is_on_the_form_and_outlasts_a_code():
    bench = Bench()
    requests = [value.request for it in options_form(Words("en"), bench.view("ann")) for value in it.values]
    assert {name for it in requests for name in it.only} == set(Options.__struct_fields__)
    for request in requests:
        assert read_code(write_code(replace(SHEET, options=request.options))).options == request.options


@pytest.mark.parametrize(
    "typed",
    [
        CODE.lower(),
        CODE.replace("-", ""),
        " ".join(CODE),
        f"\ufeff{CODE}\r\n",
        CODE.replace("0", "o").replace("1", "l"),
    ],
)
def test_a_code_reads_in_any_case_or_spacing(typed):
    assert read_code(typed) == SHEET


@pytest.mark.parametrize("code", ["87TB-5ZSW-1AGG-241Z", CODE])
def test_every_wrong_character_and_every_swap_of_neighbours_is_caught(code):
    code = code.replace("-", "")
    wrong = {code[:at] + char + code[at + 1 :] for at in range(len(code)) for char in ALPHABET + "U"}
    wrong |= {code[:at] + code[at + 1] + code[at] + code[at + 2 :] for at in range(len(code) - 1)}
    assert {refusal(read_code, typed) for typed in wrong - {code}} == {"resume_mistyped"}
    assert refusal(read_code, code[:-1]) == refusal(read_code, code + "0") == "resume_length"


def test_initials():
    assert [initial(name) for name in ("émile", "민수", "🎉 bo", "李")] == ["E", "ㅁ", "B", "?"]


def test_a_game_goes_on_from_its_code_with_the_same_seats_and_scores():
    old = Bench("ann", "bo", "cy", target=500).begin(
        position(south="3", east="4", north="5", totals=(120, -20))
    )
    new = Bench()
    new.table = resumed(new.table, read_code(old.view(None).resume_code))
    for person in ("cy", "ann", "bo"):
        new.send(person, do.Sit(person))
    seen = new.begin().view("cy")
    assert (seen.seat, seen.game.totals, seen.options.target) == (2, (120, -20), 500)
    assert [seat.name for seat in seen.seats] == ["ann", "bo", "cy", ""]


def test_a_code_of_the_second_format_still_reads():
    assert read_code("GBQ6-60N3-ZYKH-SR0M-7RW0-6G01") == SECOND


SECOND = Resume(
    Options(750, level=Level.EASY, timer=Timer.LIVE, rounds=3, turn_seconds=30),
    (420, -15),
    ("M", "M", "ㄱ", ""),
    NameHashes(5, (1, 30, 7, 0)),
)


@pytest.mark.parametrize(
    "before", ["/resume ", "/resume /resume ", "/RESUME@TichuBot\n`", "tichu host --resume "]
)
def test_a_code_reads_with_the_command_that_it_was_shown_in(before):
    assert read_code(before + CODE) == SHEET
    assert read_code(before + write_code(SECOND)) == SECOND


def going_on(*names, old_format=False):
    old = Bench()
    for seat, name in enumerate(names):
        old.send(str(seat), do.Sit(name))
    old.begin(position(south="3", east="4", north="5", west="6", totals=(400, 20)))
    new, seen = Bench(), old.view(None)
    resume = read_code(seen.resume_code)
    new.table = resumed(new.table, replace(resume, hashes=None) if old_format else resume)
    return new


@pytest.mark.parametrize("names", [("Mina", "Max", "Mo", "Mia"), ("김민수", "김지은", "이서준", "이하늘")])
@pytest.mark.parametrize("order", list(permutations(range(4)))[::5])
def test_people_of_one_initial_get_their_own_seats_in_whatever_order_they_come(names, order):
    bench = going_on(*names)
    for seat in order:
        bench.send(str(seat), do.Sit(names[seat]))
    assert [(it.name, it.unsure) for it in bench.view(None).seats] == [(name, False) for name in names]


@pytest.mark.parametrize(("first", "second", "old_format"), [("Mina", "Max", True), ("Min", "Min", False)])
def test_a_name_that_fits_both_teams_picks_its_seat_before_the_game(first, second, old_format):
    bench = going_on(first, second, old_format=old_format)
    bench.send("second", do.Sit(second))
    bench.send("first", do.Sit(first))
    assert refusal(bench.send, "second", do.Begin(checked=True)) == "seat_unsure"
    bench.send("first", do.Sit(first, 0))
    bench.send("second", do.Sit(second, 1))
    bench.send("second", do.Begin(checked=True))
    assert (bench.view("first").seat, bench.view("first").game.totals) == (0, (400, 20))


def test_a_code_holds_the_rounds_that_are_left():
    bench = Bench("ann", rounds=4).begin(position(south="3", east="4", west="5", rules=Rules(rounds=4)))
    bench.play("ann", "3")
    assert read_code(bench.view(None).resume_code).options.rounds == 3
