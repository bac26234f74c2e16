import io
from random import Random

import pytest
from PIL import Image, ImageChops

from telegram_front.pictures import cards, chart, lettering, summary
from telegram_front.pictures.canvas import MARGIN, WIDTH
from telegram_front.render.rulebook import rules_page
from telegram_front.transport import Place
from tests.telegram_front.fake_telegram import FakeTelegram
from tests.telegram_front.transport.harness import running, started
from tichu_core.rules.choices import Give
from tichu_core.rules.round import Finished, Tally, shuffled
from tichu_core.text import LANGUAGES, Words

TALLY = Tally((165, -165), (65, 35), (100, 0, 0, 200), (0, 3, 1))
ONE_TWO = Tally((0, 300), (0, 200), (0, 100, 0, 0), (1, 3))
GIFTS = tuple(Give((seat, seat + 20, seat + 52)) for seat in range(4))
NAMES = ("W" * 24, "뷁" * 24, "\u0301<b>🐼❤️\U0010fffd", "")


def right_margin_is_bare(photo):
    image = Image.open(io.BytesIO(photo)).convert("L")
    darkest, lightest = image.crop((WIDTH - MARGIN + 8, 0, WIDTH, image.height)).getextrema()
    return lightest - darkest < 16


def test_all_56_cards_look_different():
    assert len({cards.face(card, 61).tobytes() for card in range(56)}) == 56


@pytest.mark.parametrize("letters", ["가힣", "田さ", "Жя", "بت", "กข", "🐼🐯", "éß"])
def test_the_installed_fonts_have_the_letters_of_any_name(letters):
    assert all("manimgx" in lettering._file_with(letter) for letter in letters)
    first, second = (lettering.line(letter, 36).crop((0, 0, 50, 54)) for letter in letters)
    assert ImageChops.difference(first, second).getbbox()


def test_ornamental_letters_are_written_plain_and_long_names_are_cut():
    assert lettering.line("𝓙𝓸", 36) == lettering.line("Jo", 36)
    assert 150 < lettering.line("W" * 24, 36, widest=200).width <= 202


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("tally", [TALLY, ONE_TWO])
def test_a_summary_holds_any_names_and_shows_this_deal(language, tally):
    one, other = (
        summary.draw_summary(
            Words(language), NAMES, Finished(deal, tally.calls, GIFTS, (), tally), 12, (-1050, 9995)
        )
        for deal in (shuffled(Random(1)), shuffled(Random(2)))
    )
    assert right_margin_is_bare(one)
    assert one != other


@pytest.mark.parametrize(
    ("sheet", "totals", "target"),
    [((), (0, 0), 1), ((TALLY,), (865, 300), 1000), ((TALLY, ONE_TWO) * 60, (9900, 8100), 10_000)],
)
def test_a_chart_holds_a_game_of_any_length(sheet, totals, target):
    assert right_margin_is_bare(chart.draw_chart(Words("ko"), NAMES, sheet, totals, target))


@pytest.mark.parametrize("language", LANGUAGES)
async def test_every_page_of_the_rules_is_reached_by_a_button_in_one_message(language):
    async with FakeTelegram() as telegram, running(telegram) as bot:
        ann, words = started(telegram, "Ann"), Words(language)
        bot.outbox.send(Place(ann.id), await rules_page(words, "rules:forged"))
        first = await ann.chat.until(lambda: ann.chat.last)
        for button in first.buttons:
            bot.outbox.edit(Place(ann.id), first.id, await rules_page(words, button.data))
            await bot.outbox.drain(9)
            assert ann.chat.last.button(button.text).style == "primary"
    assert len({entry.message.photo for entry in ann.chat.log}) == len(first.buttons) == 8
    assert len(ann.chat.from_bot) == 1
    assert not telegram.mistakes
