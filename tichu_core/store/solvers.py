"""How far each person has come with the puzzles, and which mistake of their own is to come back."""

from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from tichu_core.coach.puzzles import CLEAR_POINTS, mark_of
from tichu_core.records.situation import REPEATABLE, Situation, situation_of
from tichu_core.rules.round import Finished
from tichu_core.rules.shortlist import alike
from tichu_core.store import history, losses, revealed
from tichu_core.store.database import Sql
from tichu_core.store.key_value import delete_value, get_value, put_value
from tichu_core.store.losses import Key
from tichu_core.table.exercise import Answer, Attempt

_SPACE: Final = "solvers"
_STEPS: Final = 5  # of form, to each difficulty
_MOST_FORM: Final = 3 * _STEPS - 1
_ROUNDS: Final = 200  # a person's latest, among which mistakes are looked for


class Mistake(Struct, frozen=True):
    """It holds no hand: the cards are the history's, and go when its record does."""

    round: Key
    moves: int  # of the round's history, before it
    answers: tuple[Answer, ...]


class Solver(Struct, frozen=True, omit_defaults=True):
    form: int = 0  # goes up by one with a puzzle that is solved, and down by two with one that is not
    tried: tuple[int, ...] = ()  # the marks of shipped puzzles, the latest last
    searched: tuple[Key, ...] = ()  # their own rounds
    due: Mistake | None = None

    @property
    def difficulty(self) -> int:
        return 1 + self.form // _STEPS


def solver(sql: Sql, person: str) -> Solver:
    return get_value(sql, _SPACE, person, Solver) or Solver()


def record(sql: Sql, person: str, attempt: Attempt) -> None:
    """An answer. Only the first to a shipped puzzle changes a person's form."""
    puzzle, old = attempt.exercise.puzzle, solver(sql, person)
    assert puzzle is not None
    if not puzzle.number:
        put_value(sql, _SPACE, person, replace(old, due=None))
        return
    mark = mark_of(attempt.exercise)
    change = 0 if mark in old.tried else 1 if alike(attempt.answer, puzzle.answers[0].choice) else -2
    tried = (*(it for it in old.tried if it != mark), mark)
    put_value(sql, _SPACE, person, replace(old, form=max(0, min(old.form + change, _MOST_FORM)), tried=tried))


def unsearched(sql: Sql, person: str, before: float) -> list[Key]:
    """Their rounds that ended before then, and whose play may have cost enough. The latest come first."""
    rows = sql(
        "SELECT game_id, number, seat FROM losses JOIN games ON id = game_id "
        f"WHERE person = ? AND losses.ended < ? AND LENGTH(record) > 0 AND {revealed.PUBLIC} "
        "AND (coach = '' OR leads >= ? OR following >= ?) ORDER BY losses.ended DESC, number DESC LIMIT ?",
        *(person, before, CLEAR_POINTS, CLEAR_POINTS, _ROUNDS),
    )
    keys, done = [Key(*row) for row in rows], set(solver(sql, person).searched)
    return [it for it in keys if it not in done]


def played(sql: Sql, key: Key) -> tuple[Finished, Situation] | None:
    """Of a round that `unsearched` has given, and so is public."""
    if (past := history.played_game(sql, key.game_id)) is None:
        return None
    game, rounds = past
    it = rounds[key.number - 1]
    return it.round, REPEATABLE if it.repeatable else situation_of(rounds, game, key.number)


def searched(sql: Sql, person: str, key: Key, found: Mistake | None) -> None:
    if losses.find(sql, key) is not None:  # or they have been forgotten meanwhile
        old = solver(sql, person)
        put_value(sql, _SPACE, person, replace(old, searched=(*old.searched, key)[-2 * _ROUNDS :], due=found))


def forget(sql: Sql, person: str) -> None:
    delete_value(sql, _SPACE, person)
