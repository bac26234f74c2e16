"""Cards in a message and on a button."""

from itertools import groupby

from tichu_core.records.notation import RANK_SIGNS, SUIT_SIGNS, in_order
from tichu_core.rules.cards import (
    DOG,
    DRAGON,
    MAH_JONG,
    PHOENIX,
    Card,
    Cards,
    is_special,
    rank_of,
    spread,
    suit_of,
)
from tichu_core.rules.choices import Kind, Play
from tichu_core.text import Said, Words

from .voice import listed

SPECIALS = {DOG: "🐶", MAH_JONG: "🐦", PHOENIX: "🔥", DRAGON: "🐉"}
_GLUE = "\u00a0"  # keeps a rank's cards on one line


def card(it: Card) -> Said:
    return Said(SPECIALS.get(it) or RANK_SIGNS[rank_of(it)] + SUIT_SIGNS[suit_of(it)])


def hand(words: Words, cards: Cards) -> Said:
    def shown(it: Card) -> str:
        if is_special(it):
            return f"{SPECIALS[it]}<b>{words.card(it).replace(' ', _GLUE)}</b>"
        return f"<b>{RANK_SIGNS[rank_of(it)]}</b>{SUIT_SIGNS[suit_of(it)]}"

    ranks = groupby(spread(cards), key=lambda it: -it if is_special(it) else rank_of(it))
    return listed((_GLUE.join(map(shown, alike)) for _, alike in ranks), "  ")


def play(words: Words, it: Play) -> Said:
    """By ranks alone, which is all that counts, but for a bomb of one suit."""
    cards = in_order(it)
    if it.size == 1 and is_special(cards[0]):
        return Said(f"{SPECIALS[cards[0]]} {words.card(cards[0])}")
    ranks = " ".join(SPECIALS.get(each) or RANK_SIGNS[rank_of(each)] for each in cards)
    if it.kind is not Kind.BOMB:
        return Said(ranks)
    return Said(f"💣 {ranks}" + (f" {SUIT_SIGNS[suit_of(cards[0])]}" if it.size > 4 else ""))
