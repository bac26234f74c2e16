"""Makes the `update` frames of one change. Clients that are sent the same share one frame."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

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


class _Kind(NamedTuple):
    """All that a frame depends on, of its client."""

    person: str | None
    language: str  # empty for no wording
    rounds_from: int
    rounds_to: int


class Updates:
    def __init__(self, arbiter: Arbiter, events: Sequence[Event], audience: Audience) -> None:
        self._arbiter = arbiter
        self._events = tuple(events)
        self._audience = audience
        self._made: dict[_Kind, tuple[Update, bytes]] = {}

    def send(self, session: Session) -> None:
        archive, had, connection = self._arbiter.packed_rounds, session.rounds, session.connection
        rounds = 0, 0
        if had is not None:
            session.rounds, rounds = archive, (len(had) if archive[: len(had)] == had else 0, len(archive))
        kind = _Kind(session.person, connection.words.language if session.worded else "", *rounds)
        if kind not in self._made:
            frame = self._frame(session, kind)
            self._made[kind] = frame, codec.encode(frame, session.repeats)
        frame, data = self._made[kind]
        session.seq = self._arbiter.seq
        connection.send(data, lambda: padded_length(frame, len(data)))

    def _frame(self, session: Session, kind: _Kind) -> Update:
        arbiter, events, words = self._arbiter, self._events, session.connection.words
        view = arbiter.view(kind.person)
        new = arbiter.packed_rounds[kind.rounds_from : kind.rounds_to]
        frame = Update(
            view,
            events,
            kind.rounds_from,
            tuple(unpack(it, RoundRecord) for it in new),
            wording(words, view, events) if kind.language else None,
            game_file=write_file(arbiter.export()) if has_file_for(view) else b"",
        )
        if not kind.language:
            return frame
        ended = view.status in (Status.OVER, Status.CLOSED) and arbiter.packed_rounds
        session.drawn = redrawn(words, view, session.drawn)
        return replace(
            frame,
            screen=session.drawn.screen,
            record=write_tch(arbiter.rounds(), view.game) if ended else "",
            broadcast=self._audience.broadcast(words, arbiter) if session.spectating else None,
            ticket=session.connection.site.ticket(arbiter, kind.person) if kind.person else "",
        )
