"""What a person can do in Telegram."""

import asyncio
import html
import re

from .chats import Button, Chat


class Tap:
    """A tap on its way to the bot. Await it for the answer: `text`, `alert` and `url`."""

    def __init__(self, id, person, time, data):
        self.id, self.person, self.time, self.data = id, person, time, data
        self.delivered = self.answered = None
        """When it reached the bot, and when the answer reached Telegram."""
        self.text, self.alert, self.url = "", False, None
        self.done = asyncio.Event()

    def __await__(self):
        return self._answer().__await__()

    async def _answer(self):
        try:
            async with asyncio.timeout(15):
                await self.done.wait()
        except TimeoutError:
            raise AssertionError(f"{self.person}'s tap was not answered") from None
        return self


class Person:
    def __init__(self, telegram, id, name, language):
        self.telegram, self.id, self.name, self.language = telegram, id, name, language
        self.chat = Chat(telegram, id, "private", name)
        self.toasts = []
        """Every answered tap."""

    def __repr__(self):
        return self.name

    def __hash__(self):
        return self.id

    def say(self, text, chat=None, *, topic=None, anonymous=False, reply_to=None):
        """Writes in the private chat, or in a group, where the bot hears only commands and replies.

        A command without the bot's name is lost if another bot was the last to write.
        """
        chat = chat or self.chat
        message = self._write(chat, text=text, html=html.escape(text), topic=topic)
        command = re.match(r"/\w+(?:@(\w+))?", text)
        named = command and (command[1] or "").lower() == self.telegram.username
        for_bot = reply_to or named or (command and not command[1] and not chat.other_bot_wrote_last)
        if not chat.closed and (chat.private or chat.bot_is_admin or for_bot):
            fields = self.telegram.wire.message(message, anonymous)
            if command:
                fields["entities"] = [{"type": "bot_command", "offset": 0, "length": command.end()}]
            if reply_to:
                fields["reply_to_message"] = self.telegram.wire.message(reply_to)
            self.telegram.updates.push("message", fields)
        return message

    def send_file(self, name, content):
        message = self._write(self.chat, document=(name, content))
        fields = self.telegram.wire.message(message)
        self.telegram.files[fields["document"]["file_id"]] = content
        self.telegram.updates.push("message", fields)

    def send_sticker(self, chat=None):
        fields = self.telegram.wire.message(self._write(chat or self.chat))
        fields["sticker"] = {
            "file_id": "s",
            "file_unique_id": "s",
            "type": "regular",
            "width": 9,
            "height": 9,
        }
        fields["sticker"] |= {"is_animated": False, "is_video": False}
        self.telegram.updates.push("message", fields)

    def tap(self, message, button):
        """Taps a `Button`, or the one with this label. Make up a `Button` to forge a tap."""
        found = button if isinstance(button, Button) else message.button(button)
        assert found, f"no button {button!r} among {[each.text for each in message.buttons]}"
        assert found.data is not None, f"{found} is a link: follow it"
        assert message.chat is self.chat or message.chat.type == "channel" or self in message.chat.members
        return self.telegram.updates.tap(self, message, found.data)

    def follow(self, url):
        """Opens a deep link, and presses Start."""
        link = re.fullmatch(rf"(?:https://)?t\.me/{self.telegram.username}\?start=([\w-]{{1,64}})", url or "")
        assert link, f"not a deep link to the bot: {url}"
        self.say(f"/start {link[1]}")

    def leave(self, group):
        wire = self.telegram.wire
        notice = wire.message(self._write(group))
        group.members.remove(self)
        self.telegram.updates.push("message", notice | {"left_chat_member": wire.user(self)})

    def block(self):
        self.chat.closed = True
        self.telegram.updates.membership(self.chat, self, "kicked")

    def unblock(self):
        self.chat.add_bot(self)

    def _write(self, chat, **fields):
        assert chat is self.chat or self in chat.members, f"{self} is not in {chat}"
        chat.started = True
        return chat.add(author=self, **fields)
