"""What a group's game has done to its players' ratings."""

from telegram_front.pictures.canvas import signed
from telegram_front.render.words import ChatWords, lines
from tichu_core.store import history, ratings
from tichu_core.store.store import Store
from tichu_core.table.view import TableView


async def rating_changes(store: Store, table: TableView, words: ChatWords) -> str:
    """Each player's change, or why a game that was won changed nothing."""
    if not table.club:
        return ""
    id = f"{table.id}-{table.games}"
    changes, game = await changes_in(store, id, words), await store.long_read(history.past_game, id)
    why = game.unrated if game and game.winner is not None and not changes else None
    return lines(changes, words.say(f"club.unrated.{why}") if why else "")


async def changes_in(store: Store, game: str, words: ChatWords) -> str:
    rated = await store.long_read(ratings.changes, game)
    everyone = await store.long_read(ratings.top, rated[0].club, 1 << 30) if rated else []
    provisional = {it.person for it in everyone if it.provisional}
    changes = [
        words.say(
            "club.rating_change",
            sign="📈" if it.rating_after > it.rating_before else "📉",
            name=it.name,
            points=str(it.rating_after) + "?" * (it.person in provisional),
            change=signed(it.rating_after - it.rating_before),
        )
        for it in sorted(rated, key=lambda it: not it.won)
    ]
    return lines(*changes)
