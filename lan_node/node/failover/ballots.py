"""What a voter keeps for an election: the table under seal, and one share of the key to it."""

import contextlib
import hashlib
import secrets
from collections.abc import Iterable, Sequence
from functools import reduce
from operator import xor
from typing import TypeVar

import msgspec
from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305
from msgspec import Struct
from msgspec.structs import replace

from tichu_core.records.packing import Damaged, pack
from tichu_core.rules.game import Game
from tichu_core.rules.round import Deal, dealt
from tichu_core.store.migrations.table import decode_table, encode_table, unpack_table
from tichu_core.table.current import Current, Resumed
from tichu_core.table.state import Sitter, Status, Table

T = TypeVar("T")

KEY_SIZE = 32
_NONCE = 12
_PADDED = 4096  # bytes; a table without its finished rounds takes about half, so all seals are as long


class HostLostClaim(Struct, frozen=True):
    """A voter's claim that it has lost the host, sent as `plea`. It holds no secret of the game."""

    proof: bytes  # whose hash is the voter's name, which is all that the other voters know
    person: str
    epoch: int
    seq: int
    key: int
    sealed: bool  # whether there is anything to open
    voters: tuple[str, ...]  # all whom an election needs
    rank: int  # this voter's place in the order of successors


class Ballot(Struct, frozen=True):
    seq: int
    key: int  # the one that `sealed` is under
    shares: dict[int, bytes]  # by key
    public: bytes = b""  # the table without its secrets; `carried` has its totals
    sealed: bytes = b""


def voter_of(proof: bytes) -> str:
    return hashlib.sha256(proof).hexdigest()[:16]


def read(data: bytes, kind: type[T]) -> T | None:
    try:
        return msgspec.msgpack.decode(data, type=kind)
    except (ValueError, RecursionError):
        return None


def joined(shares: Iterable[bytes]) -> bytes:
    return reduce(xor, (int.from_bytes(share[:KEY_SIZE]) for share in shares), 0).to_bytes(KEY_SIZE)


def seal(table: Table, key: bytes) -> tuple[bytes, bytes]:
    """A ballot's public and sealed parts."""
    public = encode_table(_public(table))
    plain = pack(table.with_current(archive=())) + b"\x80"
    nonce = secrets.token_bytes(_NONCE)
    return public, nonce + ChaCha20Poly1305(key).encrypt(nonce, plain + bytes(-len(plain) % _PADDED), public)


def opened(ballots: Sequence[Ballot]) -> Table | None:
    """The latest table that any voter was sent, if these shares open it."""
    latest = max((ballot.seq for ballot in ballots), default=0)
    for ballot in ballots:
        public = _public_part(ballot)
        if ballot.seq == latest and public is not None:
            key = joined(it.shares.get(ballot.key, b"") for it in ballots)
            nonce, sealed = ballot.sealed[:_NONCE], ballot.sealed[_NONCE:]
            with contextlib.suppress(InvalidTag, ValueError):
                plain = ChaCha20Poly1305(key).decrypt(nonce, sealed, ballot.public)
                return unpack_table(plain.rstrip(b"\0")[:-1]).with_current(archive=public.current.archive)
    return None


def redealt(ballots: Sequence[Ballot], deal: Deal) -> Table | None:
    """The table from the latest public part alone: the same seats, scores and record, and a new deal."""
    for ballot in sorted(ballots, key=lambda it: -it.seq):
        if (table := _public_part(ballot)) is None:
            continue
        if not table.deal_decision:
            return table
        with contextlib.suppress(Damaged):
            sheet = tuple(record.round.tally for record in table.rounds())
            totals = table.current.resumed.totals if table.current.resumed else (0, 0)
            game = Game(table.options.rules, dealt(deal), sheet, totals)
            a, b = (totals[team] - sum(tally.score[team] for tally in sheet) for team in (0, 1))
            table = table.with_current(resumed=Resumed((a, b)) if a or b else None)
            fresh = table.decision + 1  # so that no move meant for the lost deal fits this one
            return replace(table, decision=fresh, top_decision=fresh, deal_decision=fresh).with_current(
                game=game
            )
    return None


def _public_part(ballot: Ballot) -> Table | None:
    try:
        return decode_table(ballot.public)
    except Damaged:
        return None


def _public(table: Table) -> Table:
    """Names what may be shown, so that a field which is added later stays secret."""
    a, b, c, d = (
        it and Sitter(it.person, it.name, vacated=it.vacated, number=it.number, unsure=it.unsure)
        for it in table.seats
    )
    whole, playing = table.current, table.game if table.status is Status.PLAYING else None
    current = Current(
        Resumed(playing.totals) if playing else None if table.game else whole.resumed,
        archive=whole.archive,
        paused=whole.paused,
        starters=whole.starters,
        departures=whole.departures,
        former=whole.former,
        declined=whole.declined,
    )
    return Table(
        *(table.id, table.code, table.name, table.options, table.opener, table.source),
        seats=(a, b, c, d),
        barred=table.barred,
        current=current,
        games=table.games,
        seq=table.seq,
        decision=table.decision,
        deal_decision=table.deal_decision if playing else 0,
    )
