"""Picks, of what the judge finds, the few decisions worth showing. It is slow: a front asks its `Thinker`."""

from collections.abc import Iterable, Mapping
from random import Random
from typing import Final

from tichu_core.coach import judge
from tichu_core.coach.facts import Fact, facts
from tichu_core.coach.losses import POINTS_PER_WIN, Cost, Parting, added_up
from tichu_core.coach.moments import Review, Verdict, moments
from tichu_core.players.normal import Normal
from tichu_core.players.partnership import calling, seat_of, supporting
from tichu_core.players.strong.goal import goal_of
from tichu_core.players.strong.player import NetworkPlayer
from tichu_core.players.strong.priors import Priors
from tichu_core.players.strong.search import Estimates
from tichu_core.records.situation import Situation
from tichu_core.rules.choices import Choice, Give, Grand, Pass, Play, Tichu
from tichu_core.rules.round import Finished
from tichu_core.rules.seats import SEATS, Seat
from tichu_core.rules.view import View

MOST: Final = 3
MOST_IN_A_GAME: Final = 5
LEAST_POINTS: Final = 4  # the networks' own errors are about as large, however many deals are sampled
LEAST_ERRORS: Final = 2.5  # standard errors, under which a difference is noise
_TEMPTING: Final = -6  # the logit above which a choice is worth praise for avoiding
_SURE: Final = 12.0  # the logits by which the network doubts a call or a gift that it would not make
_MOST_DOUBTED: Final = 12
_MANY_DEALS: Final = 384
_MOST_DEALS: Final = 1536


def review(round_: Finished, seat: Seat, situation: Situation) -> Review:
    decisions = list(judge.decisions(round_, seat, situation))
    costs = [judge.cost(it.parting) for it in decisions if it.parting]
    approved = [
        Parting(it.view, it.made, other)
        for it in decisions
        if not (it.parting or _goes_out(it.view, it.made))
        and (other := _temptation(it.view, it.made)) != it.made
    ]
    best = _clearest(_by_a_glance(approved), 1)
    return Review(tuple(_mistakes(costs, MOST)), next(iter(best), None), added_up(costs))


def game_mistakes(costs: Mapping[int, list[Cost]]) -> list[tuple[int, Verdict]]:
    """The costliest few decisions of several rounds, each with its round's number."""
    numbers = {id(it.parting.view): number for number, each in costs.items() for it in each}
    found = _mistakes([it for each in costs.values() for it in each], MOST_IN_A_GAME)
    return [(numbers[id(it.view)], it) for it in found]


def notes(round_: Finished, situation: Situation) -> list[Verdict]:
    """The round's costliest few decisions, whoever made them. It looks only where the network disagrees."""
    doubted: list[tuple[float, View, Choice]] = []
    for view, made in (moment for seat in SEATS for moment in moments(round_, seat, situation)):
        liked = NetworkPlayer(Random(0)).choose(view) if view.asked else made
        if liked == made:
            continue
        doubt = _SURE
        if view.got is not None and Tichu() not in (liked, made):
            priors = Priors(view)
            doubt = -float(priors.logits[priors.choices.index(made)]) if made in priors.choices else _SURE / 2
        doubted.append((doubt, view, made))
    likeliest = sorted(doubted, key=lambda each: -each[0])[:_MOST_DOUBTED]
    partings = (judge.parting(view, made) for _, view, made in likeliest)
    return _clearest(_by_a_glance(it for it in partings if it and _is_telling(it)), MOST)


def _mistakes(costs: list[Cost], most: int) -> list[Verdict]:
    likeliest = sorted(costs, key=lambda it: -it.points - it.error)
    return _clearest([it.parting for it in likeliest if _is_telling(it.parting)], most)


def _is_telling(it: Parting) -> bool:
    """After a pass, a call is still open."""
    return not (_goes_out(it.view, it.bad) or (it.good, it.bad) == (Tichu(), Pass()))


def _goes_out(view: View, made: Choice | None) -> bool:
    """Which needs no skill, and is hardly ever wrong."""
    return isinstance(made, Play) and made.cards == view.hand and not supporting(view)


def _temptation(view: View, made: Choice) -> Choice | None:
    """What a weaker player might have done instead; the choice itself if nothing."""
    if isinstance(made, Grand):
        return Grand(False)
    if made == Tichu() or not view.asked:
        return None
    plain = Normal(Random(0)).choose(view)
    if isinstance(made, Give) or plain not in (made, Tichu()):
        return plain
    priors = Priors(view)
    tempting = [it for it, logit in zip(priors.choices, priors.logits, strict=True) if logit > _TEMPTING]
    return next((choice for choice in tempting if choice != made), made)


def _by_a_glance(partings: Iterable[Parting]) -> list[Parting]:
    return sorted(partings, key=lambda it: -sum(judge.difference(judge.estimate(it, judge.DEALS))))


def _clearest(likeliest: list[Parting], most: int) -> list[Verdict]:
    """Those with the largest differences that stand out from the noise."""
    # The largest of many estimates is too high, so any that might be shown is made again in fresh deals.
    estimated = [(it, judge.estimate(it, _MANY_DEALS)) for it in likeliest[: most + 1]]
    verdicts = _verdicts(estimated)
    if not verdicts and most > 1:  # before saying that nothing went wrong, look harder at the nearest misses
        nearest = sorted(estimated, key=lambda each: -_errors(each[1]))[:2]
        verdicts = _verdicts(
            [(it, judge.estimate(it, _MOST_DEALS)) for it, seen in nearest if _errors(seen) > 1]
        )
    return sorted(verdicts, key=lambda verdict: -verdict.points)[:most]


def _verdicts(estimated: list[tuple[Parting, Estimates]]) -> list[Verdict]:
    verdicts = []
    for it, estimates in estimated:
        (points, _), bad = judge.difference(estimates), it.shown or it.bad
        if points >= LEAST_POINTS and _errors(estimates) >= LEAST_ERRORS:
            reasons = (*facts(it.view, it.good, bad), _effect(it, estimates, points))
            verdicts.append(Verdict(it.view, it.good, bad, round(points), reasons))
    return verdicts


def _errors(estimates: Estimates) -> float:
    """The difference, in its standard errors."""
    points, error = judge.difference(estimates)
    return points / max(error, 1e-9)


def _effect(it: Parting, estimates: Estimates, points: float) -> Fact:
    """What the rollouts showed: who was first out where that explains much, and else what is at stake."""
    view, own = it.view, seat_of(it.view)
    good, bad = (100 * estimates.firsts.mean(axis=1)).round().astype(int).tolist()
    if isinstance(it.good, Grand) or Tichu() in (it.good, it.bad):
        called = good if it.good in (Grand(True), Tichu()) else bad
        return Fact("call_made", own, {"share": called[own]})

    def worth(seat: Seat) -> float:
        stake = view.calls[seat] if calling(view, seat) else 0
        return float((good[seat] - bad[seat]) * (1 - 2 * ((seat - own) % 2)) * (stake + 25) / 50)

    seat = max(SEATS, key=worth)
    if worth(seat) >= points / 3 and abs(good[seat] - bad[seat]) >= 3:
        return Fact("first_out", seat, {"share": good[seat], "other": bad[seat]})
    if goal_of(view):
        return Fact("win_chance", None, {"share": round(100 * points / POINTS_PER_WIN, 1)})
    worse = round(float(estimates.margins[1].mean()))
    return Fact("margin", None, {"n": worse + round(points), "other": worse})
