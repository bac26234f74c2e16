"""What a player at a slow table can decide before their turn, and what they have decided."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from tichu_core.players.suggestions import likeliest, suggested_gift
from tichu_core.present.offer import Offer, offer
from tichu_core.rules.choices import Give, Play
from tichu_core.rules.seats import others
from tichu_core.rules.view import View
from tichu_core.table.ahead import may_give, next_leads, next_plays
from tichu_core.table.commands import DecideAhead
from tichu_core.table.options import Timer
from tichu_core.table.state import Ahead, Passing, Status
from tichu_core.table.view import TableView
from tichu_core.text import Words

MOST_PLAYS = 12  # offered of each kind


class AheadInfo(Struct, frozen=True):
    title: str
    decided: tuple[str, ...]  # a line for each thing
    offers: tuple[Offer, ...]  # `queue_play` and `queue_lead` come once for each play
    gift: Give | None = None  # to start from, where the exchange can be decided now with `queue_gift`


def ahead(words: Words, table: TableView) -> AheadInfo | None:
    game = table.game
    slow = table.options.timer is Timer.SLOW and table.status is Status.PLAYING
    if not slow or game is None or not game.hand or game.asked or table.stood_in:
        return None
    if not (may_give(game) or game.got):
        return None
    gift = (table.ahead.gift or suggested_gift(game)) if may_give(game) else None
    title = words.text("present.ahead.title")
    return AheadInfo(title, tuple(_decided(words, table)), tuple(_offers(words, table, game, gift)), gift)


def _decided(words: Words, table: TableView) -> Iterator[str]:
    ahead, names = table.ahead, words.names(table)
    for key, play in (("play", ahead.play), ("lead", ahead.lead)):
        if play is not None:
            yield words.text(f"present.ahead.{key}", play=words.play(play))
    if ahead.passing is not Passing.NEVER:
        yield words.text(f"present.ahead.{ahead.passing}")
    if ahead.gift is not None:
        gifts = zip(others(table.seat or 0), ahead.gift.cards, strict=True)
        yield words.text(
            "present.ahead.gift", gifts=", ".join(f"{words.card(it)} → {names[to]}" for to, it in gifts)
        )


def _offers(words: Words, table: TableView, game: View, gift: Give | None) -> Iterator[Offer]:
    def deciding(**changes: object) -> DecideAhead:
        return DecideAhead(table.top_decision, replace(table.ahead, **changes))

    if gift is not None:
        yield offer(words, "queue_gift", deciding(gift=gift))
    else:
        for passing in (Passing.TRICK, Passing.PARTNER):
            if passing is not table.ahead.passing:
                yield offer(words, f"pass_{passing}", deciding(passing=passing))
        for play in _likeliest(game, next_plays(game)) if game.owner != game.seat else ():
            yield offer(words, "queue_play", deciding(play=play), play=words.play(play))
        if game.owner == game.seat or table.ahead.play:
            rest = replace(
                game, top=None, hand=game.hand & ~(table.ahead.play.cards if table.ahead.play else 0)
            )
            for play in _likeliest(rest, next_leads(rest)):
                yield offer(words, "queue_lead", deciding(lead=play), play=words.play(play))
    if table.ahead != Ahead():
        yield offer(words, "cancel_ahead", DecideAhead(table.top_decision, Ahead()))


def _likeliest(game: View, plays: list[Play]) -> list[Play]:
    return likeliest(replace(game, choices=tuple(plays)), MOST_PLAYS)
