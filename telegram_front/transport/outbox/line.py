"""The chats that are ready to send, in line for the bot's overall budget."""

import heapq

from .chat import Chat
from .wishes import PATIENCE, Urgency, Wish


class Line:
    def __init__(self, chats: dict[int, Chat]) -> None:
        self._chats = chats
        self._heaps: dict[Urgency, list[tuple[float, int]]] = {urgency: [] for urgency in Urgency}

    def join(self, chat: Chat, wish: Wish) -> None:
        if chat.ticket != (wish.urgency, wish.since):
            chat.ticket = wish.urgency, wish.since
            heapq.heappush(self._heaps[wish.urgency], (wish.since, chat.id))

    def next(self, now: float) -> Chat | None:
        """A player's turn, or else whoever has used most of their patience."""
        heads = {urgency: since for urgency in Urgency if (since := self._head(urgency)) is not None}
        if not heads:
            return None
        urgency = max(heads, key=lambda each: (each is Urgency.TURN, (now - heads[each]) / PATIENCE[each]))
        chat = self._chats[heapq.heappop(self._heaps[urgency])[1]]
        chat.ticket = None
        return chat

    def _head(self, urgency: Urgency) -> float | None:
        heap = self._heaps[urgency]
        while heap:
            since, id = heap[0]
            if (chat := self._chats.get(id)) and chat.ticket == (urgency, since):
                return since
            heapq.heappop(heap)  # The chat has moved to another place in line since.
        return None
