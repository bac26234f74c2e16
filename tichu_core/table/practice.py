"""A practice table: laying an exercise out, answering a puzzle, and taking a move back."""

from typing import assert_never

from msgspec.structs import replace

from tichu_core.records.turning import after_moves
from tichu_core.rules.choices import Choice, Give, Grand, Take, Tichu
from tichu_core.rules.game import new_game
from tichu_core.rules.objection import checked
from tichu_core.rules.refusal import Refusal
from tichu_core.rules.seats import Seat
from tichu_core.rules.view import View, view
from tichu_core.table import commands as do
from tichu_core.table import events, playing
from tichu_core.table.current import Current, Resumed
from tichu_core.table.events import Outcome
from tichu_core.table.exercise import PLAYER, Attempt, Control, Exercise, Phase, PracticeView
from tichu_core.table.names import clean_name
from tichu_core.table.source import Practice
from tichu_core.table.state import Ahead, Sitter, Table

# The rest of what can be asked of a table has no meaning here.
REQUESTS = do.Choose | do.Practise | do.Sit | do.Leave | do.Vote | do.Return | do.AutoPass | do.Convention


def pose(table: Table, command: do.Pose, now: float) -> Outcome:
    """Seats the person if they are new, and replaces whatever they were practising."""
    sitter = table.people.get(PLAYER) or Sitter(command.person, number=table.seq + 1)
    if not isinstance(table.source, Practice) or sitter.person != command.person:
        raise Refusal("table_private")
    fronts = tuple(sorted({*sitter.fronts, command.front} - {""}))
    sitter = replace(sitter, name=clean_name(command.name), fronts=fronts, away_since=None)
    table = replace(table, seats=(sitter, Sitter(), Sitter(), Sitter()), touched=now)
    return _begun(table, command.exercise, now)


def control(table: Table, command: do.Practise, following: Exercise | None, now: float) -> Outcome:
    """`following` is the next puzzle, where that is what is asked for."""
    if (attempt := table.current.attempt) is None:
        raise Refusal("practice.refusal.only_here")
    if command.mark != attempt.mark or command.control not in controls(attempt):
        raise Refusal("stale")
    exercise = attempt.exercise
    match command.control:
        case Control.NEXT_PUZZLE:
            assert following is not None
            return _begun(table, following, now)
        case Control.SHOW_ANSWER:
            return _laid_out(table, replace(attempt, phase=Phase.ANSWERED), now), []
        case Control.PLAY_ON:
            return _laid_out(table, replace(attempt, phase=Phase.PLAYING), now), []
        case Control.TAKE_BACK:
            earlier = replace(
                attempt, moves=attempt.moves[: attempt.decided[-1]], decided=attempt.decided[:-1]
            )
            return _laid_out(table, earlier, now), [events.TookBack()]
        case Control.START_OVER:
            return _laid_out(table, replace(attempt, moves=(), decided=()), now), [events.Posed()]
        case Control.DEAL_AGAIN:
            start = new_game(exercise.start.rules, exercise.start.round.deal, exercise.start.totals)
            return _begun(table, replace(exercise, start=start), now, Phase.PLAYING)
        case _:
            assert_never(command.control)


def choose(table: Table, seat: Seat, decision: int, choice: Choice, now: float) -> Outcome:
    """As `playing.choose`, at any table. At a practice table the move is noted, or answers the puzzle."""
    if (attempt := table.current.attempt) is None:
        return playing.choose(table, seat, decision, choice, now)
    seen = view(table.live_game(), seat)
    if attempt.phase is not Phase.PLAYING:
        if attempt.phase is Phase.ANSWERED:
            raise Refusal("practice.refusal.answered")
        if decision != table.decision:
            raise Refusal("stale")
        answered = replace(attempt, phase=Phase.ANSWERED, answer=checked(seen, choice))
        return _laid_out(table, answered, now), []
    after, told = playing.choose(table, seat, decision, choice, now)
    move = seat, checked(seen, choice)
    if attempt.scripted not in (None, move):
        raise Refusal("coach.refusal.not_this")
    if seat == PLAYER and _is_a_decision(seen, choice):
        attempt = replace(attempt, decided=(*attempt.decided, len(attempt.moves)), mark=table.seq + 1)
    over = any(isinstance(event, events.RoundOver) for event in told)
    return after.with_current(attempt=replace(attempt, moves=(*attempt.moves, move)), ended=over), told


def newly_answered(before: Table, after: Table) -> Attempt | None:
    old, new = before.current.attempt, after.current.attempt
    return new if old and new and (old.phase, new.phase) == (Phase.ASKED, Phase.ANSWERED) else None


def controls(attempt: Attempt) -> tuple[Control, ...]:
    exercise, playing_on = attempt.exercise, attempt.phase is Phase.PLAYING and not attempt.exercise.script
    from_the_deal = exercise.start == new_game(
        exercise.start.rules, exercise.start.round.deal, exercise.start.totals
    )
    offered = {
        Control.NEXT_PUZZLE: exercise.puzzle is not None and attempt.phase is not Phase.ASKED,
        Control.SHOW_ANSWER: attempt.phase is Phase.ASKED,
        Control.PLAY_ON: attempt.phase is Phase.ANSWERED,
        Control.TAKE_BACK: playing_on and bool(attempt.decided),
        Control.START_OVER: playing_on and bool(attempt.decided) and not from_the_deal,
        Control.DEAL_AGAIN: playing_on and (bool(attempt.decided) or not from_the_deal),
    }
    return tuple(it for it, holds in offered.items() if holds)


def practice_view(attempt: Attempt) -> PracticeView:
    exercise, puzzle = attempt.exercise, attempt.exercise.puzzle
    if puzzle and attempt.phase is Phase.ASKED:
        puzzle = replace(puzzle, themes=(), answers=())
    seen = PracticeView(
        attempt.mark, attempt.phase, controls(attempt), puzzle, attempt.answer, exercise.first_time
    )
    if attempt.phase is Phase.ANSWERED:
        return replace(seen, position=view(exercise.start, PLAYER))
    if not exercise.script:
        return seen
    wanted = _wanted(attempt)
    between = wanted is None and attempt.scripted is not None  # the last step stays up while others move
    made = sum(seat == PLAYER and choice != Take() for seat, choice in attempt.moves)
    return replace(seen, lesson=made - between, wanted=wanted)


def is_puzzling(attempt: Attempt | None) -> bool:
    """Whether a puzzle or its answer is on the table, and the cards lie still."""
    return attempt is not None and attempt.phase is not Phase.PLAYING


def narrowed(attempt: Attempt, game: View) -> View:
    """Without the choices that could only be refused."""
    if attempt.phase is Phase.ANSWERED:
        return replace(game, choices=(), waiting=())
    if not attempt.exercise.script:
        return game
    if (wanted := _wanted(attempt)) is None:
        return replace(game, choices=())
    if isinstance(wanted, Tichu | Grand):
        return replace(game, choices=(wanted,))
    return replace(game, choices=tuple(it for it in game.choices if it != Tichu()))


def _wanted(attempt: Attempt) -> Choice | None:
    seat, choice = attempt.scripted or (None, None)
    return choice if seat == PLAYER and choice != Take() else None


def _is_a_decision(seen: View, choice: Choice) -> bool:
    """Taking a forced move back would only ask for it again."""
    moves = [it for it in seen.choices if it != Tichu()]
    return choice != Take() and (isinstance(choice, Give | Tichu) or not seen.asked or len(moves) > 1)


def _begun(table: Table, exercise: Exercise, now: float, phase: Phase | None = None) -> Outcome:
    attempt = Attempt(exercise, phase or (Phase.ASKED if exercise.puzzle else Phase.PLAYING))
    return _laid_out(replace(table, games=table.games + 1), attempt, now), [events.Posed()]


def _laid_out(table: Table, attempt: Attempt, now: float) -> Table:
    """With a new decision, so that nothing that was meant for the cards as they lay fits these."""
    start, decision = attempt.exercise.start, table.decision + 1
    current = Current(
        Resumed(start.totals) if any(start.totals) else None,
        after_moves(start, attempt.moves),
        attempt=replace(attempt, mark=table.seq + 1),
    )
    table = replace(table, decision=decision, top_decision=decision, deal_decision=decision, since=now)
    return replace(table, current=current, votes=()).changed(PLAYER, ahead=Ahead())
