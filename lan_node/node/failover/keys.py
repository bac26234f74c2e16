"""The host's side of a takeover: who the voters are, which key seals the table, and when that may change.

A new key is first offered, and is used only once all its voters have kept their shares. Until then an
election needs the voters of both keys. So the latest seal can always be opened, and any election takes
every voter whom this host counts on.
"""

import secrets
from collections.abc import Collection

import msgspec
from msgspec import Struct

from lan_node.node.failover.ballots import KEY_SIZE, Ballot, HostLostClaim, joined, seal, voter_of
from lan_node.protocol.frames import Backup
from lan_node.protocol.links import Endpoint
from tichu_core.table.state import Table


class Device(Struct, frozen=True):
    person: str
    proof: bytes
    place: Endpoint | None = None  # where a node stands by; None for a phone

    @property
    def voter(self) -> str:
        return voter_of(self.proof)


class Key(Struct, frozen=True):
    id: int = 0
    round: tuple[int, int] = (0, 0)  # games begun, and rounds finished
    devices: dict[str, Device] = {}  # by voter
    shares: dict[str, bytes] = {}  # by voter; none where there could be no election


class Keys:
    def __init__(self, active: Key) -> None:
        self.active = active
        self.offered: Key | None = None
        self._devices = {device.person: device for device in active.devices.values()}
        self._kept: set[str] = set()
        self._vouched: set[str] = set()
        self._sealed: tuple[Table, Key, tuple[bytes, bytes]] | None = None

    @property
    def successors(self) -> list[Endpoint]:
        return [device.place for device in self._devices.values() if device.place]

    @property
    def accepted(self) -> Key | None:
        """The offered key, once all have kept it. It must be saved, and then passed to `activate`."""
        return self.offered if self.offered and self.offered.devices.keys() <= self._kept else None

    def add_device(self, device: Device) -> None:
        self._devices[device.person] = device

    def rotate_if_needed(self, table: Table) -> bool:
        """Offers a new key if the voters or the round have changed, and says whether it did."""
        if self.accepted:
            return False  # it is being saved, and no voter may drop its share of it
        self._devices = {who: it for who, it in self._devices.items() if table.seat_of(who) is not None}
        devices = {device.voter: device for device in self._devices.values()}
        latest, round_ = self.offered or self.active, (table.games, len(table.archive))
        if devices == latest.devices and (round_ == latest.round or not latest.shares):
            return False
        electable = len(devices) > 1 and bool(self.successors)
        shares = {voter: secrets.token_bytes(KEY_SIZE) for voter in devices if electable}
        self.offered, self._kept = Key(latest.id + 1, round_, devices, shares), set()
        return True

    def kept(self, voter: str, offer: int) -> None:
        if self.offered and offer == self.offered.id:
            self._kept.add(voter)
            if voter in self.active.devices:
                self._vouched |= self.offered.devices.keys()

    def activate(self, key: Key) -> None:
        self.active, self.offered, self._vouched = key, None, set()

    def rules_out_election(self, heard: Collection[str]) -> bool:
        """Whether hearing these voters rules an election out."""
        return not self.active.shares or any(voter in self.active.devices for voter in heard)

    def is_required(self, voter: str) -> bool:
        """Whether no election can be held without this voter. Until then, what it saw could be lost."""
        return not self.active.shares or voter in self.active.devices or voter in self._vouched

    def backup(self, table: Table, epoch: int, device: Device) -> Backup:
        active, voter = self.active, device.voter
        keys = [active, self.offered] if self.offered else [active]
        voters = tuple({name: None for key in keys for name in key.devices})
        rank = self.successors.index(device.place) if device.place in self.successors else 0
        claim = HostLostClaim(
            device.proof, device.person, epoch, table.seq, active.id, bool(active.shares), voters, rank
        )
        shares = {key.id: key.shares[voter] for key in keys if voter in key.shares}
        ballot = Ballot(table.seq, active.id, shares, *self._seal(table))
        offer = self.offered.id if self.offered and voter not in self._kept else 0
        return Backup(msgspec.msgpack.encode(claim), msgspec.msgpack.encode(ballot), offer)

    def _seal(self, table: Table) -> tuple[bytes, bytes]:
        if not self.active.shares:
            return b"", b""
        if not (self._sealed and self._sealed[0] is table and self._sealed[1] is self.active):
            self._sealed = table, self.active, seal(table, joined(self.active.shares.values()))
        return self._sealed[2]
