"""Words a view for a client that knows no rule."""

from collections.abc import Iterable
from functools import lru_cache

from lan_node.protocol.frames import NamedPlay, Wording
from tichu_core.players.suggestions import likeliest
from tichu_core.present import offered_gift
from tichu_core.rules.choices import Play
from tichu_core.rules.round import Stage
from tichu_core.rules.seats import PerSeat
from tichu_core.table.events import Event
from tichu_core.table.view import TableView
from tichu_core.text import Words


def wording(words: Words, table: TableView, events: tuple[Event, ...]) -> Wording:
    names, game = words.names(table), table.game
    lines = _lines(words, names, events)
    if game is None:
        return Wording(names, lines)
    trick = tuple(_name(words, it.choice) if isinstance(it.choice, Play) else "" for it in game.trick)
    shortlist = named(words, likeliest(game, len(game.plays))) if game.plays else ()
    gift = offered_gift(table) if game.stage is Stage.EXCHANGE and game.asked else None
    return Wording(names, lines, trick, shortlist, gift)


@lru_cache(16)  # every viewer of a change is sent them
def _lines(words: Words, names: PerSeat[str], events: tuple[Event, ...]) -> tuple[str, ...]:
    return tuple(str(words.event(event, names)) for event in events)


@lru_cache(8192)
def _name(words: Words, play: Play) -> str:
    return str(words.play(play))


def named(words: Words, plays: Iterable[Play]) -> tuple[NamedPlay, ...]:
    return tuple(NamedPlay(play, _name(words, play)) for play in plays)
