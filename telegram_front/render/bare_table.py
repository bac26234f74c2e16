"""A table's view around a game that no table is playing: a replay's, or a sample."""

from collections.abc import Sequence

from tichu_core.rules.view import View
from tichu_core.table.options import Options
from tichu_core.table.state import Status
from tichu_core.table.view import SeatView, TableView


def bare_table(id: str, names: Sequence[str], game: View, decision: int = 0) -> TableView:
    a, b, c, d = (SeatView(name, computer=False) for name in names)
    return TableView(
        *(id, "", "", Status.PLAYING, Options(), (a, b, c, d), game.seat),
        opener=None,
        manages=False,
        may_begin=False,
        hints=False,
        auto_pass=False,
        carried=None,
        expected=("", "", "", ""),
        games=0,
        game=game,
        seq=0,
        decision=decision,
        seconds_left=None,
        paused=False,
        poll=None,
        closed=None,
        resume_code=None,
    )
