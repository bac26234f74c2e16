"""A table's part in going offline and coming back: who owns the game, and refereeing what was played away."""

from functools import lru_cache

from msgspec.structs import replace

from tichu_core.records.packing import Damaged, pack
from tichu_core.records.steps import read_steps, write_round
from tichu_core.rules.choices import Kind, Move, Play, Take
from tichu_core.rules.game import Game, Rules, new_game, with_round
from tichu_core.rules.referee import apply
from tichu_core.rules.refusal import Refusal
from tichu_core.rules.round import Deal, Finished, Playing, dealt
from tichu_core.rules.seats import SEATS, Score, Seat
from tichu_core.table import attendance, events
from tichu_core.table.events import Event, Outcome
from tichu_core.table.fairness import helped
from tichu_core.table.state import Ahead, OpenVote, Status, Table, VoteKind
from tichu_core.table.ticket_state import Accepted, KeyId, Offered, OfflineGame, WentOn

_MOST_CHANGES = 1 << 20  # that a laptop can claim to have made, which keeps the counters small


def key_id(table: Table) -> KeyId:
    return table.deal_decision, table.reseatings


def go_offline(table: Table, by: Seat | None) -> Outcome:
    """The bot's table waits, and must not finish the deal that its people may be playing elsewhere."""
    table.live_game()
    if table.current.offline:
        return table, []
    told: Event = events.WentQuiet() if by is None else events.WentOffline(by)
    return table.with_current(offline=True, paused=True, paused_at=None), [told]


def hand_back(table: Table, seat: Seat, on: bool, now: float) -> Outcome:
    """Stops the laptop's table, or sets it going again when the file has not arrived."""
    if table.from_tickets is None or not (on or table.at_tickets_game):
        raise Refusal("not_carried")
    if on == table.from_tickets.handed_back:
        return table, []
    if not table.at_tickets_game:  # a rematch stays here, and goes on
        return replace(table, from_tickets=replace(table.from_tickets, handed_back=True)), []
    table = replace(attendance.rewind(table, now), from_tickets=replace(table.from_tickets, handed_back=on))
    return table.with_current(paused=on and table.status is Status.PLAYING), [events.HandedBack(seat, on)]


def may_go_further(table: Table) -> bool:
    """Whether a later ticket would undo no person's move, and bring back no hand that has been shown."""
    if (
        not (table.at_tickets_game and table.from_tickets and table.from_tickets.round_key)
        or table.from_tickets.handed_back
    ):
        return False
    return table.status is Status.PLAYING and not (any(table.current.own_moves) or table.archive)


def go_further(table: Table, later: OfflineGame, now: float) -> Outcome:
    """Does nothing unless the ticket goes on from the one that opened the table."""
    if (from_tickets := table.from_tickets) is None or not may_go_further(table):
        return table, []
    known, steps = from_tickets.game.origin.steps, later.origin.steps
    if steps == known or not steps.startswith(known):
        return table, []
    game, finished = replayed(table.live_game().rules, later.origin.totals_before, steps)
    decision = max(table.decision, later.decision) + 1
    for seat in table.people:
        table = table.changed(seat, ahead=Ahead())
    table = replace(
        attendance.rewind(table, now),
        from_tickets=replace(from_tickets, game=later, trick=trick_of(game)),
        decision=decision,
        top_decision=decision,
        deal_decision=decision,
    ).with_current(
        game=game, archive=tuple(pack(table.record(it)) for it in finished), computer_moves=(0, 0, 0, 0)
    )
    return table, [events.WentFurther()]


def trick_of(game: Game) -> int:
    """The number of the trick in play; 0 before a round's first."""
    if not isinstance(game.round, Playing):
        return 0
    return 1 + _tricks_in(game.round.history[: game.round.trick_start])


@lru_cache(maxsize=2048)  # each change asks for each seat
def _tricks_in(moves: tuple[Move, ...]) -> int:
    choices = (it.choice for it in moves)
    return sum(it == Take() or (isinstance(it, Play) and it.kind is Kind.DOG) for it in choices)


def went_on(table: Table, seat: Seat | None) -> WentOn | None:
    from_tickets, moved = (
        table.from_tickets,
        any(table.current.own_moves) if seat is None else table.current.own_moves[seat],
    )
    if (
        from_tickets is None
        or from_tickets.trick is None
        or from_tickets.handed_back
        or moved
        or len(table.archive) > 1
    ):
        return None
    playing = table.at_tickets_game and table.status is Status.PLAYING
    return WentOn(from_tickets.trick, may_go_further(table)) if playing else None


def replayed(rules: Rules, totals: Score, steps: bytes) -> tuple[Game, list[Finished]]:
    """The game that these steps make, and its finished rounds. Raises `Refusal` or `Damaged`."""
    game, finished = None, list[Finished]()
    for step in read_steps(steps):
        if isinstance(step, Deal) and game is None:
            game = new_game(rules, step, totals)
        elif game is None or game.winner is not None:
            raise Refusal("game_over")
        elif isinstance(step, Deal):
            if not isinstance(game.round, Finished):
                raise Refusal("not_now")
            game = with_round(game, dealt(step))
        else:
            game = apply(game, *step)
            finished += [game.round] if isinstance(game.round, Finished) else []
    if game is None:
        raise Damaged("there is no deal")
    return game, finished


def rules_after(rules: Rules, rounds: int) -> Rules:
    """The rules for the rest of a game, once that many rounds are played."""
    return replace(rules, rounds=max(1, rules.rounds - rounds)) if rules.rounds else rules


def offer(table: Table, person: str, offline: OfflineGame, now: float) -> Outcome:
    """Referees a game that has come back, and puts it to the teams."""
    seat, origin = table.seat_of(person), offline.origin
    if seat is None:
        raise Refusal("file_stranger")
    known = (table.current.accepted, table.current.offered and table.current.offered.offline)
    if any(it and (it.opening, it.steps) == (offline.opening, offline.steps) for it in known):
        return table, []
    _require_current(table, offline)
    ours = table.live_game()
    try:
        rules = rules_after(ours.rules, origin.rounds_before)
        rest, finished = replayed(rules, origin.totals_before, origin.steps + offline.steps)
    except (Refusal, Damaged):
        raise Refusal("file_illegal") from None
    game = Game(ours.rules, rest.round, ours.sheet[: origin.rounds_before] + rest.sheet, rest.totals)
    rounds = [it.round for it in table.rounds()[origin.rounds_before :]]
    meanwhile = b"".join(
        map(write_round, [*rounds, *([] if isinstance(ours.round, Finished) else [ours.round])])
    )
    facts = {
        "moves": _moves(offline.steps),
        "a": game.totals[0],
        "b": game.totals[1],
        "replaced": max(0, _moves(meanwhile) - _moves(origin.steps)),
        "old_a": ours.totals[0],
        "old_b": ours.totals[1],
    }
    unseen = table.with_current(helped=SEATS)  # nobody knows here what hints a laptop gave
    offered = Offered(offline, game, tuple(pack(unseen.record(it)) for it in finished), facts)
    votes = (*(it for it in table.votes if it.kind is not VoteKind.HAND_BACK),)
    vote = OpenVote(table.seq + 1, VoteKind.HAND_BACK, None, at=now)
    table = replace(table, votes=(*votes, vote)).with_current(
        offered=offered, offline=True, paused=True, paused_at=None
    )
    return table, [events.GameOffered(seat)]


def accept(table: Table, now: float) -> Outcome:
    """The offline game replaces whatever happened here meanwhile. No old button or ticket fits it."""
    assert table.current.offered is not None
    offline, game, archive = (
        table.current.offered.offline,
        table.current.offered.game,
        table.current.offered.archive,
    )
    decision = max(table.decision, min(offline.decision, table.decision + _MOST_CHANGES)) + 1
    for seat, sitter in table.people.items():
        away = sitter.away_since is not None
        table = table.changed(seat, stand_in=sitter.stand_in and away, misses=0, ahead=Ahead())
    table = replace(
        helped(attendance.rewind(table, now)),
        seq=max(table.seq, min(offline.seq, table.seq + _MOST_CHANGES)),
        decision=decision,
        top_decision=decision,
        deal_decision=decision,
        votes=(),
    ).with_current(
        game=game,
        archive=table.archive[: offline.origin.rounds_before] + archive,
        accepted=Accepted(offline.origin.key, offline.opening, offline.steps, decision),
        offline=False,
        paused=False,
        missed=(),
        helped=SEATS,
    )
    over = [] if game.winner is None else [events.GameOver(game.totals, game.winner)]
    return table, [events.CameBack(), *over]


def _require_current(table: Table, offline: OfflineGame) -> None:
    origin, accepted = offline.origin, table.current.accepted
    if origin.games != table.games or table.status is not Status.PLAYING:
        raise Refusal("file_game_over")
    if origin.rounds_before > len(table.archive):
        raise Refusal("file_stale")  # this store is older than the tickets
    if accepted is None or origin.key[0] >= accepted.decision:
        return
    if (origin.key, offline.opening) != (accepted.key, accepted.opening):
        raise Refusal("file_other_game")
    if accepted.moved or not offline.steps.startswith(accepted.steps):
        raise Refusal("file_stale")


def _moves(steps: bytes) -> int:
    return sum(not isinstance(step, Deal) for step in read_steps(steps))
