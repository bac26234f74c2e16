"""An event's page: for its club's members, and for whoever has the link that an organiser has made."""

import hmac
import secrets
from collections.abc import Sequence

from cachetools import LRUCache

from tichu_core.club import commands as do
from tichu_core.club import outcomes
from tichu_core.club.night import Night
from tichu_core.club.outcomes import Event, Outcome
from tichu_core.host.clubs.clubs import Clubs
from tichu_core.host.home.part import Done, Front, Part, Role, Visitor, number_in, unknown
from tichu_core.host.home.shared_reads import SharedReads
from tichu_core.host.host import Host
from tichu_core.present.home import club as clubs
from tichu_core.present.home import event as present
from tichu_core.present.home import games
from tichu_core.present.home.commands import read_command
from tichu_core.present.home.event_offers import Taken, Viewer
from tichu_core.present.home.page import Page, path
from tichu_core.rules.refusal import Refusal
from tichu_core.store import events, game_lists
from tichu_core.store import outcomes as stored

PUBLIC = "public"  # begins the only paths that need no signing in
_LINKS = "club.public_pages"  # each link's secret, by its event's id
_TOURNAMENTS = 64  # whose standings are kept, since a crowd looks at the same few


class _Events(Part):
    def __init__(self, host: Host, clubs: Clubs, front: Front, read: SharedReads) -> None:
        self._host, self._clubs, self._front, self._read = host, clubs, front, read
        self._outcomes: LRUCache[str, Outcome] = LRUCache(_TOURNAMENTS)

    async def _find(self, id: str) -> Event | None:
        on = next((it for it in self._clubs.nights.states.values() if it.id == id), None)
        return on or self._clubs.tournaments.states.get(id) or await self._host.store.read(events.find, id)

    async def _draw(
        self, visitor: Visitor, it: Event, viewer: Viewer, rest: list[str], back: str | None
    ) -> Page:
        if not isinstance(it, Night):
            outcome = self._outcomes.get(it.id)
            if outcome is None or outcome.event != it:
                outcome = self._outcomes[it.id] = outcomes.of_tournament(it)
            return present.page(visitor.words, outcome, viewer, number_in(rest, 1), number_in(rest, 2), back)
        outcome, played = await self._read(stored.of, it), await self._read(game_lists.of_night, it)
        viewer = viewer._replace(games={game.id: games.sides(visitor.words, game) for game in played})
        return present.page(visitor.words, outcome, viewer, 0, 0, back)


class MembersEvents(_Events):
    async def page(self, visitor: Visitor, rest: list[str]) -> Page:
        it, role = await self._open(visitor, rest)
        secret = await self._host.key_value.get(_LINKS, it.id, str)
        link = self._front.event_link(f"{it.id}.{secret}") if secret else ""
        viewer = Viewer(path("event", it.id), self._host.now(), visitor.person, role is Role.ORGANISER, link)
        return await self._draw(visitor, it, viewer, rest, clubs.at(it.club))

    async def act(self, visitor: Visitor, rest: list[str], typed: Sequence[str]) -> Done:
        it, role = await self._open(visitor, rest)
        sender, key_value = visitor.sender(it.home, it.club, it.title, role), self._host.key_value
        match rest[1:]:
            case ["publish"]:
                await sender.require_organiser()
                if not await key_value.get(_LINKS, it.id, str):
                    await key_value.put(_LINKS, it.id, secrets.token_urlsafe(12))
                return Done()
            case ["unpublish"]:
                await sender.require_organiser()
                await key_value.delete(_LINKS, it.id)
                return Done()
            case [packed] if isinstance(command := read_command(packed), Taken) and command.id == it.id:
                if isinstance(it, Night) and isinstance(command, do.OnNight):
                    return _receipt(visitor, await self._clubs.nights.submit(sender, command))
                if not isinstance(it, Night) and isinstance(command, do.OnTournament):
                    return _receipt(visitor, (await self._clubs.tournaments.submit(sender, command))[1])
        return unknown()

    async def _open(self, visitor: Visitor, rest: list[str]) -> tuple[Event, Role]:
        it = (await self._find(rest[0]) if rest else None) or unknown()
        return it, await self._front.role(visitor, it.club)


class PublicEvents(_Events):
    async def page(self, visitor: Visitor, rest: list[str]) -> Page:
        id, _, given = "".join(rest[:1]).partition(".")
        secret = await self._host.key_value.get(_LINKS, id, str)
        if not (secret and hmac.compare_digest(secret, given) and (it := await self._find(id))):
            raise Refusal("home.refusal.not_public")
        viewer = Viewer(path(PUBLIC, rest[0]), self._host.now())
        return await self._draw(visitor, it, viewer, rest, None)


def _receipt(visitor: Visitor, name: str) -> Done:
    """The other receipts send people to their chat, and the page shows the same by itself."""
    told = name in ("seeking", "last_game", "waiting", "ready", "reserve", "seating")
    return Done(text=visitor.words.text(f"club.toast.{name}") if told else "")
