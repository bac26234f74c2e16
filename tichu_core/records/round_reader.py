"""Plays one recorded round through the rule book, supplying the steps that a record leaves out."""

from tichu_core.records import tch
from tichu_core.rules.cards import DECK, MAH_JONG, PHOENIX, Card, Cards, gather, holds, rank_of
from tichu_core.rules.choices import (
    GRAND_STAKE,
    TICHU_STAKE,
    Choice,
    Give,
    Grand,
    Kind,
    Pass,
    Play,
    Take,
    Tichu,
    Wish,
)
from tichu_core.rules.combinations import readings
from tichu_core.rules.game import Game, Rules, new_game
from tichu_core.rules.referee import apply
from tichu_core.rules.refusal import Refusal
from tichu_core.rules.round import Deal, Finished, Stage
from tichu_core.rules.seats import SEATS, PerSeat, Score, Seat, with_seat
from tichu_core.rules.view import awaited, stage_of, view


class RoundReader:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self.names: PerSeat[str] = ("", "", "", "")
        self.recorded: Score | None = None
        self.hand_size = 8
        self._first: PerSeat[Cards] = (0, 0, 0, 0)
        self._hands: PerSeat[Cards] = (0, 0, 0, 0)
        self._early_calls: list[tuple[Seat, Choice]] = []
        self._game: Game | None = None

    @property
    def finished(self) -> Finished | None:
        return self._game.round if self._game and isinstance(self._game.round, Finished) else None

    @property
    def game(self) -> Game:
        if self._game is None:
            raise Refusal("record_no_deal")
        return self._game

    def read(self, line: tch.Line) -> None:
        match line:
            case tch.Heading(tch.WHOLE_HANDS):
                if self.hand_size != 8 or not all(self._first):
                    raise Refusal("record_no_deal")
                self.hand_size = 14
            case tch.Heading() if stage_of(self.game) in (Stage.GRAND, Stage.EXCHANGE):
                raise Refusal("awaiting_exchange")
            case tch.Hand(seat, name, cards):
                self.names = with_seat(self.names, seat, name)
                self._deal(seat, gather(cards))
            case tch.Chosen(int(seat), Grand() | Tichu() as call):
                self._call(seat, call)
            case tch.Chosen(seat, choice):
                self._choose(seat, choice)
            case tch.Played(seat, cards):
                self._play(seat, cards)
            case tch.Result(score):
                if self.finished is None or self.recorded is not None:
                    raise Refusal("record_early_result")
                self.recorded = score

    def _deal(self, seat: Seat, cards: Cards) -> None:
        dealt = self._first if self.hand_size == 8 else self._hands
        if dealt[seat] or cards & sum(dealt):
            raise Refusal("record_dealt_twice")
        if self.hand_size == 8:
            self._first = with_seat(dealt, seat, cards)
            return
        if self._first[seat] & ~cards:
            raise Refusal("record_first_cards")
        self._hands = with_seat(dealt, seat, cards)
        if sum(self._hands) == DECK:
            self.hand_size = 0
            self._game = new_game(self._rules, Deal(self._first, self._hands))
            for caller, call in self._early_calls:
                self._call(caller, call)

    def _call(self, seat: Seat, call: Choice) -> None:
        if self._game is None:
            if (seat, call) not in self._early_calls:
                self._early_calls.append((seat, call))
            return
        if self.game.round.calls[seat] == (TICHU_STAKE if call == Tichu() else GRAND_STAKE):
            return  # a record may repeat a call
        if call == Tichu() and stage_of(self.game) is Stage.GRAND and seat in awaited(self.game):
            self._apply(seat, Grand(False))
        self._apply(seat, call)

    def _choose(self, seat: Seat | None, choice: Choice) -> None:
        last = self.finished.history[-1].choice if self.finished else None
        if isinstance(choice, Wish) and isinstance(last, Play) and holds(last.cards, MAH_JONG):
            return  # made with the round's last play, it binds nobody
        if isinstance(choice, Pass) and self.finished:
            return  # Brettspielwelt sometimes logs one after the end
        if not isinstance(choice, Wish):
            self._skip(Stage.WISH, Wish(0))
        if isinstance(choice, Give):
            self._skip(Stage.GRAND, Grand(False))
        elif isinstance(choice, Pass):
            if stage_of(self.game) is Stage.CLOSING and seat in awaited(self.game):
                choice = Take()
        elif not isinstance(choice, Wish):
            self._skip(Stage.CLOSING, Take())
        self._apply(next(iter(awaited(self.game)), 0) if seat is None else seat, choice)

    def _play(self, seat: Seat, written: list[Card]) -> None:
        self._skip(Stage.WISH, Wish(0))
        options = readings(gather(written))
        if not any(play.kind is Kind.BOMB for play in options):
            self._skip(Stage.CLOSING, Take())
        elif (seen := view(self.game, seat)).owner in seen.out and not seen.bombs:
            self._skip(Stage.CLOSING, Take())  # too weak to be a bomb on this trick, so it leads the next
        phoenix = _phoenix_rank(options, written) if len(options) > 1 else 0
        self._apply(seat, Play(gather(written), phoenix))

    def _skip(self, stage: Stage, choice: Choice) -> None:
        if stage_of(self.game) is stage:
            for seat in [seat for seat in SEATS if seat in awaited(self.game)]:
                self._apply(seat, choice)

    def _apply(self, seat: Seat, choice: Choice) -> None:
        self._game = apply(self.game, seat, choice)


def _phoenix_rank(options: list[Play], written: list[Card]) -> int:
    """The reading in which the cards stand from high to low, with the Phoenix before its own rank."""
    place = written.index(PHOENIX)
    beside = rank_of(written[place + 1] if place + 1 < len(written) else written[place - 1])
    if options[0].kind is Kind.STRAIGHT:
        return options[0].phoenix if beside == options[0].phoenix + 1 else options[1].phoenix
    return beside
