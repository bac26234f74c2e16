from random import Random

import pytest

from tests.positions import position, refusal
from tests.tables import Bench
from tichu_core.table import commands as do
from tichu_core.table.names import ALPHABET
from tichu_core.table.options import Level, Options, Timer
from tichu_core.table.resume import Resume, initial, read_code, write_code
from tichu_core.table.seating import resumed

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


def test_every_wrong_character_and_every_swap_of_neighbours_is_caught():
    code = CODE.replace("-", "")
    wrong = {code[:at] + char + code[at + 1 :] for at in range(16) for char in ALPHABET + "U"}
    wrong |= {code[:at] + code[at + 1] + code[at] + code[at + 2 :] for at in range(15)}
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
