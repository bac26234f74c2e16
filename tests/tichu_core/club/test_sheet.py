"""A score sheet for real cards: what a round can score, how it is typed, and who has won."""

import csv
import re
from itertools import permutations, product
from random import Random

import pytest

from tests import needs
from tichu_core.club.sheets import commands as do
from tichu_core.club.sheets import own, rounds, sheet, step
from tichu_core.club.sheets.rounds import Round
from tichu_core.club.sheets.typed import Wish, read_round, read_wish
from tichu_core.club.signups import Member
from tichu_core.host.clubs.sheets import vocabulary
from tichu_core.rules.cards import points
from tichu_core.rules.refusal import Refusal
from tichu_core.rules.round import Playing
from tichu_core.rules.score import is_double_victory, tally
from tichu_core.table.options import Options
from tichu_core.table.resume import Resume, name_hashes, read_code, write_code

ANN, BOB = Member("tg:1", "Ann"), Member("tg:2", "Bob")


def accepts(score, championship=False):
    try:
        return bool(rounds.readings(score, championship))
    except Refusal:
        return False


def refusal(call, *arguments):
    with pytest.raises(Refusal) as caught:
        call(*arguments)
    return caught.value.code.rpartition(".")[2], caught.value.facts


def played(*scores, wish=""):
    it = own.opened("s", ANN, read_wish(wish, vocabulary()))
    for score in scores:
        it = step.typed(it, ANN, None, score, 0).sheet
    return it


def test_it_accepts_just_the_scores_that_the_rule_book_gives():
    """The rule book scores every order out with every call, and the cards split for each total of points."""
    chance, splits = Random(1), {}
    while len(splits) < 31:
        share = chance.random()
        cards = sum(1 << card for card in range(56) if chance.random() < share)
        splits[points(cards)] = cards
    outs = {it[:2] if is_double_victory(it[:2]) else it[:3] for it in permutations(range(4))}
    blank, given = dict.fromkeys(Playing.__struct_fields__), set()
    for out, calls, cards in product(outs, product((0, 100, 200), repeat=4), splits.values()):
        first, other = (next((it for it in out if it % 2 == team), team) for team in (0, 1))
        taken = [{first: cards, other: (1 << 56) - 1 - cards}.get(seat, 0) for seat in range(4)]
        given.add(
            tally(Playing(**blank | {"out": out, "calls": calls, "taken": taken, "hands": [0] * 4})).score
        )
    tried = {*product(range(-450, 451, 5), repeat=2), *((a + 1, b - 1) for a, b in given)}
    assert set(filter(rounds._doubles_by_score(False).__contains__, tried)) == given
    sample = chance.sample(sorted(tried), 300)
    assert all(map(accepts, given)) and all(accepts(it) == (it in given) for it in sample)


def test_it_accepts_every_score_of_real_games():
    with needs.shared("duplicate/seven-pairs.csv").open() as file:
        scores = [(int(row["score_02"]), int(row["score_13"])) for row in csv.DictReader(file)]
    assert len(scores) == 63
    for record in needs.shared("records/real").glob("*.tch"):
        typed = re.findall(r"Ergebnis: (.+)", record.read_text("latin-1"))
        scores += [read_round(it, vocabulary())[1] for it in typed]
    assert len(scores) > 80 and all(map(accepts, scores))


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        *(
            (it, (None, (35, 65)))
            for it in ("35 65", "35:65", "35 - 65", "35/65", "35-65", "35,65", "35 – 65")
        ),
        *(
            (it, (None, (35, 65)))
            for it in ("３５：６５", "35 zu 65", "35점 대 65점", "+35 +65", "35: 65", "35\u00a065.")
        ),
        ("\u200e35 and 65", (None, (35, 65))),
        ("−25 125", (None, (-25, 125))),
        ("130 -30", (None, (130, -30))),
        ("225 - -25", (None, (225, -25))),
        ("-50:-50", (None, (-50, -50))),
        *((it, (3, (35, 65))) for it in ("3 35 65", "3: 35 65", "#3 35:65", "3. 35/65", "3라운드 35 65")),
        ("10 -25 125", (10, (-25, 125))),
    ],
)
def test_a_round_reads_as_people_type_it(typed, read):
    assert read_round(typed, vocabulary()) == read


@pytest.mark.parametrize("typed", ["35", "3565", "a b", "35 65 0 100", "35.5 64.5", "35 65 " * 9999])
def test_anything_else_is_refused_with_the_form(typed):
    assert refusal(read_round, typed, vocabulary())[0] == "round_form"


@pytest.mark.parametrize(
    ("score", "championship", "why", "nearest"),
    [
        ((35, 60), False, "not_hundreds", "35 : 65, 40 : 60"),
        ((36, 64), False, "not_fives", "35 : 65"),
        ((150, 150), False, "no_round", "125 : 175, 175 : 125"),
        ((300, 0), True, "no_championship_round", "200 : 0, 205 : −5"),
    ],
)
def test_a_score_that_no_round_gives_is_refused_with_the_nearest(score, championship, why, nearest):
    code, facts = refusal(rounds.readings, score, championship)
    assert (code, facts["nearest"]) == (why, nearest)


@pytest.mark.parametrize(
    ("score", "victories"),
    [
        ((60, 40), [(2, 0)]),
        ((50, 50), [(1, 1)]),
        ((-40, 40), [(0, 2)]),
        ((100, 0), [(2, 0), (3, 0)]),
        ((0, 200), [(0, 2), (0, 3)]),
        ((0, 0), [(1, 1), (3, 0), (0, 3)]),
    ],
)
def test_a_championship_asks_only_where_the_victory_points_differ(score, victories):
    assert [it.victory for it in rounds.readings(score, True)] == victories
    assert rounds.readings(score, False) == [Round(score)]


def test_a_championship_goes_by_victory_points_and_can_be_drawn():
    it = played((55, 45), (55, 45), (50, 50), (-25, 225), wish="championship")
    assert (it.victory, it.totals, it.leader, it.played_out) == ((5, 3), (135, 365), 0, True)
    drawn = played(*[(50, 50)] * 4, wish="챔피언십")
    assert drawn.played_out and drawn.leader is None
    double = step.step(played(wish="championship"), ANN, do.Score("s", 1, 1, (0, 0, 0, 0), 0, double=1))
    assert (double.sheet.totals, double.sheet.victory) == ((0, 100), (0, 3))


def test_a_game_that_is_level_at_its_target_goes_on_and_a_correction_can_reopen_one():
    level = played((200, 0), (0, 200), (100, 100), wish="300")
    assert not level.played_out
    won = step.typed(level, ANN, None, (55, 45), 0).sheet
    assert won.played_out and won.leader == 0
    assert refusal(step.typed, won, ANN, None, (50, 50), 0)[0] == "over"
    assert step.typed(won, ANN, 4, (45, 55), 0).sheet.leader == 1
    assert not step.typed(won, ANN, 4, (50, 50), 0).sheet.played_out
    assert [refusal(step.typed, won, ANN, it, (50, 50), 0)[0] for it in (0, 6)] == ["no_such_round"] * 2


def test_who_was_first_is_asked_only_where_it_matters():
    def tap(calls, double=None, first=None):
        done = step.step(played(), ANN, do.Score("s", 0, 1, calls, 30, double, first))
        return "asked" if done.page else done.sheet.totals

    assert tap((0, 0, 0, 0)) == (30, 70)
    assert tap((1, 2, 0, 0)) == "asked"
    assert [tap((1, 2, 0, 0), first=it) for it in (0, 1, -1)] == [(130, -130), (-70, 270), (-70, -130)]
    assert tap((0, 1, 0, 0), double=0) == (200, -100)
    assert refusal(tap, (0, 1, 0, 0), 0, 1)[0] == "changed"


@pytest.mark.parametrize(
    ("typed", "names", "target"),
    [
        *(
            (it, ("A", "C", "B", "D"), None)
            for it in ("A B C D", "A & B, C & D", "A und B gegen C und D", "A B vs. C D")
        ),
        ("Mary Ann & Bob / Cy + Di 500", ("Mary Ann", "Cy", "Bob", "Di"), 500),
        ("Anna Beat Elke Hans", ("Anna", "Elke", "Beat", "Hans"), None),
        ("Mary Ann\nBob\nCy & Di\n1 000", ("Mary Ann", "Cy", "Bob", "Di"), 1000),
        ("Neu", None, None),
        ("Us - Them", ("Us", "Them", "", ""), None),
        *((it, None, 1500) for it in ("1500", "to 1,500 points", "1500점", "bis 1.500")),
        ("Meisterschaft", None, 0),
    ],
)
def test_a_sheet_is_asked_for_as_people_type_it(typed, names, target):
    assert read_wish(typed, vocabulary()) == Wish(names, target)


def test_a_resume_code_leads_to_a_sheet_and_back_with_its_seats():
    names = ("Bob", "Ann", "", "Abe")
    options = Options(500, rounds=3, hints=False)
    code = write_code(Resume(options, (205, -5), ("B", "A", "", "A"), name_hashes(names)))
    it = played(wish=f"/resume {code.lower()}")
    assert (it.seat_of(ANN.person), it.totals, sheet.resume_code(it)) == (1, (205, -5), code)
    later = read_code(sheet.resume_code(step.typed(it, ANN, None, (35, 65), 0).sheet))
    assert (later.totals, later.options.rounds, later.hashes) == ((240, 60), 2, name_hashes(names))
    slip = code[:3] + ("7" if code[3] != "7" else "8") + code[4:]
    assert refusal(read_wish, slip, vocabulary())[0] == "resume_mistyped"
    assert refusal(read_wish, code[:-2], vocabulary())[0] == "resume_length"
