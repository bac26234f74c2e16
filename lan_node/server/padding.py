"""How long a seat's update is made to seem, so that its length says nothing of the hand.

That is the length of its public part, and room for the longest private part that any hand could have.
"""

import msgspec
from msgspec import Struct

from lan_node.protocol.frames import NamedPlay, Update
from lan_node.protocol.masks import with_lists
from tichu_core.present.ahead import AheadInfo
from tichu_core.present.offer import Offer
from tichu_core.present.prompt import Prompt
from tichu_core.rules.cards import Cards
from tichu_core.rules.choices import Choice, Give
from tichu_core.rules.round import Stage
from tichu_core.rules.view import View
from tichu_core.table.options import Timer
from tichu_core.table.state import Ahead

# By the number of cards in a hand: the most leads that it can have, and the most in their shortlist.
_LEADS = (0, 1, 3, 7, 14, 26, 41, 84, 157, 287, 339, 519, 848, 1348, 1857)
_SHORTLISTED = (0, 1, 3, 7, 8, 14, 21, 38, 63, 97, 141, 196, 263, 334, 417)
_SETS = 31  # the most singles, pairs or triples of a hand

# Bytes, in the language that takes the most.
_PLAY = 76
_NAMED_PLAY = 176
_REST = 1536  # the hand, the gifts, the prompt and the offers
_AHEAD = 10_240  # what can be decided ahead, at a slow table


class _Private(Struct):
    """All of an update whose length can depend on the viewer's cards."""

    hand: Cards
    choices: tuple[Choice, ...]
    ahead: Ahead
    shortlist: tuple[NamedPlay, ...]
    gift: Give | None
    prompt: Prompt | None
    actions: tuple[Offer, ...]
    offered_ahead: AheadInfo | None


def padded_length(update: Update, length: int) -> int:
    """`length` is that of the update's own bytes."""
    table, wording, screen = update.view, update.wording, update.screen
    if (game := table.game) is None or game.seat is None:
        return length
    private = _Private(
        game.hand,
        game.choices,
        table.ahead,
        wording.shortlist if wording else (),
        wording.gift if wording else None,
        screen.prompt if screen else None,
        screen.actions if screen else (),
        screen.ahead if screen else None,
    )
    plays, shortlisted = _most_plays(game, game.counts[game.seat])
    room = _REST + plays * _PLAY
    if wording:
        room += shortlisted * _NAMED_PLAY + (_AHEAD if table.options.timer is Timer.SLOW else 0)
    return length - len(msgspec.msgpack.encode(with_lists(private))) + room


def _most_plays(game: View, cards: int) -> tuple[int, int]:
    """The most legal plays of any hand of so many cards, and the most in their shortlist."""
    if game.stage in (Stage.GRAND, Stage.EXCHANGE, Stage.OVER):
        return 0, 0
    bombs = (cards - 4) * (cards - 3) // 2 + 1 if cards > 3 else 0  # the runs of one suit, or four of a kind
    if game.stage is not Stage.TURN or game.seat not in game.waiting:
        return bombs, bombs
    if game.top is not None and game.top.size <= 3:
        return bombs + _SETS, bombs + cards
    return _LEADS[cards], _SHORTLISTED[cards]
