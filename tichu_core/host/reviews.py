"""Finds a game for its review by one who played it, at its table or in the history."""

from tichu_core.coach.moments import GameReview
from tichu_core.host.host import Host
from tichu_core.records.packing import unpack
from tichu_core.records.writing import Scored
from tichu_core.rules.refusal import Refusal
from tichu_core.rules.seats import PerSeat, Seat
from tichu_core.store import history, results
from tichu_core.table.played import PlayedRound
from tichu_core.table.state import Status


async def game_review(host: Host, game_id: str, person: str) -> tuple[GameReview, PerSeat[str]]:
    """With the players' names. It takes seconds. Raises `Refusal`."""
    rounds, game = await played_rounds(host, game_id, person)
    return await host.thinker.game_review(rounds, game, person), rounds[-1].names


async def own_seat(host: Host, game_id: str, number: int, person: str) -> Seat | None:
    """Where someone sat in a round or, if they missed its end, in its game. They may have left since."""
    rounds: list[PlayedRound] = []
    seats: dict[str | None, Seat] = {}
    if past := await host.store.read(history.played_game, game_id):
        rows = await host.store.read(results.of_game, game_id)
        # The older formats kept neither the name nor the seat of some who left.
        rounds, seats = past[1], {it.person: it.seat for it in rows if it.name}
    elif (arbiter := await host.table(game_id.rpartition("-")[0])) and arbiter.export().game_id == game_id:
        table = arbiter.export()
        rounds = [unpack(it, PlayedRound) for it in table.archive]
        seats = {it.person: it.seat for it in table.current.departures}
        seats |= {who: seat for seat, who in arbiter.people.items()}
    for it in (*rounds[number - 1 : number], *rounds):
        if person in it.persons:
            return it.persons.index(person)
    return seats.get(person)


async def played_rounds(host: Host, game_id: str, person: str) -> tuple[list[PlayedRound], Scored]:
    """Of hidden deals, only a daily try has a review, once it is over: its player has seen them all."""
    rounds: list[PlayedRound] = []
    if past := await host.store.read(history.played_game, game_id):
        game: Scored = past[0]
        rounds, hidden, over = past[1], await host.store.read(history.is_hidden, game_id), True
    elif (arbiter := await host.table(game_id.rpartition("-")[0])) and (table := arbiter.export()).game:
        assert table.game is not None
        game, hidden, over = table.game, arbiter.hidden, table.status is not Status.PLAYING
        rounds = [unpack(it, PlayedRound) for it in table.archive] if table.game_id == game_id else []
    if not any(person in it.persons for it in rounds):
        raise Refusal("losses.game.gone")
    if hidden and not (over and rounds[0].repeatable):
        raise Refusal("daily.refusal.unfinished" if rounds[0].repeatable else "deals_hidden")
    return rounds, game
