"""Carries out what the user asks for, and follows the table's updates, by changing the scene."""

import asyncio
import math
from collections import deque
from collections.abc import Callable, Coroutine
from typing import Any

from lan_node.link import Link, Update
from lan_node.terminal import theme
from lan_node.terminal.actions import Action, Confirm, Do, HandOver, Opened, Page, Pick, Readings, SeatMenu
from lan_node.terminal.canvas import Span
from lan_node.terminal.picks import Picks, is_giving
from lan_node.terminal.scene import Scene
from tichu_core.players.suggestions import suggested_gift
from tichu_core.rules.choices import Choice, Give
from tichu_core.rules.objection import checked
from tichu_core.rules.refusal import Refusal
from tichu_core.rules.round import Stage
from tichu_core.rules.view import View
from tichu_core.table import commands as do
from tichu_core.table.state import Status
from tichu_core.table.view import TableView

REACTION = 0.3  # seconds: a press that comes sooner after a change was meant for what was there before
LONELY = 45  # seconds without a guest after which the host is offered advice


class Desk:
    def __init__(self, link: Link, scene: Scene, changed: Callable[[], None]) -> None:
        self.scene = scene
        self.done = False
        self._link = link
        self._changed = changed
        self._now = asyncio.get_running_loop().time
        self._tasks: set[asyncio.Task[None]] = set()
        self._shown: deque[tuple[float, int]] = deque([(self._now(), scene.table.decision)], 256)
        self._updated = self._alone_since = self._now()
        self.follow(scene.update)

    def follow(self, update: Update) -> None:
        scene, before = self.scene, self.scene.table
        scene.update, self._updated = update, self._now()
        table, game = update.view, update.view.game
        if table.decision != before.decision:
            self._shown.append((self._now(), table.decision))
        if _question(table) != _question(before):
            scene.message = None
            scene.focus = "" if scene.opened is None else scene.focus
        if _phase(table) != _phase(before):
            scene.picks = Picks()
            scene.typed = ""
        scene.picks = scene.picks.within(game.hand if game else 0)
        if _outdated(scene.opened, table, before):
            self._open(None)
        scene.log += [(event, scene.words.event(event, scene.names)) for event in update.events]
        if update.notice:
            scene.message = Span(scene.words.say(update.notice), theme.BRIGHT)
            scene.log.append((None, scene.message.text))
        self.tick()

    def tick(self) -> bool:
        """Moves the clocks on, and says whether that shows."""
        scene, table = self.scene, self.scene.table
        shown, left = scene.seconds_left, table.seconds_left if scene.update.connected else None
        scene.seconds_left = max(0, math.ceil(left - (self._now() - self._updated))) if left else None
        guests = [it for seat, it in enumerate(table.seats) if it and not it.computer and seat != table.seat]
        if guests or table.status is not Status.LOBBY:
            self._alone_since, scene.advice = self._now(), ()
        elif scene.venue and scene.venue.hosting and self._now() - self._alone_since > LONELY:
            self._alone_since = math.inf
            self._spawn(self._ask_advice())
        return scene.seconds_left != shown

    def act(self, action: Action, age: float = 0) -> None:
        """Carries out what was asked for `age` seconds ago. Raises `Refusal`."""
        scene, game = self.scene, self.scene.table.game
        looked = self._now() - age - REACTION
        decision = next((decision for at, decision in reversed(self._shown) if at <= looked), -1)
        if isinstance(action, Do):
            self._do(action, decision)
        elif isinstance(action, Pick):
            scene.picks = scene.picks.toggled(action.card, self._game())
        elif isinstance(action, HandOver):
            self._spawn(self._hand_over(action))
        elif isinstance(action, Opened):
            if game or action not in (Page.SCORE, Page.LAST_TRICK):
                self._open(action)
        elif isinstance(action, Choice):
            self._choose(action, decision)
        elif not isinstance(action, do.Rematch) or decision == scene.table.decision:
            if not isinstance(action, do.Configure | do.AutoPass):
                self._open(None)
            self._spawn(self._send(action))

    def refuse(self, refusal: Refusal) -> None:
        stale = refusal.code == "stale"
        text = self.scene.say("refusal.stale") if stale else self.scene.words.refusal(refusal)
        self.scene.message = Span(text, theme.BAD)

    def close(self) -> None:
        for task in self._tasks:
            task.cancel()

    def _do(self, what: Do, decision: int) -> None:
        scene = self.scene
        match what:
            case Do.PLAY:
                self._play(self._game(), decision)
            case Do.NEXT:
                self.cycle(1)
            case Do.BOMB:
                game = self._game()
                if not game.bombs:
                    raise Refusal("terminal.refusal.no_bomb")
                self._open(None)
                scene.picks = scene.picks.cycled(game.bombs, game.hand)
            case Do.NEXT_ADDRESS:
                scene.address += 1
            case Do.CLOSE:
                self._open(None)
            case Do.QUIT:
                self.done = True

    def cycle(self, step: int) -> None:
        scene, game = self.scene, self._game()
        if is_giving(game):
            scene.picks = scene.picks.showing(suggested_gift(game))
        elif game.plays:
            scene.picks = scene.picks.cycled(game.plays, game.hand, step)

    def _play(self, game: View, decision: int) -> None:
        picks = self.scene.picks
        if is_giving(game):
            a, b, c = picks.gifts
            if a is None or b is None or c is None:
                raise Refusal("give_three")
            self._choose(Give((a, b, c)), decision)
        elif len(plays := picks.readings(game)) > 1:
            self._open(Readings(tuple(plays)))
        else:
            self._choose(plays[0], decision)

    def _choose(self, choice: Choice, decision: int) -> None:
        """The table judges whether the move still means what it meant in `decision`."""
        if decision < 0:
            raise Refusal("stale")
        self._open(None)
        self._spawn(self._send(do.Choose(decision, checked(self._game(), choice))))

    def _game(self) -> View:
        if self.scene.table.game is None:
            raise Refusal("not_begun")
        return self.scene.table.game

    def _open(self, opened: Opened | None) -> None:
        scene = self.scene
        if opened != scene.opened:
            # A score sheet is read from its end.
            scene.opened, scene.focus, scene.scroll = opened, "", 10**6 if opened is Page.SCORE else 0

    async def _send(self, request: do.Request) -> None:
        # A request that waited for the host to return could be carried out in another position.
        if not self.scene.update.connected:
            raise Refusal("terminal.lost.title")
        await self._link.send(request)
        alone = self.scene.venue is None
        if alone and isinstance(request, do.Rematch):
            await self._link.send(do.Begin())
        self.done |= isinstance(request, do.Vote if alone else do.Leave)

    async def _hand_over(self, asked: HandOver) -> None:
        if self.scene.venue:
            self._open(HandOver(asked.seat, await self.scene.venue.seat_link(asked.seat)))

    async def _ask_advice(self) -> None:
        if self.scene.venue:
            self.scene.advice = tuple(await self.scene.venue.advice())

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled():
            try:
                task.result()
            except Refusal as refusal:
                self.refuse(refusal)
            self._changed()


def _question(table: TableView) -> object:
    """Stays the same while others move and nothing new is asked of the viewer."""
    return _phase(table), table.decision if table.game and table.game.asked else None


def _phase(table: TableView) -> object:
    """Cards that were picked in one phase would mean something else in the next."""
    game = table.game
    if game is None:
        return None
    early = game.stage in (Stage.GRAND, Stage.EXCHANGE)
    return table.games, len(game.sheet), table.seat, early, game.gave is None


def _outdated(opened: Opened | None, table: TableView, before: TableView) -> bool:
    if isinstance(opened, Readings):
        return table.decision != before.decision
    if isinstance(opened, Confirm) and isinstance(opened.action, Choice):
        return table.game is None or opened.action not in table.game.choices
    # Whoever was to be removed may have changed seats.
    about_seats = isinstance(opened, Confirm | SeatMenu) and _sitters(table) != _sitters(before)
    return about_seats or (table.game is None) != (before.game is None)


def _sitters(table: TableView) -> list[str | None]:
    return [it.name if it else None for it in table.seats]
