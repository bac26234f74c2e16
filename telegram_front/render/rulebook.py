"""`/rules`: a short illustrated reference, browsed by buttons."""

from telegram_front.pictures import rules_picture
from telegram_front.pictures.illustrations import EXAMPLES
from telegram_front.transport import Button, Content
from tichu_core.text import Words

PREFIX = "rules:"
PAGES = tuple(EXAMPLES)
_ACROSS = 4


async def rules_page(words: Words, data: str = "") -> Content:
    """The page that a button's data names, or else the first."""
    page = data.removeprefix(PREFIX)
    page = page if page in PAGES else PAGES[0]
    buttons = [
        Button(
            words.say(f"telegram_pages.rulebook.{each}.tab"),
            PREFIX + each,
            style="primary" if each == page else None,
        )
        for each in PAGES
    ]
    rows = tuple(tuple(buttons[start : start + _ACROSS]) for start in range(0, len(buttons), _ACROSS))
    return Content(
        words.say(f"telegram_pages.rulebook.{page}.text").strip(), rows, await rules_picture(words, page)
    )
