"""A career, the rankings and past games."""

import time
from collections.abc import Sequence

from msgspec.structs import astuple, replace

from telegram_front.club.actions import Forget, Ranking, Top
from telegram_front.club.wording import MEDALS, button, choice, say
from telegram_front.pictures import past_chart_picture, trend_picture
from telegram_front.render.buttons import keyboard
from telegram_front.render.words import ChatWords, escape, lines, paragraphs
from telegram_front.transport import Button, Content, Document
from tichu_core.club.commands import Events
from tichu_core.present.losses import ProgressInfo
from tichu_core.records.writing import write_tch
from tichu_core.rules.seats import team_of
from tichu_core.store.history import PastGame
from tichu_core.store.ratings import PROVISIONAL_GAMES, Rating
from tichu_core.store.statistics import Career, Totals, WinLoss
from tichu_core.table.current import Unrated
from tichu_core.table.names import distinct
from tichu_core.table.pace import DAY, HOUR
from tichu_core.text import Said

_RANKINGS: tuple[Ranking, ...] = ("ratings", "season", "pairs")


def career(
    words: ChatWords,
    name: str,
    it: Career,
    computers: Totals,
    rivals: Sequence[WinLoss],
    rating: Rating | None,
    progress: ProgressInfo | None = None,
) -> Content:
    if not it.games:
        heading = say(words, "stats.heading" if progress else "stats.none", name=name)
        return Content(paragraphs(heading, _points_lost(progress)))
    people = Totals(*(max(0, all - part) for all, part in zip(astuple(it), astuple(computers), strict=False)))
    partner = it.best_partner
    rivalries = [
        say(words, "stats.rival", name=each.names[0], wins=each.wins, losses=each.games - each.wins)
        for each in rivals
    ]
    return Content(
        paragraphs(
            lines(
                say(words, "stats.heading", name=name),
                "" if rating is None else say(words, "stats.rating", points=_points(rating)),
                say(words, "top.provisional", games=PROVISIONAL_GAMES)
                if rating and rating.provisional
                else "",
                say(words, "stats.partner", name=partner.name, wins=partner.wins, games=partner.games)
                if partner
                else "",
            ),
            _points_lost(progress),
            _totals(words, "stats.people", people),
            _totals(words, "stats.computers", computers),
            lines(say(words, "stats.rivals"), *rivalries) if rivals else "",
        )
    )


def ranking(words: ChatWords, shown: Top, rows: Sequence[Rating | WinLoss], size: int) -> Content:
    """`rows` run from the top to one past this page."""
    merits = [
        (not it.provisional, it.points) if isinstance(it, Rating) else (2 * it.wins - it.games, it.wins)
        for it in rows
    ]
    entries = []
    for it, merit in list(zip(rows, merits, strict=True))[shown.page * size :][:size]:
        place = 1 + sum(other > merit for other in merits)
        facts = {"place": MEDALS.get(place, f"{place}."), "wins": it.wins, "losses": it.games - it.wins}
        if isinstance(it, Rating):
            entries.append(say(words, "top.rating", name=it.name, points=_points(it), **facts))
        else:
            entries.append(say(words, "top.record", name=" & ".join(it.names), **facts))
    heading = say(words, f"top.{shown.ranking}")
    unsure = any(isinstance(it, Rating) and it.provisional for it in rows[shown.page * size :][:size])
    notes = lines(
        say(words, "top.provisional", games=PROVISIONAL_GAMES) if unsure else "", say(words, "top.rules")
    )
    text = paragraphs(lines(heading, *entries or [say(words, "top.none")]), notes)
    return with_tabs(words, text, shown, len(rows) > (shown.page + 1) * size)


def with_tabs(
    words: ChatWords, text: str, shown: Top, more: bool, earlier: int = 0, later: int = 0
) -> Content:
    buttons: list[list[Button | None]] = [
        [choice(words.plain.say(f"club.button.top_{it}"), Top(it), it == shown.ranking) for it in _RANKINGS],
        [button(words, "events", Events())],
        [
            button(words, "higher", replace(shown, page=shown.page - 1)) if shown.page else None,
            button(words, "lower", replace(shown, page=shown.page + 1)) if more else None,
        ],
        [
            button(words, "earlier_season", Top("season", season=earlier)) if earlier else None,
            button(words, "later_season", Top("season", season=later)) if later else None,
        ],
    ]
    return Content(text, keyboard(buttons))


def games(
    words: ChatWords, numbered: list[tuple[int, PastGame]], voided: set[str], person: str | None, now: float
) -> str:
    """A list of games: a person's own, or with None a group's."""
    if not numbered:
        return say(words, "history.none")
    entries = [
        lines(
            say(
                words,
                "history.entry",
                number=number,
                outcome=say(words, "history.voided") if game.id in voided else _outcome(words, game, person),
                ago=_ago(words, now - game.ended),
            ),
            _score(words, game),
        )
        for number, game in numbered
    ]
    return paragraphs(say(words, "history.heading"), *entries, say(words, "history.open"))


async def trend(it: ProgressInfo) -> Content:
    return Content(escape(it.trend_title), photo=await trend_picture(it))


def _points_lost(it: ProgressInfo | None) -> str:
    if it is None:
        return ""
    return lines(f"🎯 <b>{escape(it.text)}</b>", escape(it.areas_line), f"<i>{escape(it.meaning)}</i>")


async def chart(words: ChatWords, game: PastGame) -> Content:
    return Content(_score(words, game), photo=await past_chart_picture(words, _names(words, game), game))


def record(words: ChatWords, game: PastGame, replay: Button, more: Button | None) -> Content:
    name = time.strftime("tichu-%Y%m%d-%H%M.tch", time.gmtime(game.ended))
    document = Document(name, write_tch(game.rounds, game).encode())
    return Content(
        say(words, "history.record", rounds=len(game.rounds)), keyboard([[replay], [more]]), document=document
    )


def forget_question(words: ChatWords, private: bool) -> Content:
    if not private:
        return Content(say(words, "forget.elsewhere"))
    answers = button(words, "forget", Forget(True), "danger"), button(words, "keep", Forget(False))
    return Content(say(words, "forget.ask"), (answers,))


def _points(it: Rating) -> str:
    return str(it.points) + "?" * it.provisional


def _totals(words: ChatWords, heading: str, it: Totals) -> str:
    if not it.games:
        return ""
    calls = (("tichus", it.tichus_won, it.tichus), ("grands", it.grands_won, it.grands))
    return lines(
        say(words, heading),
        say(words, "stats.won", wins=it.wins, games=it.games, share=it.wins / it.games),
        *(say(words, f"stats.{key}", won=won, made=made) for key, won, made in calls if made),
        say(words, "stats.double_victories", count=it.double_victories, rounds=it.rounds),
    )


def _names(words: ChatWords, game: PastGame) -> list[str]:
    return distinct([name or words.say(f"core.computer.{seat}") for seat, name in enumerate(game.names)])


def _score(words: ChatWords, game: PastGame) -> str:
    names = _names(words, game)
    return "\n".join(
        say(
            words,
            "history.winners" if team == game.winner else "history.team",
            team=words.team(names, team),
            points=game.totals[team],
        )
        for team in sorted((0, 1), key=lambda team: -game.totals[team])
    )


def _outcome(words: ChatWords, game: PastGame, person: str | None) -> Said:
    if game.daily:
        return words.say("daily.title")
    if game.unrated is Unrated.DUPLICATE:
        return words.say("duplicate.name")
    if game.winner is None:
        return say(words, "history.unfinished")
    if person is None or person not in game.persons:
        return say(words, "history.rounds", rounds=len(game.rounds))
    won = team_of(game.persons.index(person)) == game.winner
    return say(words, "history.victory" if won else "history.defeat")


def _ago(words: ChatWords, seconds: float) -> Said:
    if seconds < HOUR:
        return say(words, "history.just_now")
    if seconds < DAY:
        return say(words, "history.hours_ago", n=int(seconds // HOUR))
    return say(words, "history.days_ago", n=int(seconds // DAY))
