"""A client that has been admitted, and what it has been sent so far."""

from lan_node.protocol.frames import Hello, Standing, Update
from lan_node.protocol.links import Endpoint
from lan_node.protocol.masks import Repeats
from lan_node.server.connection import Connection
from tichu_core.present.screen import Drawn
from tichu_core.records.packing import FORMAT
from tichu_core.table.attendance import token_hash


class Session:
    def __init__(self, connection: Connection, hello: Hello, person: str | None) -> None:
        self.connection = connection
        self.person = person
        self.in_view = not hello.maybe_hidden
        self.worded = bool(hello.language)
        self.proof = token_hash(hello.token)
        self.place = Endpoint(connection.peer, hello.port) if hello.port and hello.format == FORMAT else None
        self.standing: Standing | None = None
        self.viewer = f"page:{hello.viewer or connection.peer}", hello.name  # in the audience
        self.drawn: Drawn | None = None  # the last screen that was made for it
        self.repeats = Repeats(Update)
        self.seq = -1  # of the last view that it was sent
        self.waiting = False  # for a yes to its request for a seat
        self.busy = False  # its own request is being carried out
        self.rounds: tuple[bytes, ...] | None = () if hello.records else None  # None if it wants none

    @property
    def spectating(self) -> bool:
        """Whether it is sent the broadcast."""
        return self.person is None and self.worded
