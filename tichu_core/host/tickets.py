"""A bot's side of tickets: it issues them to its games in play, and takes those games back."""

from tichu_core.host.arbiter import Arbiter
from tichu_core.host.host import Host
from tichu_core.rules.refusal import Refusal
from tichu_core.rules.round import Stage
from tichu_core.rules.seats import Seat
from tichu_core.rules.view import stage_of
from tichu_core.table.commands import OfferGame
from tichu_core.table.state import Status, Table
from tichu_core.table.ticket_state import KeyId, OfflineGame
from tichu_core.table.tickets import key_id, trick_of
from tichu_core.tickets.hand_back import read_file
from tichu_core.tickets.ticket import Ticket, issue_all, write_link

_LAST_MOMENT = 58  # a round has fewer tricks than cards


class Tickets:
    def __init__(self, host: Host, secret: bytes) -> None:
        self._host, self._secret = host, secret
        self._issued: tuple[Table | None, dict[Seat, Ticket]] = None, {}  # a change asks for all four

    @classmethod
    async def open(cls, host: Host) -> "Tickets":
        """For a host that was opened with `tickets`."""
        return cls(host, (await _secrets(host))[0])

    def link(self, arbiter: Arbiter, person: str) -> str:
        """For this person's eyes alone; empty unless they sit in a game in play that may have tickets."""
        table = arbiter.export()
        seat = table.seat_of(person)
        if seat is None or table.status is not Status.PLAYING or not table.terms.portable:
            return ""
        if self._issued[0] is not table:
            self._issued = table, issue_all(self._secret, table)
        return write_link(self._issued[1][seat])

    def key(self, arbiter: Arbiter) -> KeyId:
        """When this changes, everyone needs a new ticket, even if nothing else is new to them."""
        return key_id(arbiter.export())

    def moment(self, arbiter: Arbiter) -> int:
        """Counts up through a round: with the exchange, with each trick, and with its end."""
        game = arbiter.export().game
        if game is None or (stage := stage_of(game)) is Stage.GRAND:
            return 0
        return _LAST_MOMENT if stage is Stage.OVER else 1 + trick_of(game)

    async def receive(self, person: str, data: bytes) -> tuple[Arbiter, bool]:
        """Puts a file's game to its table. Also says whether the file was new. Raises `Refusal`."""
        game = _read(await _secrets(self._host), data)
        arbiter = await self._host.table(game.origin.table)
        if arbiter is None or arbiter.closed:
            raise Refusal("table_closed")
        return arbiter, bool(await arbiter.order(OfferGame(person, game)))


async def _secrets(host: Host) -> list[bytes]:
    return await host.key_value.secrets(f"tickets {host.role}")


def _read(secrets: list[bytes], data: bytes) -> OfflineGame:
    """A game may have left under a secret that a restore has brought back."""
    for secret in secrets:
        try:
            return read_file(secret, data)
        except Refusal as refusal:
            if refusal.code != "file_other_bot":
                raise
    raise Refusal("file_other_bot")
