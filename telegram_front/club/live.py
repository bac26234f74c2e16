"""Keeps the messages of nights, tournaments and the queue in step with what the core tells of them."""

from collections.abc import Iterable
from functools import partial

from telegram_front.club.messages import Messages
from telegram_front.club.overview import Overview, night_key
from telegram_front.club.render import (
    director,
    duplicate,
    finder,
    night,
    seasons,
    standings,
    tournament,
    tournament_menus,
)
from telegram_front.notify.chats import Chats
from telegram_front.render.words import ChatWords
from telegram_front.transport import Content, Placement, Urgency
from tichu_core.club.night import Night
from tichu_core.club.tournament import Tournament
from tichu_core.host.clubs import changes as told
from tichu_core.present.club.queue import Search
from tichu_core.present.club.tournament import lacks_winner
from tichu_core.store import outcomes

SEARCH = "find"  # the key of a person's message about the queue
INVITATION = "club-find-"  # begins the payload of the link by which a friend makes a pair


class LiveMessages:
    def __init__(self, chats: Chats, messages: Messages, overview: Overview) -> None:
        self._overview = overview
        self._chats, self._clubs, self._messages = chats, chats.clubs, messages

    def follow(self, change: told.ClubChange) -> None:
        announce = partial(self._messages.announce, ring=True)
        match change:
            case told.NightChanged(before, after):
                for person in set(before.waiting) ^ set(after.waiting if after else ()):
                    self.show_wait(after or before, person, after is not None and person in after.waiting)
                if after is None:
                    self._messages.show(
                        before.home,
                        night_key(before),
                        partial(self._result, before),
                        Placement.ANEW,
                        last=True,
                    )
                    if self._overview.has_many(before.home):
                        self._overview.redraw(before.home)
                else:
                    all_over = before.tables and not after.tables
                    seated = after.real and after.seatings != before.seatings  # It says who sits where.
                    self._overview.show_night(
                        after, Placement.ANEW if all_over or seated else Placement.IN_PLACE
                    )
            case told.NightOpened(opened):
                self._overview.show_night(opened, Placement.RING)
            case told.NightSettled(outcome):
                self._messages.announce(
                    outcome.event.home, f"result {outcome.event.id}", partial(night.result, outcome)
                )
            case told.TournamentChanged(before, it):
                if change.ends_round:
                    self.send_standings(it, it.home)
                if it.round != before.round:
                    self.show_tournament(it, Placement.RING)
                elif change.ends_round:
                    self.show_tournament(it, Placement.RING if lacks_winner(it) else Placement.ANEW)
                elif before.over and not it.over:
                    self.show_tournament(it, Placement.ANEW)
                elif not (it.over and before.over):
                    self.show_tournament(it, Placement.IN_PLACE)
            case told.PlayerCalled(it, match, person, ready, deadline):
                calendar = self._clubs.calendars.of(it.club)
                announce(
                    person,
                    f"call {it.id}",
                    partial(tournament.call, person, it, match, ready, calendar, deadline),
                )
            case told.Concerned(person, done):
                announce(person, f"director {done.what}", partial(director.done, done))
            case told.SeasonClosed(club):  # It must not overtake the result of a night that it waited for.
                announce(club, "season", partial(seasons.closed, change), urgency=Urgency.BOARD)
            case told.MatchStuck(it, match):
                announce(
                    it.home,
                    f"stuck {it.id} {match.number}",
                    partial(tournament_menus.match, it=it, match=match),
                )
            case told.ResultCorrected(it, match, person):
                announce(
                    person,
                    f"corrected {it.id} {match.number}",
                    partial(tournament_menus.corrected, it, match),
                )
            case told.MatchScored(it, match, person):
                self._messages.announce(
                    person, f"scored {it.id}", partial(duplicate.scored, it, match, person)
                )
            case told.ResultReferred(it, entry):
                question = partial(tournament_menus.offline_result, it, entry)
                announce(it.home, f"offline {it.id} {entry.number}", question)
            case told.SearchChanged(person, "needed" | "nobody_came" as stage):
                announce(person, SEARCH, partial(finder.search, Search(stage), ""))
            case told.SearchChanged(person, "ended"):
                self._messages.remove(person, SEARCH)
            case told.SearchChanged(person, how):
                self.show_search(person, Placement.RING if how == "offered" else Placement.IN_PLACE)

    def relay(self, change: told.TournamentChanged, homes: Iterable[str]) -> None:
        """Tells the chats that follow a tournament of each draw, of the standings and of the winner.

        It is as urgent as their boards, so that they see the final's end before its winner.
        """
        it = change.after
        for home in (each for each in homes if each != it.home):
            if change.ends_round:
                self.send_standings(it, home, Urgency.WATCHER)
            if it.round != change.before.round or (change.ends_round and it.over):
                self._messages.announce(
                    home,
                    f"round {it.id} {it.round}",
                    partial(tournament.for_followers, it),
                    urgency=Urgency.WATCHER,
                )

    def show_wait(self, it: Night, person: str, waiting: bool = True) -> None:
        """The group's message is soon out of sight, so one who waits has their choices in private too."""
        if waiting:
            self._messages.show(person, night_key(it), partial(night.no_seat, it), Placement.RING)
        else:
            self._messages.remove(person, night_key(it))

    def show_tournament(self, it: Tournament, placement: Placement, urgency: Urgency = Urgency.BOARD) -> None:
        def draw(words: ChatWords) -> Content:
            latest = self._clubs.tournaments.states.get(it.id, it)
            return tournament.tournament(words, latest, self._chats.host.now())

        self._messages.show(it.home, f"tournament {it.id}", draw, placement, urgency, last=it.over)

    def send_standings(self, it: Tournament, home: str, urgency: Urgency = Urgency.WAITING) -> None:
        for page in range(standings.pages(it)):
            self._messages.announce(
                home, f"standings {it.id} {page}", partial(standings.page, it, page), urgency=urgency
            )

    def show_search(self, person: str, placement: Placement) -> None:
        async def draw(words: ChatWords) -> Content | None:
            it = await self._clubs.finder.search(person)
            return finder.search(it, f"{self._chats.links.bot()}?start={INVITATION}", words) if it else None

        self._messages.show(person, SEARCH, draw, placement, Urgency.REPLY)

    async def _result(self, it: Night, words: ChatWords) -> Content:
        return night.result(await self._chats.host.store.long_read(outcomes.of, it), words)
