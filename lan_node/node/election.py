"""A standby node's election: once every voter claims to have lost the host, it asks for their ballots."""

import asyncio
import contextlib
import logging
from collections.abc import Callable
from dataclasses import dataclass

from msgspec.structs import replace

from lan_node.node.failover.ballots import Ballot, HostLostClaim, opened, read, redealt, voter_of
from lan_node.node.state import NodeStore
from lan_node.protocol import limits
from lan_node.protocol.frames import CastBallot, Heard, Release, RequestBallot, Seek
from lan_node.server.connection import Connection
from lan_node.server.identity import FRONT
from tichu_core.rules.refusal import Refusal
from tichu_core.rules.round import Deal
from tichu_core.table.state import Status, Table

STAGGER = 1.0  # seconds by which each successor lets the one before it go first
BALLOT_TIMEOUT = 3.0  # seconds for all the votes to come in

_log = logging.getLogger(__name__)


@dataclass
class _Voter:
    claim: HostLostClaim
    connection: Connection
    called: bool = False
    ballot: bytes | None = None


@dataclass(frozen=True)
class ElectionResult:
    table: Table
    redealt: bool


class Candidate:
    def __init__(self, store: NodeStore, dealer: Callable[[], Deal]) -> None:
        self._store = store
        self._dealer = dealer
        self._claimants: dict[str, _Voter] = {}
        self._changed = asyncio.Event()
        self._idle = asyncio.Event()  # no vote is being counted or acted on
        self._idle.set()

    async def hear(self, connection: Connection, seek: Seek) -> None:
        """Keeps a voter's claim for as long as its connection lasts."""
        claim = read(seek.plea, HostLostClaim)
        if seek.voted:
            await self._idle.wait()
        state = self._store.state
        # At a later epoch, this very vote may have been used: it must never be released.
        if claim is None or state.hosting or (seek.table, claim.epoch) != (state.table, state.epoch):
            raise Refusal("lan.refusal.elsewhere")
        if seek.voted:
            connection.send(Release())
            return
        name, voter = voter_of(claim.proof), _Voter(claim, connection)
        self._claimants[name] = voter
        self._tell_heard()
        try:
            while isinstance(vote := await connection.receive(), CastBallot) and voter.called:
                voter.ballot = vote.ballot
                self._changed.set()
            raise Refusal("lan.refusal.wrong_shape")
        finally:
            if self._claimants.get(name) is voter:
                del self._claimants[name]
            self._tell_heard()

    async def win(self) -> ElectionResult:
        """Returns with every vote in hand. The caller saves the table, and then calls `end_election`."""
        while True:
            await self._until(lambda: bool(self._electorate()))
            await asyncio.sleep(STAGGER * self._electorate()[0].claim.rank)
            if voters := self._electorate():
                if await self._collect_ballots(voters) and (result := self._open_ballots(voters)):
                    return result
                self.end_election()
                await asyncio.sleep(STAGGER / 2)

    def end_election(self) -> None:
        """Drops every claim, so that no late ballot can be taken for an answer to a later request."""
        for voter in self._claimants.values():
            if voter.called and not self._store.state.hosting:
                voter.connection.send(Release())
            voter.connection.close()
        self._claimants.clear()
        self._idle.set()

    def _tell_heard(self) -> None:
        """So that those who wait can say whose device is still needed."""
        self._changed.set()
        for voter in self._claimants.values():
            voter.connection.send(Heard(tuple(self._claimants)[: limits.ITEMS]))

    def _electorate(self) -> list[_Voter]:
        """This node's own voter, then all whom any of them needs; none unless they are all here."""
        state = self._store.state
        own = read(state.backup.plea, HostLostClaim) if state.backup else None
        names = [voter_of(own.proof)] if own else []
        for name in names:
            if name not in self._claimants or self._claimants[name].claim.epoch != state.epoch:
                return []
            names += [it for it in self._claimants[name].claim.voters if it not in names]
        voters = [self._claimants[name] for name in names]
        latest = max((it.claim for it in voters), key=lambda claim: (claim.seq, claim.key), default=None)
        return voters if latest and latest.sealed and names[0] in latest.voters else []

    async def _collect_ballots(self, voters: list[_Voter]) -> bool:
        self._idle.clear()
        for voter in voters:
            voter.called = True
            voter.connection.frame_size = limits.VOTE_SIZE
            voter.connection.send(RequestBallot())

        def pending() -> list[_Voter]:
            return [it for it in voters if it.ballot is None]

        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(BALLOT_TIMEOUT):
                await self._until(lambda: not pending() or any(it.connection.closed for it in pending()))
        return not pending()

    def _open_ballots(self, voters: list[_Voter]) -> ElectionResult | None:
        ballots = [ballot for it in voters if (ballot := read(it.ballot or b"", Ballot))]
        whole = opened(ballots)
        table = whole or redealt(ballots, self._dealer())
        if table is None:
            _log.error("No ballot could be read, so the table waits for its host.")
            return None
        return ElectionResult(_handed_over(table, [it.claim for it in voters]), redealt=whole is None)

    async def _until(self, condition: Callable[[], bool]) -> None:
        while not condition():
            self._changed.clear()
            await self._changed.wait()


def _handed_over(table: Table, claims: list[HostLostClaim]) -> Table:
    """The first voter opens the table from now on, and whoever is no voter has a stand-in at once."""
    proofs = {claim.person: claim.proof for claim in claims}
    for seat, sitter in table.people.items():
        if sitter.person not in proofs:
            table = table.changed(seat, fronts=(), away_since=0, stand_in=table.status is Status.PLAYING)
        elif not sitter.tokens:  # a proof is its token's hash, which a new deal would otherwise forget
            table = table.changed(seat, tokens=(proofs[sitter.person],), fronts=(FRONT,))
    opener = table.opener if table.opener in proofs else claims[0].person
    return replace(table, opener=opener, seq=table.seq + 1)
