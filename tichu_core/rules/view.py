"""What one viewer may know of a game. This is the only place that hides cards."""

from msgspec import Struct

from tichu_core.rules.cards import HAND_SIZE, Card, Cards, count
from tichu_core.rules.choices import Choice, Kind, Move, Pass, Play, Tichu
from tichu_core.rules.exchange import received
from tichu_core.rules.game import Game, Rules
from tichu_core.rules.legal import legal_choices
from tichu_core.rules.round import Dealing, Exchanging, Finished, Playing, Stage, Tally
from tichu_core.rules.seats import SEATS, PerSeat, Score, Seat


class View(Struct, frozen=True, gc=False):
    seat: Seat | None  # None for a spectator
    rules: Rules
    sheet: tuple[Tally, ...]
    totals: Score
    stage: Stage
    waiting: tuple[Seat, ...]  # the seats that the round is waiting for
    choices: tuple[Choice, ...]  # this seat's legal choices; see `legal_choices`
    hand: Cards
    counts: PerSeat[int]
    calls: PerSeat[int]
    gave: tuple[Card, Card, Card] | None = None  # to the next seat, the partner and the previous seat
    got: tuple[Card, Card, Card] | None = None  # from the same three
    history: tuple[Move, ...] = ()  # of this round, from the first lead
    trick_start: int = 0  # where the present trick begins in the history
    top: Play | None = None
    owner: Seat | None = None  # of the top play
    wish: int = 0
    out: tuple[Seat, ...] = ()
    taken: PerSeat[Cards] = (0, 0, 0, 0)
    result: Finished | None = None  # the whole round, once it is over
    winner: int | None = None  # the team that has won the game

    @property
    def asked(self) -> bool:
        """Whether the round is waiting for this viewer."""
        return self.seat in self.waiting

    @property
    def plays(self) -> list[Play]:
        return [choice for choice in self.choices if isinstance(choice, Play)]

    @property
    def bombs(self) -> list[Play]:
        return [play for play in self.plays if play.kind is Kind.BOMB]

    @property
    def can_pass(self) -> bool:
        return Pass() in self.choices[:1]

    @property
    def can_call(self) -> bool:
        return Tichu() in self.choices[-1:]

    @property
    def trick(self) -> tuple[Move, ...]:
        return self.history[self.trick_start :]


def awaited(game: Game) -> tuple[Seat, ...]:
    round_ = game.round
    if isinstance(round_, Playing):
        return (round_.turn,)
    if isinstance(round_, Dealing):
        return tuple([seat for seat in SEATS if not round_.decided[seat]])
    if isinstance(round_, Exchanging):
        return tuple([seat for seat in SEATS if round_.gifts[seat] is None])
    return ()


def stage_of(game: Game) -> Stage:
    round_ = game.round
    if isinstance(round_, Playing):
        return round_.stage
    if isinstance(round_, Dealing):
        return Stage.GRAND
    return Stage.EXCHANGE if isinstance(round_, Exchanging) else Stage.OVER


def view(game: Game, seat: Seat | None) -> View:
    round_ = game.round
    choices = () if seat is None else tuple(legal_choices(game, seat))
    common = (seat, game.rules, game.sheet, game.totals, stage_of(game), awaited(game), choices)
    if isinstance(round_, Playing):
        a, b, c, d = round_.hands
        return View(
            *common,
            0 if seat is None else round_.hands[seat],
            (count(a), count(b), count(c), count(d)),
            round_.calls,
            None if seat is None else round_.gifts[seat].cards,
            None if seat is None else received(round_.gifts, seat),
            round_.history,
            round_.trick_start,
            round_.top,
            None if round_.top is None else round_.owner,
            round_.wish,
            round_.out,
            round_.taken,
        )
    if isinstance(round_, Dealing):
        deal = round_.deal
        a, b, c, d = seen = [deal.hands[s] if round_.decided[s] else deal.first[s] for s in SEATS]
        counts = (count(a), count(b), count(c), count(d))
        return View(*common, 0 if seat is None else seen[seat], counts, round_.calls)
    if isinstance(round_, Exchanging):
        hand = 0 if seat is None else round_.deal.hands[seat]
        gift = None if seat is None else round_.gifts[seat]
        counts = (HAND_SIZE, HAND_SIZE, HAND_SIZE, HAND_SIZE)
        return View(*common, hand, counts, round_.calls, None if gift is None else gift.cards)
    return View(
        *common,
        0,
        (0, 0, 0, 0),
        round_.calls,
        history=round_.history,
        trick_start=len(round_.history),
        out=round_.tally.out,
        result=round_,
        winner=game.winner,
    )
