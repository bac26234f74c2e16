"""The round's story: the calls, the gifts, and each trick with how it ended."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

from msgspec import Struct
from msgspec.structs import replace

from tichu_core.present.guard import guarded
from tichu_core.rules.cards import DRAGON, Card, holds, points
from tichu_core.rules.choices import GRAND_STAKE, GiveDragon, Kind, Move, Pass, Play, Take, Tichu, Wish
from tichu_core.rules.seats import SEATS, PerSeat, Seat, others, partner_of
from tichu_core.rules.view import View
from tichu_core.table import events
from tichu_core.table.view import TableView
from tichu_core.text import Words


class Step(Struct, frozen=True, omit_defaults=True):
    """A play, a pass, a wish or a call."""

    seat: Seat
    kind: str  # the tag of its choice
    text: str  # a whole sentence
    play: Play | None = None


class Trick(Struct, frozen=True, omit_defaults=True):
    steps: tuple[Step, ...]
    ending: str = ""  # a whole sentence; none while the trick runs
    taker: Seat | None = None  # whom its cards went to


class Gift(Struct, frozen=True):
    giver: Seat
    taker: Seat
    card: Card


class Story(Struct, frozen=True):
    calls: tuple[str, ...]  # those made before the first lead
    gifts: tuple[Gift, ...]  # the viewer's own, and everyone's once the round is over
    tricks: tuple[Trick, ...]


@lru_cache(maxsize=16384)  # passes come up again, and every move does once its trick has ended
def line(words: Words, event: events.Event, names: PerSeat[str]) -> str:
    return str(words.event(event, names))


def tricks(history: Sequence[Move]) -> list[list[Move]]:
    """A round's moves, trick by trick. A call between two tricks goes with the second."""
    found: list[list[Move]] = []
    for move in history:
        last = found[-1][-1].choice if found else Take()
        dog = isinstance(last, Play) and last.kind is Kind.DOG
        if dog or isinstance(last, GiveDragon) or (last == Take() and not _awaits_gift(found)):
            found.append([])
        found[-1].append(move)
    return found


def story(words: Words, table: TableView) -> Story:
    game, names = table.game, words.names(table)
    if game is None:
        return Story((), (), ())
    late = {move.seat for move in game.history if move.choice == Tichu()}
    calls = tuple(
        str(words.event(events.Called(seat, game.calls[seat] == GRAND_STAKE), names))
        for seat in SEATS
        if game.calls[seat] and seat not in late
    )
    each = tricks(game.history)
    told = (_trick(words, names, game, each, at) for at in range(len(each)))
    return Story(calls, _gifts(game), tuple(told))


def last_trick(words: Words, table: TableView) -> Trick | None:
    """The last trick that has ended."""
    game = table.game
    if game is None or not game.trick_start:
        return None
    public = replace(game, seat=None, choices=(), hand=0, gave=None, got=None)
    return guarded(_last_trick, words, words.names(table), public)


@lru_cache(maxsize=16)  # every viewer of a change is sent it
def _last_trick(words: Words, names: PerSeat[str], game: View) -> Trick:
    return _trick(words, names, game, *_tricks_and_last(game.history, game.trick_start))


@lru_cache(maxsize=4)  # for each language
def _tricks_and_last(history: tuple[Move, ...], trick_start: int) -> tuple[list[list[Move]], int]:
    each = tricks(history)
    return each, sum(start < trick_start for start in accumulate(map(len, each[:-1]), initial=0)) - 1


def _after_the_dog(game: View, owner: Seat) -> Seat:
    """Not whom the game is waiting for: one that has been ended waits for nobody."""
    partner = partner_of(owner)
    return next(seat for seat in (partner, *others(partner)) if game.counts[seat])


def _awaits_gift(found: list[list[Move]]) -> bool:
    plays = _plays(found[-1]) if found else []
    return bool(plays) and holds(plays[-1][1].cards, DRAGON)


def _plays(moves: Sequence[Move]) -> list[tuple[Seat, Play]]:
    return [(move.seat, move.choice) for move in moves if isinstance(move.choice, Play)]


def _trick(words: Words, names: PerSeat[str], game: View, each: list[list[Move]], at: int) -> Trick:
    moves, plays = each[at], _plays(each[at])
    steps = _steps(words, names, tuple(moves))
    if not plays or (at == len(each) - 1 and game.trick):
        return Trick(steps)
    (owner, top), last = plays[-1], moves[-1].choice
    taker, key, to = owner, "won", owner
    if isinstance(last, GiveDragon):
        taker, key, to = last.to, "dragon", last.to
    elif game.result and at == len(each) - 1:
        key = "final"
    elif top.kind is Kind.DOG:
        later = _plays([move for trick in each[at + 1 :] for move in trick])
        key, to = "dog", later[0][0] if later else _after_the_dog(game, owner)
    worth = sum(points(play.cards) for _, play in plays)
    facts = {"name": names[owner], "to": names[to], "play": words.play(top), "points": worth}
    return Trick(steps, words.text(f"present.trick.{key}", **facts), taker)


@lru_cache(maxsize=2048)  # a trick is the last one until the next ends
def _steps(words: Words, names: PerSeat[str], moves: tuple[Move, ...]) -> tuple[Step, ...]:
    return tuple(step for move in moves if (step := _step(words, names, move)))


def _step(words: Words, names: PerSeat[str], move: Move) -> Step | None:
    seat = move.seat
    match move.choice:
        case Play() as play:
            return Step(seat, "play", line(words, events.Played(seat, play), names), play)
        case Pass():
            return Step(seat, "pass", line(words, events.Passed(seat), names))
        case Wish(rank):
            return Step(seat, "wish", line(words, events.Wished(seat, rank), names))
        case Tichu():
            return Step(seat, "tichu", line(words, events.Called(seat, grand=False), names))
    return None


def _gifts(game: View) -> tuple[Gift, ...]:
    if game.result is not None:
        given = enumerate(game.result.gifts)
        return tuple(
            Gift(seat, *it) for seat, gift in given for it in zip(others(seat), gift.cards, strict=True)
        )
    seat = game.seat or 0
    gave = (Gift(seat, other, card) for other, card in zip(others(seat), game.gave or (), strict=False))
    got = (Gift(other, seat, card) for other, card in zip(others(seat), game.got or (), strict=False))
    return (*gave, *got)
