"""A person's day at the daily deals, and a group's ranking."""

from typing import cast
from urllib.parse import quote, urlencode

from telegram_front.buttons import actions
from telegram_front.render.buttons import Buttons, keyboard, short
from telegram_front.render.words import ChatWords, escape, lines, listed, paragraphs
from telegram_front.transport import Button, Content
from tichu_core.coach.daily import Ranking, Standing, Wishes, date_of
from tichu_core.present import Offer
from tichu_core.present.daily import DailyInfo, RankingInfo, daily_info, ranking_info

_TOP = 5  # rows of each of a person's rankings, so that eight groups' fit a message
_MEDALS = "🥇🥈🥉"
_ICONS = {"review": "🔍 ", "remind": "🔔 ", "no_reminder": "🔕 "}


def introduction(words: ChatWords, day: int) -> str:
    return lines(_heading(words, day), words.say("daily.about"))


def reminder(words: ChatWords) -> Content:
    button = Buttons(words)
    play = button.plain(words.plain.text("daily.offer.play"), actions.Command("daily"), "primary")
    stop = button.plain("🔕 " + words.plain.text("daily.offer.no_reminder"), actions.Daily("no_reminder"))
    return Content(f"📅 {words.say('daily.reminder')}", keyboard([[play], [stop]]))


def own_day(words: ChatWords, it: Standing, wishes: Wishes, person: str, today: int, link: str) -> Content:
    info = daily_info(words.plain, it, wishes, person)
    text = paragraphs(
        lines(_heading(words, it.day), escape(info.text), info.streak and f"🔥 {escape(info.streak)}"),
        _deals(info),
        *(_ranking(each, _TOP) for each in info.rankings),
        info.share and f"<code>{escape(info.share)}</code>",
    )
    address = f"https://t.me/share/url?{urlencode({'url': link, 'text': info.share}, quote_via=quote)}"
    share = Button(words.plain.text("daily.offer.share"), url=address) if info.share else None
    offers = [[_offer(words, each, it)] for each in info.offers]
    return Content(text, keyboard([*offers[:1], [share, _other_day(words, it.day, today)], *offers[1:]]))


def group_day(
    words: ChatWords, ranking: Ranking, day: int, today: int, *, closed: bool, evenings: str, link: str
) -> Content:
    """Scores would tell those who have yet to play what the cards are like, so they wait for the close."""
    info = ranking_info(words.plain, ranking, scores=closed)
    text = paragraphs(
        introduction(words, day),
        _ranking(info, len(info.rows)) if info.rows else words.say("daily.nobody"),
        evenings and f"<i>{evenings}</i>",
    )
    switch: actions.DailyWish = "no_evenings" if evenings else "evenings"
    rows = [
        [Button(words.plain.text("daily.offer.play"), url=link, style="primary")],
        [_other_day(words, day, today)],
        [Buttons(words).plain(words.plain.text(f"daily.offer.{switch}"), actions.Daily(switch, day))],
    ]
    return Content(text, keyboard(rows))


def _heading(words: ChatWords, day: int) -> str:
    return f"📅 <b>{words.say('daily.title')}</b> · {date_of(day)}"


def _deals(info: DailyInfo) -> str:
    rows = [(it.mark, it.lost, it.score, it.coach_score) for it in info.deals]
    rows += [("🟰", *info.totals)] * (len(rows) > 1)
    shown = (f"{mark}<code>{lost:>5}{own:>7}{coach:>7}</code>" for mark, lost, own, coach in rows)
    return lines(f"<i>{listed(map(escape, info.columns))}</i>", *shown) if rows else ""


def _ranking(info: RankingInfo, most: int) -> str:
    rows = []
    for it in (it for at, it in enumerate(info.rows) if at < most or it.own):
        place = _MEDALS[it.place - 1] if it.place <= len(_MEDALS) else f"{it.place}."
        name = escape(short(it.name, 18))
        rows.append(
            f"{place} {f'<u>{name}</u>' if it.own else name}  <b>{it.lost}</b>{it.score and f' ({it.score})'}"
        )
    return lines(f"<b>{escape(short(info.title, 28))}</b> · {escape(info.text)}", *rows)


def _offer(words: ChatWords, offer: Offer, it: Standing) -> Button:
    label = _ICONS.get(offer.name, "") + offer.label
    if offer.name == "play":
        return Buttons(words).plain(label, actions.Command("daily"), "primary")
    if offer.name == "review":
        return Buttons(words, it.table).plain(label, actions.Review(1, actions.WHOLE_GAME), "primary")
    return Buttons(words).plain(label, actions.Daily(cast(actions.DailyWish, offer.name), it.day))


def _other_day(words: ChatWords, day: int, today: int) -> Button:
    name, other = ("yesterday", today - 1) if day == today else ("today", today)
    return Buttons(words).plain(words.plain.text(f"daily.offer.{name}"), actions.Daily("show", other))
