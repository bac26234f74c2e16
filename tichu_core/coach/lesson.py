"""A guided deal, in which the learner sits South and meets each special card once."""

from functools import cache
from typing import Final

from tichu_core.players.levels import decide
from tichu_core.records.notation import read_cards, read_choice
from tichu_core.rules.cards import DECK, gather
from tichu_core.rules.choices import Take
from tichu_core.rules.game import Rules, new_game
from tichu_core.rules.referee import apply
from tichu_core.rules.round import Deal, Stage
from tichu_core.rules.view import awaited, stage_of, view
from tichu_core.table.exercise import Exercise

# The first eight of each hand come first.
_HANDS: Final = (
    "dog g2 s5 b6 g8 r8 s9 bj ma gj sj rj gk ph",
    "s2 g3 s4 b4 r5 g6 g7 s7 b7 b8 g10 gq sq ga",
    "b2 r3 g4 b5 s6 r7 s8 b9 b10 r10 bq sk sa dr",
    "r2 b3 s3 r4 g5 r6 g9 r9 s10 rq bk rk ba ra",
)
# A seat and its typed move. The learner's are followed by the name of the step.
_SCRIPT: Final = """
    0 no: grand; 1 no; 2 no; 3 no
    0 9 k 6: exchange; 1 3 a b4; 2 3 dr 2; 3 b3 q 2
    0 tichu: tichu; 0 1 2 3 4 5: lead; 0 9: wish; 1 5 6 7 8 9; 2 pass; 3 pass; 0 pass: pass
    1 7 7; 2 pass; 3 pass; 0 8 8: follow; 1 pass; 2 pass; 3 k k; 0 j j j j: bomb; 1 pass; 2 pass; 3 pass
    0 dog: dog; 2 2; 3 a; 0 ph: phoenix; 1 pass; 2 pass; 3 pass
    0 dr: dragon; 1 pass; 2 pass; 3 pass; 0 left: gift
"""


_LINES: Final = [line.strip().partition(": ") for line in _SCRIPT.strip().replace("\n", ";").split(";")]
STEPS: Final = (*(name for _, _, name in _LINES if name), "end")  # keys under `coach.lesson`


@cache
def guided_deal() -> Exercise:
    a, b, c, d = (read_cards(hand, DECK) for hand in _HANDS)
    first = gather(a[:8]), gather(b[:8]), gather(c[:8]), gather(d[:8])
    game = start = new_game(Rules(), Deal(first, (gather(a), gather(b), gather(c), gather(d))))
    script, typed = [], (move for move, _, _ in _LINES)
    while waiting := awaited(game):
        seat, choice = waiting[0], Take() if stage_of(game) is Stage.CLOSING else None
        if choice is None and (move := next(typed, "")):
            seat = int(move[0])
            script.append((seat, read_choice(move[2:], view(game, seat))))
        else:  # once the learner is out, the others play on as they like
            played = choice or decide("normal", view(game, seat), 0)
            assert played is not None
            script.append((seat, played))
        game = apply(game, *script[-1])
    return Exercise(start, script=tuple(script))
