"""Works out whose timers must wait, from the chats that are failing and the last send that worked."""

from collections.abc import Callable

LONE_STALL = 600.0  # seconds for which a chat that fails while others work holds its own table up


class Stalls:
    def __init__(self, report_all: Callable[[bool], None], report_chat: Callable[[int, bool], None]) -> None:
        """Each is told whether sends work: at all, and to one person's chat."""
        self._report_all, self._report_chat = report_all, report_chat
        self._since: dict[int, float] = {}
        self._fresh: set[int] = set()  # those that have stalled with no success anywhere since
        self._reported: set[int] = set()

    def succeeded(self) -> None:
        self._fresh.clear()

    def note(self, chat: int, stalled: bool, now: float) -> None:
        """For every change to a chat's jobs, so that no stall outlasts the job that failed."""
        if not stalled:
            self._since.pop(chat, None)
            self._fresh.discard(chat)
        elif chat not in self._since:
            self._since[chat] = now
            self._fresh.add(chat)
        all_fail = len(self._fresh) > 1
        self._report_all(not all_fail)
        waits = stalled and chat > 0 and (chat in self._fresh or now - self._since[chat] < LONE_STALL)
        if waits and not all_fail and chat not in self._reported:
            self._reported.add(chat)
            self._report_chat(chat, False)
        elif not waits and chat in self._reported:
            self._reported.remove(chat)
            self._report_chat(chat, True)
