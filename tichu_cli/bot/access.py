"""The bot's token and address: their flags, and the doctor's check of them."""

import argparse
import os
import re
import time
from pathlib import Path
from urllib.parse import urlsplit

from tichu_cli.process.running import Failure
from tichu_core.rules.refusal import Refusal

TOKEN_VARIABLE = "TICHU_TELEGRAM_TOKEN"
API_URL = "https://api.telegram.org"
_LONGEST_FILE = 1024
_RECENT = 3600  # seconds for which a webhook's last error is news


def add_bot_access(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--telegram-token-file",
        "--token-file",
        type=lambda text: Path(text).expanduser(),
        metavar="FILE",
        help=f"read the bot's token from this file instead of {TOKEN_VARIABLE}",
    )
    parser.add_argument(
        "--api-url", type=web_address, default=API_URL, metavar="URL", help="default: %(default)s"
    )
    parser.add_argument(
        "--webhook",
        type=web_address,
        metavar="URL",
        help="have Telegram post updates here, instead of polling",
    )


def web_address(text: str) -> str:
    try:
        parts = urlsplit(text.strip())
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return text.strip()
    except ValueError:
        pass
    # It is not quoted, for a pasted address may hold the token.
    raise argparse.ArgumentTypeError("an address must be like https://example.org")


def has_token(args: argparse.Namespace) -> bool:
    return bool(args.telegram_token_file or os.environ.get(TOKEN_VARIABLE, "").strip())


def read_token(args: argparse.Namespace) -> str:
    """Raises `Failure`, whose message never holds what was read."""
    if not has_token(args):
        raise Failure(args.words.say("telegram_pages.operator.no_token"))
    source, text = TOKEN_VARIABLE, os.environ.get(TOKEN_VARIABLE, "")
    if file := args.telegram_token_file:
        try:
            with file.open(encoding="utf-8-sig", errors="replace") as opened:
                source, text = "--token-file", opened.read(_LONGEST_FILE)
        except OSError as error:
            raise Failure(args.words.say("telegram_pages.operator.no_file", cause=error.strerror)) from None
    if not re.fullmatch(r"[\w-]+(:[\w-]+)?", token := text.strip().strip("\"'"), re.ASCII):
        raise Failure(args.words.say("telegram_pages.operator.bad_token", source=source))
    return token


async def check_bot(args: argparse.Namespace) -> list[tuple[bool, str]]:
    """Whether the token and the webhook are in order, and a line on each. It changes nothing."""
    from telegram.error import InvalidToken, TelegramError

    from telegram_front.transport.api_client import ApiClient

    def line(key: str, **facts: object) -> str:
        return str(args.words.say(f"telegram_pages.operator.{key}", **facts))

    if not has_token(args):
        return [(True, line("token_unset"))]
    try:
        api = ApiClient(read_token(args), args.api_url)
    except Failure as failure:
        return [(False, str(failure))]
    except Refusal as refusal:
        return [(False, args.words.refusal(refusal))]
    try:
        me, hook = await api.bot.get_me(), await api.bot.get_webhook_info()
    except InvalidToken:
        return [(False, line("wrong_token"))]
    except TelegramError as error:
        return [(False, line("unreachable", cause=error.message))]
    finally:
        await api.close()
    found = [(True, line("token_works", name=me.username))]
    if me.can_join_groups is False:
        found.append((False, line("no_groups")))
    where = urlsplit(hook.url).hostname  # The path of another program's webhook often holds the token.
    if hook.url and hook.url != args.webhook:
        return [*found, (False, line("other_webhook", host=where))]
    if hook.url and hook.last_error_date and time.time() - hook.last_error_date.timestamp() < _RECENT:
        return [*found, (False, line("webhook_fails", cause=hook.last_error_message))]
    state = "webhook_works" if hook.url else "webhook_unset" if args.webhook else "polling"
    return [*found, (True, line(state, host=where, waiting=hook.pending_update_count))]


async def check_chat(args: argparse.Namespace) -> list[tuple[bool, str]]:
    """Sends, edits and deletes each kind of the bot's messages in `--chat`, with a line on each step."""
    from telegram_front.live_check import try_chat
    from telegram_front.transport.api_client import ApiClient

    try:
        api = ApiClient(read_token(args), args.api_url)
    except Failure as failure:
        return [(False, str(failure))]
    except Refusal as refusal:
        return [(False, args.words.refusal(refusal))]
    try:
        return await try_chat(api.bot, args.chat, args.words.language)
    finally:
        await api.close()
