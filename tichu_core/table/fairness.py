"""Whether a table's game can be rated. Whom it then counts for is the club's to say."""

from tichu_core.table.current import Unrated
from tichu_core.table.state import Table


def why_unrated(table: Table) -> Unrated | None:
    """In a lobby: if the game began with people in the empty seats."""
    if table.game is not None:
        return table.current.unrated
    reasons = {
        Unrated.DUPLICATE: bool(table.club and table.terms.deals),
        Unrated.RESUMED: table.current.resumed is not None,
        Unrated.COMPUTERS: any(it and it.person is None for it in table.seats),
        Unrated.SHORT: table.options.too_short_to_rate,
        Unrated.HINTS: table.options.hints,
        Unrated.OPEN_HANDS: table.open_hands,
        Unrated.HELPED: not table.terms.rated,
    }
    return next((why for why, holds in reasons.items() if holds), None)


def helped(table: Table) -> Table:
    """Hints, open hands or a laptop have had a part in the game."""
    return table.with_current(unrated=table.current.unrated or Unrated.HELPED)
