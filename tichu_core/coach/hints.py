"""Says in a word why a move is suggested."""

from dataclasses import dataclass

from msgspec.structs import replace

from tichu_core.players.levels import NETWORK, decide
from tichu_core.players.partnership import calling, seat_of, supporting
from tichu_core.players.plan import plan, turns
from tichu_core.players.tracker import tracked
from tichu_core.rules.cards import DECK, DOG, JACK, PHOENIX, count, holds, of_rank, points, rank_of, spread
from tichu_core.rules.choices import Choice, Give, GiveDragon, Grand, Kind, Pass, Play, Take, Tichu, Wish
from tichu_core.rules.game import Rules
from tichu_core.rules.plays import follows
from tichu_core.rules.seats import after, before, partner_of, team_of
from tichu_core.rules.view import View
from tichu_core.table.exercise import Answer


@dataclass(frozen=True)
class Hint:
    seat: int
    choice: Choice | None  # None: wait
    reason: str  # a key under `coach.reason`
    otherwise: Choice | None = None  # with a call: the move for a player who will not make it
    runner_up: Answer | None = None  # at a practice table


def explained(view: View, choice: Choice | None, otherwise: Choice | None = None) -> Hint:
    return Hint(seat_of(view), choice, _reason(view, choice), otherwise)


def _reason(view: View, choice: Choice | None) -> str:
    seat = seat_of(view)
    match choice:
        case None:
            return "keep_bomb" if view.bombs else "not_asked"
        case Grand(True) | Tichu():
            return "call_for_score" if _is_for_the_score(view, choice) else "likely_first"
        case Grand() if _is_for_the_score(view, choice):
            return "safe_for_score"
        case Grand():
            return "partner_called" if supporting(view) else "too_risky"
        case Give():
            return "gift_for_caller" if supporting(view) else "gift"
        case Wish(rank):
            held = spread(DECK & ~tracked(view).played)
            given = view.gave is not None and rank_of(view.gave[0]) == rank and view.gave[0] in held
            out = any(rank_of(card) == rank and not holds(view.hand, card) for card in held)
            return "wish_given" if given else "wish_draws" if rank and out else "wish_nothing"
        case GiveDragon():
            return "likelier_last"
        case Take():
            return "trick_is_yours"
        case Pass() if not view.plays:
            return "cannot_beat"
        case Pass() if view.owner == partner_of(seat):
            return "partner_winning"
        case Pass():
            return "let_partner_out" if supporting(view) else _why_pass(view)
        case Play():
            return _why_play(view, choice)


def _is_for_the_score(view: View, call: Choice) -> bool:
    """Whether the same cards at the start of a usual game would get the other answer."""
    level = replace(view, totals=(0, 0), sheet=(), rules=Rules(high_phoenix=view.rules.high_phoenix))
    return view.asked and level != view and decide(NETWORK, level, 0) != call == decide(NETWORK, view, 0)


def _why_pass(view: View) -> str:
    if view.plays == view.bombs:
        return "keep_bomb"
    planned = turns(plan(view.hand))
    breaks = all(turns(plan(view.hand & ~play.cards)) >= planned for play in view.plays)
    return "keep_combinations" if breaks else "keep_high"


def _why_play(view: View, play: Play) -> str:
    seat, rest, tracker = seat_of(view), view.hand & ~play.cards, tracked(view)
    unseen = DECK & ~view.hand & ~tracker.played
    # For longer plays, the answers among three whole hands run to millions.
    unbeatable = play.size <= 3 and all(it.kind is Kind.BOMB for it in follows(unseen, play))
    opposed = view.owner is not None and team_of(view.owner) != team_of(seat)
    right, left = view.counts[after(seat)], view.counts[before(seat)]
    low = play.rank < JACK and not play.cards >> PHOENIX
    lowest = not any(it.size == play.size and it.height < play.height for it in view.plays)
    reasons = {
        "goes_out": not rest,
        "wish_owed": view.asked and not view.can_pass and view.wish and of_rank(play.cards, view.wish),
        "dog_for_caller": play.cards == 1 << DOG and supporting(view),
        "dog": play.cards == 1 << DOG,
        "then_out": unbeatable and turns(plan(rest)) == 1,
        "stop_caller": opposed and calling(view, view.owner or 0),
        "bomb_then_out": play.kind is Kind.BOMB and turns(plan(rest)) == 1,
        "bomb_for_points": play.kind is Kind.BOMB and opposed and points(tracker.trick) >= 15,
        "bomb_for_the_lead": play.kind is Kind.BOMB,
        "block": right == play.size <= 2 and not (low and lowest),
        "points": opposed and points(tracker.trick) >= 15 and (unbeatable or not low),
        "too_long": view.top is None and 0 < max(right, left) < play.size,
        "feed_partner": view.top is None and low and right != view.counts[partner_of(seat)] == play.size <= 2,
        "many_cards": play.size >= 4,
        "unbeatable": unbeatable,
        "lead_low": view.top is None and low and count(rest) > 1,
        "sheds": view.top is not None and low and turns(plan(rest)) < turns(plan(view.hand)),
        "for_the_lead": view.top is not None and not low,
    }
    return next((reason for reason, holds in reasons.items() if holds), "best_rest")
