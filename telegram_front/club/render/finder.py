"""What someone who is looking for a game is shown."""

from urllib.parse import quote

from msgspec.structs import replace

from telegram_front.club.wording import menu, say
from telegram_front.render.buttons import Buttons
from telegram_front.render.words import ChatWords, lines
from telegram_front.transport import Content
from tichu_core.club.queue import ON_CALL_FOR
from tichu_core.present.club.queue import Search, offers
from tichu_core.table.pace import HOUR
from tichu_core.text import Said


def search(it: Search, invitation: str, words: ChatWords) -> Content:
    """`invitation` is a link that lacks only the party's token."""
    link = Said(invitation + (it.party.token if it.party else ""))
    times = {"hours": ON_CALL_FOR // HOUR}
    names = [member.name for member in it.party.signup.members] if it.party else []
    text = lines(
        say(words, f"find.{it.stage}", waiting=it.waiting, link=link, **times),
        say(words, "find.pair", first=names[0], second=names[1]) if names[1:] else "",
        say(words, "find.computers") if it.party and it.party.offered else "",
    )
    content = menu(text, offers(words.plain, it))
    if it.stage != "invitation":
        return content
    share = Buttons(words).link("share", f"https://t.me/share/url?url={quote(link, safe='')}")
    return replace(content, buttons=((share,), *content.buttons))
