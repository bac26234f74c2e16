"""Past games, for those who played them and for their club."""

from collections.abc import Sequence

from tichu_core.club.calendar import Calendar
from tichu_core.coach.retry import from_round
from tichu_core.host.clubs.calendars import Calendars
from tichu_core.host.home.part import Done, Front, Part, Visitor, number_in, unknown
from tichu_core.host.host import Host
from tichu_core.host.practice import practise
from tichu_core.host.reviews import own_seat
from tichu_core.host.viewers import Viewers
from tichu_core.present.home import club as clubs
from tichu_core.present.home import games
from tichu_core.present.home.page import Offer, Page, Row, Section, path
from tichu_core.records.packing import pack
from tichu_core.records.situation import played_at
from tichu_core.rules.refusal import Refusal
from tichu_core.store import game_lists
from tichu_core.store.game_lists import Kept

_OWN = "games"


class OwnGames(Part):
    def __init__(self, host: Host) -> None:
        self._host = host

    async def on_home(self, visitor: Visitor) -> Sequence[Section]:
        title = visitor.words.text("home.games.title")
        return (Section("own", rows=(Row(title, offer=Offer(_OWN, title, _OWN)),)),)

    async def page(self, visitor: Visitor, rest: list[str]) -> Page:
        words, number = visitor.words, number_in(rest)
        found, voided = await self._host.store.long_read(
            game_lists.of_person, visitor.person, games.LISTED + 1, number * games.LISTED
        )
        listing = games.listing(words, found, voided, visitor.person, Calendar(""), _OWN, number)
        return Page(path(_OWN, *rest), words.text("home.games.title"), (listing,))


class OneGame(Part):
    def __init__(self, host: Host, calendars: Calendars, front: Front) -> None:
        self._host, self._calendars, self._front = host, calendars, front
        self._viewers = Viewers(host)

    async def page(self, visitor: Visitor, rest: list[str]) -> Page:
        it = await self._open(visitor, rest)
        back = _OWN if visitor.person in it.players else clubs.at(it.club, "games")
        return games.game(
            visitor.words, it.game, it.voided, visitor.person, self._calendars.of(it.club), back
        )

    async def replay(self, visitor: Visitor, rest: list[str]) -> str:
        game, number = (await self._open(visitor, rest)).game, number_in(rest, 1)
        if not 1 <= number <= len(game.rounds):
            raise Refusal("lan.refusal.no_round")
        key = game.id, pack(game.rounds[number - 1])  # which changes when one of its players is forgotten
        return await self._viewers.of(key, visitor.words.language, lambda: game.rounds, game, number)

    async def act(self, visitor: Visitor, rest: list[str], typed: Sequence[str]) -> Done:
        """Plays on from a replay: its path, and then the place among the round's positions."""
        game, number, person = (await self._open(visitor, rest)).game, number_in(rest, 1), visitor.person
        if not 1 <= number <= len(game.rounds):
            unknown()
        seat = await own_seat(self._host, game.id, number, person)
        situation = played_at(game.rounds, game, number)
        exercise = from_round(game.rounds[number - 1].round, situation, seat, number_in(rest, 2))
        arbiter = await practise(
            self._host, person, visitor.name, exercise, home=person, front=self._host.role
        )
        return Done(table=arbiter.id)

    async def _open(self, visitor: Visitor, rest: list[str]) -> Kept:
        it = await self._host.store.read(game_lists.find, rest[0]) if rest else None
        if it is None or not (visitor.person in it.players or it.club):
            unknown()
        if visitor.person not in it.players:
            await self._front.role(visitor, it.club)
        return it
