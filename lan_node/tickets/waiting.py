"""The tickets of one table before it opens: which device holds which, and who agrees to a new deal."""

from collections.abc import Iterable

from lan_node.protocol.frames import Gathering
from tichu_core.rules.refusal import Refusal
from tichu_core.rules.seats import SEATS, Seat
from tichu_core.text import Words
from tichu_core.tickets.collection import Collection
from tichu_core.tickets.ticket import Ticket


class WaitingTickets:
    def __init__(self) -> None:
        self.tickets = Collection()
        self.failure: Refusal | None = None  # why all the tickets together did not open
        self.opened = False
        self._held: list[tuple[bytes, Ticket]] = []  # one for each key and seat, with its device's token
        self._agreed: dict[bytes, object] = {}  # by token, to which key and score

    def add(self, ticket: Ticket, token: bytes) -> None:
        """A ticket takes nothing from the holder of another key's. Raises `Refusal`."""
        self.tickets.add(ticket)
        # One device may hand in a friend's ticket before its own, and takes the seat of the last.
        self._held = [
            (holder, it)
            for holder, it in self._held
            if it.key != ticket.key or (holder != token and it.clear.seat != ticket.clear.seat)
        ]
        self._held.append((token, ticket))
        self.failure = None

    def holds_any(self, token: bytes) -> bool:
        return any(holder == token for holder, _ in self._held)

    @property
    def tokens(self) -> dict[Seat, bytes]:
        """The devices that get a seat: those whose share is of the leading key."""
        key = self.tickets.leading[0].key if self._held else None
        return {it.clear.seat: token for token, it in self._held if it.key == key}

    @property
    def bringer(self) -> str:
        """Whose ticket came first."""
        return next((it.clear.shown[it.clear.seat] for _, it in self._held), "")

    def agree(self, token: bytes) -> None:
        if token in self._players:
            self._agreed[token] = self._terms

    def wants_redeal(self, connected: Iterable[bytes]) -> bool:
        """It takes half of the table's people, and all who are connected and would get a seat."""
        here = set(connected) & set(self.tokens.values())
        agreed = {token for token, terms in self._agreed.items() if terms == self._terms}
        return bool(here) and here <= agreed and len(self._agreed_seats) >= self._half

    def status(self, words: Words, token: bytes, *, may_open: bool) -> Gathering:
        clear, missing = self.tickets.latest, self.tickets.missing
        if clear is None:
            return Gathering("", ("", "", "", ""), (False,) * 4, (), None, words.text("lan.carry.none"))
        seat, enough = self._players.get(token), len(set(self._players.values())) >= self._half
        a, b, c, d = (bool(clear.names[it]) and it not in missing for it in SEATS)
        text = self._text(words, token, enough) if may_open else words.text("lan.carry.asking")
        return Gathering(
            *(clear.table, clear.shown, (a, b, c, d), tuple(missing), seat, text),
            may_redeal=seat is not None and enough and may_open and not self.opened,
            agreed=tuple(self._agreed_seats),
            totals=clear.totals,
        )

    @property
    def _players(self) -> dict[bytes, Seat]:
        """Who has a say in a new deal. One whose panel is of another round has, and asks for a seat after."""
        others = {token: it.clear.seat for token, it in self._held if self.tickets.is_of_other_round(it)}
        return others | {token: seat for seat, token in self.tokens.items()}

    @property
    def _terms(self) -> object:
        return self.tickets.leading[0].key, self.tickets.leading[0].clear.totals

    @property
    def _agreed_seats(self) -> list[Seat]:
        return sorted(
            {seat for token, seat in self._players.items() if self._agreed.get(token) == self._terms}
        )

    @property
    def _half(self) -> int:
        return (sum(map(bool, self.tickets.leading[0].clear.names)) + 1) // 2

    def _text(self, words: Words, token: bytes, enough: bool) -> str:
        tickets = self.tickets
        names = tickets.leading[0].clear.shown

        def line(key: str, seats: list[Seat]) -> str:
            return words.text(f"lan.carry.{key}", names=", ".join(names[it] for it in seats)) if seats else ""

        if self.failure:
            return str(words.refusal(self.failure))
        if not tickets.missing:
            return words.text("lan.carry.complete" if tickets.complete else "lan.carry.no_round")
        lines = [
            words.text("lan.carry.unfit") if self.holds_any(token) and token not in self._players else "",
            line("missing", tickets.missing),
            line("other_key", tickets.other_key),
            line("agreed", self._agreed_seats),
            "" if enough else words.text("lan.carry.too_few", count=self._half),
        ]
        return " ".join(filter(None, lines))
