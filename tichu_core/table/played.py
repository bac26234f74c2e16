"""A finished round as a table and the history keep it: with the people who played it."""

from msgspec.structs import replace

from tichu_core.records.writing import RoundRecord
from tichu_core.rules.seats import PerSeat, Seat

UNNAMED = "?"


class PlayedRound(RoundRecord, frozen=True, omit_defaults=False):
    """For anyone else's eyes it is unpacked as a `RoundRecord`, which leaves the people's ids out."""

    persons: PerSeat[str | None] = ("", "", "", "")  # None for a computer, and empty if it is not known
    helped: tuple[Seat, ...] = ()  # see `Current.helped`

    def without(self, person: str) -> "PlayedRound":
        """A name whose owner is not known might be theirs, and goes too."""
        a, b, c, d = (
            (UNNAMED, None) if who in (person, "") else (name, who)
            for name, who in zip(self.names, self.persons, strict=True)
        )
        return replace(self, names=(a[0], b[0], c[0], d[0]), persons=(a[1], b[1], c[1], d[1]))
