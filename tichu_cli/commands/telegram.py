"""`tichu telegram`: runs the bot, and with `--lan` serves its tables on the local network too."""

import argparse
import asyncio
import hashlib
import ipaddress
import logging
import re
from contextlib import AsyncExitStack
from urllib.parse import urlsplit

from tichu_cli.bot.access import add_bot_access, read_token, web_address
from tichu_cli.bot.operation import add_operation, operated
from tichu_cli.lan.listening import add_listening
from tichu_cli.process import flags
from tichu_core.host.admission import MOST_LIVE_TABLES
from tichu_core.host.arbiter import Arbiter
from tichu_core.host.host import Host


def configure(parser: argparse.ArgumentParser) -> None:
    add_bot_access(parser)
    parser.add_argument("--webhook-bind", default="127.0.0.1", metavar="ADDR", help="default: %(default)s")
    parser.add_argument(
        "--webhook-port",
        type=flags.whole_number(1, 65535),
        default=8080,
        metavar="N",
        help="default: %(default)s",
    )
    parser.add_argument("--webhook-secret", type=_secret, metavar="TEXT", help="default: made from the token")
    parser.add_argument(
        "--public-url",
        type=_public_url,
        metavar="URL",
        help="serve the page as a Mini App at the webhook's listener, which a TLS proxy shows here",
    )
    parser.add_argument(
        "--trusted-proxy",
        type=_networks,
        default=("127.0.0.0/8", "::1"),
        metavar="NET,NET",
        help="believe X-Forwarded-For only from these addresses (default: this machine)",
    )
    parser.add_argument("--drop-webhook", action="store_true", help="remove the bot's webhook, and poll")
    parser.add_argument(
        "--move-bot", action="store_true", help="give another bot's store to this token's bot"
    )
    flags.add_data(parser, database=True)
    flags.add_pace(parser)
    parser.add_argument(
        "--groups",
        type=_groups,
        default=frozenset(),
        metavar="ID,ID",
        help="open tables only in these groups",
    )
    parser.add_argument(
        "--max-tables",
        type=flags.whole_number(1, 100_000),
        metavar="N",
        help="live tables at once (default: as many as Telegram's limit allows)",
    )
    parser.add_argument("--no-find", action="store_true", help="turn off /find, the queue for strangers")
    parser.add_argument("--lan", action="store_true", help="serve the tables on the local network too")
    add_listening(parser)
    add_operation(parser)


def new_loop() -> asyncio.AbstractEventLoop:
    """With many pages open, uvloop saves a tenth of the CPU. It is installed on Linux only."""
    try:
        import uvloop
    except ImportError:
        return asyncio.new_event_loop()
    return uvloop.new_event_loop()


async def run(args: argparse.Namespace) -> None:
    token = read_token(args)
    # Slow to import, and `--help` and a missing token need none of it.
    from msgspec.structs import replace

    from lan_node.public import serve_public
    from lan_node.serving import serve_lan
    from telegram_front.bot import Bot
    from telegram_front.notify.settings import Settings
    from telegram_front.transport import Transport, Webhook
    from telegram_front.transport.places import FRONT
    from tichu_cli.bot.console import console

    logging.getLogger("telegram_front").setLevel(logging.INFO)
    secret = args.webhook_secret or hashlib.sha256(f"webhook {token}".encode()).hexdigest()
    listener = args.webhook_bind, args.webhook_port
    webhook = Webhook(args.webhook, secret, *listener, listens=not args.public_url) if args.webhook else None
    settings = Settings(
        groups=args.groups,
        language=args.words.language,
        public_url=args.public_url or "",
        find=not args.no_find,
    )

    async def seat_link(arbiter: Arbiter, person: str) -> str:
        return await lan.seat_link(arbiter, person)  # The LAN's server starts after the bot is made.

    if args.lan:
        settings = replace(settings, seat_link=seat_link)
    async with AsyncExitStack() as stack:
        enter, gateway = stack.enter_async_context, None
        place, most = flags.store_place(args), args.max_tables or MOST_LIVE_TABLES
        host = await enter(
            Host.open(place, FRONT, pace=args.pace, start=False, most_live_tables=most, tickets=True)
        )
        await enter(operated(host, args))
        transport = Transport(token, host.key_value, args.api_url, webhook, args.drop_webhook, args.move_bot)
        bot = Bot(host, transport, settings)
        await bot.load()
        if args.public_url:
            handler = transport.take_update if webhook else None
            public = serve_public(host, *listener, args.public_url, bot.mini_app, handler, args.trusted_proxy)
            gateway = (await enter(public)).gateway
        if args.lan:
            lan = await enter(serve_lan(host, args.bind, args.port, zeroconf=args.zeroconf, beside=gateway))
            host.spawn(console(host, lan, args.words))
        await host.start()
        await bot.run()


def _secret(text: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9_-]{1,256}", text):
        raise argparse.ArgumentTypeError("a secret has 1 to 256 of the characters A-Z, a-z, 0-9, _ and -")
    return text


def _public_url(text: str) -> str:
    parts = urlsplit(web_address(text))
    if parts.scheme != "https" or parts.query or parts.fragment or parts.username:
        raise argparse.ArgumentTypeError("Telegram opens only HTTPS, so it must be like https://example.org")
    return parts.geturl().rstrip("/")


def _networks(text: str) -> tuple[str, ...]:
    try:
        return tuple(str(ipaddress.ip_network(word, strict=False)) for word in text.replace(",", " ").split())
    except ValueError:
        raise argparse.ArgumentTypeError(
            f"{text!r} is not a list of networks, such as 10.0.0.5,172.16.0.0/12"
        ) from None


def _groups(text: str) -> frozenset[int]:
    words = text.replace(",", " ").split()
    if not words or not all(re.fullmatch(r"-[0-9]{1,18}", word) for word in words):
        raise argparse.ArgumentTypeError(f"{text!r} is not a list of group ids, such as -1001234567890,-4321")
    return frozenset(map(int, words))
