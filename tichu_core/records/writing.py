"""Writes finished rounds in Brettspielwelt's .tch format."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Protocol

from msgspec import Struct

from tichu_core.records.tch import CARD_NAMES, FIRST_CARDS, PLAY_STARTS, RANK_NAMES, WHOLE_HANDS, Terms
from tichu_core.rules.cards import PHOENIX, Card, Cards, rank_of, spread
from tichu_core.rules.choices import (
    GRAND_STAKE,
    TICHU_STAKE,
    GiveDragon,
    Kind,
    Move,
    Pass,
    Play,
    Take,
    Tichu,
    Wish,
)
from tichu_core.rules.exchange import exchanged
from tichu_core.rules.game import Rules
from tichu_core.rules.plays import bombs
from tichu_core.rules.round import Finished
from tichu_core.rules.seats import SEATS, PerSeat, Score, others


class RoundRecord(Struct, frozen=True, omit_defaults=True):
    """A finished round, and who played it."""

    names: PerSeat[str]
    round: Finished
    repeatable: bool = False  # see `Terms.repeatable`


class Scored(Protocol):
    """A game's view, or a past game."""

    @property
    def rules(self) -> Rules: ...
    @property
    def totals(self) -> Score: ...


def start_of(rounds: Sequence[RoundRecord], totals: Score) -> Score:
    """The score before these rounds: not 0 : 0 where the game went on from a resume code or tickets."""
    a, b = (totals[team] - sum(it.round.tally.score[team] for it in rounds) for team in (0, 1))
    return a, b


def write_tch(rounds: Iterable[RoundRecord], game: Scored | None = None) -> str:
    """`game` is the one that they are all the finished rounds of."""
    rounds = list(rounds)
    terms = Terms()
    if game and rounds:
        terms = Terms(game.rules, start_of(rounds, game.totals), rounds[0].repeatable)
    heading = "" if terms == Terms() else f"{terms}\n"
    return heading + "".join(f"{line}\n" for record in rounds for line in _lines(record))


def _lines(record: RoundRecord) -> Iterator[str]:
    round_ = record.round
    # Other programs split these lines at spaces and colons.
    names = ["_".join(name.replace(":", " ").split()) or "_" for name in record.names]
    who = [f"({seat}){names[seat]}" for seat in SEATS]
    for heading, hands in ((FIRST_CARDS, round_.deal.first), (WHOLE_HANDS, round_.deal.hands)):
        yield _heading(heading)
        yield from (f"{who[seat]} {_cards(hands[seat])}" for seat in SEATS)
    yield from (f"Grosses Tichu: {who[seat]}" for seat in SEATS if round_.calls[seat] == GRAND_STAKE)
    for seat in SEATS:
        if round_.calls[seat] == TICHU_STAKE and Move(seat, Tichu()) not in round_.history:
            yield f"Tichu: {who[seat]}"
    yield "Schupfen:"
    for seat in SEATS:
        gifts = zip(others(seat), round_.gifts[seat].cards, strict=True)
        yield f"{who[seat]} gibt: " + "".join(f"{names[to]}: {CARD_NAMES[card]} - " for to, card in gifts)
    hands = exchanged(round_.deal, round_.gifts)
    if holders := [seat for seat in SEATS if bombs(hands[seat], None)]:
        yield "BOMBE: " + "".join(f"{who[seat]} " for seat in holders)
    yield _heading(PLAY_STARTS)
    yield from _moves(round_.history, who)
    yield "Ergebnis: {} - {}".format(*round_.tally.score)


def _moves(history: tuple[Move, ...], who: list[str]) -> Iterator[str]:
    left = [14] * 4
    for place, move in enumerate(history):
        name = who[move.seat]
        match move.choice:
            case Play() as play:
                left[move.seat] -= play.size
                yield f"{name}: {_cards(play.cards, play.phoenix)}"
            case Pass():
                yield f"{name} passt."
            case Take() if left[move.seat] or _bomb_is_led(history[place:]):
                yield f"{name} passt."
            case Tichu():
                yield f"Tichu: {name}"
            case Wish(rank) if rank:
                yield f"Wunsch:{RANK_NAMES[rank]}"
            case GiveDragon(to):
                yield f"Drache an: {who[to]}"


def _bomb_is_led(moves: tuple[Move, ...]) -> bool:
    lead = next((move.choice for move in moves if isinstance(move.choice, Play)), None)
    return lead is not None and lead.kind is Kind.BOMB


def _heading(title: str) -> str:
    return "-" * 15 + title + "-" * 18


def _cards(cards: Cards, phoenix: int = 0) -> str:
    def place(card: Card) -> tuple[int, Card]:
        return phoenix if card == PHOENIX and phoenix else rank_of(card), card

    return "".join(f"{CARD_NAMES[card]} " for card in sorted(spread(cards), key=place, reverse=True))
