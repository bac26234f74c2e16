"""A player's moves, tapped or typed, and the picks that lead up to them."""

from msgspec.structs import replace

from telegram_front.buttons import actions
from telegram_front.handlers.actor import Actor
from telegram_front.handlers.drafts import call_of, choice_of, with_pick, with_put
from telegram_front.notify.panels import Panels
from telegram_front.render import cards
from telegram_front.render.panel import partner_has_called
from telegram_front.render.scene import Scene
from tichu_core import present
from tichu_core.host.arbiter import Arbiter
from tichu_core.records.notation import read_choices
from tichu_core.rules import choices
from tichu_core.rules.cards import spread
from tichu_core.rules.objection import checked
from tichu_core.rules.refusal import Refusal
from tichu_core.rules.round import Stage
from tichu_core.rules.seats import others
from tichu_core.rules.view import View
from tichu_core.table.commands import Choose, DecideAhead
from tichu_core.table.state import Status
from tichu_core.table.view import TableView


class Moves:
    """Each method raises `Refusal`, and any text that it returns is a toast."""

    def __init__(self, panels: Panels) -> None:
        self._panels = panels

    async def make(self, actor: Actor, arbiter: Arbiter, decision: int, move: actions.Move) -> None:
        table = arbiter.view(actor.person)
        game, screen = live_game(table), self._panels.screen(table, actor.person)
        # A panel can lag behind quick picks: what its button says must still be what is picked.
        match move, screen:
            case actions.Play(chosen, picked=True), actions.Picking(picks) if chosen != picks:
                raise Refusal("telegram.refusal.picks_changed")
            case actions.Give(gifts), actions.Gifting(draft) if gifts != draft:
                raise Refusal("telegram.refusal.picks_changed")
            case actions.Call(warned=False), _ if partner_has_called(game):
                raise Refusal("telegram.refusal.partner_called")
        choice = choice_of(move)
        if isinstance(choice, choices.Give) and _gives_ahead(actor, table):
            await actor.submit(arbiter, DecideAhead(decision, replace(table.ahead, gift=choice)))
        else:
            await actor.submit(arbiter, Choose(decision, choice))
        self._panels.show(arbiter, actor.person, actions.Main())

    async def type(self, actor: Actor, arbiter: Arbiter, text: str) -> None:
        table = arbiter.view(actor.person)
        dragon = _named_opponent(actor, table, text)
        choice, *wish = (dragon,) if dragon else read_choices(text, live_game(table))
        if choice in (choices.Tichu(), choices.Grand(True)):
            self._panels.show(arbiter, actor.person, actions.Calling(choice != choices.Tichu()))
            return
        await actor.submit(arbiter, Choose(self._panels.decision_shown(table, actor.person), choice))
        if wish:
            await actor.submit(
                arbiter, Choose(arbiter.view(actor.person).decision, wish[0]), f"{actor.id} wish"
            )
        self._panels.show(arbiter, actor.person, actions.Main())

    def pick(self, actor: Actor, arbiter: Arbiter, pick: actions.Pick) -> str:
        table = arbiter.view(actor.person)
        picking = with_pick(self._panels.screen(table, actor.person), pick, live_game(table).hand)
        self._panels.show(arbiter, actor.person, picking)
        return " ".join(map(cards.card, spread(picking.cards))) or actor.words.label("toast.no_picks")

    def put(self, actor: Actor, arbiter: Arbiter, decision: int, put: actions.Put) -> str:
        table = arbiter.view(actor.person)
        draft = with_put(self._draft(actor, table, decision, put.shown), put, live_game(table).hand)
        self._panels.show(arbiter, actor.person, draft)
        name = actor.words.names(table)[others(table.seat or 0)[draft.slot - 1]]
        return actor.words.label("toast.put", card=cards.card(put.card), name=name)

    def turn_to(self, actor: Actor, arbiter: Arbiter, decision: int, screen: actions.Screen) -> None:
        table = arbiter.view(actor.person)
        match screen:
            case actions.Gifting(_, slot):
                screen = actions.Gifting(self._draft(actor, table, decision, screen).cards, slot)
            case actions.Calling(grand):
                checked(live_game(table), call_of(grand))
            case actions.Picking():
                screen = actions.Picking()
        self._panels.show(arbiter, actor.person, screen)

    def explain(self, actor: Actor, arbiter: Arbiter) -> str:
        """Why there is no passing, or no playing what is picked."""
        table = arbiter.view(actor.person)
        game, screen = live_game(table), self._panels.screen(table, actor.person)
        self._panels.show(arbiter, actor.person)
        if isinstance(screen, actions.Picking):
            checked(game, choices.Play(screen.cards))
        elif game.asked:
            checked(game, choices.Pass())
        return Scene(actor.words, table).awaited()

    def _draft(
        self, actor: Actor, table: TableView, decision: int, shown: actions.Gifting
    ) -> actions.Gifting:
        if decision != table.decision:
            raise Refusal("stale")
        if not _gives_ahead(actor, table):
            checked(live_game(table), choices.Give(shown.cards))
        screen = self._panels.screen(table, actor.person)
        return screen if isinstance(screen, actions.Gifting) else shown


def live_game(table: TableView) -> View:
    if table.game is None or table.status is not Status.PLAYING:
        raise Refusal("not_begun" if table.game is None else "game_over")
    if table.paused:
        raise Refusal("paused")
    return table.game


def _gives_ahead(actor: Actor, table: TableView) -> bool:
    return (ahead := present.ahead(actor.words.plain, table)) is not None and ahead.gift is not None


def _named_opponent(actor: Actor, table: TableView, text: str) -> choices.Choice | None:
    names = [name.casefold() for name in actor.words.names(table)]
    if live_game(table).stage is Stage.DRAGON and names.count(name := text.strip().casefold()) == 1:
        return choices.GiveDragon(names.index(name))
    return None
