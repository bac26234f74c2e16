"""A message as plain data, and the Bot API calls that show it."""

import json
import re
from collections.abc import Hashable
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace
from telegram import Bot, InputMediaPhoto, LinkPreviewOptions

from telegram_front.transport.front import Place

_NO_PREVIEW = LinkPreviewOptions(is_disabled=True)
_COMMAND = re.compile(r"(?<![^\s>(])/[a-z]{2,32}(?![\w@/])", re.ASCII)


class Button(Struct, frozen=True):
    text: str
    data: str | None = None
    url: str | None = None
    style: Literal["primary", "success", "danger"] | None = None
    web_app: str | None = None  # the address of a Mini App; in private chats only


class Document(Struct, frozen=True):
    name: str
    content: bytes


QUIET = "\0"  # in a text, the place of its `Quiet` part


class Quiet(Struct, frozen=True):
    """A part of a text that goes with every send and edit, but causes one only in a new edition."""

    text: str
    edition: Hashable


class Content(Struct, frozen=True):
    text: str
    """HTML. With a photo or a document, it is the caption."""
    buttons: tuple[tuple[Button, ...], ...] = ()
    photo: bytes | None = None
    document: Document | None = None
    quiet: Quiet | None = None

    def digest(self) -> int:
        """The same for two contents of which one need not be edited into the other."""
        return hash((self.text, self.buttons, self.photo, self.document, self.quiet and self.quiet.edition))

    @property
    def html(self) -> str:
        return self.text.replace(QUIET, self.quiet.text) if self.quiet else self.text


def addressed(content: Content, username: str) -> Content:
    """For a group, where a command without the bot's name goes only to the last bot that wrote."""
    return replace(content, text=_COMMAND.sub(rf"\g<0>@{username}", content.text))


async def send(bot: Bot, place: Place, content: Content, silent: bool) -> int:
    """Returns the new message's id."""
    options: dict[str, Any] = {
        "message_thread_id": place.topic,
        "parse_mode": "HTML",
        "api_kwargs": _keyboard(content),
        "disable_notification": silent,
    }
    if content.photo:
        message = await bot.send_photo(place.chat, content.photo, content.text, **options)
    elif file := content.document:
        message = await bot.send_document(
            place.chat, file.content, content.text, filename=file.name, **options
        )
    else:
        message = await bot.send_message(
            place.chat, content.html, link_preview_options=_NO_PREVIEW, **options
        )
    return message.message_id


async def edit(bot: Bot, place: Place, message_id: int, content: Content) -> None:
    options: dict[str, Any] = {
        "chat_id": place.chat,
        "message_id": message_id,
        "api_kwargs": _keyboard(content),
    }
    if content.photo:
        await bot.edit_message_media(InputMediaPhoto(content.photo, content.text, "HTML"), **options)
    else:
        await bot.edit_message_text(
            content.html, parse_mode="HTML", link_preview_options=_NO_PREVIEW, **options
        )


def _keyboard(content: Content) -> dict[str, str]:
    """As JSON, since the library's own objects would take longer to make than the whole panel."""
    rows = [[_button(button) for button in row] for row in content.buttons]
    return {"reply_markup": json.dumps({"inline_keyboard": rows})} if rows else {}


def _button(it: Button) -> dict[str, object]:
    app = {"url": it.web_app} if it.web_app else None
    fields = {"text": it.text, "callback_data": it.data, "url": it.url, "style": it.style, "web_app": app}
    return {name: value for name, value in fields.items() if value is not None}
