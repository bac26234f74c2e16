"""What the networks make of one seat's view, with no search."""

import numpy as np

from tichu_core.players.convention import conventional
from tichu_core.players.partnership import calling, defensive, options, seat_of
from tichu_core.players.plan import burden
from tichu_core.players.strong.batch import as_arrays, best_gifts, grand_rows
from tichu_core.players.strong.features import OBSERVATION_WIDTH, OPTION_WIDTH, Rows
from tichu_core.players.strong.goal import Goal, goal_of
from tichu_core.players.strong.model import Array, log_chances, matrix, trained
from tichu_core.players.strong.rollout import HOPELESS, Giver, Rollout, describe_givers
from tichu_core.players.strong.sampling import with_blanks
from tichu_core.players.strong.stakes import worth_calling
from tichu_core.players.tracker import tracked
from tichu_core.rules.choices import GRAND_STAKE, TICHU_STAKE, Choice, Give, Grand, Play
from tichu_core.rules.seats import partner_of
from tichu_core.rules.view import View


class Priors:
    """For a round in play. `choices` are those worth a thought, the network's favourite first."""

    def __init__(self, view: View, heeds_score: bool = True) -> None:
        self._view = view
        choices = defensive(view, options(view))
        self._observation, rows = described(view, choices, goal_of(view) if heeds_score else None)
        logits = trained().moves.logits(self._observation, rows, np.array([len(choices)]))
        order = np.argsort(-logits, kind="stable")
        self._rows = rows[order]
        self.choices: list[Choice] = [choices[n] for n in order]
        self.logits: Array = logits[order] - logits.max()

    def calls_before(self, place: int) -> bool:
        """Whether to call Tichu, if the choice at this place is to follow."""
        view = self._view
        if not view.can_call or view.out or not isinstance(self.choices[place], Play):
            return False
        if calling(view, partner_of(seat_of(view))) or burden(view.hand) > HOPELESS:
            return False
        gain = trained().tichu(np.hstack([self._observation, self._rows[place : place + 1]]))[0, 0]
        return worth_calling(view, TICHU_STAKE, 100 * float(gain))


def described(view: View, choices: list[Choice], goal: Goal | None) -> tuple[Array, Array]:
    """The seat's observation, and a row for each choice."""
    seat, tracker = seat_of(view), tracked(view)
    rollout = Rollout(with_blanks(view, tracker), view.rules.led_phoenix, tracker)
    rollout.choices = choices
    if goal:
        rollout.aims = goal.aims(list(view.calls))
    observations, rows = Rows(OBSERVATION_WIDTH, 1), Rows(OPTION_WIDTH, len(choices))
    rollout.describe(observations, rows, seat)
    return matrix(observations), matrix(rows)


def grand(view: View) -> Grand:
    seat = seat_of(view)
    if Grand(True) not in view.choices or view.calls[partner_of(seat)]:
        return Grand(False)
    gain = trained().grand(grand_rows([Giver(view.hand, seat, view.calls)]))[0, 0]
    return Grand(worth_calling(view, GRAND_STAKE, 100 * float(gain)))


def gift(view: View) -> Give:
    return conventional(
        best_gifts(trained(), [Giver(view.hand, seat_of(view), view.calls)])[0], view.odd_left
    )


def likely_gifts(view: View, most: int) -> tuple[list[Give], Array]:
    """By a beam search, the likeliest first, with the log of each one's chance less that of the first."""
    givers, logs = [Giver(view.hand, seat_of(view), view.calls)], np.zeros(1)
    for _ in range(3):
        hands, gifts, sizes = as_arrays(describe_givers(givers))
        logs = logs.repeat(sizes) + log_chances(trained().gifts.logits(hands, gifts, sizes), sizes)
        choices = [(giver, number) for giver in givers for number in range(len(giver.cards))]
        best = np.argsort(-logs, kind="stable")[:most]
        givers, logs = [choices[n][0].after(choices[n][1]) for n in best], logs[best]
    merged: dict[Give, float] = {}  # the convention makes one gift of two that differ only in their order
    for giver, log in zip(givers, logs.tolist(), strict=True):
        agreed = conventional(giver.gift(), view.odd_left)
        merged[agreed] = float(np.logaddexp(merged.get(agreed, -np.inf), log))
    likeliest = sorted(merged, key=lambda it: -merged[it])
    return likeliest, np.array([merged[it] - merged[likeliest[0]] for it in likeliest])
