"""What a practice table is playing: a position to try again, a puzzle or the lesson."""

from enum import StrEnum
from typing import Final

from msgspec import Struct

from tichu_core.rules.choices import Choice
from tichu_core.rules.game import Game
from tichu_core.rules.seats import Score, Seat
from tichu_core.rules.view import View

PLAYER: Final = 0  # a position is turned so that the person sits South


class Theme(StrEnum):
    OWN_CALL = "own_call"
    PARTNERS_CALL = "partners_call"
    THEIR_CALL = "their_call"
    DOUBLE_VICTORY = "double_victory"
    BOMB = "bomb"
    PHOENIX = "phoenix"
    DRAGON = "dragon"
    DOG = "dog"
    ENDGAME = "endgame"
    LEAD = "lead"
    FOLLOW = "follow"


class Answer(Struct, frozen=True):
    choice: Choice
    behind: int  # the points by which the best answer beats it


class Puzzle(Struct, frozen=True, omit_defaults=True):
    difficulty: int  # from 1 to 3
    themes: tuple[Theme, ...]
    answers: tuple[Answer, ...]  # every choice, suits aside, the best first
    number: int = 0  # among those that are shipped, from 1; 0 for a mistake of the player's own


class Exercise(Struct, frozen=True, omit_defaults=True):
    start: Game  # with no earlier rounds on its sheet
    puzzle: Puzzle | None = None
    theme: Theme | None = None  # that was asked for, and that the next puzzle keeps
    script: tuple[tuple[Seat, Choice], ...] = ()  # the lesson's: every move of the round
    first_time: Score | None = None  # what the round scored when it was played in earnest


class Phase(StrEnum):
    PLAYING = "playing"
    ASKED = "asked"  # a puzzle waits for its answer
    ANSWERED = "answered"  # and shows the right one, with the cards as they were


class Control(StrEnum):
    """What can be done only at a practice table."""

    NEXT_PUZZLE = "next_puzzle"
    SHOW_ANSWER = "show_answer"
    PLAY_ON = "play_on"
    TAKE_BACK = "take_back"
    START_OVER = "start_over"
    DEAL_AGAIN = "deal_again"


class Attempt(Struct, frozen=True, omit_defaults=True):
    exercise: Exercise
    phase: Phase = Phase.PLAYING
    answer: Choice | None = None  # to the puzzle; None if it was shown unasked
    moves: tuple[tuple[Seat, Choice], ...] = ()  # since the start
    decided: tuple[int, ...] = ()  # the places among those at which the person had a real choice
    mark: int = 0  # changes with whatever the person does, and not with a computer's move

    @property
    def scripted(self) -> tuple[Seat, Choice] | None:
        """The lesson's next move."""
        return next(iter(self.exercise.script[len(self.moves) :]), None)


class PracticeView(Struct, frozen=True, omit_defaults=True):
    """An attempt as its player sees it."""

    mark: int
    phase: Phase
    controls: tuple[Control, ...]
    puzzle: Puzzle | None = None  # without its themes and answers until it is answered
    answer: Choice | None = None
    first_time: Score | None = None
    position: View | None = None  # with its choices, while the answer is shown and the table offers none
    lesson: int | None = None  # the step, from 0
    wanted: Choice | None = None  # by the lesson, now
