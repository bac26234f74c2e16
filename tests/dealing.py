"""Deals that a test has chosen."""

from random import Random

from tichu_core.records.notation import read_cards
from tichu_core.rules.cards import DECK, gather, spread
from tichu_core.rules.round import Deal, shuffled


def deal(south="", east="", north="", west="", seed=0):
    """The named cards, then others at random up to 14. A seat's first eight are the first named."""
    free, hands = DECK, []
    for text in (south, east, north, west):
        hands.append(read_cards(text, free))
        free &= ~gather(hands[-1])
    rest = spread(free)
    Random(seed).shuffle(rest)
    for hand in hands:
        hand += [rest.pop() for _ in range(14 - len(hand))]
    return Deal(tuple(gather(hand[:8]) for hand in hands), tuple(map(gather, hands)))


def dealer(*deals, seed=0):
    """For `Host.open`: these deals, and after them seeded ones."""
    waiting, chance = list(deals), Random(seed)
    return lambda: waiting.pop(0) if waiting else shuffled(chance)
