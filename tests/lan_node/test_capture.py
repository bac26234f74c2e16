"""All that a seat or a spectator is sent, searched for cards that were hidden from them at the time."""

import asyncio

import msgpack

from lan_node.node.failover.ballots import Ballot, opened, read
from lan_node.protocol import codec
from tests.lan_node.harness import CODE, hosted
from tichu_core.players.levels import decide
from tichu_core.records.packing import FORMAT
from tichu_core.rules.cards import DECK, gather, spread
from tichu_core.rules.choices import Play
from tichu_core.rules.round import Dealing, Exchanging, Finished
from tichu_core.rules.view import awaited, view
from tichu_core.table.commands import Act, Begin
from tichu_core.table.state import Status

# Every other number in a frame is taken for a card, so that a field which is added later is searched too.
NO_CARDS = {"seat", "opener", "owner", "to", "waiting", "out", "place", "winner", "counts", "calls", "games"}
NO_CARDS |= {
    "seq",
    "decision",
    "epoch",
    "offer",
    "round",
    "rounds_from",
    "trick_start",
    "target",
    "rank",
    "wish",
}
NO_CARDS |= {"phoenix", "size", "height", "score", "points", "totals"}
NO_CARDS |= {
    "revision",
    "mark",
    "top_decision",
    "rounds",
    "turn_seconds",
    "may_take",
    "taker",
    "number",
    "stake",
}
NO_CARDS |= {"most", "double_victory", "chances", "moved", "timeline", "count", "played_for", "rounds_missed"}
NO_CARDS |= {"game", "games", "deals", "helped"}


def cards_in(data, name=""):
    if isinstance(data, dict):
        return {card for key, it in data.items() for card in cards_in(it, key)}
    if isinstance(data, list):
        return {card for it in data for card in cards_in(it, name)}
    return {data} if type(data) is int and name not in NO_CARDS else set()


def known(table, seat):
    """Worked out from the whole state, not from a view."""
    round_ = table.game and table.game.round
    if round_ is None or isinstance(round_, Finished):
        return DECK if round_ else 0
    if isinstance(round_, Dealing | Exchanging):
        whole = seat is not None and (isinstance(round_, Exchanging) or round_.decided[seat])
        return 0 if seat is None else (round_.deal.hands if whole else round_.deal.first)[seat]
    played = gather(
        card for it in round_.history if isinstance(it.choice, Play) for card in spread(it.choice.cards)
    )
    return played if seat is None else played | round_.deal.hands[seat] | round_.hands[seat]


async def test_no_frame_holds_a_card_that_was_hidden():
    async with hosted(target=300, pace=0.01) as table:
        arbiter, tables = table.arbiter, {}
        table.node.role or await asyncio.sleep(0)
        table.node.role.room.host.subscribe(lambda _: tables.update({arbiter.seq: arbiter.export()}))
        node = await table.sit("Node", port=9, format=FORMAT, records=True)
        phones = [await table.sit(name, language="ko") for name in ("Bo", "Cy")]
        clients = [node, *phones, await table.hello(code=CODE, language="en", records=True)]
        await arbiter.order(Begin())
        while arbiter.export().status is Status.PLAYING and (len(arbiter.export().archive) < 2):
            await asyncio.sleep(0.3)
            game = arbiter.export().game
            for seat in set(awaited(game)) & {0, 1, 2}:
                await arbiter.order(Act(seat, arbiter.export().decision, decide("easy", view(game, seat), 0)))
        await asyncio.sleep(1)

    hands = {it.game.round.deal.hands for it in tables.values() if it.game}
    masks = [mask.to_bytes(8) for four in hands for mask in four]
    for client in clients:
        seat, updates = client.view["seat"], [it for it in client.frames if it["type"] == "update"]
        assert len(updates) > 60
        for frame in client.frames:
            state = tables[frame["view"]["seq"]] if "view" in frame else None
            public = {**frame, "rounds": []}
            assert cards_in(public) <= set(spread(known(state, seat) if state else 0)), frame
            assert not any(mask in msgpack.packb(frame) for mask in masks)
            if frame.get("rounds"):
                sent = codec.from_host(msgpack.packb(frame)).rounds
                assert list(sent) == state.rounds()[frame["rounds_from"] :]
    assert cards_in(node.frames[-1]["view"]) or cards_in(phones[0].view)  # the search does find cards

    ballots = [
        [read(it["ballot"], Ballot) for it in client.frames if it["type"] == "backup"] for client in clients
    ]
    last = [each[-1] for each in ballots[:3]]
    assert not ballots[3] and opened(last) == tables[last[0].seq]
    assert all(opened(last[:missing] + last[missing + 1 :]) is None for missing in range(3))
    assert len({len(it.sealed) for it in ballots[0] if it.sealed}) == 1
    assert len({it.key for it in ballots[0] if tables[it.seq].game}) >= len(hands) >= 2
