"""The broadcast on a board, and the spectators' buttons."""

from telegram_front.buttons import actions
from telegram_front.render.buttons import Buttons, Rows, short
from telegram_front.render.words import escape, lines
from telegram_front.transport import Button
from tichu_core.present.broadcast import Broadcast, Response

_BAR = 10  # squares


def broadcast_text(broadcast: Broadcast) -> str:
    asked = (f"🔮 {escape(it.question)}" for it in broadcast.predictions)
    first = round(broadcast.chances[0] * _BAR / 100)
    return lines("🟧" * first + "🟦" * (_BAR - first), *map(escape, broadcast.facts), *asked)


def tally_text(broadcast: Broadcast | None) -> str:
    return lines(*(f"🔮 {escape(it)}" for it in broadcast.tally)) if broadcast else ""


def response_rows(button: Buttons, broadcast: Broadcast, *, counted: bool) -> Rows:
    """Where the players read the board, nothing is `counted`, and a cheer would go unseen."""

    def respond(it: Response, sign: str = "") -> Button:
        count = f" · {it.count}" if counted and it.count else ""
        return button.plain(f"{sign}{short(it.label, 16)}{count}", actions.Respond(it.choice))

    rows = [[respond(it, "🔮 ") for it in prediction.answers] for prediction in broadcast.predictions]
    return [*rows, [respond(it) for it in broadcast.cheers if counted]]
