"""What must hold of a simulated game, whatever went wrong in it."""

import io
from collections import Counter, defaultdict

from lan_node.node.failover.ballots import Ballot, read
from lan_node.protocol import codec
from tichu_core.records.replay import replay
from tichu_core.records.writing import write_tch
from tichu_core.rules.cards import gather
from tichu_core.rules.exchange import received
from tichu_core.table.state import Status, Table


class Broken(AssertionError):
    pass


def require(holds, promise):
    if not holds:
        raise Broken(promise)


def check(machines, frames):
    """`frames` is all that was sent, as (from, to, bytes)."""
    rounds = _one_record(machines)
    _one_arbiter(machines)
    _nothing_lost(machines, rounds)
    _nothing_doubled(machines)
    _hands_hidden(machines, frames)


def last_epoch(machines):
    return max(it.seen[-1].epoch for it in machines)


def _one_record(machines):
    records = {write_tch(it.node.rounds()) for it in machines}
    require(
        len(records) == 1 and sum(it.node.hosting for it in machines) == 1, "one game: the records differ"
    )
    rounds, replayed = machines[0].node.rounds(), list(replay(io.StringIO(records.pop())))
    require([it.round.tally for it in replayed] == [it.round.tally for it in rounds], "the record replays")
    require(tuple(it.round.tally for it in replayed) == machines[0].view.game.sheet, "the record is whole")
    return [it.round for it in rounds]


def _beginnings(machines):
    """The table that each epoch after the first began with."""
    hosts = defaultdict(set)
    for machine in machines:
        for seen in machine.seen + machine.forgotten:
            if seen.hosting:
                hosts[seen.epoch].add(machine)
    require(all(len(it) == 1 for it in hosts.values()), "one game: an epoch had two hosts")
    return {epoch: next(iter(it)).adopted[epoch] for epoch, it in hosts.items() if epoch}


def _followed(machines):
    """Each view of a game that a surviving player had, but for what a host saw before it was deposed."""
    last = last_epoch(machines)
    for machine in machines:
        for seen in machine.seen:
            if machine.name and seen.view.game and not (seen.hosting and seen.epoch < last):
                yield seen


def _one_arbiter(machines):
    beginnings = _beginnings(machines)
    for seen in _followed(machines):
        after = beginnings.get(seen.epoch + 1)
        require(
            after is None or seen.view.decision <= after.decision, "one game: a player followed an old host"
        )


def _nothing_lost(machines, rounds):
    for seen in _followed(machines):
        game = seen.view.game
        number = len(game.sheet) - (game.result is not None)
        require(number < len(rounds), "no move is lost: a round")
        kept, seat = rounds[number], game.seat
        own = kept.deal.hands[seat] | gather(received(kept.gifts, seat))
        require(not game.hand & ~own, "no move is lost: a deal")
        require(game.gave in (None, kept.gifts[seat].cards), "no move is lost: a gift")
        require(all(it in (0, kept.calls[at]) for at, it in enumerate(game.calls)), "no move is lost: a call")
        require(game.history == kept.history[: len(game.history)], "no move is lost: a play")


def _nothing_doubled(machines):
    beginnings = _beginnings(machines)
    done = Counter(
        (entry.person, entry.id)
        for machine in machines
        for epoch, seq, entry in machine.changes
        if entry.id and (epoch + 1 not in beginnings or seq < beginnings[epoch + 1].seq)
    )
    require(max(done.values(), default=1) == 1, "no move is doubled")


def _hands_hidden(machines, frames):
    """A machine can make up a key only if it was the host, or if every voter has voted for it."""
    heard, voted = defaultdict(list), defaultdict(set)
    for source, target, data in frames:
        if data[6:].startswith(b"\xa4vote"):
            voted[target].add(source)
        elif data[6:].startswith(b"\xa6backup"):
            public = read(read(codec.from_host(data).ballot, Ballot).public, Table)
            require(public is None or public.game is None, "hands are hidden: a ballot's public part")
        if not data[6:].startswith((b"\xa6update", b"\xa4ping", b"\xa4pong")):
            heard[target].append(data)
    for machine in machines:
        seats = {it.view.seat for it in machine.seen if it.view.status is Status.PLAYING and not it.hosting}
        require(len(seats) <= 1 and (machine.name or seats <= {None}), "hands are hidden: another's view")
        everything = b"".join(heard[machine.address])
        for key in (key for host in machines if host is not machine for key in host.keys.values()):
            if key.shares and all(share in everything for share in key.shares.values()):
                elected = len(voted[machine.address] | {machine.address}) >= max(2, len(key.shares))
                require(elected, "hands are hidden: a key")
