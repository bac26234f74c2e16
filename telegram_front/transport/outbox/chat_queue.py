"""The chats that are ready to send, queued for the bot's overall budget."""

import heapq

from telegram_front.transport.outbox.chat import Chat
from telegram_front.transport.outbox.jobs import TOLERATED_LAG, Job, Urgency


class ChatQueue:
    def __init__(self, chats: dict[int, Chat]) -> None:
        self._chats = chats
        self._heaps: dict[Urgency, list[tuple[float, int]]] = {urgency: [] for urgency in Urgency}

    def join(self, chat: Chat, job: Job) -> None:
        if chat.queued_as != (job.urgency, job.since):
            chat.queued_as = job.urgency, job.since
            heapq.heappush(self._heaps[job.urgency], (job.since, chat.id))

    def next(self, now: float) -> Chat | None:
        """A player's turn, or else whoever has used most of their tolerated lag."""
        heads = {urgency: since for urgency in Urgency if (since := self._head(urgency)) is not None}
        if not heads:
            return None
        urgency = max(
            heads, key=lambda each: (each is Urgency.TURN, (now - heads[each]) / TOLERATED_LAG[each])
        )
        chat = self._chats[heapq.heappop(self._heaps[urgency])[1]]
        chat.queued_as = None
        return chat

    def _head(self, urgency: Urgency) -> float | None:
        heap = self._heaps[urgency]
        while heap:
            since, id = heap[0]
            if (chat := self._chats.get(id)) and chat.queued_as == (urgency, since):
                return since
            heapq.heappop(heap)  # The chat has moved to another place in the queue since.
        return None
