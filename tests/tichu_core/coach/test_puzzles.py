"""The puzzles that are shipped, and the miner."""

import re
from collections import Counter
from pathlib import Path
from random import Random

from tests.positions import position
from tichu_core.coach import puzzles
from tichu_core.coach.puzzles import (
    CLEAR_POINTS,
    DIFFICULTIES,
    following,
    numbers,
    posed,
    shipped,
    write_line,
)
from tichu_core.coach.ranking import answers, clear_ranking, could_be_a_puzzle, is_obvious, puzzle_answers
from tichu_core.records.position_notation import read_position, write_position
from tichu_core.rules.view import view
from tichu_core.table.exercise import PLAYER, Theme
from training import puzzles as miner


def test_there_are_a_thousand_of_every_theme_and_difficulty():
    lines = puzzles.FILE.read_text("utf-8").splitlines()
    assert len({line.rpartition("\t")[2] for line in lines}) == len(numbers()) >= 1000
    assert all(len(numbers(theme=it)) >= 10 for it in Theme)
    assert all(len(numbers(it)) >= 25 for it in DIFFICULTIES)
    assert min(int(line.split("\t")[2].split()[1].rpartition(":")[2]) for line in lines) >= CLEAR_POINTS


def test_a_shipped_puzzle_has_every_answer_and_is_written_as_the_miner_would_write_it():
    lines = puzzles.FILE.read_text("utf-8").splitlines()
    for number in numbers()[::25]:
        exercise = shipped(number)
        seen, ranked = view(exercise.start, PLAYER), exercise.puzzle.answers
        assert could_be_a_puzzle(seen) and not is_obvious(seen, ranked[0].choice)
        assert Counter(it.choice for it in ranked) == Counter(answers(seen))
        assert write_line(posed(exercise.start, ranked)) == lines[number - 1]


def test_one_who_has_had_every_puzzle_of_a_theme_gets_the_longest_ago():
    tried = [*numbers(theme=Theme.DOG)][::-1]
    assert following("ann", 1, tried[1:], Theme.DOG).puzzle.number == tried[0]
    assert following("ann", 1, tried, Theme.DOG).puzzle.number == tried[0]
    assert following("ann", 1, [*tried[1:], tried[0]], Theme.DOG).puzzle.number == tried[1]


def test_a_turn_whose_choices_come_to_the_same_is_no_puzzle():
    seen = position(south="Dr A A", east="3", north="", west="4").view(PLAYER)
    assert could_be_a_puzzle(seen)
    assert clear_ranking(seen, Random(0), 32) is None


def test_a_puzzle_qualifies_again_and_the_miners_first_look_would_find_it():
    late = (it for it in map(shipped, numbers(1, Theme.ENDGAME)) if len(it.puzzle.answers) == 2)
    exercise = next(it for it in late if it.puzzle.answers[1].behind > 80)
    seen = view(exercise.start, PLAYER)
    assert miner._is_promising(seen, Random(0), Counter())
    assert puzzle_answers(seen, Random(0))[0] == exercise.puzzle.answers[0]


def test_the_manuals_position_reads_back():
    manual = (Path(__file__).parents[3] / "docs" / "practice.md").read_text("utf-8")
    (text,) = re.findall(r"^\w+\+\w+/.*$", manual, re.MULTILINE)
    assert write_position(read_position(text)) == text
