"""The pictures of the rule book: rows of example cards, each with a heading and a note."""

from telegram_front.pictures import cards
from telegram_front.pictures.canvas import GOLD, INK, LARGE, MARGIN, PALE, PLAIN, SMALL, TEAMS, WIDTH, Canvas
from tichu_core.records.notation import read_cards
from tichu_core.rules.cards import DECK
from tichu_core.text import Words

# Within an example, `<` reads "is beaten by". The words of each row are in the catalogues.
EXAMPLES = {
    "basics": {"suits": "2● 7▲ J■ A★", "specials": "mah dog ph dr"},
    "round": {"eight": "3● 5★ 9■ 9▲ J● K★ A■ dr", "six": "2▲ 6● 7■ 10★ Q▲ A●", "give": "2▲ | A● | 3●"},
    "plays": {
        "single": "7● < J★",
        "pair": "5■ 5★ < 9● 9▲",
        "triple": "4● 4▲ 4★ < Q▲ Q■ Q★",
        "stairs": "6● 6■ 7▲ 7★ 8● 8★",
        "full_house": "10● 10■ 10★ 3▲ 3■",
        "straight": "4★ 5● 6▲ 7■ 8● 9★",
    },
    "bombs": {
        "four": "3● 3▲ 3■ 3★ < K● K▲ K■ K★",
        "run": "2★ 3★ 4★ 5★ 6★",
        "longer": "4● 5● 6● 7● 8● 9●",
    },
    "specials": {
        "mah_jong": "mah 2● 3★ 4▲ 5■",
        "dog": "dog",
        "phoenix": "8● 8★ ph | A■ < ph",
        "dragon": "A▲ < ph < dr",
    },
    "wish": {"wished": "mah", "must": "8★", "joker": "5● 6■ ph 8★ 9▲", "bomb": "8● 8▲ 8■ 8★"},
    "calls": {"tichu": "K● K★ A▲ A■ ph", "grand": "Q■ K▲ A● A■ A★ dr"},
    "score": {"five": "5● 5▲ 5■ 5★", "ten": "10● 10★ K▲ K■", "dragon": "dr", "phoenix": "ph"},
}
_CARD, _ROW, _TITLE, _TABLE, _SIGN = 60, 126, 104, 330, 44


def draw_illustration(words: Words, page: str) -> bytes:
    top = _TITLE + (_TABLE if page == "basics" else 0)
    canvas = Canvas(top + _ROW * len(EXAMPLES[page]) + 18)
    canvas.text((MARGIN, 56), words.say(f"telegram_pages.rulebook.{page}.title"), LARGE, GOLD, bold=True)
    if page == "basics":
        _table(canvas, words)
    for row, (name, example) in enumerate(EXAMPLES[page].items()):
        y = top + row * _ROW
        canvas.box((MARGIN, y), WIDTH - 2 * MARGIN, _ROW - 12)
        room = _example(canvas, y + 12, example) - MARGIN - 34
        heading, note = words.say(f"telegram_pages.rulebook.{page}.{name}").split("|")
        canvas.text((MARGIN + 22, y + 35), heading, PLAIN, bold=True, widest=room)
        canvas.text((MARGIN + 22, y + 81), note, SMALL, PALE, widest=room)
    return canvas.photo()


def _example(canvas: Canvas, top: int, example: str) -> int:
    """Draws from the right edge, and returns where the example begins."""
    x = WIDTH - MARGIN - 12
    for sign in reversed(example.split()):
        if sign in "<|":
            x -= _SIGN
            canvas.text(
                (x + _SIGN / 2 + 1, top + 45), sign.strip("|"), LARGE, GOLD, bold=True, align="centre"
            )
        else:
            x -= cards.lay(canvas, (x - _CARD, top), read_cards(sign, DECK), _CARD) + 3
    return x


def _table(canvas: Canvas, words: Words) -> None:
    x, y = WIDTH // 2, _TITLE + 146
    canvas.box((x - 230, y - 112), 460, 224, radius=112)
    seats = {"you": (0, 112), "right": (290, 0), "partner": (0, -112), "left": (-290, 0)}
    for seat, (name, (across, down)) in enumerate(seats.items()):
        canvas.box((x + across - 115, y + down - 34), 230, 68, TEAMS[seat % 2], 34)
        canvas.text(
            (x + across, y + down),
            words.say(f"telegram_pages.rulebook.basics.{name}"),
            PLAIN,
            INK,
            bold=True,
            align="centre",
        )
    for sign, across, down in ("↗", 170, 72), ("↖", 170, -72), ("↙", -170, -72), ("↘", -170, 72):
        canvas.text((x + across, y + down), sign, LARGE, PALE, bold=True, align="centre")
    canvas.text((x, y), words.say("telegram_pages.rulebook.basics.goal"), PLAIN, align="centre")
