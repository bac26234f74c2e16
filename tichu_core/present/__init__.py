"""What any screen shows and offers, as pure functions of a view. A front only draws these.

Every string is plain text in the language of the `Words` given, with players' names as they typed them.
"""

from tichu_core.present.actions import actions, may_hint, may_review, offered
from tichu_core.present.ahead import AheadInfo, ahead
from tichu_core.present.notices import gift_warning, notices
from tichu_core.present.offer import Offer
from tichu_core.present.options import OptionField, OptionValue, options_form, options_summary, table_summary
from tichu_core.present.practice import (
    PracticeInfo,
    Retry,
    offered_gift,
    practice,
    puzzle_named,
    retries,
    retry,
)
from tichu_core.present.prompt import Prompt, is_asked, prompt
from tichu_core.present.score import CallResult, ScoreSheet, SheetRound, call_results, score_sheet
from tichu_core.present.screen import Screen, screen
from tichu_core.present.seats import SeatInfo, seats
from tichu_core.present.story import Step, Story, Trick, last_trick, story, tricks
from tichu_core.present.votes import VoteInfo, votes

__all__ = [
    "AheadInfo",
    "CallResult",
    "Offer",
    "OptionField",
    "OptionValue",
    "PracticeInfo",
    "Prompt",
    "Retry",
    "ScoreSheet",
    "Screen",
    "SeatInfo",
    "SheetRound",
    "Step",
    "Story",
    "Trick",
    "VoteInfo",
    "actions",
    "ahead",
    "call_results",
    "gift_warning",
    "is_asked",
    "last_trick",
    "may_hint",
    "may_review",
    "notices",
    "offered",
    "offered_gift",
    "options_form",
    "options_summary",
    "practice",
    "prompt",
    "puzzle_named",
    "retries",
    "retry",
    "score_sheet",
    "screen",
    "seats",
    "story",
    "table_summary",
    "tricks",
    "votes",
]
