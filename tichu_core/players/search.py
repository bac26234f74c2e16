"""Weighs a seat's choices by playing each on in the same sampled worlds."""

from random import Random
from typing import Final, TypeAlias

import numpy as np

from tichu_core.players.features import OPTION_WIDTH, SIGHT_WIDTH, Rows, describe_decision
from tichu_core.players.gifts import gift
from tichu_core.players.manners import seat_of
from tichu_core.players.memory import Memory
from tichu_core.players.network import (
    Array,
    best_of_each,
    decisions,
    margins_of,
    matrix,
    outcome,
    stakes,
    tables,
    trained,
)
from tichu_core.players.playout import Playout, choose_all
from tichu_core.players.worlds import dealt_around, hidden_hands, in_play, others_given
from tichu_core.rules.choices import GRAND_STAKE, TICHU_STAKE, Choice, Give, Grand, Tichu
from tichu_core.rules.engine import COMPILED
from tichu_core.rules.exchange import give
from tichu_core.rules.game import Game
from tichu_core.rules.seats import team_of, with_seat
from tichu_core.rules.trick import Tricks
from tichu_core.rules.view import View

Line: TypeAlias = tuple[Choice, ...]  # what the seat does now: nothing, a move, or a call and a move

THRIFT: Final = 1 if COMPILED else 4  # plain Python samples this many times fewer worlds
_DARING: Final = [70, 70, 70, 70]


class Search:
    def __init__(self, view: View, chance: Random) -> None:
        self._view, self._seat, self._chance = view, seat_of(view), chance
        self._brain = trained()
        self._memory = Memory().follow(view.history)
        self._holders: list[list[float]] = []

    def instincts(self, choices: list[Choice]) -> Array:
        """The log of how likely the network is to make each of these choices, less that of its favourite."""
        sights, rows = self._describe(choices)
        logits = self._brain.logits(sights, rows, np.array([len(choices)]))
        return np.asarray(logits - logits.max())

    def weigh(self, lines: list[Line], worlds: int, depth: int) -> tuple[Array, Array]:
        """By line and world: the team's margin in points, and the seat's chance to be first out.

        A play-out stops after `depth` decisions, and the judge estimates the rest.
        """
        start = self._before_play if self._view.got is None else self._in_play
        playouts = [each.settle() for _ in range(max(4, worlds // THRIFT)) for each in start(lines)]
        going = [playout for playout in playouts if playout.choices]
        for _ in range(depth):
            if going:
                sights, rows, sizes = decisions(going)
                chosen = best_of_each(self._brain.logits(sights, rows, sizes), sizes)
                going = choose_all(going, chosen.tolist())
        judged = iter(self._brain.outlook(*tables(going)).tolist() if going else [])
        outlooks = np.array([next(judged) if playout.choices else outcome(playout) for playout in playouts])
        ours = margins_of(outlooks, stakes(playouts)) * (1 - 2 * team_of(self._seat))
        return ours.reshape(-1, len(lines)).T, outlooks[:, 1 + self._seat].reshape(-1, len(lines)).T

    def race(self, lines: list[Line], bias: Array, heats: list[tuple[int, int]], depth: int) -> int:
        """The best line by margin plus bias. A heat is how many lines may run, and in how many worlds."""
        running, margins = np.arange(len(lines)), np.empty((len(lines), 0))
        for most, worlds in heats:
            running, margins = running[:most], margins[:most]
            if len(running) > 1:
                margins = np.hstack([margins, self.weigh([lines[n] for n in running], worlds, depth)[0]])
                scores = margins.mean(axis=1) + bias[running]
                doubt = (margins - margins[scores.argmax()]).std(axis=1) / margins.shape[1] ** 0.5
                order = [
                    n for n in np.argsort(-scores, kind="stable") if scores[n] + 2 * doubt[n] >= max(scores)
                ]
                running, margins = running[order], margins[order]
        return int(running[0])

    def _describe(self, choices: list[Choice]) -> tuple[Array, Array]:
        view, sights, rows = self._view, Rows(SIGHT_WIDTH), Rows(OPTION_WIDTH)
        face_down = [(1 << cards) - 1 for cards in view.counts]
        describe_decision(
            sights, rows, view, self._memory, Tricks(in_play(view, self._memory, face_down)), choices
        )
        return matrix(sights), matrix(rows)

    def _in_play(self, lines: list[Line]) -> list[Playout]:
        view = self._view
        self._holders = self._holders or self._brain.holders(self._describe([])[0])[0].tolist()
        hands = hidden_hands(view, self._memory, self._holders, self._chance)
        game = Game(view.rules, in_play(view, self._memory, hands))
        playouts = [Playout(game, self._memory.copy(), _DARING) for _ in lines]
        for playout, line in zip(playouts, lines, strict=True):
            for choice in line:
                playout.tricks.move(self._seat, choice)
        return playouts

    def _before_play(self, lines: list[Line]) -> list[Playout]:
        view, seat = self._view, self._seat
        deal, exchanges, playouts = dealt_around(view, self._chance), {}, []
        for line in lines:
            stake = (
                GRAND_STAKE if Grand(True) in line else TICHU_STAKE if Tichu() in line else view.calls[seat]
            )
            calls = with_seat(view.calls, seat, stake)
            if stake not in exchanges:
                exchanges[stake] = others_given(deal, calls, seat)
            given = line[-1] if line and isinstance(line[-1], Give) else gift(deal.hands[seat], seat, calls)
            playouts.append(Playout(Game(view.rules, give(exchanges[stake], seat, given)), Memory(), _DARING))
        return playouts
