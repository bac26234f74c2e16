"""What a viewer must be able to see without asking."""

from collections.abc import Iterable

from tichu_core.players.suggestions import breaks_bomb
from tichu_core.rules.cards import Card
from tichu_core.table.state import Status
from tichu_core.table.view import TableView
from tichu_core.text import Words


def notices(words: Words, table: TableView) -> tuple[str, ...]:
    """Lines to show for as long as they hold."""
    found = [words.text("present.notice.open_hands")] if table.open_hands else []
    if went_on := table.went_on:
        key = "went_on" if went_on.trick else "went_on_early"
        found.append(words.text(f"present.notice.{key}", trick=went_on.trick))
        found += [words.text("present.notice.later_ticket")] * went_on.may_go_further
    if table.moved:
        found.append(words.text("present.notice.moved"))
    if table.played_for and not table.stood_in:
        key = "rounds_missed" if table.rounds_missed else "played_for"
        found.append(words.text(f"present.notice.{key}", moves=table.played_for, rounds=table.rounds_missed))
    if table.club and table.status is Status.LOBBY:
        found.append(words.text(f"club.unrated.{table.unrated}" if table.unrated else "club.rated"))
    return tuple(found)


def gift_warning(words: Words, table: TableView, cards: Iterable[Card]) -> str:
    """For the cards picked for the exchange so far; empty if there is nothing to warn of."""
    broken = table.game is not None and breaks_bomb(table.game.hand, cards)
    return words.text("present.notice.breaks_bomb") if broken else ""
