"""Makes the `update` frames of one change. Clients that are sent the same share one frame."""

from collections.abc import Sequence
from typing import TypeAlias

from lan_node.protocol import codec
from lan_node.protocol.frames import Update
from lan_node.server.padding import padded_length
from lan_node.server.session import Session
from lan_node.server.wording import wording
from tichu_core.host.arbiter import Arbiter
from tichu_core.host.audience import Audience
from tichu_core.present.screen import redrawn
from tichu_core.records.packing import unpack
from tichu_core.records.writing import RoundRecord, write_tch
from tichu_core.table.events import Event
from tichu_core.table.state import Status
from tichu_core.tickets.hand_back import has_file_for, write_file

# All that a frame depends on, of its client: the person, the language if it is worded, and the rounds.
_Kind: TypeAlias = tuple[str | None, str, int, int]
_ENDED = Status.OVER, Status.CLOSED


class Updates:
    def __init__(self, arbiter: Arbiter, events: Sequence[Event], audience: Audience) -> None:
        self._arbiter = arbiter
        self._events = tuple(events)
        self._audience = audience
        self._made: dict[_Kind, tuple[Update, bytes]] = {}

    def send(self, session: Session) -> None:
        had, connection, first, last = session.rounds, session.connection, 0, 0
        if had is not None:
            session.rounds = archive = self._arbiter.packed_rounds
            first, last = len(had) if archive[: len(had)] == had else 0, len(archive)
        kind = session.person, connection.words.language if session.worded else "", first, last
        if kind not in self._made:
            frame = self._frame(session, first, last)
            self._made[kind] = frame, codec.encode(frame, session.repeats)
        frame, data = self._made[kind]
        session.seq = self._arbiter.seq
        connection.send(data, lambda: padded_length(frame, len(data)))

    def _frame(self, session: Session, first: int, last: int) -> Update:
        arbiter, events, words, person = self._arbiter, self._events, session.connection.words, session.person
        view = arbiter.view(person)
        rounds = tuple(unpack(it, RoundRecord) for it in arbiter.packed_rounds[first:last]) if last else ()
        game_file = write_file(arbiter.export()) if has_file_for(view) else b""
        if not session.worded:
            return Update(view, events, first, rounds, game_file=game_file)
        ended = view.status in _ENDED and arbiter.packed_rounds
        session.drawn = redrawn(words, view, session.drawn)
        return Update(
            *(view, events, first, rounds, wording(words, view, events), session.drawn.screen),
            record=write_tch(arbiter.rounds(), view.game) if ended else "",
            broadcast=self._audience.broadcast(words, arbiter) if person is None else None,
            ticket=session.connection.site.ticket(arbiter, person) if person else "",
            game_file=game_file,
        )
