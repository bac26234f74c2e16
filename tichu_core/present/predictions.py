"""Spectators' predictions of a call and of the winner, and their tally. A prediction cannot be changed."""

from collections import Counter
from typing import TypeAlias

from msgspec import Struct

from tichu_core.rules.refusal import Refusal
from tichu_core.rules.seats import SEATS, Seat
from tichu_core.table.state import Status
from tichu_core.table.view import TableView

MOST_PREDICTORS = 5000  # at one table
CALL_OPEN = 7  # a call can be predicted while everyone holds this many cards
WINNER_OPEN = 80  # and the winner while neither team's chance is above this


class Question(Struct, frozen=True):
    game: int
    round: int = 0  # 0 in the question of the winner
    seat: Seat = 0  # the caller's

    def choice(self, answer: int) -> str:
        """Names an answer, and only for this game and round. It fits a button's data."""
        return f"{self.game}.{self.round}.{self.seat}.{answer}"


Answer: TypeAlias = tuple[Question, int]


class Verdict(Struct, frozen=True):
    question: Question
    right: int
    asked: int


def open_questions(table: TableView, chance: int) -> list[Question]:
    """Answer 0 is that the call is made, or that team 0 wins."""
    game = table.game
    if game is None or table.status is not Status.PLAYING:
        return []
    early = min(game.counts) >= CALL_OPEN
    calls = [Question(table.games, len(game.sheet) + 1, seat) for seat in SEATS if early and game.calls[seat]]
    return [*calls, *([Question(table.games)] if max(chance, 100 - chance) <= WINNER_OPEN else [])]


class Predictions:
    """Those of one game."""

    def __init__(self) -> None:
        self.answers: dict[Question, dict[str, int]] = {}
        self.verdicts: list[Verdict] = []  # of the latest round that had any, and of the game
        self.scores: Counter[str] = Counter()  # right answers, by viewer
        self.names: dict[str, str] = {}

    def chosen(self, table: TableView, chance: int, viewer: str, choice: str) -> Answer:
        """What a viewer means by a choice, if they may make it now. Raises `Refusal`."""
        options = {
            it.choice(answer): (it, answer) for it in open_questions(table, chance) for answer in (0, 1)
        }
        if choice not in options or (viewer not in self.names and len(self.names) >= MOST_PREDICTORS):
            raise Refusal("prediction_closed")
        question, answer = options[choice]
        if self.answers.get(question, {}).get(viewer, answer) != answer:
            raise Refusal("already_predicted")
        return question, answer

    def add(self, viewer: str, name: str, question: Question, answer: int) -> None:
        self.answers.setdefault(question, {})[viewer] = answer
        self.names[viewer] = name

    def settle(self, table: TableView) -> None:
        """A call is settled only at its round's end, when the players may see the tally too."""
        game, verdicts = table.game, []
        if game is None:
            return
        for question in list(self.answers):
            if not question.round and game.winner is not None:
                truth = game.winner
            elif 0 < question.round <= len(game.sheet):
                truth = int(game.sheet[question.round - 1].out[0] != question.seat)
            else:
                continue
            answers = self.answers.pop(question)
            right = [viewer for viewer, answer in answers.items() if answer == truth]
            self.scores.update(right)
            verdicts.append(Verdict(question, len(right), len(answers)))
        latest = max((it.question.round for it in verdicts), default=0)
        self.verdicts = [it for it in verdicts if it.question.round in (0, latest)] or self.verdicts
