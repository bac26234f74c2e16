"""What a practice table shows beside the cards: a puzzle and its answer, or what the lesson teaches."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from tichu_core.coach.facts import facts
from tichu_core.coach.hints import explained
from tichu_core.coach.lesson import STEPS
from tichu_core.coach.moments import Verdict, place_of
from tichu_core.coach.puzzles import numbers, shipped
from tichu_core.coach.wording import fact_lines, hand_words, hint_line, move_words
from tichu_core.players.suggestions import suggested_gift
from tichu_core.players.tracker import tracked
from tichu_core.present.offer import Offer
from tichu_core.records.numbers import read_number
from tichu_core.records.vocabulary import plain
from tichu_core.rules.cards import DECK, holds
from tichu_core.rules.choices import Give, Tichu
from tichu_core.rules.refusal import Refusal
from tichu_core.rules.seats import others
from tichu_core.rules.shortlist import alike
from tichu_core.rules.view import View
from tichu_core.table.commands import Practise
from tichu_core.table.exercise import PLAYER, Exercise, Phase, PracticeView, Puzzle, Theme
from tichu_core.table.view import TableView
from tichu_core.text import LANGUAGES, Words

MOST_ANSWERS = 3  # that are shown, besides the player's own


class Line(Struct, frozen=True):
    kind: str  # task, cards, best, other, why, themes, lesson or note
    text: str


class PracticeInfo(Struct, frozen=True):
    title: str
    lines: tuple[Line, ...]
    offers: tuple[Offer, ...]  # which are among the table's actions too; the likeliest first


class Retry(Struct, frozen=True):
    """An offer to try a finished round again."""

    label: str
    place: int  # among the round's `positions`


def retries(words: Words, mistakes: Sequence[Verdict]) -> tuple[Retry, ...]:
    """Beside a review: from before each mistake, and from the deal."""
    return (*(retry(words, it) for it in mistakes), Retry(words.text("practice.offer.deal_again"), 0))


def retry(words: Words, mistake: Verdict) -> Retry:
    """A round's positions have no moment before a call that was made in the exchange, but the deal."""
    early_call = mistake.view.got is None and mistake.bad == Tichu()
    place = 0 if early_call else place_of(mistake) - 1
    return Retry(words.text("practice.offer.retry", points=mistake.points), place)


def practice(words: Words, table: TableView) -> PracticeInfo | None:
    if (seen := table.practice) is None or table.game is None:
        return None
    lines = _lines(words, table, seen, table.game)
    return PracticeInfo(_title(words, seen), tuple(lines), practice_offers(words, table))


def practice_offers(words: Words, table: TableView) -> tuple[Offer, ...]:
    if (seen := table.practice) is None or table.closed:
        return ()
    return tuple(
        Offer(it.value, words.text(f"practice.offer.{it}"), Practise(it, seen.mark)) for it in seen.controls
    )


def offered_gift(table: TableView) -> Give:
    """The exchange that a screen begins with."""
    assert table.game is not None
    wanted = table.practice and table.practice.wanted
    return wanted if isinstance(wanted, Give) else suggested_gift(table.game)


def verdict(seen: PracticeView) -> str:
    """Of a puzzle that is answered: a key under `practice.prompt`."""
    assert seen.puzzle is not None
    if seen.answer is None:
        return "shown"
    return "solved" if alike(seen.answer, seen.puzzle.answers[0].choice) else "missed"


def puzzle_named(words: Words, text: str) -> Exercise | Theme | None:
    """What someone typed after asking for a puzzle: a number, a theme in any language, or nothing.

    Raises `Refusal`.
    """
    if not (name := _squeezed(text[:80])):
        return None
    if (number := read_number(text.strip().lstrip("#＃"))) in numbers():
        return shipped(number or 0)
    for theme in Theme:
        names = (theme.value, *(Words(it).text(f"practice.theme.{theme}") for it in LANGUAGES))
        if name in map(_squeezed, names):
            return theme
    raise Refusal("practice.refusal.no_puzzle", count=len(numbers()), themes=_themes(words, tuple(Theme)))


def _squeezed(name: str) -> str:
    return "".join(filter(str.isalnum, plain(name)))


def _title(words: Words, seen: PracticeView) -> str:
    if seen.lesson is not None:
        return words.text("practice.title.lesson", step=seen.lesson + 1, steps=len(STEPS))
    if (puzzle := seen.puzzle) is None:
        return words.text("practice.title.again")
    name = words.text(f"practice.title.{'puzzle' if puzzle.number else 'mistake'}", number=puzzle.number)
    return f"{name} · {words.text(f'practice.difficulty.{puzzle.difficulty}')}"


def _lines(words: Words, table: TableView, seen: PracticeView, game: View) -> Iterator[Line]:
    if seen.lesson is not None:
        ours, theirs = game.totals
        yield Line("lesson", words.text(f"coach.lesson.{STEPS[seen.lesson]}", ours=ours, theirs=theirs))
    elif seen.phase is Phase.ASKED:
        yield from _cards_known(words, table, game)
        yield Line("task", words.text("practice.line.task"))
    elif seen.phase is Phase.ANSWERED and seen.puzzle and seen.position:
        yield from _answer(words, table, seen, seen.puzzle, seen.position)
    elif game.result and seen.first_time:
        now, then = (f"{a} : {b}" for a, b in (game.result.tally.score, seen.first_time))
        yield Line("note", words.text("practice.line.compared", now=now, then=then))


def _cards_known(words: Words, table: TableView, game: View) -> Iterator[Line]:
    """What a player who had been there from the deal could have kept in mind."""
    unseen, names = DECK & ~game.hand & ~tracked(game).played, words.names(table)
    yield Line("cards", words.text("practice.line.unseen", cards=hand_words(words, unseen)))
    given = zip(others(PLAYER), game.gave or (), strict=False)
    if held := [f"{hand_words(words, 1 << card)} → {names[to]}" for to, card in given if holds(unseen, card)]:
        yield Line("cards", words.text("practice.line.given", cards=", ".join(held)))


def _answer(words: Words, table: TableView, seen: PracticeView, puzzle: Puzzle, game: View) -> Iterator[Line]:
    names, (best, *rest) = words.names(table), puzzle.answers
    yield Line("best", str(hint_line(words, explained(game, best.choice), names)))
    rival = rest[0]
    for place, other in enumerate(rest, 2):
        line = words.text(
            "practice.line.other", move=move_words(words, other.choice, PLAYER, names), points=other.behind
        )
        if alike(other.choice, seen.answer):
            rival = other
            yield Line("other", words.text("practice.line.yours", line=line))
        elif place <= MOST_ANSWERS:
            yield Line("other", line)
    if why := [it for it in facts(game, best.choice, rival.choice) if it.key != "plays_needed"]:
        yield Line("why", str(fact_lines(words, why, names)))
    yield Line("themes", words.text("practice.line.themes", themes=_themes(words, puzzle.themes)))


def _themes(words: Words, themes: tuple[Theme, ...]) -> str:
    return ", ".join(words.text(f"practice.theme.{it}") for it in themes)
