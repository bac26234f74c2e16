"""Puts the coach's hints and reviews into words. `names` are the seats' own, not yet escaped."""

from collections.abc import Sequence

from tichu_core.coach.facts import Fact
from tichu_core.coach.hints import Hint
from tichu_core.coach.moments import Review, Verdict
from tichu_core.players.partnership import seat_of
from tichu_core.records.notation import RANK_SIGNS
from tichu_core.rules.cards import Cards, is_special, rank_of, spread
from tichu_core.rules.choices import Choice, Give, GiveDragon, Grand, Kind, Pass, Play, Take, Tichu, Wish
from tichu_core.rules.round import Stage
from tichu_core.rules.seats import Seat, others
from tichu_core.table.names import COMPUTER_NAMES, MAX_NAME, distinct, printable
from tichu_core.text.words import Said, Words


def hint_line(words: Words, hint: Hint, names: Sequence[str]) -> Said:
    """`Play 9 9: it fits the trick, and breaks nothing up.`"""
    move = move_words(words, hint.choice, hint.seat, names)
    reason = "practice.hint.lesson" if hint.reason == "lesson" else f"coach.reason.{hint.reason}"
    line = words.say("coach.hint", move=move, reason=words.say(reason))
    if other := hint.runner_up:
        move = move_words(words, other.choice, hint.seat, names)
        key = "call_margin" if hint.otherwise else "runner_up" if other.behind else "runner_up_close"
        if other.behind or not hint.otherwise:
            return words.say(f"practice.hint.{key}", hint=line, move=move, points=other.behind)
    if hint.otherwise is None:
        return line
    return words.say("coach.otherwise", hint=line, move=move_words(words, hint.otherwise, hint.seat, names))


def review_lines(words: Words, review: Review, names: Sequence[str]) -> list[Said]:
    """A paragraph for each mistake, or a line that says there was none; then one for the best decision."""
    names = local_names(words, names)
    lines = [verdict_lines(words, it, names, praise=False) for it in review.mistakes]
    best = [verdict_lines(words, review.best, names, praise=True)] if review.best else []
    return (lines or [words.say("coach.review.clean")]) + best


def local_names(words: Words, names: Sequence[str]) -> list[str]:
    """A record's names, fit to show. It has the computers' in English, and may have blank or equal ones."""
    shown = [printable(name)[:MAX_NAME] or f"({seat})" for seat, name in enumerate(names)]
    for seat, name in enumerate(COMPUTER_NAMES):
        if shown[seat] == name:
            shown[seat] = words.text(f"core.computer.{seat}")
    return distinct(shown)


def verdict_lines(words: Words, verdict: Verdict, names: Sequence[str], *, praise: bool) -> Said:
    view, seat, both = verdict.view, seat_of(verdict.view), (verdict.good, verdict.bad)
    if view.top is not None and view.owner is not None and view.stage in (Stage.TURN, Stage.CLOSING):
        when = words.say("coach.when.follow", name=names[view.owner], play=words.play(view.top))
    else:
        when = words.say(f"coach.when.{view.stage}")
    good, bad = (
        words.say("coach.move.no_call")
        if it is None and Tichu() in both
        else move_words(words, it, seat, names)
        for it in both
    )
    return words.say(
        "coach.review.best" if praise else "coach.review.mistake",
        points=verdict.points,
        when=when,
        hand=hand_words(words, view.hand),
        good=good,
        bad=bad,
        why=fact_lines(words, verdict.reasons, names),
    )


def fact_lines(words: Words, facts: Sequence[Fact], names: Sequence[str]) -> Said:
    said = (
        words.say(f"coach.fact.{it.key}", name="" if it.seat is None else names[it.seat], **it.numbers)
        for it in facts
    )
    return Said(" ".join(said))


def hand_words(words: Words, cards: Cards) -> Said:
    """Ranks alone, to fit a line."""
    signs = (words.card(it) if is_special(it) else RANK_SIGNS[rank_of(it)] for it in spread(cards))
    return Said(" ".join(signs))


def move_words(words: Words, choice: Choice | None, seat: Seat, names: Sequence[str]) -> Said:
    match choice:
        case None:
            return words.say("coach.move.wait")
        case Grand(call):
            return words.say("coach.move.grand" if call else "coach.move.no_call")
        case Give(cards):
            gifts = (
                words.say("coach.move.gift", card=words.card(card), name=names[to])
                for card, to in zip(cards, others(seat), strict=True)
            )
            return words.say("coach.move.give", gifts=Said(", ".join(gifts)))
        case Play(kind=Kind.BOMB):
            return words.say("coach.move.bomb", cards=words.cards(choice, suits=choice.size > 4))
        case Play():
            return words.say("coach.move.play", cards=words.cards(choice, suits=False))
        case Wish(rank):
            return words.say("coach.move.wish" if rank else "coach.move.no_wish", rank=rank)
        case GiveDragon(to):
            return words.say("coach.move.give_dragon", name=names[to])
        case Pass() | Take() | Tichu():
            return words.say(f"coach.move.{choice.__struct_config__.tag}")
