"""Has the networks play rounds against themselves, and tries both ways where a move is in doubt."""

from dataclasses import dataclass

import numpy as np

from tichu_core.players.strong.batch import advance, as_arrays, call_rows, moved, outcome, outlooks, tables
from tichu_core.players.strong.endings import FROM_SEAT
from tichu_core.players.strong.features import CALL_AT, SEAT_WIDTH
from tichu_core.players.strong.goal import LAST_ROUNDS, NEAR, Goal
from tichu_core.players.strong.model import Array, Model, margins_of
from tichu_core.players.strong.rollout import Rollout, choose_all, describe_decisions, possible_callers
from tichu_core.rules.choices import TICHU_STAKE
from tichu_core.rules.game import Rules
from training.experience import Comparisons, Examples, Experience, doubts, drawn
from training.opening import CALL_NOISE, opening

DEPTH = 2  # decisions that are played after each of two moves, before the value network compares them
REACH = 0.75  # the lambda of TD(lambda): how far a target looks past the value network's next estimate
VALUED = 0.35  # the share of positions that the value network learns from
LATE = 0.25  # the share of rounds that are played as if near the end of a game
_MOST = 500  # points; an upset in a game that was all but won would else outweigh a whole batch
_AT_ONCE = 256  # comparisons


@dataclass
class _Step:
    """The positions of one batch that the value network learns from."""

    rounds: Array
    tables: Array
    seats: Array
    stakes: Array


def experience(model: Model, rounds: int, noise: np.random.Generator) -> Experience:
    rollouts, grand, gifts = opening(model, rounds, noise)
    goals = {rollout: _late_goal(noise) for rollout in rollouts[: round(LATE * rounds)]}
    for rollout, goal in goals.items():
        rollout.aims = goal.aims(rollout.tricks.calls)
    going, numbers = rollouts, np.arange(rounds)
    steps: list[_Step] = []
    calls: list[tuple[Array, ...]] = []
    forks: list[tuple[Rollout, Goal | None]] = []
    choices, compared = [], []
    while going:
        described = as_arrays(describe_decisions(going))
        logits = model.moves.logits(*described)
        places, pairs, comparisons = doubts(described, logits, noise)
        forks += [(going[place].copy(), goals.get(going[place])) for place in places]
        choices.append(pairs)
        compared.append(comparisons)
        if len(kept := np.flatnonzero(noise.random(len(going)) < VALUED)):
            steps.append(_Step(numbers[kept], *tables([going[n] for n in kept.tolist()])))
        on = _move(model, going, described, drawn(logits, described[2], noise), goals, calls, noise)
        going, numbers = [going[place] for place in on], numbers[on]
    moves, pairs = Comparisons.joined(compared), np.vstack(choices)
    for start in range(0, len(forks), _AT_ONCE):
        some = np.arange(start, min(len(forks), start + _AT_ONCE))
        moves.gains[some] = _gains(model, forks[start : start + _AT_ONCE], pairs[some], moves.only(some))
    return Experience(grand, gifts, _call_gains(model, calls), moves, _look_back(model, steps, rollouts))


def _late_goal(noise: np.random.Generator) -> Goal:
    """Mostly near the target, and else in one of the last rounds of a game by rounds."""
    lead = 5 * round(abs(noise.normal(0, 50)))
    if noise.random() < 0.75:
        rules, ahead = Rules(), Rules().target - 5 * int(noise.integers(1, NEAR // 5 + 1))
    else:
        rules, ahead = Rules(rounds=int(noise.integers(1, LAST_ROUNDS + 1))), lead
    return Goal((ahead, ahead - lead) if noise.random() < 0.5 else (ahead - lead, ahead), rules, 0)


def _move(
    model: Model,
    going: list[Rollout],
    described: tuple[Array, Array, Array],
    made: Array,
    goals: dict[Rollout, Goal],
    calls: list[tuple[Array, ...]],
    noise: np.random.Generator,
) -> list[int]:
    """Makes the moves, with any calls. Notes the table that each decision on a call led to."""
    chosen = made.tolist()
    places = possible_callers(going, chosen)
    if not places:
        return choose_all(going, chosen)
    callers = [going[place] for place in places]
    seats = np.array([rollout.tricks.turn for rollout in callers])
    observations, options, sizes = described
    rows = call_rows(observations, options[sizes.cumsum() - sizes + made], places)
    for n in np.flatnonzero(model.tichu(rows)[:, 0] + noise.normal(0, CALL_NOISE, len(rows)) > 0).tolist():
        callers[n].call()
        if goal := goals.get(callers[n]):
            callers[n].aims = goal.aims(callers[n].tricks.calls)
    on = choose_all(going, chosen)
    if racing := [n for n, rollout in enumerate(callers) if not rollout.tricks.out]:
        calls.append((rows[racing], seats[racing], *tables([callers[n] for n in racing])))
    return on


def _gains(model: Model, forks: list[tuple[Rollout, Goal | None]], pairs: Array, rows: Comparisons) -> Array:
    """Plays each position on after both of its two choices."""
    signs = np.array([1 - 2 * (fork.tricks.turn % 2) for fork, _ in forks])
    lines = [line for fork, _ in forks for line in (fork.copy(), fork)]
    options = rows.options.reshape(len(lines), -1)
    going = moved(model, lines, pairs.ravel().tolist(), rows.observations.repeat(2, axis=0), options)
    for _ in range(DEPTH):
        going = going and advance(model, going)
    found, stakes = outlooks(model, lines, endings=True)
    worths = margins_of(found, stakes)
    for place, line in enumerate(lines):
        if goal := forks[place // 2][1]:
            worths[place] += goal.extra(line, found[place, 5:])
    return np.asarray(signs * (worths[::2] - worths[1::2]).clip(-_MOST, _MOST) / 100)


def _call_gains(model: Model, calls: list[tuple[Array, ...]]) -> Examples:
    """Values each table twice: with the call, and without."""
    if not calls:
        return Examples(np.zeros((0, len(model.tichu.mean))), np.zeros(0))
    rows, callers, table, seats, stakes = map(np.concatenate, zip(*calls, strict=True))
    each, margins = np.arange(len(rows)), []
    for called in (1, 0):
        table[each, CALL_AT + SEAT_WIDTH * ((callers - seats) % 4)] = called
        stakes[each, callers] = called * TICHU_STAKE
        margins.append(margins_of(model.outlook(table, seats), stakes))
    return Examples(rows, (margins[0] - margins[1]) / 100 * (1 - 2 * (callers % 2)))


def _look_back(model: Model, steps: list[_Step], rollouts: list[Rollout]) -> Examples:
    """The value network's targets."""
    table, seats = np.vstack([step.tables for step in steps]), np.concatenate([step.seats for step in steps])
    estimates = model.outlook(table, seats, endings=True)
    target = np.array([outcome(rollout, endings=True) for rollout in rollouts])
    later = np.array([rollout.tricks.calls for rollout in rollouts])
    targets, end = np.empty_like(estimates), len(estimates)
    for step in reversed(steps):
        rounds, start = step.rounds, end - len(step.rounds)
        estimate, aim = estimates[start:end], target[rounds]
        # A call that came after this step counts among its points to come.
        aim[:, 0] = margins_of(aim, later[rounds] - step.stakes) / 100
        targets[start:end], later[rounds], end = aim, step.stakes, start
        target[rounds] = estimate + REACH * (aim - estimate)
    endings = np.take_along_axis(targets[:, 5:], FROM_SEAT[seats], axis=1)
    return Examples(table, np.column_stack([targets[:, 0] * (1 - 2 * (seats % 2)), endings]))
