"""Words a view for a client that knows no rule."""

from collections.abc import Iterable
from functools import lru_cache

from lan_node.protocol.frames import NamedPlay, Wording
from tichu_core.players.suggestions import likeliest
from tichu_core.present import offered_gift
from tichu_core.present.story import line
from tichu_core.rules.choices import Move, Play
from tichu_core.rules.round import Stage
from tichu_core.rules.seats import PerSeat
from tichu_core.table.events import Event
from tichu_core.table.view import TableView
from tichu_core.text import Words


def wording(words: Words, table: TableView, events: tuple[Event, ...]) -> Wording:
    names, game = words.names(table), table.game
    lines, trick = _public(words, names, events, game.trick if game else ())
    if game is None or not (game.choices or game.asked):
        return Wording(names, lines, trick)
    plays = game.plays
    shortlist = named(words, likeliest(game, len(plays)) if len(plays) > 1 else plays)
    gift = offered_gift(table) if game.stage is Stage.EXCHANGE and game.asked else None
    return Wording(names, lines, trick, shortlist, gift)


@lru_cache(16)  # every viewer of a change is sent them
def _public(
    words: Words, names: PerSeat[str], events: tuple[Event, ...], trick: tuple[Move, ...]
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """A line for each event, and the name of each play of the trick."""
    plays = [str(words.play(it.choice)) if isinstance(it.choice, Play) else "" for it in trick]
    return tuple([line(words, event, names) for event in events]), tuple(plays)


def named(words: Words, plays: Iterable[Play]) -> tuple[NamedPlay, ...]:
    return tuple([NamedPlay(play, str(words.play(play))) for play in plays])
