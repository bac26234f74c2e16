"""How far each person has come with the puzzles."""

from typing import Final

from msgspec import Struct

from tichu_core.rules.shortlist import alike
from tichu_core.store.database import Sql
from tichu_core.store.key_value import delete_value, get_value, put_value
from tichu_core.table.exercise import Attempt

_SPACE: Final = "solvers"
_STEPS: Final = 5  # of form, to each difficulty
_MOST_FORM: Final = 3 * _STEPS - 1
_MISTAKES: Final = 512  # remembered


class Solver(Struct, frozen=True, omit_defaults=True):
    form: int = 0  # goes up by one with a puzzle that is solved, and down by two with one that is not
    tried: tuple[int, ...] = ()  # the numbers of shipped puzzles, the latest last
    mistakes: tuple[str, ...] = ()  # their own, that have come back or would make no puzzle

    @property
    def difficulty(self) -> int:
        return 1 + self.form // _STEPS


def solver(sql: Sql, person: str) -> Solver:
    return get_value(sql, _SPACE, person, Solver) or Solver()


def record(sql: Sql, person: str, attempt: Attempt) -> None:
    """An answer. Only the first to a shipped puzzle changes a person's form."""
    puzzle, old = attempt.exercise.puzzle, solver(sql, person)
    assert puzzle is not None
    if puzzle.mistake:
        set_aside(sql, person, puzzle.mistake)
        return
    change = 0 if puzzle.number in old.tried else 1 if alike(attempt.answer, puzzle.answers[0].choice) else -2
    tried = (*(it for it in old.tried if it != puzzle.number), puzzle.number)
    put_value(sql, _SPACE, person, Solver(max(0, min(old.form + change, _MOST_FORM)), tried, old.mistakes))


def set_aside(sql: Sql, person: str, mistake: str) -> None:
    old = solver(sql, person)
    put_value(sql, _SPACE, person, Solver(old.form, old.tried, (*old.mistakes, mistake)[-_MISTAKES:]))


def forget(sql: Sql, person: str) -> None:
    delete_value(sql, _SPACE, person)
