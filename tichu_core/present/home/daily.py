"""The daily deals, a person's progress, and the coach's review of a game."""

from collections.abc import Sequence

from tichu_core.coach.daily import Stand
from tichu_core.coach.moments import GameReview
from tichu_core.present.daily import DailyInfo, RankingInfo
from tichu_core.present.home.page import Grid, Offer, Page, Row, Section, groups, listed, path, said
from tichu_core.present.losses import ProgressInfo, figure, game_review_lines
from tichu_core.present.practice import retries
from tichu_core.text import Words

DAILY, PROGRESS, REVIEW = "daily", "progress", "review"


def on_home(words: Words, it: DailyInfo) -> Section:
    marks = "".join(deal.mark for deal in it.deals)
    detail = words.text("home.daily.new") if it.stand is Stand.NEW else listed(marks, it.text)
    row = Row(it.title, listed(detail, it.streak), offer=Offer(DAILY, it.title, DAILY))
    return Section("alone", rows=(row,))


def page(words: Words, it: DailyInfo, game: str, yesterday: bool, link: str) -> Page:
    """`game` is the id of the viewer's try, and `link` leads to the bot's deals."""
    here = path(DAILY, "yesterday") if yesterday else DAILY
    offers = {
        one.name: Offer(one.name, one.label, path(REVIEW, game))
        if one.name == "review"
        else Offer(one.name, one.label, action=path(DAILY, one.name), urged=one.name == "play")
        for one in it.offers
    }
    share = Offer("share", words.text("daily.offer.share"), share=f"{it.share}\n{link}".strip(), urged=True)
    first = groups([offers.pop("play", None), share if it.share else None], [offers.pop("review", None)])
    lines = [(f"{deal.number} {deal.mark}", deal.lost, deal.score, deal.coach_score) for deal in it.deals]
    grid = Grid(("", *it.columns), (*lines, ("Σ", *it.totals)), wide=0, own=(len(lines),)) if lines else None
    other = "today" if yesterday else "yesterday"
    turn = Offer(other, words.text(f"daily.offer.{other}"), DAILY if yesterday else path(DAILY, other))
    sections = (
        Section("day", lines=said(it.text, it.streak), grid=grid, offers=first),
        *(_ranking(each, it.columns) for each in it.rankings),
        Section("wishes", offers=groups(*([one] for one in offers.values()), [turn])),
    )
    return Page(here, it.title, sections, it.date)


def progress_on_home(words: Words, it: ProgressInfo | None) -> Section:
    title = words.text("home.progress.title")
    return Section("own", rows=(Row(title, it.text if it else "", offer=Offer(PROGRESS, title, PROGRESS)),))


def progress(words: Words, it: ProgressInfo | None, career: Sequence[str]) -> Page:
    lost = Section(
        "lost", words.text("losses.title"), (words.text("losses.none"), words.text("losses.meaning"))
    )
    sections = [lost]
    if it:
        rows = tuple(Row(area.label, aside=figure(area.points)) for area in it.areas)
        sections = [Section("lost", it.title, (it.text,), rows=rows, notes=(it.meaning,))]
        if it.trend:
            sections.append(
                Section("trend", it.trend_title, chart=(tuple(round(at.mean) for at in it.trend),))
            )
    if career:
        sections.append(Section("career", words.text("home.games.title"), tuple(career)))
    return Page(PROGRESS, words.text("home.progress.title"), tuple(sections))


def career(
    words: Words, games: int, wins: int, tichus: tuple[int, int], grands: tuple[int, int]
) -> list[str]:
    """Each kind of call comes as how many were won, and how many made."""
    calls = {"tichus": tichus, "grands": grands}
    won = [words.text("club.stats.won", wins=wins, games=games, share=wins / games)] if games else []
    return won + [words.text(f"club.stats.{key}", won=a, made=b) for key, (a, b) in calls.items() if b]


def review(words: Words, game: str, it: tuple[GameReview, Sequence[str]] | str, public: bool) -> Page:
    """`it` is the review and the names, or why there is none. A `public` game can be tried again."""
    here = path(REVIEW, game)
    if isinstance(it, str):
        sections = [Section("waiting", lines=(it,))]
    else:
        paragraphs = [tuple(str(each).splitlines()) for each in game_review_lines(words, *it)]
        again = [
            Offer("retry", retry.label, action=path(here, number, retry.place))
            for number, mistake in it[0].mistakes
            for retry in retries(words, [mistake])[:1]
        ]
        sections = [
            Section("review", lines=lines, offers=groups(again[at - 1 : at] if public and at else ()))
            for at, lines in enumerate(paragraphs)
        ]
    return Page(
        here, words.text("losses.game.title"), tuple(sections), back=path("game", game) if public else DAILY
    )


def _ranking(it: RankingInfo, columns: Sequence[str]) -> Section:
    lines = tuple((str(row.place), row.name, row.lost) for row in it.rows)
    own = tuple(at for at, row in enumerate(it.rows) if row.own)
    return Section("ranking", listed(it.title, it.text), grid=Grid(("", "", columns[0]), lines, own=own))
