"""A person's day at the daily deals, and a group's ranking, as any screen shows them."""

from bisect import bisect_left

from msgspec import Struct

from tichu_core.coach.daily import DEALS, Ranking, Stand, Standing, Wishes, date_of
from tichu_core.present.losses import figure
from tichu_core.present.offer import Offer
from tichu_core.text import Words

_MARKS, _UP_TO = "🟩🟨🟧🟥", (15, 40, 80)  # a deal's mark, by its points lost


class DealInfo(Struct, frozen=True):
    number: int
    mark: str  # a coloured square; an hourglass until it is judged
    lost: str  # empty until then
    score: str
    coach_score: str  # empty until the person's try is over


class RankingRow(Struct, frozen=True):
    place: int
    name: str
    lost: str
    score: str  # empty where some who see it have yet to play
    own: bool = False


class RankingInfo(Struct, frozen=True):
    title: str
    text: str  # the viewer's place, or how many have finished
    rows: tuple[RankingRow, ...]


class DailyInfo(Struct, frozen=True):
    title: str
    date: str
    stand: Stand
    text: str  # how it stands, in a sentence
    table: str  # the id of the table at which it is in play
    columns: tuple[str, str, str]  # the headings for a deal's `lost`, `score` and `coach_score`
    deals: tuple[DealInfo, ...]
    totals: tuple[str, str, str]  # of those columns
    streak: str  # empty under two days
    share: str  # a line that gives nothing away; empty until all is judged
    rankings: tuple[RankingInfo, ...]
    # By name: `play`, `review`, `listed`, `unlisted`, `remind`, `no_reminder`. The front does the work.
    offers: tuple[Offer, ...]


def daily_info(words: Words, it: Standing, wishes: Wishes | None = None, viewer: str = "") -> DailyInfo:
    """`wishes` is None where nothing is ranked, and nobody can be reminded."""
    judged = [each.losses.total for each in it.deals if each.losses is not None]
    date, lost = date_of(it.day).isoformat(), figure(sum(judged)) if judged else ""
    deals = tuple(
        DealInfo(
            at + 1,
            "⏳" if each.losses is None else _MARKS[bisect_left(_UP_TO, each.losses.total)],
            "" if each.losses is None else figure(each.losses.total),
            _signed(each.score),
            _signed(it.coach_scores[at]) if it.coach_scores else "",
        )
        for at, each in enumerate(it.deals)
    )
    marks = "".join(each.mark for each in deals)
    share = words.text("daily.share", date=date, marks=marks, points=lost) + f" 🔥{it.streak}" * (
        it.streak > 1
    )
    text = words.text(f"daily.stand.{it.stand}", deal=len(deals) + 1, deals=DEALS, points=lost)
    if it.stand in (Stand.DONE, Stand.MISSED) and not it.past:
        text += " " + words.text("daily.next")
    return DailyInfo(
        words.text("daily.title"),
        date,
        it.stand,
        text,
        it.table if it.stand is Stand.PLAYING else "",
        (words.text("daily.column.lost"), words.text("daily.column.score"), words.text("daily.column.coach")),
        deals,
        (
            lost,
            _signed(sum(each.score for each in it.deals)),
            _signed(sum(it.coach_scores)) * bool(it.coach_scores),
        ),
        words.text("daily.streak", days=it.streak) if it.streak > 1 else "",
        share if it.stand is Stand.DONE else "",
        tuple(ranking_info(words, each, viewer, scores=True) for each in it.rankings),
        tuple(Offer(name, words.text(f"daily.offer.{name}{more}")) for name, more in _offers(it, wishes)),
    )


def ranking_info(words: Words, it: Ranking, viewer: str = "", *, scores: bool) -> RankingInfo:
    own = next((place for place, entry in it.rows if entry.person == viewer), None)
    return RankingInfo(
        it.title or words.text("daily.everyone"),
        words.text("daily.place" if own else "daily.players", place=own, players=it.players),
        tuple(
            RankingRow(
                place, entry.name, figure(entry.lost), _signed(entry.score) * scores, entry.person == viewer
            )
            for place, entry in it.rows
        ),
    )


def _offers(it: Standing, wishes: Wishes | None) -> list[tuple[str, str]]:
    if it.stand in (Stand.NEW, Stand.PLAYING):
        return [("play", "_on" if it.stand is Stand.PLAYING else "")]
    names = ["review"] if it.deals else []
    if wishes is not None:
        names += [
            "unlisted" if wishes.listed else "listed",
            "remind" if wishes.reminder is None else "no_reminder",
        ]
    return [(name, "") for name in names]


def _signed(score: int) -> str:
    return f"+{score}" if score > 0 else figure(score)
