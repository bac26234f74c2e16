"""The home, as a front meets it: pages by their paths, and the actions that they offer."""

import contextlib
import logging
import re
from collections.abc import Callable, Iterator, Sequence

from tichu_core.coach.losses import Losses
from tichu_core.host.clubs import changes as told
from tichu_core.host.clubs.clubs import Clubs
from tichu_core.host.dailies import Dailies
from tichu_core.host.home.clubs import ClubPages
from tichu_core.host.home.daily import DailyPages, ProgressPage
from tichu_core.host.home.events import PUBLIC, MembersEvents, PublicEvents
from tichu_core.host.home.games import OneGame, OwnGames
from tichu_core.host.home.part import Done, Front, Part, Visitor, unknown
from tichu_core.host.home.playing import Playing, Searching
from tichu_core.host.home.practice import Practising
from tichu_core.host.home.reviews import Reviews
from tichu_core.host.home.shared_reads import SharedReads
from tichu_core.host.home.sheets import SheetPages
from tichu_core.host.host import Host
from tichu_core.present.home import screen
from tichu_core.present.home.page import Page, Section
from tichu_core.rules.refusal import Refusal
from tichu_core.store.losses import Waiting

_PATH = re.compile(r"[\w:.=/-]{0,256}", re.ASCII)
_log = logging.getLogger(__name__)


class Home:
    """Each method raises `Refusal` and `StoreError`."""

    def __init__(self, host: Host, clubs: Clubs, dailies: Dailies, front: Front) -> None:
        self.clubs, self._host, read = clubs, host, SharedReads(host)
        self._listeners: list[Callable[[str], None]] = []
        # By the first word of their paths, and in the order of their sections on the home screen.
        self._parts: dict[str, Part] = {
            "play": Playing(host, clubs.finder, front),
            "find": Searching(clubs.finder, front),
            "daily": DailyPages(dailies, front),
            "practice": Practising(host),
            "club": ClubPages(host, clubs, front, read),
            "event": MembersEvents(host, clubs, front, read),
            PUBLIC: PublicEvents(host, clubs, front, read),
            "progress": ProgressPage(host, dailies),
            "review": Reviews(host, self._changed),
            "games": OwnGames(host),
            "game": OneGame(host, clubs.calendars, front),
            "sheet": SheetPages(host, clubs.sheets, front),
        }

    @contextlib.contextmanager
    def following(self, listener: Callable[[str], None]) -> Iterator[None]:
        """The listener is told whose pages have changed, a club's or a person's, except at tables."""

        def judged(it: Waiting, _: Losses) -> None:
            listener(it.person)

        with contextlib.ExitStack() as stack:
            stack.callback(self.clubs.subscribe(lambda change: listener(_topic_of(change))))
            self._listeners.append(listener)
            stack.callback(self._listeners.remove, listener)
            self._host.judging.listeners.append(judged)
            stack.callback(self._host.judging.listeners.remove, judged)
            yield

    async def page(self, visitor: Visitor, path: str) -> Page:
        if path or not visitor.person:
            part, rest = self._route(visitor, path)
            return await part.page(visitor, rest)
        self._host.refuse_banned(visitor.person)
        sections = [it for part in self._parts.values() for it in await _on_home(part, visitor)]
        return screen.page(visitor.words, sections)

    async def act(self, visitor: Visitor, action: str, typed: Sequence[str] = ()) -> Done:
        part, rest = self._route(visitor, action)
        return await part.act(visitor, rest, typed)

    async def replay(self, visitor: Visitor, path: str) -> str:
        """A round's viewer, as one web page. It can take a few seconds."""
        part, rest = self._route(visitor, path)
        return await part.replay(visitor, rest)

    def _changed(self, topic: str) -> None:
        for listener in self._listeners:
            listener(topic)

    def _route(self, visitor: Visitor, path: str) -> tuple[Part, list[str]]:
        self._host.refuse_banned(visitor.person)
        first, *rest = path.split("/")
        if not visitor.person and first != PUBLIC:
            raise Refusal("lan.refusal.needs_telegram")
        return (self._parts[first], rest) if first in self._parts and _PATH.fullmatch(path) else unknown()


def _topic_of(change: told.ClubChange) -> str:
    """The club or the person whose pages a change may alter."""
    match change:
        case told.NightChanged(before, after):
            return before.club if before != after else ""
        case told.TournamentChanged(before, after):
            return after.club if before != after else ""
        case told.NightOpened(night):
            return night.club
        case told.NightSettled(outcome):
            return outcome.event.club
        case told.SheetChanged(home, club=club):
            return club or home
        case told.SearchChanged(person):
            return person
    return ""


async def _on_home(part: Part, visitor: Visitor) -> Sequence[Section]:
    """A part that fails is left out, so that the way to a table stays open."""
    try:
        return await part.on_home(visitor)
    except Refusal:
        return ()
    except Exception:
        _log.exception("A part of the home screen could not be drawn.")
        return ()
