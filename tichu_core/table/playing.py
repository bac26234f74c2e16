"""Deals and moves at a table: each answers one decision, and is told as events."""

from msgspec.structs import replace

from tichu_core.records.packing import pack
from tichu_core.records.steps import write_deal, write_move
from tichu_core.rules.choices import Choice, Give, GiveDragon, Grand, Pass, Play, Take, Tichu, Wish
from tichu_core.rules.game import Game, new_game, with_round
from tichu_core.rules.objection import checked
from tichu_core.rules.referee import advance
from tichu_core.rules.refusal import Refusal
from tichu_core.rules.round import Deal, Finished, Stage, dealt
from tichu_core.rules.seats import Seat, with_seat
from tichu_core.rules.view import View, stage_of, view
from tichu_core.table import ahead, events
from tichu_core.table.current import Current
from tichu_core.table.events import Event, Outcome
from tichu_core.table.fairness import why_unrated
from tichu_core.table.seating import require_lobby
from tichu_core.table.state import Ahead, Sitter, Table


def counted(table: Table, seat: Seat, choice: Choice, *, own: bool) -> Table:
    """With one more move to a seat's name, or to a computer's."""
    if isinstance(choice, Take):
        return table
    if own:
        return table.with_current(
            own_moves=with_seat(table.current.own_moves, seat, table.current.own_moves[seat] + 1)
        )
    table = table.with_help(seat)
    if (sitter := table.sitter(seat)).person:
        start = sitter.played_for_from if sitter.played_for else len(table.live_game().sheet)
        table = table.changed(seat, played_for=sitter.played_for + 1, played_for_from=start)
    return table.with_current(
        computer_moves=with_seat(table.current.computer_moves, seat, table.current.computer_moves[seat] + 1)
    )


def begin(table: Table, deal: Deal, now: float) -> Outcome:
    require_lobby(table)
    a, b, c, d = (_afresh(it or Sitter(), now) for it in table.seats)
    table, resumed = (
        replace(table, seats=(a, b, c, d), games=table.games + 1, votes=()),
        table.current.resumed,
    )
    starters = a.person, b.person, c.person, d.person
    table = replace(table, current=Current(resumed, unrated=why_unrated(table), starters=starters))
    table, told = _deal(
        table, new_game(table.options.rules, deal, resumed.totals if resumed else (0, 0)), now
    )
    return table, [events.Began(), *told]


def next_round(table: Table, deal: Deal | None, now: float) -> Outcome:
    game = table.live_game()
    if stage_of(game) is not Stage.OVER:
        raise Refusal("stale")
    if deal is None:
        return _out_of_deals(table)
    return _deal(table.with_step(write_deal(deal)), with_round(game, dealt(deal)), now)


def choose(table: Table, seat: Seat, decision: int, choice: Choice, now: float) -> Outcome:
    game = table.live_game()
    if table.current.paused:
        raise Refusal("paused")
    before = view(game, seat)
    if not _first_decision(table, before, choice) <= decision <= table.decision:
        raise Refusal("stale")
    choice = checked(before, choice)
    game, table = advance(game, seat, choice), table.with_step(write_move(seat, choice))
    after = view(game, None)
    table = ahead.after_move(table.with_current(game=game), seat, choice, before, after)
    # Calls and gifts come in side by side, and leave the question as it was.
    if after.stage is not before.stage or not isinstance(choice, Grand | Give | Tichu):
        table = _ask_anew(table, now)
        if not isinstance(choice, Pass):
            table = replace(table, top_decision=table.decision)
    told = _told(seat, choice, before, after)
    if isinstance(game.round, Finished):
        archive = (*table.archive, pack(table.record(game.round)))
        table = replace(table, votes=table.votes if game.winner is None else ()).with_current(archive=archive)
        told.append(events.RoundOver(len(game.sheet), game.round.tally.score, game.totals, game.round.tally))
        if game.winner is not None:
            told.append(events.GameOver(game.totals, game.winner))
        elif (deals := table.terms.deals) and len(game.sheet) >= len(deals.cards):
            table, ended = _out_of_deals(table)
            told += ended
    return table, told


def may_call(table: Table, seen: View) -> bool:
    """The rule book allows more: a call once someone is out, and one that races the computers' own."""
    racing = table.terms.repeatable and seen.got is None and not seen.asked
    return not (seen.out or racing)


def _out_of_deals(table: Table) -> Outcome:
    return replace(table, votes=()).with_current(ended=True), [events.Ended(out_of_deals=True)]


def _afresh(sitter: Sitter, now: float) -> Sitter:
    """Nothing of the last game or the lobby goes into a new game, and nobody is stood in for yet."""
    away_since = None if sitter.away_since is None else now
    sitter = replace(sitter, away_since=away_since, stand_in=False, misses=0, played_for=0)
    return replace(sitter, unsure=False, at_result=False, moved=False, ahead=Ahead())


def _deal(table: Table, game: Game, now: float) -> Outcome:
    table = _ask_anew(table, now)
    table = replace(table, deal_decision=table.decision, top_decision=table.decision)
    return table.with_current(game=game, helped=()), [events.Dealt(len(game.sheet) + 1)]


def _ask_anew(table: Table, now: float) -> Table:
    return replace(table, decision=table.decision + 1, since=now, reminded=False)


def _first_decision(table: Table, seen: View, choice: Choice) -> int:
    """The oldest decision in which this choice meant what it means now."""
    if isinstance(choice, Tichu):
        return table.deal_decision
    if isinstance(choice, Play) and any(bomb.cards == choice.cards for bomb in seen.bombs):
        return table.top_decision
    return table.decision


def _told(seat: Seat, choice: Choice, before: View, after: View) -> list[Event]:
    match choice:
        case Grand(call):
            return [events.Called(seat, grand=True)] if call else []
        case Tichu():
            return [events.Called(seat, grand=False)]
        case Give():
            return [events.Exchanged(after.waiting[0])] if after.stage is Stage.TURN else []
        case Play():
            went_out = [events.WentOut(seat, len(after.out))] if after.out != before.out else []
            return [events.Played(seat, choice), *went_out]
        case Pass():
            return [events.Passed(seat)]
        case Wish(rank):
            return [events.Wished(seat, rank)]
        case Take():
            return [events.TrickWon(seat)]
        case GiveDragon(to):
            return [events.DragonGiven(seat, to)]
