"""The puzzles that are shipped, one to a line, and the themes and the difficulty of any puzzle."""

import zlib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from random import Random
from typing import Final

from msgspec.structs import replace

from tichu_core.players.levels import NETWORK, decide
from tichu_core.players.partnership import calling, seat_of
from tichu_core.records.position_notation import choice_named, read_position, write_choice, write_position
from tichu_core.records.turning import turned
from tichu_core.rules.cards import DOG, DRAGON, PHOENIX, holds
from tichu_core.rules.choices import Play
from tichu_core.rules.game import Game
from tichu_core.rules.objection import checked
from tichu_core.rules.seats import after, before, partner_of
from tichu_core.rules.shortlist import alike
from tichu_core.rules.view import View, awaited, view
from tichu_core.table.exercise import PLAYER, Answer, Exercise, Puzzle, Theme

FILE: Final = Path(__file__).with_name("puzzles.txt")
CLEAR_POINTS: Final = 20  # by which a puzzle's answer beats every other
DIFFICULTIES: Final = (1, 2, 3)
_ENDGAME: Final = 14  # cards in all the hands together


def posed(game: Game, answers: Sequence[Answer]) -> Exercise:
    """The puzzle for the seat on turn."""
    game = turned(game, awaited(game)[0])
    seen = view(game, PLAYER)
    return Exercise(game, Puzzle(_difficulty(seen, answers[0]), _themes(seen, answers), tuple(answers)))


def shipped(number: int) -> Exercise:
    """The number is among `numbers`."""
    return read_line(_lines()[number - 1], number)


def following(person: str, difficulty: int, tried: Sequence[int], theme: Theme | None = None) -> Exercise:
    """A new one, as near to this difficulty as there is; and after the last, the longest ago.

    Each person has an order of their own, in which puzzles from one round lie apart.
    """
    done = set(tried)
    for level in sorted(DIFFICULTIES, key=lambda it: abs(it - difficulty)):
        fitting = list(numbers(level, theme))
        Random(person).shuffle(fitting)
        if number := next((it for it in fitting if it not in done), 0):
            break
    else:
        number = next(it for it in tried if it in numbers(theme=theme))
    return replace(shipped(number), theme=theme)


@cache
def numbers(difficulty: int | None = None, theme: Theme | None = None) -> tuple[int, ...]:
    """Of the shipped puzzles that fit."""
    labels = (line.split("\t", 2) for line in _lines())
    return tuple(
        number
        for number, (level, themes, _) in enumerate(labels, 1)
        if difficulty in (None, int(level)) and theme in (None, *themes.split())
    )


def mark_of(exercise: Exercise) -> int:
    """Stands for its position in every release. Its number changes with the file."""
    return _mark(write_position(exercise.start))


def numbers_of(marks: Sequence[int]) -> list[int]:
    """In the same order, and without those that this release does not ship."""
    by_mark = {_mark(line.rpartition("\t")[2]): number for number, line in enumerate(_lines(), 1)}
    return [by_mark[it] for it in marks if it in by_mark]


def write_line(exercise: Exercise) -> str:
    puzzle = exercise.puzzle
    assert puzzle is not None
    answers = " ".join(f"{write_choice(it.choice)}:{it.behind}" for it in puzzle.answers)
    return f"{puzzle.difficulty}\t{' '.join(puzzle.themes)}\t{answers}\t{write_position(exercise.start)}"


def read_line(line: str, number: int = 0) -> Exercise:
    difficulty, themes, answers, position = line.split("\t")
    game = read_position(position)
    seen = view(game, awaited(game)[0])
    pairs = (it.split(":") for it in answers.split())
    ranked = tuple(Answer(checked(seen, choice_named(word)), int(behind)) for word, behind in pairs)
    return Exercise(game, Puzzle(int(difficulty), tuple(map(Theme, themes.split())), ranked, number))


@cache
def _lines() -> list[str]:
    return FILE.read_text("utf-8").splitlines()


def _mark(position: str) -> int:
    return zlib.crc32(position.encode())


def _difficulty(seen: View, best: Answer) -> int:
    """By the weakest computer player that finds the answer."""
    finds = (alike(decide(level, seen, 0), best.choice) for level in ("normal", NETWORK))
    return next((level for level, found in enumerate(finds, 1) if found), DIFFICULTIES[-1])


def _themes(seen: View, answers: Sequence[Answer]) -> tuple[Theme, ...]:
    seat, best = seat_of(seen), answers[0].choice
    cards = best.cards if isinstance(best, Play) else 0
    found = {
        Theme.OWN_CALL: calling(seen, seat),
        Theme.PARTNERS_CALL: calling(seen, partner_of(seat)),
        Theme.THEIR_CALL: calling(seen, after(seat)) or calling(seen, before(seat)),
        Theme.DOUBLE_VICTORY: len(seen.out) == 1,
        Theme.BOMB: bool(seen.bombs),
        Theme.PHOENIX: holds(cards, PHOENIX),
        Theme.DRAGON: holds(cards, DRAGON),
        Theme.DOG: holds(seen.hand, DOG) and seen.top is None,
        Theme.ENDGAME: sum(seen.counts) <= _ENDGAME,
        Theme.LEAD: seen.top is None,
        Theme.FOLLOW: seen.top is not None,
    }
    return tuple(theme for theme, holds_ in found.items() if holds_)
