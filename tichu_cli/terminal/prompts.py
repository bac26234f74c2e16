"""The buttons that answer what the game asks of the viewer."""

from typing import NamedTuple

from rich.cells import cell_len

from tichu_cli.terminal.actions import Action, Button, Do, Page
from tichu_cli.terminal.canvas import padded
from tichu_cli.terminal.draw.broadcast import cheer_buttons
from tichu_cli.terminal.menus import seat_menu
from tichu_cli.terminal.offers import offer_button, offer_buttons
from tichu_cli.terminal.picks import Picks, is_giving, typed_picks
from tichu_cli.terminal.state import ScreenState, typed_as
from tichu_cli.terminal.updates import is_answered
from tichu_core import present
from tichu_core.records.notation import RANK_SIGNS
from tichu_core.rules.choices import GiveDragon, Pass, Wish
from tichu_core.rules.refusal import Refusal
from tichu_core.rules.round import Stage
from tichu_core.rules.seats import SEATS, after, others
from tichu_core.rules.view import View
from tichu_core.table.state import Status

_PLAY_WIDTH = 15  # cells, so that the buttons beside it stay where they are for most plays


class Prompt(NamedTuple):
    text: str
    buttons: list[Button]
    urgent: bool = False  # the table waits for the viewer, or they could bomb
    how: str = ""  # the catalogue's name for a line on how to answer
    default: Action | None = None  # what Enter does; without it, the arrows choose among the buttons
    objection: str = ""  # to the picked cards


def shown_picks(state: ScreenState, game: View) -> Picks:
    """What is being typed takes the place of what was picked."""
    return (
        typed_picks(state.typed, game)
        if state.typed and not state.typed_late and state.opened is None
        else state.picks
    )


def prompt(state: ScreenState, game: View) -> Prompt:
    told, offers = present.prompt(state.words, state.table), state.offers
    score, leave = state.page_button(Page.SCORE), Button(state.say("button.quit"), Do.QUIT)
    text = f"{told.text} {told.detail}".strip()
    if not (state.update.connected or state.table.closed):
        return Prompt(state.offline_text, [*offer_buttons(offers, "game_file"), score, leave], True)
    if state.practice and is_answered(state.table):
        onward = offer_buttons(offers, "next_puzzle", "play_on")
        return Prompt(text, [*onward, state.page_button(Page.ANSWER), leave], True)
    if state.practice and state.table.status is not Status.PLAYING:
        onward = offer_buttons(offers, "next_puzzle", "take_back", "start_over", "deal_again")
        return Prompt(text, [*onward[:3], leave], True)
    if state.table.status is not Status.PLAYING:
        buttons = [
            *offer_buttons(offers, "hand_back", "game_file", "rematch"),
            score,
            *offer_buttons(offers, "game_review", "review")[:1],
            *cheer_buttons(state)[:1],
            leave,
        ]
        return Prompt(text, buttons, True)
    if told.kind in ("paused", "stood_in"):
        return Prompt(text, offer_buttons(offers, "unpause", "return")[:1], told.urgent)
    if told.kind in ("handed_back", "offline"):
        return Prompt(
            told.text, offer_buttons(offers, "game_file", "keep_here", "unpause"), objection=told.detail
        )
    if game.stage is Stage.OVER:
        return Prompt(text, [score, *offer_buttons(offers, "review"), *cheer_buttons(state)])
    if game.seat is None:
        free = (it for seat in SEATS for it in seat_menu(state, seat) if it.name in ("sit", "ask_for_seat"))
        return Prompt(text, [*sorted(free, key=lambda it: it.name != "sit")[:1], *cheer_buttons(state)])
    if game.asked and game.stage in (Stage.GRAND, Stage.WISH, Stage.DRAGON):
        return Prompt(text, [*_answers(state, game), *_extras(state, game)], True, game.stage)
    return _exchange(state, game) if is_giving(game) else _turn(state, game, Prompt(text, [], told.urgent))


def _answers(state: ScreenState, game: View) -> list[Button]:
    say, buttons = state.say, list[Button]()
    for name, word in (("no_grand", "no"), ("grand", "yes")):
        buttons += [offer_button(it, typed_as(word)) for it in state.offers if it.name == name]
    for choice in game.choices:
        match choice:
            case Wish(rank):
                buttons.append(Button(RANK_SIGNS[rank] if rank else say("button.no_wish"), choice))
            case GiveDragon(to):
                side = "right" if to == after(state.bottom) else "left"
                name, held = state.names[to], game.counts[to]
                button = Button(
                    say(f"button.dragon_{side}", name=name, n=held), choice, "", (name.casefold(),)
                )
                buttons.insert(0, button)  # the left one comes last in playing order
    return buttons


def _extras(state: ScreenState, game: View) -> list[Button]:
    buttons = offer_buttons(state.offers, "tichu", "hint", "show_answer", "take_back")
    buttons += offer_buttons(state.offers, "review") if game.stage is Stage.GRAND else []
    show_me = Button(state.say("button.show_me"), Do.HINT, "/")
    return [show_me if state.in_lesson and it.action is Do.HINT else it for it in buttons]


def _exchange(state: ScreenState, game: View) -> Prompt:
    gifts, say = shown_picks(state, game).gifts, state.say
    if None in gifts:
        text = say("ask.give_to", name=state.names[others(state.bottom)[gifts.index(None)]])
    else:
        text = say("ask.give")
    buttons = [
        Button(say("button.give"), None if None in gifts else Do.PLAY, "Enter"),
        Button(say("button.suggest"), Do.NEXT, "Tab"),
        *_extras(state, game),
    ]
    warning = present.gift_warning(state.words, state.table, [it for it in gifts if it is not None])
    return Prompt(text, buttons, True, "exchange", Do.PLAY, warning)


def _turn(state: ScreenState, game: View, told: Prompt) -> Prompt:
    say, picks = state.say, shown_picks(state, game)
    label, playable, objection = say("button.play"), False, ""
    if picks.cards:
        try:
            plays, playable = picks.readings(game), True
            named = state.words.play(plays[0]) if len(plays) == 1 else say("button.either")
            label = say("button.play_named", play=named)
        except Refusal as refusal:
            objection = state.words.refusal(refusal) if game.asked else ""
    forced = game.can_pass and not game.plays and not picks.cards
    buttons = [
        Button(state.words.say("core.pass"), Pass() if game.can_pass else None, "-"),
        Button(
            padded(label, max(_PLAY_WIDTH, cell_len(label))),
            Do.PLAY if playable else None,
            "Enter",
            name="play",
        ),
        Button(say("button.next"), Do.NEXT if game.plays else None, "Tab"),
        *([Button(say("button.bomb"), Do.BOMB, "*")] if game.bombs else []),
        *_extras(state, game),
    ]
    if ahead := present.ahead(state.words, state.table):
        live = [it for it in buttons if it.action]
        buttons, objection = [*live, state.page_button(Page.AHEAD)], " ".join(ahead.decided)
    how = "forced" if forced else "turn" if game.hand and game.got else ""
    default = Pass() if forced else Do.PLAY
    buttons = buttons if game.hand else offer_buttons(state.offers, "take_back")
    return Prompt(told.text, buttons, told.urgent, how, default, objection)
