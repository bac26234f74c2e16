"""Carries out what the user asks for, and keeps the screen's timers."""

import asyncio
import math
from collections import deque
from collections.abc import Callable, Coroutine
from typing import Any

from tichu_cli.terminal import coaching, losses, theme
from tichu_cli.terminal.actions import (
    Action,
    Confirm,
    Do,
    HandOver,
    Notes,
    Opened,
    Page,
    Pick,
    PlayAndWish,
    Readings,
    Respond,
    TryAgain,
)
from tichu_cli.terminal.canvas import Span
from tichu_cli.terminal.menus import ticket_question
from tichu_cli.terminal.picks import is_giving
from tichu_cli.terminal.state import ScreenState
from tichu_cli.terminal.updates import follow, input_context, is_answered
from tichu_core import present
from tichu_core.host.client import TableClient, Update
from tichu_core.host.tasks import BackgroundTasks
from tichu_core.host.thinking import Thinker
from tichu_core.rules.choices import Choice, Give
from tichu_core.rules.objection import checked
from tichu_core.rules.refusal import Refusal
from tichu_core.rules.view import View
from tichu_core.table import commands as do
from tichu_core.table.events import RoundOver
from tichu_core.table.exercise import Exercise
from tichu_core.table.state import Status

REACTION_TIME = 0.3  # seconds: a press that comes sooner after a change was meant for what was there before
ADVICE_AFTER = 45  # seconds without a guest after which the host is offered advice


class Controller:
    def __init__(self, client: TableClient, state: ScreenState, changed: Callable[[], None]) -> None:
        """`changed` is called when something that took a while has changed the state."""
        self.state = state
        self.done = False
        self.retry: Exercise | None = None  # for which the screen has been left
        self._client = client
        self._changed = changed
        self._thinker = Thinker(workers=1)
        self._tasks = BackgroundTasks()
        self._now = asyncio.get_running_loop().time
        self._shown = deque([(self._now(), state.table.decision)], 256)  # each decision, and since when
        self._buttons_changed = self._now()  # when the buttons in front last changed, other than by a move
        self._updated = self._alone_since = self._now()
        self._urls: list[str] = []
        self._ticket_from = ""
        self._file_wanted = False
        self._typed_wish: PlayAndWish | None = None
        self.follow(state.update)

    def follow(self, update: Update) -> None:
        self._updated = self._now()
        if update.view.decision != self.state.table.decision:
            self._shown.append((self._updated, update.view.decision))
        if input_context(update) != input_context(self.state.update):
            self._buttons_changed = self._updated
        follow(self.state, update)
        if any(isinstance(it, RoundOver) for it in update.events) and not update.view.practice:
            self._spawn(losses.show_lost(self.state, update.view, self._thinker))
        self._save_if_wanted()
        game, typed = update.view.game, self._typed_wish
        if typed and game and game.top == typed.play and typed.wish in game.choices:
            self._typed_wish = None
            self._spawn(self._send(do.Choose(update.view.decision, typed.wish)))
        self.tick()

    def tick(self) -> bool:
        """Moves the clocks on, and says whether that shows."""
        state, table = self.state, self.state.table
        shown, left = state.seconds_left, table.seconds_left if state.update.connected else None
        state.seconds_left = max(0, math.ceil(left - (self._now() - self._updated))) if left else None
        if self._has_others() or table.status is not Status.LOBBY:
            self._alone_since, state.advice = self._now(), ()
        elif state.network and state.network.hosting and self._now() - self._alone_since > ADVICE_AFTER:
            self._alone_since = math.inf
            self._spawn(self._ask_advice())
        urls, inviting = self._urls, table.game is None or state.opened is Page.INVITATION
        self._urls = [*state.network.urls, state.network.warning] if state.network and inviting else urls
        asker, self._ticket_from = self._ticket_from, state.network.ticket_from if state.network else ""
        if self._ticket_from and not asker:
            state.open(ticket_question(state))
            self._buttons_changed = self._now()
        return state.seconds_left != shown or urls != self._urls or asker != self._ticket_from

    def act(self, action: Action, age: float = 0) -> None:
        """Carries out what was asked for `age` seconds ago. Raises `Refusal`."""
        state, seen = self.state, self._seen(self._now() - age - REACTION_TIME)
        if isinstance(action, Do):
            self._do(action, seen)
        elif isinstance(action, Pick):
            state.picks = state.picks.toggled(action.card, self._game())
            state.focus = ""
        elif isinstance(action, PlayAndWish):
            self._choose(action.play, seen)
            self._typed_wish = action
        elif isinstance(action, Respond):
            if state.network:
                self._spawn(state.network.respond(action.choice))
        elif isinstance(action, TryAgain):
            self.done, self.retry = True, action.exercise
        elif isinstance(action, HandOver):
            self._spawn(self._hand_over(action))
        elif isinstance(action, Opened):
            if action in (Page.SCORE, Page.STORY):
                self._game()
            if action is Page.AHEAD and present.ahead(state.words, state.table) is None:
                raise Refusal("terminal.refusal.not_ahead")
            if action is Page.ANSWER and not is_answered(state.table):
                raise Refusal("not_now")
            if action is Page.BROADCAST and state.broadcast is None:
                raise Refusal("terminal.refusal.no_broadcast")
            state.open(action)
        elif isinstance(action, Choice):
            self._choose(action, seen)
        elif seen is None:
            raise Refusal("stale")
        else:
            if not isinstance(action, do.Configure | do.AutoPass | do.DecideAhead):
                self._close_panel()
            self._spawn(self._send(action))

    def hand_in(self, ticket: str) -> None:
        """Raises `Refusal`."""
        if self.state.network is None:
            raise Refusal("terminal.refusal.ticket")
        self._spawn(self.state.network.hand_in(ticket))

    def cycle(self, step: int) -> None:
        state, game = self.state, self._game()
        state.focus = ""
        if is_giving(game):
            state.picks = state.picks.showing(present.offered_gift(state.table))
        elif game.plays:
            state.picks = state.picks.cycled(game.plays, game.hand, step)

    def refuse(self, refusal: Refusal) -> None:
        stale, self._typed_wish = refusal.code == "stale", None
        text = self.state.say("refusal.stale") if stale else self.state.words.refusal(refusal)
        self.state.message = Span(text, theme.BAD)

    def close(self) -> None:
        self._tasks.cancel()
        self._thinker.close()

    def _seen(self, at: float) -> int | None:
        """The decision that was on the screen at that time, unless what is in front now was not."""
        if at < self._buttons_changed:
            return None
        return next((decision for since, decision in reversed(self._shown) if since <= at), None)

    def _do(self, what: Do, seen: int | None) -> None:
        state = self.state
        match what:
            case Do.PLAY:
                self._play(self._game(), seen)
            case Do.NEXT:
                self.cycle(1)
            case Do.BOMB:
                game = self._game()
                if not game.bombs:
                    raise Refusal("terminal.refusal.no_bomb")
                state.open(None)
                state.picks, state.focus = state.picks.cycled(game.bombs, game.hand), ""
            case Do.HINT:
                state.open(None)
                self._spawn(self._hint(self._game()))
            case Do.REVIEW:
                self._spawn(coaching.review(state, self._game(), self._thinker, self._client))
            case Do.GAME_REVIEW:
                self._spawn(losses.review_game(state, self._thinker, self._client))
            case Do.NEXT_ADDRESS:
                state.address += 1
            case Do.TAKE_TICKETS if state.network and seen is not None:
                state.network.take_tickets()
            case Do.SAVE_GAME_FILE:
                self._save_game_file()
            case Do.CLOSE:
                self._close_panel()
            case Do.QUIT:
                self._quit()

    def _save_if_wanted(self) -> None:
        """The file comes with the view of the stopped table, which may follow the request's answer."""
        if self._file_wanted and self.state.table.has_game_file:
            self._file_wanted = False
            try:
                self._save_game_file()
            except Refusal as refusal:
                self.refuse(refusal)

    def _save_game_file(self) -> None:
        state = self.state
        if state.network:
            saved = state.words.say("cli.game_file.saved", path=state.network.save_game_file())
            state.open(Notes(state.shared("offer.hand_back"), (saved, state.say("carry.send"))))

    def _quit(self) -> None:
        """The others' game depends on its host, who is therefore asked first."""
        state = self.state
        ask = Confirm(state.say("quit.question"), state.say("quit.meaning"), Do.QUIT)
        needed = state.network and state.network.hosting and state.table.status is Status.PLAYING
        needed = needed and state.update.connected and not state.table.handed_back
        if needed and self._has_others() and state.opened != ask:
            state.open(ask)
        else:
            self.done = True

    def _has_others(self) -> bool:
        table = self.state.table
        return any(it and not it.computer and seat != table.seat for seat, it in enumerate(table.seats))

    def _play(self, game: View, seen: int | None) -> None:
        picks = self.state.picks
        if is_giving(game):
            a, b, c = picks.gifts
            if a is None or b is None or c is None:
                raise Refusal("give_three")
            self._choose(Give((a, b, c)), seen)
        elif len(plays := picks.readings(game)) > 1:
            self.state.open(Readings(tuple(plays)))
            self._buttons_changed = self._now()
        else:
            self._choose(plays[0], seen)

    def _choose(self, choice: Choice, seen: int | None) -> None:
        """The table judges whether the move still means what it meant in the decision that was seen."""
        if seen is None:
            raise Refusal("stale")
        self._close_panel()
        self._spawn(self._send(do.Choose(seen, checked(self._game(), choice))))

    def _close_panel(self) -> None:
        if self.state.opened is not None:
            self.state.open(None)
            self._buttons_changed = self._now()

    def _game(self) -> View:
        if self.state.table.game is None:
            raise Refusal("not_begun")
        return self.state.table.game

    async def _send(self, request: do.Request) -> None:
        # A request that waited for the host to return could be carried out in another position.
        if not self.state.update.connected:
            raise Refusal("terminal.refusal.offline")
        await self._client.send(request)
        if request == do.HandBack(True):
            self._file_wanted = True
            self._save_if_wanted()
        alone = self.state.network is None
        if alone and isinstance(request, do.Rematch):
            await self._client.send(do.Begin())
        self.done |= isinstance(request, do.Vote if alone else do.Leave)

    async def _hint(self, game: View) -> None:
        picks = self.state.picks
        await coaching.hint(self.state, game, self._thinker, self._client)
        if picks.cards and picks != self.state.picks:
            # Enter may be on its way for the cards that were picked before.
            self._buttons_changed = self._now()

    async def _hand_over(self, asked: HandOver) -> None:
        if self.state.network:
            self.state.open(HandOver(asked.seat, await self.state.network.seat_link(asked.seat)))

    async def _ask_advice(self) -> None:
        if self.state.network:
            self.state.advice = tuple(await self.state.network.advice())

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        async def shown() -> None:
            try:
                await work
            except Refusal as refusal:
                self.refuse(refusal)
            self._changed()

        self._tasks.start(shown()).add_done_callback(lambda _: work.close())
