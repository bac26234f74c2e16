"""All that a client which knows no rule shows beside the cards, in one piece."""

from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from tichu_core.present.actions import actions, actions_after_move
from tichu_core.present.ahead import AheadInfo, ahead
from tichu_core.present.guard import guarded
from tichu_core.present.notices import notices
from tichu_core.present.offer import Offer
from tichu_core.present.options import OptionField, options_form, table_summary
from tichu_core.present.practice import PracticeInfo, practice
from tichu_core.present.prompt import Prompt, prompt
from tichu_core.present.score import CallResult, ScoreSheet, call_results, score_sheet
from tichu_core.present.seats import SeatInfo, seats
from tichu_core.present.story import Trick, last_trick
from tichu_core.present.votes import VoteInfo, votes
from tichu_core.table.plain_moves import differ_only_in_play
from tichu_core.table.view import TableView
from tichu_core.text import Words


class Screen(Struct, frozen=True):
    """The round's story is left out: it is long, and is asked for when someone opens it."""

    prompt: Prompt
    actions: tuple[Offer, ...]
    seats: tuple[SeatInfo, ...]
    calls: tuple[CallResult, ...]
    votes: tuple[VoteInfo, ...]
    options: tuple[OptionField, ...]  # none for a viewer who may not set them
    summary: tuple[str, ...]  # of the options
    sheet: ScoreSheet
    last_trick: Trick | None
    ahead: AheadInfo | None = None
    notices: tuple[str, ...] = ()
    practice: PracticeInfo | None = None


class Drawn(NamedTuple):
    table: TableView
    screen: Screen
    offers: dict[bool, tuple[Offer, ...]]  # what `actions_after_move` keeps


def redrawn(words: Words, table: TableView, last: Drawn | None) -> Drawn:
    """As `screen`, for one who was last shown `last` in the same words. What a move cannot change is kept."""
    game = table.game
    if last is None or game is None or not differ_only_in_play(last.table, table):
        return Drawn(table, screen(words, table), {})
    before = last.table.game or game
    same_trick = before.trick_start == game.trick_start
    same_calls = (before.calls, before.out) == (game.calls, game.out)
    moved_on = replace(
        last.screen,
        prompt=_prompt(words, table),
        actions=guarded(actions_after_move, words, table, last.offers) or (),
        calls=last.screen.calls if same_calls else guarded(call_results, words, game.calls, game.out) or (),
        last_trick=last.screen.last_trick if same_trick else last_trick(words, table),
        ahead=guarded(ahead, words, table),
    )
    return Drawn(table, moved_on, last.offers)


def screen(words: Words, table: TableView, name: str = "") -> Screen:
    """A part that cannot be drawn is left out."""
    game = table.game
    return Screen(
        _prompt(words, table),
        guarded(actions, words, table) or (),
        guarded(seats, words, table, name) or tuple(map(SeatInfo, words.names(table))),
        (game and guarded(call_results, words, game.calls, game.out)) or (),
        guarded(votes, words, table) or (),
        (table.manages and guarded(options_form, words, table)) or (),
        guarded(table_summary, words, table) or (),
        guarded(score_sheet, words, table)
        or ScoreSheet(("", ""), "", None, (), game.totals if game else (0, 0), None, table.resume_code),
        last_trick(words, table),
        guarded(ahead, words, table),
        guarded(notices, words, table) or (),
        guarded(practice, words, table),
    )


def _prompt(words: Words, table: TableView) -> Prompt:
    return guarded(prompt, words, table) or Prompt("fault", words.text("present.prompt.fault"))
