"""The commands that each kind of chat is offered, and the bot's descriptions."""

from collections.abc import Awaitable, Callable

from telegram import (
    Bot,
    BotCommand,
    BotCommandScopeAllChatAdministrators,
    BotCommandScopeAllGroupChats,
    BotCommandScopeDefault,
    MenuButtonWebApp,
    WebAppInfo,
)

from telegram_front.notify.settings import Settings
from telegram_front.render.words import words_for
from tichu_core.text import LANGUAGES

# Every command, by its heading in the full list.
_PRIVATE = {
    "starting": "play daily newgame find resume learn puzzle rules",
    "at_table": "hand begin say mute games score record lan leave end",
    "real_cards": "sheet round",
    "watching": "watch unwatch",
    "personal": "stats history settings forgetme",
}
_GROUP = {
    "at_table": "newgame begin tables score record resume leave end",
    "organising": "night tournament result guest club season timezone",
    "real_cards": "sheet round",
    "watching": "watch unwatch",
    "group": "daily top stats history export rules settings",
}
# Telegram's own menu, which cannot follow what a person is doing.
_MENUS = (
    (BotCommandScopeDefault(), "play daily newgame find hand lan puzzle help"),
    (BotCommandScopeAllGroupChats(), "newgame tables daily top rules help"),
    (BotCommandScopeAllChatAdministrators(), "newgame night tournament tables club top help"),
)
_TAGS = (None, *LANGUAGES)
KNOWN = frozenset(" ".join(["start help commands", *_PRIVATE.values(), *_GROUP.values()]).split())


def available(names: str, settings: Settings) -> list[str]:
    on = {"lan": settings.seat_link is not None, "find": settings.find}
    return [name for name in names.split() if on.get(name, True)]


def every_command(private: bool, settings: Settings) -> dict[str, list[str]]:
    return {
        heading: available(names, settings) for heading, names in (_PRIVATE if private else _GROUP).items()
    }


async def register(bot: Bot, settings: Settings) -> None:
    for tag in _TAGS:
        label = words_for(tag or settings.language).label
        for scope, names in _MENUS:
            menu = [BotCommand(name, label(f"command.{name}")) for name in available(names, settings)]
            await bot.set_my_commands(menu, scope, tag)
    await _set_menu_button(bot, settings)
    long = {tag: (await bot.get_my_description(tag)).description for tag in _TAGS}
    await _describe("about.long", settings, long, bot.set_my_description)
    short = {tag: (await bot.get_my_short_description(tag)).short_description for tag in _TAGS}
    await _describe("about.short", settings, short, bot.set_my_short_description)


async def _set_menu_button(bot: Bot, settings: Settings) -> None:
    if settings.public_url:
        label = words_for(settings.language).button("menu_page")
        await bot.set_chat_menu_button(
            menu_button=MenuButtonWebApp(label, WebAppInfo(f"{settings.public_url}/"))
        )
        return
    present, ours = await bot.get_chat_menu_button(), [words_for(it).button("menu_page") for it in LANGUAGES]
    if isinstance(present, MenuButtonWebApp) and present.text in ours:  # It would open a page that is gone.
        await bot.set_chat_menu_button()


async def _describe(
    key: str,
    settings: Settings,
    present: dict[str | None, str],
    put: Callable[[str, str | None], Awaitable[bool]],
) -> None:
    """Fills in what is empty. An operator's own text stays, and no translation of ours may hide it."""
    ours = {words_for(language).label(key) for language in LANGUAGES}
    operators = present[None] not in ("", *ours)
    for tag, text in present.items():
        wanted = "" if operators else words_for(tag or settings.language).label(key)
        if text != wanted and text in ("", *ours):
            await put(wanted, tag)
