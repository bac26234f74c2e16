"""Judges a player's decisions in a round. It is slow: a front asks its `Thinker`."""

from dataclasses import dataclass
from random import Random
from typing import Final

from msgspec.structs import replace

from tichu_core.coach.facts import Fact, facts
from tichu_core.coach.moments import Review, Verdict, moments
from tichu_core.players.levels import NETWORK, decide
from tichu_core.players.normal import Normal
from tichu_core.players.partnership import calling, seat_of, supporting
from tichu_core.players.strong.player import NetworkPlayer, Strong
from tichu_core.players.strong.priors import Priors
from tichu_core.players.strong.search import Candidate, Estimates, Search
from tichu_core.players.suggestions import suggested_gift
from tichu_core.records.situation import Situation
from tichu_core.rules.choices import Choice, Give, Grand, Pass, Play, Take, Tichu
from tichu_core.rules.round import Finished, Stage
from tichu_core.rules.seats import SEATS, Seat
from tichu_core.rules.view import View

MOST: Final = 3
LEAST_POINTS: Final = 4  # the networks' own errors are about as large, however many deals are sampled
LEAST_ERRORS: Final = 2.5  # standard errors, under which a difference is noise
_TEMPTING: Final = -6  # the logit above which a choice is worth praise for avoiding
_SURE: Final = 12.0  # the logits by which the network doubts a call or a gift that it would not make
_MOST_DOUBTED: Final = 12
_DEPTH: Final = 14  # decisions: more than in play, so that less hangs on the value network
_FEW_DEALS: Final = 64
_MANY_DEALS: Final = 384
_MOST_DEALS: Final = 1536


@dataclass(frozen=True)
class _Comparison:
    view: View
    good: Choice | None
    bad: Choice | None


def review(round_: Finished, seat: Seat, situation: Situation) -> Review:
    doubted, approved = [], []
    for view, made in moments(round_, seat, situation):
        if _goes_out(view, made):
            continue
        advice = _advice(view, made)
        if advice == Tichu() and made == Pass():
            continue  # after a pass the call is still open
        if advice != made and _was_hinted(view, made):
            continue
        if advice != made:
            doubted.append(_Comparison(view, advice, made))
        elif (other := _temptation(view, made)) != made:
            approved.append(_Comparison(view, made, other))
    return Review(tuple(_clearest(doubted, MOST)), next(iter(_clearest(approved, 1)), None))


def notes(round_: Finished, situation: Situation) -> list[Verdict]:
    """The round's costliest few decisions, whoever made them. It looks only where the network disagrees."""
    doubted: list[tuple[float, _Comparison]] = []
    for view, made in (moment for seat in SEATS for moment in moments(round_, seat, situation)):
        advice = NetworkPlayer(Random(0)).choose(view) if view.asked else made
        if advice == made or (advice == Tichu() and made == Pass()) or _goes_out(view, made):
            continue
        if _was_hinted(view, made):
            continue
        doubt = _SURE
        if view.got is not None and Tichu() not in (advice, made):
            priors = Priors(view)
            doubt = -float(priors.logits[priors.choices.index(made)]) if made in priors.choices else _SURE / 2
        doubted.append((doubt, _Comparison(view, None if made == Tichu() else advice, made)))
    likeliest = [it for _, it in sorted(doubted, key=lambda each: -each[0])[:_MOST_DOUBTED]]
    return [it for it in _clearest(likeliest, MOST) if it.bad and _advice(it.view, it.bad) != it.bad]


def _goes_out(view: View, made: Choice) -> bool:
    """Which is never wrong, and needs no skill."""
    return isinstance(made, Play) and made.cards == view.hand and not supporting(view)


def _advice(view: View, made: Choice) -> Choice | None:
    """The hint that the player was given, or could have had."""
    player = Strong(Random(0))
    if view.stage is Stage.EXCHANGE:
        return suggested_gift(view)
    if view.stage is Stage.CLOSING:  # a table takes the trick itself, and asks nobody
        view = replace(view, waiting=(), choices=tuple(it for it in view.choices if it != Take()))
    if made == Tichu():
        return made if view.asked and player.choose(view) == made else None
    return player.choose(view) if view.asked else player.interject(view)


def _was_hinted(view: View, made: Choice) -> bool:
    """Whether it was the hint under load, or under the opposite passing convention."""
    if isinstance(made, Give):
        return any(made == suggested_gift(replace(view, odd_left=it)) for it in (False, True))
    return made == decide(NETWORK, view, 0)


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


def _clearest(comparisons: list[_Comparison], most: int) -> list[Verdict]:
    """Those with the largest differences that stand out from the noise."""
    # The largest of many estimates is too high, so any that might be shown is made again in fresh deals.
    likeliest = sorted(comparisons, key=lambda it: -sum(_difference(_estimate(it, _FEW_DEALS))))
    estimated = [(it, _estimate(it, _MANY_DEALS)) for it in likeliest[: most + 1]]
    verdicts = _verdicts(estimated)
    if not verdicts and most > 1:  # before saying that nothing went wrong, look harder at the nearest misses
        nearest = sorted(estimated, key=lambda each: -_errors(each[1]))[:2]
        verdicts = _verdicts([(it, _estimate(it, _MOST_DEALS)) for it, seen in nearest if _errors(seen) > 1])
    return sorted(verdicts, key=lambda verdict: -verdict.points)[:most]


def _verdicts(estimated: list[tuple[_Comparison, Estimates]]) -> list[Verdict]:
    verdicts = []
    for it, estimates in estimated:
        points, _ = _difference(estimates)
        if points >= LEAST_POINTS and _errors(estimates) >= LEAST_ERRORS:
            reasons = (*facts(it.view, it.good, it.bad), _effect(it, estimates, points))
            verdicts.append(Verdict(it.view, it.good, it.bad, round(points), reasons))
    return verdicts


def _errors(estimates: Estimates) -> float:
    """The difference, in its standard errors."""
    points, error = _difference(estimates)
    return points / max(error, 1e-9)


def _estimate(it: _Comparison, deals: int) -> Estimates:
    good: Candidate = () if it.good is None else (it.good,)
    bad: Candidate = () if it.bad is None else (it.bad,)
    if it.good == Tichu():
        good += bad
    if isinstance(it.good, Grand) or Tichu() in (it.good, it.bad):
        deals *= 3  # a call swings the score far more than a move
    depth = 0 if it.view.got is None else _DEPTH
    return Search(it.view, Random(deals)).estimate([good, bad], deals, depth)


def _difference(estimates: Estimates) -> tuple[float, float]:
    """In points, with its standard error."""
    gains = estimates.margins[0] - estimates.margins[1]
    return float(gains.mean()), float(gains.std() / len(gains) ** 0.5)


def _effect(it: _Comparison, estimates: Estimates, points: float) -> Fact:
    """What the rollouts showed: who was first out where that explains much, and else the margins."""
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
    worse = round(float(estimates.margins[1].mean()))
    return Fact("margin", None, {"n": worse + round(points), "other": worse})
