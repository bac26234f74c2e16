"""Draws a position for a test, and plays on from it in the words of the table."""

from dataclasses import dataclass
from random import Random

import pytest
from msgspec.structs import replace

from tichu_core.records.notation import read_cards, read_choice
from tichu_core.rules.cards import DECK, gather, spread
from tichu_core.rules.choices import Give, Pass, Take, Tichu
from tichu_core.rules.game import Game, Rules, new_game
from tichu_core.rules.referee import apply
from tichu_core.rules.refusal import Refusal
from tichu_core.rules.round import Deal, Dealing, Exchanging, Finished, Playing, Stage, shuffled
from tichu_core.rules.view import awaited, view

SOUTH, EAST, NORTH, WEST = range(4)


@dataclass(frozen=True)
class Position:
    game: Game

    def __getattr__(self, name):
        return getattr(self.game.round, name)

    def view(self, seat):
        return view(self.game, seat)

    def play(self, seat, move):
        """A typed move, or a choice."""
        choice = read_choice(move, self.view(seat)) if isinstance(move, str) else move
        return Position(apply(self.game, seat, choice))

    def all_pass(self):
        position = self
        while position.stage is Stage.TURN:
            position = position.play(position.turn, Pass())
        return position

    def won(self):
        """All pass, and the trick is taken."""
        position = self.all_pass()
        return position.play(position.turn, Take())


def cards(text, among=DECK):
    return gather(read_cards(text, among))


def position(south="", east="", north="", west="", lead=SOUTH, rules=Rules(), totals=(0, 0), **fields):  # noqa: B008
    """Cards with no suit get suits that make no straight bomb. Empty hands are out, in seat order."""
    free, hands = DECK, []
    for text in (south, east, north, west):
        hand = 0
        for word in text.split():
            card = read_cards(word, free)[0]
            if word.isalnum() and word.upper() in "2 3 4 5 6 7 8 9 10 J Q K A".split():  # noqa: SIM905
                suits = spread(free & 15 << (card - (card + 6) % 4))
                card = suits[hand.bit_count() % len(suits)]
            hand, free = hand | 1 << card, free & ~(1 << card)
        hands.append(hand)
    hands = tuple(hands)
    out = tuple(seat for seat in range(4) if not hands[seat])
    gifts = (Give((2, 3, 4)),) * 4
    round_ = Playing(
        Deal(hands, hands), (0,) * 4, gifts, hands, (0,) * 4, out, (), 0, 0, None, lead, lead, Stage.TURN, 0
    )
    return Position(Game(rules, replace(round_, **fields), (), totals))


def random_round(seed):
    """Each (game, seat, choice) of a round of random legal moves, with calls and bombs; then the end."""
    chance = Random(seed)
    game = new_game(Rules(), shuffled(chance))
    while waiting := awaited(game):
        seat = chance.choice(waiting)
        other = chance.randrange(4)
        if chance.random() < 0.1 and view(game, other).choices:
            seat = other
        seen = view(game, seat)
        choices = [choice for choice in seen.choices if choice != Tichu()] or seen.choices
        if seen.stage is Stage.EXCHANGE and seen.asked:
            choices = [Give(tuple(chance.sample(spread(seen.hand), 3)))]
        choice = chance.choice(choices)
        yield game, seat, choice
        game = apply(game, seat, choice)
    yield game, None, None


def refusal(action, *arguments):
    """The code with which an action is refused."""
    with pytest.raises(Refusal) as refused:
        action(*arguments)
    return refused.value.code


def hidden_shuffled(game, seat, chance):
    """The game with every card that this seat (or for None, a spectator) cannot see dealt anew."""
    round_ = game.round
    if isinstance(round_, Finished):
        return game
    if isinstance(round_, Playing):
        hidden = sum(hand for other, hand in enumerate(round_.hands) if other != seat)
    else:
        hidden = DECK & ~view(game, seat).hand
    swap = dict(zip(spread(hidden), chance.sample(spread(hidden), hidden.bit_count()), strict=True))

    def moved(hands):
        return tuple(gather(swap.get(card, card) for card in spread(hand)) for hand in hands)

    round_ = replace(round_, deal=Deal(moved(round_.deal.first), moved(round_.deal.hands)))
    if isinstance(round_, Dealing):
        return replace(game, round=round_)

    def gift(giver, given):
        takers = [(giver + step) % 4 for step in (1, 2, 3)]
        known = [seat == giver or (seat == taker and not isinstance(round_, Exchanging)) for taker in takers]
        return Give(
            tuple(it if seen else swap.get(it, it) for it, seen in zip(given.cards, known, strict=True))
        )

    round_ = replace(round_, gifts=tuple(it and gift(giver, it) for giver, it in enumerate(round_.gifts)))
    if isinstance(round_, Playing):
        round_ = replace(round_, hands=moved(round_.hands))
    return replace(game, round=round_)
