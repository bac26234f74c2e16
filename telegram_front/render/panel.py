"""A player's panel in a game.

A chat grows upwards from its foot, so the keyboard is built from there: the bar where Pass is, the tools,
the bombs, and above them whatever changes from turn to turn.
"""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from telegram_front.buttons import actions
from telegram_front.buttons.actions import Screen
from telegram_front.render import cards, plays, practice
from telegram_front.render.buttons import Buttons, Rows, evenly, keyboard, short_names
from telegram_front.render.menu import (
    Invitations,
    menu_text,
    notices,
    page_button,
    question,
    screen_rows,
    title,
)
from telegram_front.render.offers import key_of
from telegram_front.render.room import fits, rows_left
from telegram_front.render.scene import Scene, above
from telegram_front.render.story import story
from telegram_front.render.words import ChatWords, escape, lines, listed, paragraphs
from telegram_front.transport import QUIET, Button, Content, Quiet
from tichu_core import present
from tichu_core.present import is_asked
from tichu_core.records.notation import RANK_SIGNS
from tichu_core.rules.cards import HAND_SIZE, spread
from tichu_core.rules.choices import GiveDragon, Grand, Play, Wish
from tichu_core.rules.round import Stage
from tichu_core.rules.seats import others, partner_of
from tichu_core.rules.view import View
from tichu_core.table.events import Event
from tichu_core.table.view import TableView

_LEAST_LEAD_ROWS = 2


def panel(
    words: ChatWords,
    table: TableView,
    screen: Screen,
    news: Sequence[Event],
    invitations: Invitations,
    note: str = "",
    ticket: Quiet | None = None,
    readings: Sequence[Play] = (),
) -> Content:
    """A lead, a wish or a hint that overflows a small phone loses the page's button, then the reminders."""
    scene = Scene(words, table)
    screen, game = _fitting(scene, screen), scene.game
    draw = partial(_panel, scene, screen, news, note, ticket, readings)
    whole = draw(invitations, brief=False)
    leading = game.stage is Stage.WISH or (game.stage is Stage.TURN and game.top is None)
    noted = bool(note) and table.practice is not None
    if not ((leading or noted) and is_asked(table) and screen == actions.Main()) or fits(whole):
        return whole
    no_page = replace(invitations, page="")
    shorter = draw(no_page, brief=table.practice is not None)
    return shorter if fits(shorter) else draw(no_page, brief=True)


def _panel(
    scene: Scene,
    screen: Screen,
    news: Sequence[Event],
    note: str,
    ticket: Quiet | None,
    readings: Sequence[Play],
    invitations: Invitations,
    *,
    brief: bool,
) -> Content:
    words, table, game = scene.words, scene.table, scene.game
    button = Buttons(words, table)
    if isinstance(screen, actions.Menu | actions.Setup | actions.Players):
        middle = lines(menu_text(words, table, invitations), scene.gifts())
    elif isinstance(screen, actions.Story):
        middle = story(words, table)
    elif brief and table.practice and table.practice.puzzle and game.top is None:
        middle = scene.before_a_lead()  # the cards that it lists need the room
    else:
        remember = game.stage is Stage.WISH or game.counts[game.seat or 0] == HAND_SIZE
        middle = scene.middle(news, scene.gifts() if remember and not brief else "")
    # The first line is what a locked phone shows when it rings.
    ringing = is_asked(table) and not table.alone
    shown = present.practice(words.plain, table)
    if shown and brief:
        shown = replace(shown, lines=tuple(it for it in shown.lines if it.kind != "task"))
    prompt = _practice_prompt(scene, screen, shown) if shown else _prompt(scene, screen)
    if shown and brief and note and not shown.lines:  # whoever asked for a hint knows that it is their turn
        prompt = ""
    text = paragraphs(
        lines(
            practice.heading(table, shown) if shown else "",
            listed([title(words, table), words.line("ask.ring") if ringing else ""]),
            listed([scene.score(), f'<a href="{QUIET}">🎫</a>' if ticket else ""])
            if not shown or any(game.totals)
            else "",
            notices(words, table),
        ),
        above(middle, cards.hand(game.hand)),
        note,
        prompt,
    )
    controls = [it for it in shown.offers if it.name in practice.ON_THE_PANEL] if shown else []
    if present.offered(controls, "play_on"):
        return Content(text, keyboard(practice.offer_rows(button, table, controls)))
    tools = _tools(button, scene, screen)
    meant = plays.reading_rows(button, [it for it in readings if it in game.plays])
    page = (
        page_button(words, table, invitations) if isinstance(screen, actions.Main | actions.Gifting) else None
    )
    choices, bombs, bar = meant or _choices(button, scene, screen), plays.bomb_rows(button, game), None
    usual = [
        it
        for it in controls
        if it.name != "next_puzzle" and isinstance(screen, actions.Main | actions.Gifting)
    ]
    extra = practice.offer_rows(button, table, usual)
    if not meant and screen == actions.Main() and is_asked(table):
        others_rows = len([*extra, *bombs]) + bool(page) + 2
        offered, whole = plays.play_rows(button, game, max(_LEAST_LEAD_ROWS, rows_left(text) - others_rows))
        choices, bar = [*choices, *offered], None if whole else button("all_leads", actions.Leads())
    rows: list[Sequence[Button | None]] = [
        [page],
        *extra,
        *choices,
        *bombs,
        tools,
        [bar or _bar(button, scene, screen)],
    ]
    return Content(text, keyboard(rows), quiet=ticket)


def bare_panel(words: ChatWords, table: TableView) -> Content:
    """In place of whatever could not be drawn: enough to play on by typing."""
    fault = words.say("present.prompt.fault")
    if table.game is None or table.seat is None:
        return Content(str(fault))
    top = words.say("present.detail.to_beat", play=words.play(table.game.top)) if table.game.top else ""
    return Content(paragraphs(fault, top, cards.hand(table.game.hand), words.line("scene.type_move")))


def partner_has_called(game: View) -> bool:
    return game.calls[partner_of(game.seat or 0)] > 0


def _fitting(scene: Scene, screen: Screen) -> Screen:
    """The screen that was asked for, while there is still a use for it."""
    game, table = scene.game, scene.table
    giving = game.stage is Stage.EXCHANGE and is_asked(table)
    early_gift = scene.ahead.gift if scene.ahead and table.ahead.gift is None else None
    match screen:
        case actions.Calling(grand) if _call(scene, grand):
            return screen
        case actions.Menu() | actions.Setup() | actions.Players() | actions.Picking() | actions.Story():
            return screen
        case actions.Confirming() if question(scene.words, table, screen):
            return screen
        case actions.Leads() | actions.Listing() if game.plays and is_asked(table):
            return screen
        case actions.Ahead() if scene.ahead:
            return screen
        case actions.Gifting() if giving or early_gift:
            return screen
    if early_gift:
        return actions.Gifting(early_gift.cards)
    return actions.Gifting(present.offered_gift(table).cards) if giving else actions.Main()


def _practice_prompt(scene: Scene, screen: Screen, shown: present.PracticeInfo) -> str:
    """What the lesson teaches takes the prompt's place."""
    if isinstance(screen, actions.Calling | actions.Menu | actions.Story):
        return _prompt(scene, screen)
    if present.offered(shown.offers, "play_on"):
        return lines(f"<b>{escape(scene.prompt.text)}</b>", practice.told(shown))
    taught = any(it.kind == "lesson" for it in shown.lines)
    return lines(practice.told(shown), "" if taught else _prompt(scene, screen))


def _prompt(scene: Scene, screen: Screen) -> str:
    words, table, prompt = scene.words, scene.table, scene.prompt
    if isinstance(screen, actions.Calling) and (call := _call(scene, screen.grand)):
        return f"{'⚠️' if partner_has_called(scene.game) else '📣'} <b>{call.question}</b> {call.meaning}"
    if text := question(words, table, screen):
        return text
    detail = escape(prompt.detail)
    if isinstance(screen, actions.Gifting):
        detail = words.line("ask.gifting", name=scene.names[others(table.seat or 0)[screen.slot]])
        if warning := present.gift_warning(words.plain, table, screen.cards):
            detail += f"\n⚠️ {warning}"
    if (ahead := scene.ahead) and not table.paused:
        deciding = isinstance(screen, actions.Gifting | actions.Ahead)
        return lines(
            f"⏭ <b>{ahead.title}</b> {detail}" * deciding, *(f"⏭ {escape(it)}" for it in ahead.decided)
        )
    if table.offline or (table.paused and detail):
        return f"⏸ <b>{escape(prompt.text)}</b> {detail}"
    if not (prompt.asked or table.stood_in):
        return ""
    if table.auto_pass and scene.game.can_pass and not scene.game.plays:
        return detail
    return f"{'👉' if prompt.asked else '💤'} <b>{escape(prompt.text)}</b> {detail}".strip()


def _call(scene: Scene, grand: bool) -> present.Offer | None:
    return present.offered(scene.offers, "grand" if grand else "tichu")


def _choices(button: Buttons, scene: Scene, screen: Screen) -> Rows:
    game = scene.game
    match screen:
        case actions.Menu() | actions.Setup() | actions.Players() | actions.Confirming() | actions.Ahead():
            return screen_rows(button, scene.table, screen)
        case actions.Story():
            return []
        case actions.Calling(grand):
            call = actions.Call(grand, partner_has_called(game))
            return [[button("yes_grand" if grand else "yes_tichu", call, "danger")]]
        case actions.Picking(picked):
            return plays.picking_rows(button, game, picked)
        case actions.Leads():
            return plays.all_lead_rows(button, game)
        case actions.Listing():
            return plays.listing_rows(button, game, screen)
        case actions.Gifting():
            return _gifting_rows(button, scene, screen)
    if not is_asked(scene.table):
        return [[button("ahead", actions.Ahead())]] if scene.ahead else []
    wishes = [it.rank for it in game.choices if isinstance(it, Wish)]
    dragons = [it.to for it in game.choices if isinstance(it, GiveDragon)]
    return [
        *evenly(
            [button.plain(RANK_SIGNS[rank], actions.Wish(rank), "primary") for rank in wishes if rank], 7
        ),
        [button("no_wish", actions.Wish(0), "primary")] if 0 in wishes else [],
        [
            button("dragon", actions.GiveDragon(to), "primary", name=short_names(scene.names)[to])
            for to in dragons
        ],
    ]


def _gifting_rows(button: Buttons, scene: Scene, gifting: actions.Gifting) -> Rows:
    names = short_names(scene.names, 7)
    slots = [
        button.plain(
            f"{'▸ ' * (slot == gifting.slot)}{names[seat]} {cards.card(gifting.cards[slot])}",
            actions.Gifting(gifting.cards, slot),
            "primary" if slot == gifting.slot else None,
        )
        for slot, seat in enumerate(others(scene.game.seat or 0))
    ]
    each = [
        button.plain("✓ " * (card in gifting.cards) + cards.card(card), actions.Put(gifting, card))
        for card in spread(scene.game.hand)
    ]
    return [slots, *evenly(each, 5)]


def _tools(button: Buttons, scene: Scene, screen: Screen) -> list[Button]:
    game, table = scene.game, scene.table
    if not isinstance(screen, actions.Main | actions.Gifting):
        return [button("back", actions.Main())]
    offered = (
        (_call(scene, True), "grand", actions.Calling(True)),
        (_call(scene, False), "tichu", actions.Calling(False)),
        (game.got is not None and game.hand, "pick", actions.Picking()),
        (present.may_hint(table), "hint", actions.Hint()),
        (True, "menu", actions.Menu()),
    )
    return [button(key, action) for there, key, action in offered if there]


def _bar(button: Buttons, scene: Scene, screen: Screen) -> Button:
    game, table = scene.game, scene.table
    if table.stood_in:
        return button("return", actions.Return(), "primary")
    if unpause := present.offered(scene.offers, "unpause"):
        action = (
            actions.Confirming(key_of(table, unpause.request)) if unpause.question else actions.Pause(False)
        )
        return button("unpause", action, "primary")
    if game.can_pass:
        return button("pass", actions.Pass(), "success")
    if Grand(False) in game.choices:
        return button("no_grand", actions.NoGrand(), "success")
    if isinstance(screen, actions.Gifting):
        return button("queue_gift" if scene.ahead else "give", actions.Give(screen.cards), "success")
    return (
        button("choose", actions.Why()) if is_asked(table) else button.plain(scene.awaited(), actions.Why())
    )
