"""The buttons for playing cards: one for each play, by kind where there are many, or card by card."""

from collections.abc import Sequence
from itertools import groupby

from rich.cells import cell_len

from telegram_front.buttons import actions
from telegram_front.render import cards
from telegram_front.render.buttons import Buttons, Rows, Style, evenly, fitted
from telegram_front.transport import Button
from tichu_core.players.suggestions import likeliest
from tichu_core.rules.cards import Cards, holds, spread
from tichu_core.rules.choices import Kind, Play
from tichu_core.rules.shortlist import shortlist
from tichu_core.rules.view import View

LISTED_ROWS = 8  # beyond which all the leads are listed by kind
LIKELIEST = 24
LONGEST_LIST = 24  # beyond which a kind is split by length
_SHORT = 4  # cells of a label, such as a single's or a pair's
_KINDS = [Kind.DOG, *(kind for kind in Kind if kind is not Kind.DOG)]


def play_rows(button: Buttons, game: View, room: int) -> tuple[Rows, bool]:
    """Every play that follows, or the likeliest leads that fit in so many rows; and whether those are all."""
    plays = _ordinary(game)
    rows = _rows(button, plays)
    if game.top is not None or len(rows) <= room:
        return rows, True
    buttons = {play: _button(button, play) for play in plays}
    likely = [play for play in likeliest(game, LIKELIEST) if play in buttons]
    while len(rows := _packed([buttons[play] for play in plays if play in likely])) > room:
        likely.pop()
    return rows, len(likely) == len(plays)


def all_lead_rows(button: Buttons, game: View) -> Rows:
    plays = _ordinary(game)
    if len(rows := _rows(button, plays)) <= LISTED_ROWS:
        return rows
    listings = []
    for kind, group in groupby(plays, lambda play: play.kind):
        sizes, name = [play.size for play in group], button.words.label(f"kinds.{kind}")
        if len(sizes) <= LONGEST_LIST or len(set(sizes)) == 1:
            listings.append(button("kind", actions.Listing(kind), kind=name))
        else:
            each = dict.fromkeys(sizes)
            listings += [button("kind", actions.Listing(kind, it), kind=f"{name} · {it}") for it in each]
    return evenly(listings, 2)


def listing_rows(button: Buttons, game: View, listing: actions.Listing) -> Rows:
    plays = [it for it in _ordinary(game) if it.kind is listing.kind and listing.size in (0, it.size)]
    return _rows(button, plays)


def reading_rows(button: Buttons, readings: Sequence[Play]) -> Rows:
    """What a typed move may have meant. Plays of the same ranks show their suits."""
    labels = [cards.play(button.words, it) for it in readings]
    return fitted(
        [
            _button(button, it, button.words.plain.cards(it) if labels.count(label) > 1 else "")
            for it, label in zip(readings, labels, strict=True)
        ]
    )


def bomb_rows(button: Buttons, game: View) -> Rows:
    return fitted([_button(button, bomb) for bomb in _sorted(shortlist(game.bombs, game.hand))])


def picking_rows(button: Buttons, game: View, picked: Cards) -> Rows:
    each = [
        button.option(cards.card(card), actions.Pick(picked, card), holds(picked, card))
        for card in spread(game.hand)
    ]
    ready = [
        button("play", actions.Play(picked, it.phoenix, True), "success", play=cards.play(button.words, it))
        for it in game.plays
        if it.cards == picked
    ]
    # The row is there from the start, so that the cards do not move under the thumb.
    return [*evenly(each, 5), ready or [button("no_play", actions.Why())]]


def _ordinary(game: View) -> list[Play]:
    return _sorted(shortlist([play for play in game.plays if play.kind is not Kind.BOMB], game.hand))


def _sorted(plays: Sequence[Play]) -> list[Play]:
    return sorted(plays, key=lambda it: (_KINDS.index(it.kind), it.size, it.height, it.cards))


def _rows(button: Buttons, plays: Sequence[Play]) -> Rows:
    by_size = groupby(plays, key=lambda play: (play.size > 1) + (play.size > 3))
    return [row for _, alike in by_size for row in fitted([_button(button, play) for play in alike])]


def _packed(buttons: Sequence[Button]) -> Rows:
    return fitted(sorted(buttons, key=lambda it: cell_len(it.text) > _SHORT))


def _button(button: Buttons, play: Play, label: str = "") -> Button:
    style: Style = "danger" if play.kind is Kind.BOMB else "primary"
    return button.plain(
        label or cards.play(button.words, play), actions.Play(play.cards, play.phoenix), style
    )
