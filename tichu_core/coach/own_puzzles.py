"""Finds, in a round that a person played, a mistake that is clear enough to come back as a puzzle."""

from random import Random

from tichu_core.coach.judge import cost, parting
from tichu_core.coach.moments import moments
from tichu_core.coach.puzzles import CLEAR_POINTS
from tichu_core.coach.ranking import could_be_a_puzzle, puzzle_answers
from tichu_core.records.situation import Situation
from tichu_core.rules.round import Finished
from tichu_core.rules.seats import Seat
from tichu_core.rules.shortlist import alike
from tichu_core.table.exercise import Answer

_TRIED = 2  # of a round's costliest turns


def clear_mistake(round_: Finished, seat: Seat, situation: Situation) -> tuple[int, list[Answer]] | None:
    """How many moves of the round's history came before it, and every answer."""
    turns = (
        parting(view, made) for view, made in moments(round_, seat, situation) if could_be_a_puzzle(view)
    )
    for it in sorted((cost(it) for it in turns if it), key=lambda it: -it.points)[:_TRIED]:
        view = it.parting.view
        # Even an answer that `easy` finds is worth asking for, since this player missed it.
        answers = puzzle_answers(view, Random(0), obvious_too=True) if it.points >= CLEAR_POINTS else None
        if answers and not alike(answers[0].choice, it.parting.bad):
            return len(view.history), answers
    return None
