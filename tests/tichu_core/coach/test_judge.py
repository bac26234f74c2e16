"""Points lost follow from one seat's view, and from what is at stake in the game."""

import asyncio
from random import Random

import numpy as np
import pytest
from msgspec.structs import replace

from tests.dealing import deal
from tests.positions import EAST, NORTH, SOUTH, WEST, Position, position
from tests.tichu_core.players.rounds import played
from tichu_core.coach import daily_score, judge
from tichu_core.coach.losses import POINTS_PER_WIN, Area, Losses, Parting, added_up
from tichu_core.coach.moments import moments
from tichu_core.coach.review import game_mistakes
from tichu_core.host.dailies import Dailies
from tichu_core.host.host import Host
from tichu_core.players.levels import decide
from tichu_core.players.strong.forecast import between_rounds
from tichu_core.records.situation import REPEATABLE, Situation
from tichu_core.rules.cards import gather, spread
from tichu_core.rules.choices import Give, Grand, Pass, Tichu
from tichu_core.rules.game import Rules, new_game
from tichu_core.rules.view import awaited
from tichu_core.table import commands as do

WEAK = "g2 s3 b4 g6 s7 b9 r9 Dog"


def test_the_stated_rate_is_what_points_are_worth_at_the_start_of_a_usual_game():
    chance = between_rounds(np.array(16.0), np.array(0.0), Rules(), 1, 0.01) - 0.5
    assert chance * POINTS_PER_WIN == pytest.approx(16, rel=0.05)


def test_shuffling_the_hidden_cards_never_changes_points_lost():
    """The round is cut off after a few tricks, and the cards that nobody has shown change hands."""
    steps, end = played(4)
    round_, chance = replace(end.round, history=end.round.history[:14]), Random(1)
    shown = gather(card for gift in round_.gifts for card in gift.cards)
    shown |= sum(getattr(it.choice, "cards", 0) for it in round_.history) | 1 << 1 | 1
    unseen = [card for seat in (EAST, NORTH, WEST) for card in spread(round_.deal.hands[seat] & ~shown)]
    chance.shuffle(unseen)
    hands = [
        hand & shown | gather(unseen.pop() for _ in spread(hand & ~shown)) if seat else hand
        for seat, hand in enumerate(round_.deal.hands)
    ]
    first = [gather(spread(hand)[:8]) if seat else round_.deal.first[0] for seat, hand in enumerate(hands)]
    other = replace(round_, deal=replace(round_.deal, hands=tuple(hands), first=tuple(first)))
    assert other.deal.hands != round_.deal.hands and len(steps) > 14
    costs = judge.costs(round_, SOUTH, Situation())
    assert costs == judge.costs(other, SOUTH, Situation()) and added_up(costs) != Losses()


def exchanging(hand=WEAK):
    at = Position(new_game(Rules(), deal(south=hand)))
    for seat in range(4):
        at = at.play(seat, Grand(False))
    return at


def test_which_opponent_gets_which_card_costs_nothing():
    seen = exchanging().view(SOUTH)
    [advised] = judge.advice(seen)
    assert judge.parting(seen, Give(advised.cards[::-1])) is None
    for cards in (spread(seen.hand)[-3:], spread(seen.hand)[:3]):
        one, other = (judge.cost(judge.parting(seen, Give(tuple(it)))) for it in (cards, cards[::-1]))
        assert one.points == other.points != 0 and one.area is Area.EXCHANGE


def test_a_call_before_the_exchange_is_charged_and_shown_with_its_round():
    at = exchanging().play(SOUTH, Tichu())
    while waiting := awaited(at.game):
        at = at.play(waiting[0], decide("normal", at.view(waiting[0]), 0))
    [(seen, _)] = [it for it in moments(at.game.round, SOUTH, Situation()) if it[1] == Tichu()]
    cost = judge.cost(judge.parting(seen, Tichu()))
    assert cost.area is Area.CALLS and 20 < cost.points < 120
    [(number, verdict)] = game_mistakes({1: [], 2: [cost]})
    assert (number, verdict.bad) == (2, Tichu())


def test_a_choice_is_worth_what_it_does_to_the_chance_of_winning():
    def cost(totals):
        at = position("A", "K", "3 4", "5 6", lead=WEST, calls=(100, 0, 0, 0), totals=totals).play(WEST, "5")
        seen = at.view(SOUTH)
        return judge.cost(Parting(seen, seen.plays[0], Pass())).points

    won, level, close = cost((990, -500)), cost((0, 0)), cost((900, 900))
    assert 0 < won < level / 4 and 2 * level < close <= 1.05 * POINTS_PER_WIN


async def test_one_who_plays_as_the_coach_gets_its_score_and_loses_nothing():
    async with Host.open(None, "bot", chance=Random(5)) as host:
        arbiter = await Dailies(host).play("ann", "Ann")
        while not (table := arbiter.view("ann")).game.sheet:
            seen = replace(table.game, rules=Rules())
            if (seen.asked or seen.bombs) and (advice := judge.advice(seen)):
                await arbiter.submit("ann", do.Choose(table.decision, advice[0]))
            else:
                await asyncio.sleep(0.1)
    round_ = table.game.result
    assert daily_score.coach_score(round_.deal) == round_.tally.score[0] - round_.tally.score[1]
    assert judge.costs(round_, SOUTH, REPEATABLE) == []
