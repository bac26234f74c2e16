"""The few events of a round that are worth a line of commentary."""

from cachetools import LRUCache

from tichu_core.rules.choices import Kind
from tichu_core.table import events as told
from tichu_core.table.events import Event

LINES = 3
FRESH = 4  # decisions for which a player is shown one
_TABLES = 1024


class News:
    def __init__(self) -> None:
        self._tables: LRUCache[str, list[tuple[int, Event]]] = LRUCache(_TABLES)

    def note(self, table: str, decision: int, events: list[Event]) -> None:
        for event in events:
            if isinstance(event, told.Dealt | told.Closed | told.CameBack | told.Posed | told.TookBack):
                self._tables.pop(table, None)
            if _is_notable(event):
                self._tables[table] = [*self._tables.get(table, ()), (decision, event)][-LINES:]

    def latest(self, table: str, decision: int) -> list[Event]:
        """What has happened since the last move."""
        notes = self._tables.get(table, ())
        return [event for at, event in notes if at == decision and not isinstance(event, told.Reminded)]

    def fresh(self, table: str, decision: int) -> list[Event]:
        return [
            event
            for at, event in self._tables.get(table, ())
            if decision - at < (1 if isinstance(event, told.Reminded) else FRESH)
        ]


def _is_notable(event: Event) -> bool:
    match event:
        case told.Played(play=play):
            return play.kind is Kind.BOMB
        case told.RoundOver(tally=tally):
            return tally.double_victory
        case told.Voted(yes=yes):
            return not yes
    return isinstance(
        event,
        told.Called
        | told.Sat
        | told.Left
        | told.Reminded
        | told.TimedOut
        | told.Paused
        | told.PauseRanOut
        | told.SeatMoved
        | told.SeatDeclined
        | told.VoteLapsed
        | told.VoteDropped
        | told.Declined
        | told.Configured
        | told.HandsShown
        | told.WentQuiet
        | told.WentOffline
        | told.CameBack,
    )
