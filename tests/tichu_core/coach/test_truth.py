"""The coach never charges for its own advice, and each of its reasons is true of its position."""

from itertools import combinations
from random import Random

import numpy as np
import pytest

from tests.dealing import deal
from tests.positions import SOUTH, cards, position
from tests.tichu_core.players.rounds import played
from tichu_core.coach import judge
from tichu_core.coach.facts import facts, fewest_plays
from tichu_core.coach.hints import explained
from tichu_core.coach.losses import Losses
from tichu_core.coach.moments import moments
from tichu_core.coach.review import notes, review
from tichu_core.host.thinking import Thinker
from tichu_core.players.levels import decide
from tichu_core.players.strong.search import Estimates
from tichu_core.records.notation import read_choice
from tichu_core.records.situation import Situation
from tichu_core.rules.cards import ACE, DOG, DRAGON, PHOENIX, count, gather, holds, points, rank_of, spread
from tichu_core.rules.choices import Give, Grand, Kind, Play, Take, Wish
from tichu_core.rules.combinations import readings
from tichu_core.rules.game import Game, Rules, new_game
from tichu_core.rules.plays import bombs, follows
from tichu_core.rules.referee import apply
from tichu_core.rules.round import Playing
from tichu_core.rules.view import awaited, view
from tichu_core.text.catalogue import catalogue

pytestmark = pytest.mark.strong

BEHIND = Situation(Rules(), (420, 780)), "g2 s5 b5 r5 g8 s10 gK sA"
AHEAD = Situation(Rules(300), (250, 50)), "Dr Ph gA sA bA gK sK g9"


def at_the_deal(situation, hand):
    return Game(situation.rules, new_game(Rules(), deal(south=hand)).round, (), situation.totals)


@pytest.mark.parametrize(("situation", "hand"), [BEHIND, AHEAD])
async def test_following_the_hints_is_never_charged(situation, hand, monkeypatch):
    """Here the play-outs would charge for any choice that the coach doubts."""
    margins = np.array([[50.0] * 4, [0] * 4])
    monkeypatch.setattr(judge, "estimate", lambda *_: Estimates(margins, margins, np.full((2, 4, 4), 0.25)))
    game, thinker = at_the_deal(situation, hand), Thinker(workers=1)
    while waiting := awaited(game):
        seen = view(game, waiting[0])
        hint = await thinker.hint(judge.as_at_a_table(seen)) if seen.seat == SOUTH else None
        game = apply(game, seen.seat, (hint.choice or Take()) if hint else decide("normal", seen, 0))
    thinker.close()
    found = review(game.round, SOUTH, situation)
    assert (found.mistakes, found.losses) == ((), Losses())
    assert not [it for it in notes(game.round, situation) if it.view.seat == SOUTH]
    monkeypatch.setattr(judge, "moments", lambda *facts: [next(moments(*facts))])
    assert review(game.round, SOUTH, Situation()).mistakes  # the call would be wrong at 0 : 0


@pytest.mark.parametrize(("case", "call", "reason"), [(BEHIND, True, "call"), (AHEAD, False, "safe")])
def test_a_decision_on_a_call_that_is_made_for_the_scores_sake_says_so(case, call, reason):
    seen = view(at_the_deal(*case), SOUTH)
    assert decide("strong", seen, 0) == Grand(call)
    assert explained(seen, Grand(call)).reason == f"{reason}_for_score"


def by_every_split(hand):
    low, *rest = spread(hand)
    parts = (gather((low, *more)) for size in range(len(rest) + 1) for more in combinations(rest, size))
    return min(1 + (by_every_split(hand & ~it) if it != hand else 0) for it in parts if readings(it))


def test_the_plays_that_a_hand_needs_are_the_fewest():
    assert fewest_plays(cards("2 2 2 2 3 4 5 6 K K A A")) == 3
    chance = Random(1)
    for _ in range(60):
        hand = gather(chance.sample([*range(26), PHOENIX], 9))
        assert fewest_plays(hand) == by_every_split(hand)


def test_a_card_that_blocks_an_opponents_last_is_not_said_to_help_the_partner():
    seen = position(south="3 7", east="5", north="9", west="8 J").view(SOUTH)
    assert explained(seen, read_choice("7", seen)).reason == "block"


class Truth:
    """A position with all its cards showing, and two choices in it."""

    def __init__(self, game, seat, good, bad=None):
        self.seen = seen = view(game, seat)
        self.good, self.bad = good, bad
        self.next, self.partner, self.previous = (view(game, (seat + it) % 4).hand for it in (1, 2, 3))
        self.others = self.next | self.partner | self.previous
        self.rest, self.other_rest = (seen.hand & ~spent(it) for it in (good, bad))
        self.partner_seat = (seat + 2) % 4
        self.points = sum(points(spent(it.choice)) for it in seen.trick)

    def calling(self, seat):
        return self.seen.calls[seat] and not self.seen.out

    def only_a_bomb_beats_it(self):
        return all(
            it.kind is Kind.BOMB for hand in (self.next, self.previous) for it in follows(hand, self.good)
        )


def spent(choice):
    return (
        gather(choice.cards) if isinstance(choice, Give) else choice.cards if isinstance(choice, Play) else 0
    )


def of_rank(hand, rank):
    return [it for it in spread(hand) if rank_of(it) == rank]


def top_cards(hand):
    return sum(rank_of(it) >= ACE for it in spread(hand))


REASONS = {
    "not_asked": lambda t: not t.seen.asked,
    "keep_bomb": lambda t: t.seen.bombs,
    "partner_called": lambda t: t.calling(t.partner_seat),
    "gift_for_caller": lambda t: t.calling(t.partner_seat),
    "let_partner_out": lambda t: t.calling(t.partner_seat),
    "wish_given": lambda t: holds(t.next, t.seen.gave[0]) and rank_of(t.seen.gave[0]) == t.good.rank,
    "wish_draws": lambda t: of_rank(t.others, t.good.rank),
    "trick_is_yours": lambda t: t.seen.owner == t.seen.seat,
    "cannot_beat": lambda t: not follows(t.seen.hand, t.seen.top),
    "partner_winning": lambda t: t.seen.owner == t.partner_seat,
    "goes_out": lambda t: not t.rest,
    "wish_owed": lambda t: of_rank(t.good.cards, t.seen.wish),
    "dog_for_caller": lambda t: holds(t.good.cards, DOG) and t.calling(t.partner_seat),
    "dog": lambda t: holds(t.good.cards, DOG),
    "then_out": lambda t: t.only_a_bomb_beats_it() and readings(t.rest),
    "stop_caller": lambda t: t.calling(t.seen.owner) and (t.seen.owner - t.seen.seat) % 2,
    "bomb_then_out": lambda t: t.good.kind is Kind.BOMB and readings(t.rest),
    "bomb_for_points": lambda t: t.good.kind is Kind.BOMB and t.points >= 15,
    "bomb_for_the_lead": lambda t: t.good.kind is Kind.BOMB,
    "block": lambda t: count(t.next) == t.good.size,
    "points": lambda t: t.points >= 15,
    "too_long": lambda t: max(count(t.next), count(t.previous)) < t.good.size,
    "feed_partner": lambda t: count(t.partner) == t.good.size != count(t.next),
    "many_cards": lambda t: t.good.size >= 4,
    "unbeatable": Truth.only_a_bomb_beats_it,
    "lead_low": lambda t: t.seen.top is None and t.good.rank <= 10,
    "sheds": lambda t: fewest_plays(t.rest) <= fewest_plays(t.seen.hand),
    "for_the_lead": lambda t: t.seen.top and (t.good.rank > 10 or holds(t.good.cards, PHOENIX)),
}
FACTS = {
    "cards": lambda t, seat, n: t.seen.counts[seat] == n,
    "caller_cards": lambda t, seat, n: t.seen.counts[seat] == n and t.calling(seat),
    "called": lambda t, seat: t.calling(seat),
    "winning": lambda t, seat: t.seen.owner == seat,
    "dragon_out": lambda t, _: holds(t.others, DRAGON),
    "phoenix_out": lambda t, _: holds(t.others, PHOENIX),
    "trick_points": lambda t, _, n: t.points == n,
    "top_cards": lambda t, _, n: top_cards(t.seen.hand) == n,
    "plays_needed": lambda t, _, n: fewest_plays(t.seen.hand) == n,
    "fewer_plays": lambda t, _, n, other: n == fewest_plays(t.rest) < fewest_plays(t.other_rest) == other,
    "keeps_bomb": lambda t, _: bombs(t.rest, None),
    "keeps_top_card": lambda t, _: top_cards(t.rest) > top_cards(t.other_rest),
    "partner_gets_more": lambda t, _: rank_of(t.good.cards[1]) > rank_of(t.bad.cards[1]),
    "keeps_more": lambda t, _: rank_of(t.good.cards[1]) < rank_of(t.bad.cards[1]),
    "high_gift": lambda t, seat: rank_of(t.bad.cards[(seat - t.seen.seat) % 4 - 1]) >= 10,
    "was_given": lambda t, seat, rank: of_rank(
        (t.next, t.partner, t.previous)[(seat - t.seen.seat) % 4 - 1], rank
    ),
    "rank_out": lambda t, _, rank, n: len(of_rank(t.others, rank)) == n,
}
# These give a judgement, or what play-outs showed, and state nothing of the position.
JUDGEMENTS = {
    *(
        "likely_first",
        "too_risky",
        "call_for_score",
        "safe_for_score",
        "gift",
        "wish_nothing",
        "likelier_last",
    ),
    *("keep_combinations", "keep_high", "best_rest", "call_made", "first_out", "margin", "win_chance"),
}


def test_every_kind_of_reason_has_its_check():
    kinds = {
        key.partition(".")[2] for key in catalogue("en", "coach") if key.startswith(("reason.", "fact."))
    }
    assert kinds == {*REASONS, *FACTS, *JUDGEMENTS}


@pytest.mark.parametrize("seed", range(8))
def test_every_reason_is_true_of_its_position(seed):
    chance = Random(seed)
    for game, seat, made in (step for number in range(4) for step in played(4 * seed + number)[0]):
        seen = view(game, seat)
        others = seen.choices if isinstance(game.round, Playing) else []
        others = [Give(tuple(chance.sample(spread(seen.hand), 3)))] if isinstance(made, Give) else others
        for choice in (made, *chance.sample(others, min(3, len(others)))):
            reason = explained(seen, choice).reason
            assert reason in JUDGEMENTS or REASONS[reason](Truth(game, seat, choice)), (reason, seen, choice)
            for fact in facts(seen, made, choice) if choice != made else ():
                assert FACTS[fact.key](Truth(game, seat, made, choice), fact.seat, **fact.numbers), (
                    fact,
                    seen,
                )


def test_a_wish_is_not_explained_by_a_card_that_has_been_played():
    steps = (it for seed in range(32) for it in played(seed)[0] if isinstance(it[2], Wish))
    gone = [
        (game, seat) for game, seat, _ in steps if not holds(sum(game.round.hands), view(game, seat).gave[0])
    ]
    assert gone
    for seen in (view(*it) for it in gone):
        wish = Wish(rank_of(seen.gave[0]))
        assert explained(seen, wish).reason != "wish_given"
