"""Works out which table and which person a hello means, on the local network."""

from collections.abc import Awaitable, Callable

from lan_node.protocol.frames import Hello
from lan_node.server.codes import Codes, SeatCode, same_code
from lan_node.server.identity import FRONT, has_lost_seat, identity, seat_to_ask, seated_as
from tichu_core.host.arbiter import Arbiter
from tichu_core.host.host import Host
from tichu_core.rules.refusal import Refusal
from tichu_core.table.attendance import token_hash
from tichu_core.table.commands import Admit, Sit


class Authentication:
    def __init__(
        self,
        host: Host,
        codes: Codes,
        table: Callable[[str, int], Awaitable[Arbiter | None]],
        *,
        shared: bool,
    ) -> None:
        """`table` finds a served table by its id and least epoch. A `shared` host serves all its tables."""
        self._host = host
        self._codes = codes
        self._table = table
        self._shared = shared

    async def admit(self, hello: Hello, address: str) -> tuple[Arbiter, str | None]:
        """The table, and the person that the client is there; None for a spectator. Raises `Refusal`."""
        arbiter = await self._table(hello.table, hello.epoch)
        if arbiter is None and not self._shared:
            raise Refusal("lan.refusal.elsewhere")
        if hello.token and (seat_code := self._codes.seat_code(hello.code)):
            return await self._move_seat(hello, seat_code, address)
        person = _known(arbiter, hello.token) if arbiter else None
        if arbiter is None or person is None:
            if not hello.code:
                raise Refusal("lan.refusal.unknown_seat" if hello.token else "lan.refusal.needs_code")
            arbiter = await self.by_code(hello.code, address, arbiter)
            if not hello.token:
                return arbiter, None
            person = _known(arbiter, hello.token) or await _sit(arbiter, hello)
        seated = person in arbiter.people.values()
        if seated and arbiter.holder_of(hello.token) is None and not arbiter.closed:
            await arbiter.order(Admit(person, token_hash(hello.token)))
        return arbiter, person

    async def by_code(self, code: str, address: str, likely: Arbiter | None = None) -> Arbiter:
        """Raises `Refusal` for a wrong code, and counts it against the address."""
        spent = self._codes.is_spent(code, likely)
        if not (likely and same_code(code, likely.code)):
            likely = await self._host.by_code(code) if self._shared else None
        self._codes.check_guess(address, right=likely is not None, spent=spent)
        assert likely is not None
        return likely

    async def _move_seat(self, hello: Hello, code: SeatCode, address: str) -> tuple[Arbiter, str]:
        arbiter = await self._table(code.table, hello.epoch)
        self._codes.check_guess(address, right=arbiter is not None)
        assert arbiter is not None
        seat, table = arbiter.view(code.person).seat, arbiter.export()
        if seat is None or not arbiter.may_move_seat(code.issuer, seat):
            raise Refusal("lan.refusal.seat_code_void")
        if arbiter.is_barred(identity(table, hello.token)):
            raise Refusal("barred")
        if seated_as(table, hello.token) not in (None, code.person):
            raise Refusal("lan.refusal.two_seats")
        self._codes.use_up(hello.code)
        await arbiter.order(Admit(code.person, token_hash(hello.token), moved=True))
        return arbiter, code.person


def _known(arbiter: Arbiter, token: bytes) -> str | None:
    """The seated or waiting person whose token this is. Raises `Refusal` if their seat has moved."""
    if not token:
        return None
    table = arbiter.export()
    if has_lost_seat(table, token):
        raise Refusal("lan.refusal.seat_moved")
    person = identity(table, token)
    return seated_as(table, token) or (person if person in arbiter.askers else None)


async def _sit(arbiter: Arbiter, hello: Hello) -> str:
    table = arbiter.export()
    person, seat = identity(table, hello.token), seat_to_ask(table, hello.token, hello.seat)
    try:
        await arbiter.submit(person, Sit(hello.name, seat, ask=seat is not None), front=FRONT)
    except Refusal as refusal:
        if refusal.code in ("table_full", "already_begun"):
            raise Refusal(refusal.code, **refusal.facts, watchers=int(table.options.watchers)) from None
        raise
    return person
