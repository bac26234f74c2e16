"""What spectators are shown beside the table. It is the same for all of them."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct

from tichu_core.present.commentary import Commentary, Moment
from tichu_core.present.predictions import Predictions, Question, open_questions
from tichu_core.rules.cards import (
    ACE,
    DECK,
    DRAGON,
    KING,
    PHOENIX,
    Cards,
    count,
    gather,
    holds,
    of_rank,
    points,
)
from tichu_core.rules.choices import GRAND_STAKE, Play
from tichu_core.rules.seats import PerSeat, Score
from tichu_core.rules.view import View
from tichu_core.table.events import Event
from tichu_core.table.view import TableView
from tichu_core.text import Words

CHEERS = {"clap": "👏", "wow": "😮", "fire": "🔥", "ouch": "😱"}
_HIGH = gather((DRAGON, PHOENIX)) | of_rank(DECK, ACE) | of_rank(DECK, KING)


class Response(Struct, frozen=True):
    """A button for spectators, with how many have pressed it."""

    choice: str  # for `Audience.respond`
    label: str
    count: int


class Prediction(Struct, frozen=True):
    question: str
    answers: tuple[Response, ...]


class Broadcast(Struct, frozen=True):
    points: Score  # in the tricks that each team has taken in this round
    chances: Score  # in percent
    moved: int  # team 0's chance, since this round's deal
    timeline: tuple[int, ...]  # team 0's chance after each trick
    facts: tuple[str, ...]  # the chances, the points and the high cards gone, as sentences
    moments: tuple[str, ...]  # the latest last
    # The rest is the spectators' own: during a round it must not be shown where a player can see it.
    cheers: tuple[Response, ...] = ()
    predictions: tuple[Prediction, ...] = ()
    tally: tuple[str, ...] = ()


def broadcast(
    words: Words, table: TableView, commentary: Commentary, predictions: Predictions, cheers: Counter[str]
) -> Broadcast:
    game, names, chance = table.game, words.names(table), commentary.chance
    assert game is not None
    taken = (points(game.taken[0] | game.taken[2]), points(game.taken[1] | game.taken[3]))
    moved = chance - commentary.at_deal
    key = "moved" if moved else "chances"
    facts = [
        words.text(
            f"present.broadcast.{key}",
            a=chance,
            b=100 - chance,
            was=commentary.at_deal,
            other=100 - commentary.at_deal,
        )
    ]
    if game.history and game.result is None:
        facts.append(words.text("present.broadcast.points", a=taken[0], b=taken[1]))
        if gone := _HIGH & sum([it.choice.cards for it in game.history if type(it.choice) is Play]):
            facts.append(_gone(words, gone))
    return Broadcast(
        *(taken, (chance, 100 - chance), moved, commentary.timeline, tuple(facts)),
        tuple(_moment(words, names, it) for it in commentary.moments),
        tuple(Response(name, sign, cheers[name]) for name, sign in CHEERS.items()),
        tuple(_prediction(words, names, it, predictions) for it in open_questions(table, chance)),
        tuple(_tally(words, names, game, predictions)) if predictions.names else (),
    )


@lru_cache(maxsize=4096)
def _gone(words: Words, played: Cards) -> str:
    return words.text("present.broadcast.gone", cards=", ".join(_high_cards(words, played)))


def _high_cards(words: Words, played: Cards) -> Iterator[str]:
    yield from (words.card(card) for card in (DRAGON, PHOENIX) if holds(played, card))
    for rank in (ACE, KING):
        if gone := count(of_rank(played, rank)):
            yield words.text("present.broadcast.of_rank", rank=rank, count=gone)


@lru_cache(maxsize=8192)
def _moment(words: Words, names: PerSeat[str], moment: Moment | Event) -> str:
    if not isinstance(moment, Moment):
        return str(words.event(moment, names))
    return words.text(
        f"present.moment.{moment.key}",
        name=names[moment.seat],
        team=words.team(names, moment.seat % 2),
        call=words.text("core.grand" if moment.number == GRAND_STAKE else "core.tichu"),
        points=moment.number,
    )


def _question(words: Words, names: PerSeat[str], question: Question) -> str:
    return words.text(
        "present.predict.call" if question.round else "present.predict.winner", name=names[question.seat]
    )


def _prediction(
    words: Words, names: PerSeat[str], question: Question, predictions: Predictions
) -> Prediction:
    answers = list(predictions.answers.get(question, {}).values())
    return _counted(words, names, question, (answers.count(0), answers.count(1)))


@lru_cache(maxsize=4096)  # it stays the same through most moves
def _counted(words: Words, names: PerSeat[str], question: Question, counts: tuple[int, int]) -> Prediction:
    labels = [
        words.text(f"present.predict.{key}", name=names[question.seat])
        if question.round
        else str(words.team(names, at))
        for at, key in enumerate(("made", "failed"))
    ]
    answers = (Response(question.choice(at), label, counts[at]) for at, label in enumerate(labels))
    return Prediction(_question(words, names, question), tuple(answers))


def _tally(words: Words, names: PerSeat[str], game: View, predictions: Predictions) -> Iterator[str]:
    for verdict in predictions.verdicts:
        question = _question(words, names, verdict.question)
        yield words.text(
            "present.predict.verdict", question=question, right=verdict.right, asked=verdict.asked
        )
    named = [
        f"{name} {score}"
        for viewer, score in predictions.scores.most_common(3)
        if (name := predictions.names[viewer])
    ]
    if named and game.winner is not None:
        yield words.text("present.predict.best", names=", ".join(named))
