"""What each method of the Bot API does. The functions bear the API's own names."""

import io
import re
from dataclasses import replace

from PIL import Image

from . import markup
from .api import Refused, bad
from .limits import count_message

ANSWER_WITHIN = 15
DELETE_WITHIN = 48 * 3600


def getMe(telegram):
    return telegram.wire.bot | {"can_join_groups": True, "can_read_all_group_messages": False}


async def getUpdates(telegram, offset=0, limit=100, timeout=0, allowed_updates=None):  # noqa: ASYNC109
    if allowed_updates is not None:
        telegram.updates.allowed = allowed_updates
    return await telegram.updates.poll(offset, limit, timeout)


def setWebhook(telegram, url, secret_token=None, allowed_updates=None, drop_pending_updates=False, **_):
    if secret_token is not None and not re.fullmatch(r"[A-Za-z0-9_-]{1,256}", secret_token):
        raise bad("secret token contains unallowed characters")
    if drop_pending_updates:
        telegram.updates.waiting.clear()
    if allowed_updates is not None:
        telegram.updates.allowed = allowed_updates
    telegram.updates.set_webhook(url, secret_token)
    return True


def deleteWebhook(telegram, drop_pending_updates=False):
    return setWebhook(telegram, "", drop_pending_updates=drop_pending_updates)


def getWebhookInfo(telegram):
    updates = telegram.updates
    info = {"url": updates.webhook or "", "has_custom_certificate": False}
    info["pending_update_count"] = len(updates.waiting)
    if updates.last_error:
        info |= {
            "last_error_message": updates.last_error,
            "last_error_date": telegram.wire.date(telegram.now()),
        }
    return info


def sendMessage(telegram, text, parse_mode=None, **rest):
    return _send(telegram, _text(text, parse_mode), **rest)


def sendPhoto(telegram, photo, caption="", parse_mode=None, **rest):
    return _send(telegram, _caption(caption, parse_mode) | _photo(photo), **rest)


def sendDocument(telegram, document, caption="", parse_mode=None, **rest):
    if not document[1]:
        raise bad("file must be non-empty")
    return _send(telegram, _caption(caption, parse_mode) | {"document": document}, **rest)


def editMessageText(telegram, text="", parse_mode=None, **rest):
    return _edit(telegram, _text(text, parse_mode), **rest)


def editMessageMedia(telegram, media, **rest):
    if not isinstance(media["media"], tuple):
        raise bad("wrong file identifier/HTTP URL specified")
    caption = _caption(media.get("caption", ""), media.get("parse_mode"))
    return _edit(telegram, caption | _photo(media["media"]), **rest)


def editMessageReplyMarkup(telegram, **rest):
    return _edit(telegram, {}, **rest)


def deleteMessage(telegram, chat_id, message_id):
    chat = _writable(telegram, chat_id)
    if not (message := chat.messages.get(message_id)):
        raise bad("message to delete not found")
    foreign = message.author and not chat.private and not chat.bot_is_admin
    if foreign or telegram.now() - message.sent > DELETE_WITHIN:
        raise bad("message can't be deleted")
    chat.pinned.discard(message_id)
    chat.note("delete", chat.messages.pop(message_id))
    return True


def answerCallbackQuery(telegram, callback_query_id, text="", show_alert=False, url=None, cache_time=0):
    if markup.length(text) > 200:
        raise bad("MESSAGE_TOO_LONG")
    if url:
        if not re.match(rf"(https://)?t\.me/{telegram.username}\?start=", url):
            raise bad("URL_INVALID")
        markup.check_deep_link(url)
    tap = telegram.updates.taps.pop(callback_query_id, None)
    if not tap or telegram.now() - tap.time > ANSWER_WITHIN:
        raise bad("query is too old and response timeout expired or query ID is invalid")
    tap.text, tap.alert, tap.url, tap.answered = text, show_alert, url, telegram.now()
    tap.done.set()
    if telegram.history:
        tap.person.toasts.append(tap)
    return True


def getChatMember(telegram, chat_id, user_id):
    chat, person = _open(telegram, chat_id), telegram.people.get(user_id)
    if not person:
        raise bad("user not found")
    if not chat.bot_is_admin and person in chat.anonymous:
        return telegram.wire.member(telegram.wire.user(person), "left")
    if not chat.bot_is_admin:  # It may work for such a bot, but Telegram does not promise it.
        raise bad("CHAT_ADMIN_REQUIRED")
    ranks = {"kicked": chat.banned, "creator": chat.admins & chat.members, "member": chat.members}
    status = next((status for status, people in ranks.items() if person in people), "left")
    return telegram.wire.member(telegram.wire.user(person), status)


def getChatAdministrators(telegram, chat_id):
    chat, wire = _open(telegram, chat_id), telegram.wire
    return [wire.member(wire.user(person), "creator") for person in chat.admins & chat.members]


def pinChatMessage(telegram, chat_id, message_id, disable_notification=False):
    _pinnable(telegram, chat_id, message_id).pin(message_id)
    return True


def unpinChatMessage(telegram, chat_id, message_id):
    _pinnable(telegram, chat_id, message_id).pinned.discard(message_id)
    return True


def getFile(telegram, file_id):
    if file_id not in telegram.files:
        raise bad("invalid file_id")
    size = len(telegram.files[file_id])
    return {
        "file_id": file_id,
        "file_unique_id": file_id,
        "file_size": size,
        "file_path": f"documents/{file_id}",
    }


def setChatMenuButton(telegram, menu_button=None):
    telegram.menu_button = menu_button or {"type": "default"}
    return True


def getChatMenuButton(telegram):
    return telegram.menu_button


def getMyDescription(telegram, language_code=""):
    return {"description": telegram.descriptions.get(("long", language_code), "")}


def getMyShortDescription(telegram, language_code=""):
    return {"short_description": telegram.descriptions.get(("short", language_code), "")}


def setMyCommands(telegram, commands, scope=None, language_code=""):
    for command in commands:
        if not re.fullmatch(r"[a-z0-9_]{1,32}", command["command"]):
            raise bad("BOT_COMMAND_INVALID")
        if not 1 <= len(command["description"]) <= 256:
            raise bad("BOT_COMMAND_DESCRIPTION_INVALID")
    menu = {command["command"]: command["description"] for command in commands}
    telegram.menus[scope["type"] if scope else "default", language_code] = menu
    return True


def setMyDescription(telegram, description="", language_code=""):
    telegram.descriptions["long", language_code] = markup.read(description, None, 512, "description")[0]
    return True


def setMyShortDescription(telegram, short_description="", language_code=""):
    telegram.descriptions["short", language_code] = markup.read(short_description, None, 120, "description")[
        0
    ]
    return True


def _text(source, parse_mode):
    text, html = markup.read(source, parse_mode, 4096, "message")
    if not text:
        raise bad("message text is empty")
    return {"text": text, "html": html}


def _caption(source, parse_mode):
    text, html = markup.read(source, parse_mode, 1024, "message caption")
    return {"text": text, "html": html}


def _photo(file):
    try:
        size = Image.open(io.BytesIO(file[1])).size
    except OSError:
        raise bad("IMAGE_PROCESS_FAILED") from None
    if sum(size) > 10_000 or max(size) > 20 * min(size) or len(file[1]) > 10 * 2**20:
        raise bad("PHOTO_INVALID_DIMENSIONS")
    return {"photo": file[1]}


def _pinnable(telegram, chat_id, message_id):
    chat = _writable(telegram, chat_id)
    if not (chat.private or chat.bot_is_admin):
        raise bad("not enough rights to manage pinned messages in the chat")
    if message_id not in chat.messages:
        raise bad("message to pin not found")
    return chat


def _open(telegram, chat_id, sending=False):
    if not (chat := telegram.chats.get(chat_id)):
        raise bad("chat not found")
    if chat.migrated_to and sending:  # Only a send tells of it.
        raise bad("group chat was upgraded to a supergroup chat", migrate_to_chat_id=chat.migrated_to.id)
    if chat.closed:
        how = "blocked by the user" if chat.private else f"kicked from the {chat.type} chat"
        raise Refused(403, f"Forbidden: bot was {how}")
    if not chat.started:
        raise Refused(403, "Forbidden: bot can't initiate conversation with a user")
    return chat


def _writable(telegram, chat_id, sending=False):
    chat = _open(telegram, chat_id, sending)
    if chat.muted or chat.migrated_to:
        raise bad("have no write access to the chat")
    count_message(telegram.limits, telegram.second, chat, telegram.now())
    return chat


def _send(telegram, content, chat_id, message_thread_id=None, reply_markup=None, **options):
    keyboard, chat = markup.keyboard(reply_markup), _writable(telegram, chat_id, sending=True)
    if message_thread_id in chat.closed_topics:
        raise bad("TOPIC_CLOSED")
    if not chat.private and any(button.web_app for row in keyboard for button in row):
        raise bad("BUTTON_TYPE_INVALID")
    if message_thread_id is not None and message_thread_id not in chat.topics:
        raise bad("message thread not found")
    for kind in {"photo", "document"} & content.keys() if chat.text_only else ():
        raise bad(
            "CHAT_SEND_PHOTOS_FORBIDDEN"
            if kind == "photo"
            else "not enough rights to send documents to the chat"
        )
    reply = options.get("reply_parameters")
    if reply and reply["message_id"] not in chat.messages and not reply.get("allow_sending_without_reply"):
        raise bad("message to be replied not found")
    silent = options.get("disable_notification", False)
    message = chat.add(**content, keyboard=keyboard, topic=message_thread_id, silent=silent)
    chat.note("send", message)
    return telegram.wire.message(message)


def _edit(telegram, content, chat_id=None, message_id=None, reply_markup=None, **_):
    keyboard, chat = markup.keyboard(reply_markup), _writable(telegram, chat_id)
    if not (old := chat.messages.get(message_id)):
        raise bad("message to edit not found")
    if old.author:
        raise bad("message can't be edited")
    if (old.photo or old.document) and content and "photo" not in content:
        raise bad("there is no text in the message to edit")
    if (new := replace(old, **content, keyboard=keyboard)) == old:
        raise bad(
            "message is not modified: specified new message content and reply markup are exactly the same"
        )
    chat.messages[message_id] = new
    chat.note("edit", new)
    return telegram.wire.message(new)
