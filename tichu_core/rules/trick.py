"""Plays out the tricks. Each function trusts that its move is legal."""

from msgspec.structs import replace

from tichu_core.rules.cards import DRAGON, MAH_JONG, Cards, holds, of_rank
from tichu_core.rules.choices import GiveDragon, Kind, Move, Pass, Play, Take, Wish
from tichu_core.rules.round import Finished, Playing, Stage
from tichu_core.rules.score import is_double_victory, tally
from tichu_core.rules.seats import PerSeat, Seat, after, partner_of, with_seat


def play(round_: Playing, seat: Seat, top: Play) -> Playing | Finished:
    hands = with_seat(round_.hands, seat, round_.hands[seat] & ~top.cards)
    wishing = holds(top.cards, MAH_JONG)
    round_ = replace(
        round_,
        hands=hands,
        out=round_.out if hands[seat] else (*round_.out, seat),
        history=(*round_.history, Move(seat, top)),
        trick=round_.trick | top.cards,
        top=top,
        owner=seat,
        turn=seat if wishing else _first_with_cards(hands, after(seat)),
        stage=Stage.WISH if wishing else Stage.TURN,
        wish=0 if round_.wish and of_rank(top.cards, round_.wish) else round_.wish,
    )
    if is_double_victory(round_.out):
        return _finish(round_)
    if top.kind is Kind.DOG:
        return _collect(round_, seat, partner_of(seat))
    return _win(round_) if len(round_.out) == 3 else round_


def pass_(round_: Playing, seat: Seat, choice: Pass) -> Playing:
    turn = after(seat)
    while turn != round_.owner and not round_.hands[turn]:
        turn = after(turn)
    stage = Stage.CLOSING if turn == round_.owner else Stage.TURN
    return replace(round_, history=(*round_.history, Move(seat, choice)), turn=turn, stage=stage)


def wish(round_: Playing, seat: Seat, choice: Wish) -> Playing:
    return replace(
        round_,
        history=(*round_.history, Move(seat, choice)),
        turn=_first_with_cards(round_.hands, after(seat)),
        stage=Stage.TURN,
        wish=choice.rank,
    )


def take(round_: Playing, seat: Seat, choice: Take) -> Playing | Finished:
    return _win(replace(round_, history=(*round_.history, Move(seat, choice))))


def give_dragon(round_: Playing, seat: Seat, choice: GiveDragon) -> Playing | Finished:
    return _collect(replace(round_, history=(*round_.history, Move(seat, choice))), choice.to, seat)


def _win(round_: Playing) -> Playing | Finished:
    if round_.top is not None and holds(round_.top.cards, DRAGON):
        return replace(round_, turn=round_.owner, stage=Stage.DRAGON)
    return _collect(round_, round_.owner, round_.owner)


def _collect(round_: Playing, taker: Seat, leader: Seat) -> Playing | Finished:
    leader = _first_with_cards(round_.hands, leader)
    round_ = replace(
        round_,
        taken=with_seat(round_.taken, taker, round_.taken[taker] | round_.trick),
        trick_start=len(round_.history),
        trick=0,
        top=None,
        owner=leader,
        turn=leader,
        stage=Stage.TURN,
    )
    return _finish(round_) if len(round_.out) == 3 else round_


def _finish(round_: Playing) -> Finished:
    return Finished(round_.deal, round_.calls, round_.gifts, round_.history, tally(round_))


def _first_with_cards(hands: PerSeat[Cards], seat: Seat) -> Seat:
    while not hands[seat]:
        seat = after(seat)
    return seat
