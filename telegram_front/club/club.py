"""Hands the club's commands, taps and links to what deals with each."""

import contextlib
from collections.abc import AsyncIterator
from functools import partial

from tichu_core.host.arbiter import Change
from tichu_core.host.rate_limit import KeyedRateLimit
from tichu_core.rules.refusal import Refusal
from tichu_core.store import clubs

from ..chats import Chats
from ..handlers.actor import Actor
from ..handlers.membership import Membership
from ..handlers.opening import Opening
from ..handlers.taps import Answer
from ..notify.notifier import Notifier
from ..places import home_of
from ..settings import Settings
from ..transport import Content, Place, Placement
from . import access, actions
from .finder import INVITATION, Finder
from .forgetting import Forgetting, forget_question
from .messages import Messages
from .nights import Nights
from .options import OptionsMenu
from .organiser import Organiser
from .overview import Overview, rating_changes
from .records import Records
from .seats import NIGHT, Seats
from .tournament_taps import TournamentTaps
from .tournaments import Tournaments
from .wording import say

# One member's taps in a group, as seconds apart and at once. Edits of one message merge; new ones do not.
_EDITING, _SENDING = (3.0, 20), (20.0, 8)
_FOR_GROUPS = ("night", "tournament", "result", "tables", "club")


class Club:
    """Each method for a command or a tap raises `Refusal`."""

    def __init__(
        self, chats: Chats, notifier: Notifier, opening: Opening, membership: Membership, settings: Settings
    ) -> None:
        self._chats, self._host, self._membership = chats, chats.host, membership
        self._messages = messages = Messages(chats)
        seats = Seats(chats, notifier, opening.limits)
        self._overview = overview = Overview(chats, notifier.boards, messages)
        self._nights = Nights(chats, messages, seats, overview)
        self._tournaments = Tournaments(chats, messages, seats, overview, notifier.following)
        self._tournament_taps = TournamentTaps(chats, messages, self._tournaments)
        self._organiser = Organiser(chats, messages, seats, overview, self._nights, self._tournaments)
        self._options = OptionsMenu(chats, messages, self._organiser, self._tournaments)
        self._finder = Finder(chats, messages, seats, settings.find)
        self._records = Records(chats)
        self._forgetting = Forgetting(chats.host, membership, self._nights, self._tournaments, self._finder)
        self._editing, self._sending = KeyedRateLimit(*_EDITING), KeyedRateLimit(*_SENDING)
        notifier.boards.is_shared = overview.is_shared
        notifier.after_game = partial(rating_changes, chats)
        notifier.following.sources += [self._nights.feeds, self._tournaments.feeds]
        opening.opened = lambda arbiter: overview.opened(arbiter.home, [arbiter.id])

    @contextlib.asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """To be entered before the boards follow the host, since it decides which tables have one."""
        async with contextlib.AsyncExitStack() as stack:
            await self._host.key_value.keep_loaded(self._overview.load)
            stack.callback(self._host.subscribe(self._follow))
            for each in (self._nights, self._tournaments, self._finder):
                stack.push_async_callback(each.saved.stop)
                await self._host.key_value.keep_loaded(each.saved.load)
            yield

    async def command(self, actor: Actor, name: str, argument: str) -> bool:
        """False for a command that is not the club's."""
        if name in _FOR_GROUPS:
            access.require_group(actor, name)
        match name:
            case "night":
                await self._nights.command(actor)
            case "tournament":
                await self._tournaments.command(actor)
            case "result":
                await self._tournament_taps.result(actor, argument)
            case "club":
                await self._options.command(actor)
            case "tables" if self._overview.has_many(actor.home):
                self._overview.redraw(actor.home, Placement.ANEW)
            case "organise" if not actor.private:  # a lobby's button
                await self._organiser.tap(actor, actions.Manage("", anew=True))
            case "find":
                await self._finder.command(actor)
            case "start" if actor.private and argument.startswith(INVITATION):
                await self._finder.command(actor, argument.removeprefix(INVITATION))
            case "end" if not actor.private and not actor.channel:
                return await self._organiser.end(actor, argument)
            case _:
                if page := await self._page(actor, name, argument):
                    self._chats.say(actor.place, page, f"{name} {actor.sender}")
                return page is not None
        return True

    async def tap(self, actor: Actor, data: str) -> Answer:
        action = actions.read(data)
        limit = self._sending if actions.sends(action) else self._editing
        if not actor.private and not limit.take(actor.sender, self._host.now()):
            raise Refusal("too_fast")
        if isinstance(action, actions.OnRecords):
            return await self._on_records(actor, action)
        if isinstance(action, actions.OnTables):
            return await self._organiser.tap(actor, action)
        if isinstance(action, actions.OnOptions):
            await self._options.tap(actor, action)
        elif isinstance(action, actions.OnQueue):
            await self._finder.tap(actor, action)
        elif isinstance(action, actions.Dismiss):
            if action.asker != actor.user:
                await access.require_admin(self._chats, actor)
            self._messages.dismiss(actor)
        elif isinstance(action, actions.OnNight) and action.id.startswith(NIGHT):
            return await self._nights.tap(actor, action)
        elif isinstance(action, actions.OnTournament):
            return await self._tournament_taps.tap(actor, action)
        return Answer()

    async def migrate(self, old: int, new: int) -> None:
        """A group has become a supergroup. To be called before its tables move."""
        before, after = home_of(Place(old)), home_of(Place(new))
        await self._host.store.write(clubs.move, before, after)
        self._overview.moved(before, after)
        await self._nights.move(before, after)
        await self._tournaments.move(before, after)

    def _follow(self, change: Change) -> None:
        for each in (self._overview, self._nights, self._tournaments, self._finder):
            each.follow(change)

    async def _page(self, actor: Actor, name: str, argument: str) -> Content | None:
        words = actor.words
        match name:
            case "tables":
                return await self._overview.draw(actor.home, words)
            case "stats":
                return await self._records.stats(actor)
            case "top":
                return await self._records.top(actor, actions.Top())
            case "history":
                return await self._records.past_games(actor, 0)
            case "forgetme":
                return forget_question(actor)
            case "start" if actor.private and argument == access.HELLO:
                await self._membership.found(actor)
                self._nights.greet(actor.person)
                return Content(say(words, "hello"))
        return None

    async def _on_records(self, actor: Actor, action: actions.OnRecords) -> Answer:
        match action:
            case actions.SendGame():
                return Answer(await self._records.send_game(actor, action))
            case actions.History(skip):
                content = await self._records.past_games(actor, skip)
            case actions.Top():
                content = await self._records.top(actor, action)
            case actions.Forget(yes) if actor.private:
                content = await self._forgetting.answer(actor, yes)
            case _:
                raise Refusal("club.refusal.unknown_button")
        self._messages.reply(actor, content)
        return Answer()
