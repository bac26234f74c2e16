"""The length of what a seat is sent is the same whichever cards it holds."""

from random import Random

import pytest
from msgspec.structs import replace

from lan_node.protocol import codec
from lan_node.protocol.frames import Answer, Update
from lan_node.protocol.noise import BLOCK
from lan_node.server.padding import padded_length
from lan_node.server.wording import named, wording
from tests.dealing import deal
from tests.positions import position
from tests.tables import PEOPLE, Bench
from tichu_core import present
from tichu_core.coach.hints import explained
from tichu_core.coach.wording import hint_line
from tichu_core.players.levels import decide
from tichu_core.players.suggestions import shortlist
from tichu_core.rules.cards import DECK, PHOENIX, gather, spread
from tichu_core.rules.choices import Take
from tichu_core.rules.plays import leads
from tichu_core.rules.round import Deal, Playing
from tichu_core.table.commands import Act
from tichu_core.table.options import Timer
from tichu_core.text import LANGUAGES, Words

# Hands with the most leads, stairs, full houses, straights, shortlisted plays and bombs; then a poor one.
HANDS = [
    "Ph 9 9 10 10 10 10 J J J J Q Q Q",
    "Ph 9 9 9 10 10 10 10 J J J J Q Q",
    "Ph 10 10 10 10 J J J J Q Q Q Q K",
    "Ph 9 9 10 10 J J Q Q K K K A A",
    "Ph 2 3 4 5 6 7 8 9 10 J Q K A",
    "Ph 2● 3● 4● 5● 6● 7● 8● 9● 10● J● Q● K● A●",
    "1 Dog Dr 2 3 4 5 7 8 9 10 Q K A",
]


def length_sent(bench, language, seat=0):
    """Before it is rounded up to a block, which could hide a difference."""
    view = bench.view(PEOPLE[seat])
    update = Update(view)
    if language:
        words = Words(language)
        update = Update(view, wording=wording(words, view, ()), screen=present.screen(words, view))
    length = len(codec.encode(update))
    return max(length, padded_length(update, length))


def holding(bench, cards, seat=0):
    """The same table to all the others, with these cards in that seat."""
    game, round_ = bench.table.game, bench.table.game.round
    if isinstance(round_, Playing):
        hands = (*round_.hands[:seat], gather(cards), *round_.hands[seat + 1 :])
        round_ = replace(round_, hands=hands)
    else:
        first, hands = list(round_.deal.first), list(round_.deal.hands)
        first[seat], hands[seat] = gather(cards[:8]), gather(cards)
        round_ = replace(round_, deal=Deal(tuple(first), tuple(hands)))
    other = Bench()
    other.table = bench.table.with_current(game=replace(game, round=round_))
    return other


@pytest.mark.parametrize("timer", [Timer.NONE, Timer.SLOW])
@pytest.mark.parametrize("language", ["", *LANGUAGES])
def test_at_every_move_of_a_round(language, timer):
    bench, chance = Bench(*PEOPLE, timer=timer).begin(), Random(language)
    extremes = [spread(deal(south=it).hands[0]) for it in HANDS]
    while not (game := bench.view(None).game).result:
        seat = chance.randrange(4)
        size = game.counts[seat] if game.stage != "grand" else 14
        hands = [chance.sample(it, size) for it in (spread(DECK), *chance.sample(extremes, 2))]
        lengths = {length_sent(holding(bench, it, seat), language, seat) for it in hands}
        assert lengths == {length_sent(bench, language, seat)}
        if game.waiting:
            person = PEOPLE[game.waiting[0]]
            bench.play(person, decide("easy", bench.view(person).game, 0))
        else:
            bench.order(Act(game.owner, bench.table.decision, Take()))


@pytest.mark.parametrize("language", ["", *LANGUAGES])
@pytest.mark.parametrize("led", ["", "2", "2 2", "2 2 2", "2 2 3 3", "2 2 2 3 3", "2 3 4 5 6", "2 2 3 3 4 4"])
@pytest.mark.parametrize("leader", [1, 3], ids=["out of turn", "in turn"])
def test_with_the_most_plays_that_a_hand_can_have(language, led, leader):
    hands = ["7", "7", "7", "8"]
    hands[leader] += f" {led}"
    at = position(*hands, lead=leader if led else (leader + 1) % 4)
    bench = Bench(*PEOPLE, timer=Timer.SLOW if leader == 1 else Timer.NONE)
    bench.begin(at.play(leader, led) if led else at)
    lengths = {length_sent(holding(bench, spread(deal(south=it).hands[0])), language) for it in HANDS}
    assert len(lengths) == 1


@pytest.mark.parametrize("size", range(2, 14))
def test_a_search_finds_no_smaller_hand_whose_leads_overflow(size):
    chance, bench = Random(size), Bench(*PEOPLE).begin(position("7", "7", "7", "8"))
    lengths = set()
    for measure in (lambda it: len(leads(it, 3)), lambda it: len(shortlist(leads(it, 3), it))):
        hand = [PHOENIX, *range(38, 54)][:size]
        for _ in range(150):
            other = [*chance.sample(hand, size - 1), chance.choice(spread(DECK & ~gather(hand)))]
            hand = max(other, hand, key=lambda it: measure(gather(it)))
        lengths.add(length_sent(holding(bench, hand), "el"))
    assert lengths == {length_sent(holding(bench, spread(deal(south=HANDS[-1]).hands[0])[:size]), "el")}


@pytest.mark.parametrize("language", LANGUAGES)
def test_an_answer_about_cards_fits_one_block_as_a_ping_does(language):
    words, bench = Words(language), Bench(*PEOPLE).begin(position(HANDS[4], "7", "7", "8"))
    table = bench.view(PEOPLE[0])
    for play in table.game.plays[::7]:
        hint = str(hint_line(words, explained(table.game, play), words.names(table)))
        answer = Answer("x" * 16, named(words, [play, play]), play, hint)
        assert len(codec.encode(answer)) <= BLOCK - 4
