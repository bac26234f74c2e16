"""What a viewer may do at a table, besides playing cards and acting on one seat."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from msgspec.structs import replace

from tichu_core.present.offer import Offer, confirmed, offer, weighed
from tichu_core.present.practice import practice_offers
from tichu_core.present.prompt import is_asked
from tichu_core.rules.choices import GRAND_STAKE, TICHU_STAKE, Grand, Tichu
from tichu_core.rules.seats import partner_of
from tichu_core.rules.view import View
from tichu_core.table import commands as do
from tichu_core.table.source import Kind
from tichu_core.table.state import Status, VoteKind
from tichu_core.table.view import TableView
from tichu_core.text import Words

_CALLS = ("grand", Grand(True), GRAND_STAKE), ("tichu", Tichu(), TICHU_STAKE)


def may_hint(table: TableView) -> bool:
    return table.hints and is_asked(table)


def may_review(table: TableView) -> bool:
    """A finished round is public, so its review is on offer even where hints are not."""
    return table.seat is not None and has_record(table)


def has_record(table: TableView) -> bool:
    """And so a replay."""
    return table.game is not None and bool(table.game.sheet) and not (table.hidden or table.practice)


def actions(words: Words, table: TableView) -> tuple[Offer, ...]:
    if table.practice and table.game:
        return tuple(_in_practice(words, table, table.game))
    found = list(_way_back(words, table))
    found += _in_lobby(words, table) if table.status is Status.LOBBY else _in_game(words, table)
    if may_hint(table):
        found.append(offer(words, "hint"))
    if may_review(table):
        found.append(offer(words, "review"))
    found += _after_the_game(words, table)
    if has_record(table):
        found.append(offer(words, "record"))
    if table.seat is not None and not table.closed:
        found += _open_hands(words, table)
        found.append(offer(words, "auto_pass", do.AutoPass(not table.auto_pass)))
        found.append(_leave(words, table))
    return tuple(found)


def actions_after_move(
    words: Words, table: TableView, kept: dict[bool, tuple[Offer, ...]]
) -> tuple[Offer, ...]:
    """As `actions`. Plain moves change only the calls and the hint, so the others are `kept`, by the hint."""
    if table.game is None or table.practice or table.carried_here or table.carried_before:
        return actions(words, table)
    if (hint := may_hint(table)) not in kept:
        kept[hint] = tuple(it for it in actions(words, table) if not isinstance(it.request, do.Choose))
    may_call = table.game.choices and table.status is Status.PLAYING
    return (*_calls(words, table, table.game), *kept[hint]) if may_call else kept[hint]


def offered(offers: Iterable[Offer], name: str) -> Offer | None:
    return next((it for it in offers if it.name == name), None)


def _in_practice(words: Words, table: TableView, game: View) -> Iterator[Offer]:
    """Nothing is lost by leaving, so that is not asked about."""
    yield from _calls(words, table, game)
    yield from practice_offers(words, table)
    if may_hint(table):
        yield offer(words, "hint")
    if not table.closed:
        yield offer(words, "leave", do.Leave())


def _after_the_game(words: Words, table: TableView) -> Iterator[Offer]:
    """One who has played the daily deals has seen them, so their review need not wait for the others."""
    if table.seat is None or table.game is None or table.status is Status.PLAYING or not table.game.sheet:
        return
    if table.kind is Kind.DAILY:
        yield Offer("game_review", words.text("daily.offer.review"))
        yield Offer("daily_result", words.text("daily.offer.result"))
    elif may_review(table) and len(table.game.sheet) > 1:
        yield Offer("game_review", words.text("losses.game.offer"))


def _way_back(words: Words, table: TableView) -> Iterator[Offer]:
    if table.seat is None or not (table.carried_here or table.carried_before):
        return
    playing, hand_back = table.status is Status.PLAYING, confirmed(words, "hand_back", do.HandBack(True))
    if table.has_game_file or table.closed:
        yield offer(words, "game_file")
        if playing and table.handed_back:
            yield confirmed(words, "keep_here", do.HandBack(False))
    elif table.carried_before:
        question, meaning = (words.text(f"present.{it}.hand_back_earlier") for it in ("question", "meaning"))
        yield replace(hand_back, question=question, meaning=meaning)
    else:
        yield hand_back if playing else offer(words, "hand_back", do.HandBack(True))


def _in_lobby(words: Words, table: TableView) -> Iterator[Offer]:
    if table.may_begin and not any(it and it.unsure for it in table.seats):
        begin = offer(words, "begin", do.Begin(checked=True))
        yield begin if all(table.seats) else replace(begin, label=words.text("present.offer.begin_short"))
    if table.manages and table.carried is None:
        yield offer(words, "shuffle", do.Shuffle())


def _in_game(words: Words, table: TableView) -> Iterator[Offer]:
    if table.status is Status.OVER and table.may_begin:
        yield offer(words, "rematch", do.Rematch())
    if table.status is not Status.PLAYING or table.seat is None or table.game is None:
        return
    yield from _calls(words, table, table.game)
    partner = table.seats[partner_of(table.seat)]
    if partner and partner.computer and table.options.level.keeps_convention:
        odd_left = not table.game.odd_left
        yield confirmed(words, "odd_left" if odd_left else "odd_right", do.Convention(odd_left))
    if table.stood_in:
        yield offer(words, "return", do.Return())
    if table.offline and not any(it.kind is VoteKind.HAND_BACK for it in table.votes):
        yield confirmed(words, "unpause", do.Pause(False))
    elif not (table.offline or table.handed_back or (_asked_to_pause(table) and not table.paused)):
        yield offer(words, "unpause" if table.paused else "pause", do.Pause(not table.paused))
    if table.tickets and not table.offline:
        go = confirmed(words, "go_offline", do.GoOffline())
        yield replace(go, meaning=words.text("present.meaning.go_offline_alone")) if table.alone else go
    if table.kind is Kind.DAILY or any(
        it.kind is VoteKind.END and table.seat in it.yes for it in table.votes
    ):
        return
    end = confirmed(words, "end", do.Vote(game=table.games))
    yield (
        replace(end, meaning=words.text("present.meaning.end_alone"))
        if table.alone
        else weighed(words, end, table.end)
    )


def _asked_to_pause(table: TableView) -> bool:
    return any(it.kind is VoteKind.PAUSE and table.seat in it.yes for it in table.votes)


def _leave(words: Words, table: TableView) -> Offer:
    if table.status is not Status.PLAYING:
        return offer(words, "leave", do.Leave())
    leave = confirmed(words, "leave", do.Leave())
    meaning = words.text("present.meaning.leave_alone") if table.alone else leave.meaning
    if table.kind is Kind.DAILY:
        meaning = words.text("daily.leaving")
    if table.kind is Kind.MATCH:
        meaning = f"{words.text('club.tournament.leaving')} {meaning}"
    return replace(
        leave, meaning=f"{words.text('present.meaning.leave_rated')} {meaning}" if table.counts else meaning
    )


def _open_hands(words: Words, table: TableView) -> Iterator[Offer]:
    asked = any(it.kind is VoteKind.OPEN_HANDS for it in table.votes)
    if table.open_hands:
        yield offer(words, "hide_hands", do.OpenHands(False))
    elif table.options.watchers and not (
        table.locked or table.counts or asked or table.status is Status.OVER
    ):
        yield confirmed(words, "open_hands", do.OpenHands(True))


def _calls(words: Words, table: TableView, game: View) -> Iterator[Offer]:
    warned = game.calls[partner_of(table.seat or 0)] > 0
    for name, call, stake in _CALLS:
        if call in game.choices:
            yield replace(_call(words, name, stake, warned), request=do.Choose(table.decision, call))
    if Grand(False) in game.choices:
        yield offer(words, "no_grand", do.Choose(table.decision, Grand(False)))


@lru_cache(maxsize=64)
def _call(words: Words, name: str, stake: int, warned: bool) -> Offer:
    label, meaning = words.text(f"core.{name}"), words.text("present.meaning.call", stake=stake)
    if warned:
        meaning += " " + words.text("present.meaning.partner_called")
    return Offer(name, label, None, words.text("present.question.call", call=label), meaning)
