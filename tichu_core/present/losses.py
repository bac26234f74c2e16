"""Points lost in words: of a round, of a game, and over a person's last rounds."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from tichu_core.coach.losses import Area, Losses
from tichu_core.coach.moments import GameReview
from tichu_core.coach.progress import Average, Progress
from tichu_core.coach.wording import local_names, verdict_lines
from tichu_core.text import Said, Words


class AreaInfo(Struct, frozen=True):
    name: Area
    label: str
    points: float  # lost in a round


class ProgressInfo(Struct, frozen=True):
    title: str
    figure: str  # `33 ± 6`
    text: str  # the same as a sentence
    meaning: str  # what points lost are, for one who has not met them
    areas: tuple[AreaInfo, ...]
    areas_line: str
    trend: tuple[Average, ...]  # the earliest first; none until there are two
    trend_title: str


def figure(points: float) -> str:
    return str(round(points)).replace("-", "−")


def lost_line(words: Words, losses: Losses | None) -> Said:
    """For a round's summary. None is a round that does not count."""
    if losses is None:
        return words.say("losses.not_counted")
    total, areas = lost_parts(words, losses)
    return Said(f"{total} ({areas})") if areas else total


def lost_parts(words: Words, losses: Losses | None) -> tuple[Said, str]:
    """The same as a few words, and the rest, for where room is short."""
    if losses is None:
        return words.say("losses.round", points="–"), words.text("losses.not_counted")
    areas = _areas(words, {area: losses.of(area) for area in Area if losses.of(area)})
    return words.say("losses.round", points=figure(losses.total)), areas


def game_review_lines(words: Words, review: GameReview, names: Sequence[str]) -> list[Said]:
    """Paragraphs: the whole game's points lost, and then its costliest decisions."""
    counted = [it for number, it in review.losses.items() if number not in review.helped]
    total, names = sum(counted, Losses()), local_names(words, names)
    each = (
        f"({figure(it.total)})" if number in review.helped else figure(it.total)
        for number, it in review.losses.items()
    )
    summary = [
        lost_line(words, total) if counted else "",
        words.say("losses.game.rounds", points=" · ".join(each)) if len(review.losses) > 1 else "",
        words.say("losses.game.helped" if len(review.losses) > 1 else "losses.not_counted")
        if review.helped
        else "",
    ]
    mistakes = [
        words.say("losses.game.mistake", round=number, text=verdict_lines(words, it, names, praise=False))
        for number, it in review.mistakes
    ]
    return [Said("\n".join(filter(None, summary))), *(mistakes or [words.say("coach.review.clean")])]


def progress_info(words: Words, progress: Progress) -> ProgressInfo:
    average = progress.average
    shown = f"{figure(average.mean)} ± {figure(average.error)}"
    return ProgressInfo(
        words.text("losses.title"),
        shown,
        words.text("losses.average", points=shown, rounds=average.rounds),
        words.text("losses.meaning"),
        tuple(AreaInfo(it, words.text(f"losses.area.{it}"), round(progress.areas[it], 1)) for it in Area),
        _areas(words, progress.areas),
        progress.trend,
        words.text("losses.trend", rounds=average.rounds),
    )


def _areas(words: Words, points: Mapping[Area, float]) -> str:
    return " · ".join(f"{words.text(f'losses.area.{it}')} {figure(points[it])}" for it in points)
