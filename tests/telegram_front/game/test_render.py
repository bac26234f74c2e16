"""The panel as a pure function, in every position of many rounds."""

import pytest
from msgspec.structs import replace

from telegram_front.buttons import actions
from telegram_front.render.ending import score_sheet
from telegram_front.render.menu import Invitations
from telegram_front.render.panel import panel
from telegram_front.render.words import words_for
from tests.dealing import deal
from tests.positions import cards, position, random_round
from tests.tables import PEOPLE, Bench
from tichu_core.rules.cards import spread
from tichu_core.rules.choices import Grand
from tichu_core.rules.game import Rules, new_game
from tichu_core.rules.round import Tally
from tichu_core.rules.shortlist import shortlist
from tichu_core.table.commands import Choose

LINKS = Invitations("https://t.me/bot")


def seen(game, seat):
    bench = Bench(*PEOPLE).begin()
    bench.table = replace(bench.table, id="f" * 16, decision=1 << 20).with_current(game=game)
    return bench.view(PEOPLE[seat])


def offered(table, screen, language="en"):
    content = panel(words_for(language), table, screen, (), LINKS)
    buttons = [button for row in content.buttons for button in row]
    assert len(buttons) <= 100 and max(map(len, content.buttons)) <= 8
    assert max(len(button.data) for button in buttons) <= 64
    return {actions.read_press(button.data).action: button.text for button in buttons}


def taps_to(table, screen=actions.Main()):  # noqa: B008
    """How many taps each play is away, without picking cards."""
    buttons, taps = offered(table, screen), {}
    plays = [action for action in buttons if isinstance(action, actions.Play)]
    assert len({buttons[play] for play in plays}) == len(plays), "two plays look alike"
    for listing in (action for action in buttons if isinstance(action, actions.Leads | actions.Listing)):
        taps |= {play: count + 1 for play, count in taps_to(table, listing).items()}
    return taps | {(play.cards, play.phoenix): 1 for play in plays}


def assert_every_play_is_near(table):
    game, taps = table.game, taps_to(table)
    assert set(taps) == {(play.cards, play.phoenix) for play in shortlist(game.plays, game.hand)}
    assert max(taps.values(), default=1) <= (3 if game.top is None else 1)


@pytest.mark.parametrize("seed", range(6))
def test_every_play_is_offered_and_pass_keeps_its_place(seed):
    for game, mover, _ in random_round(seed):
        table = seen(game, mover or 0)
        assert_every_play_is_near(table)
        for screen in (actions.Main(), actions.Menu(), actions.Picking(), actions.Calling(False)):
            buttons = list(offered(table, screen, "ko"))
            assert (buttons[-1] == actions.Pass()) == table.game.can_pass == (actions.Pass() in buttons)
            bombs = shortlist(table.game.bombs, table.game.hand)
            assert {actions.Play(bomb.cards) for bomb in bombs} <= set(buttons)


@pytest.mark.parametrize(
    "hand",
    [
        "ma 2 3 4 5 6 7 8 9 10 J Q K ph",
        "2 2 3 3 4 4 5 5 6 6 7 7 8 ph",
        "g2 g3 g4 g5 g6 g7 g8 g9 g10 gj gq gk ga ph",
    ],
)
def test_the_richest_hands_fit_a_keyboard(hand):
    assert_every_play_is_near(seen(position(south=hand, east="A", north="A", west="A").game, 0))
    led = position(south="ma s2 b3 r4 s5 dr", east=hand.replace("ma", "A"), north="ra", west="sa")
    assert_every_play_is_near(seen(led.play(0, "1 2 3 4 5").play(0, "none").game, 1))


def test_the_longest_score_sheet_fits_a_message():
    bench = Bench(*(letter * 24 for letter in "abcd")).begin()
    sheet = (Tally((200, -400), (200, 0), (200,) * 4, (0, 2)),) * 300
    bench.table = bench.table.with_current(game=replace(bench.table.game, sheet=sheet))
    assert len(score_sheet(words_for("en"), bench.view(None)).encode("utf-16-le")) <= 2 * 4096


def test_a_gift_that_breaks_a_bomb_is_warned_of():
    bench = Bench(*PEOPLE).begin()
    dealt = deal("g3 g4 s4 b4 r4 g9 s9 g10 s10 gq sq gk sk dr")
    bench.table = bench.table.with_current(game=new_game(Rules(), dealt))
    for person in PEOPLE:
        bench.send(person, Choose(bench.table.decision, Grand(False)))
    table = bench.view(PEOPLE[0])
    by_hand = actions.Gifting(tuple(spread(cards("g3 g4 dr"))))
    texts = [panel(words_for("en"), table, it, (), LINKS).text for it in (actions.Main(), by_hand)]
    assert ["breaks your bomb" in text for text in texts] == [False, True]
