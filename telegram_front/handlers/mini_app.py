"""The page as a Mini App: who has opened it, by Telegram's signature, and whose page is in view."""

import hmac
from urllib.parse import parse_qsl

import msgspec

from telegram_front.handlers.table_lookup import seated_at
from telegram_front.notify.chats import Chats
from telegram_front.notify.panels import Panels
from telegram_front.transport.places import person_of
from tichu_core.host.arbiter import Arbiter
from tichu_core.rules.refusal import Refusal

LAUNCH_LIFE = 12 * 3600  # seconds; the page reconnects with the same data for as long as it is open
CLOCK_SKEW = 300
LONGEST = 4096  # characters of launch data


class _User(msgspec.Struct):
    id: int


def verified_user(init_data: str, token: str, now: float) -> int:
    """The id of the user for whom Telegram signed this launch data. Raises `Refusal`."""
    try:
        pairs = parse_qsl(init_data[: LONGEST + 1], keep_blank_values=True, max_num_fields=32)
        fields = dict(pairs)
        signed = "\n".join(f"{key}={value}" for key, value in sorted(pairs) if key != "hash").encode()
        expected = hmac.digest(hmac.digest(b"WebAppData", token.encode(), "sha256"), signed, "sha256")
        if len(init_data) > LONGEST or not hmac.compare_digest(bytes.fromhex(fields["hash"]), expected):
            raise Refusal("telegram.refusal.bad_launch")
        age, user = now - int(fields["auth_date"]), msgspec.json.decode(fields["user"], type=_User)
    except (ValueError, KeyError):
        raise Refusal("telegram.refusal.bad_launch") from None
    if not -CLOCK_SKEW <= age <= LAUNCH_LIFE:
        raise Refusal("telegram.refusal.old_launch")
    return user.id


class MiniApp:
    """What the page's server needs of the bot."""

    def __init__(self, chats: Chats, panels: Panels) -> None:
        self._chats, self._panels = chats, panels

    async def sign_in(self, init_data: str, table: str | None) -> tuple[str, Arbiter]:
        """The person, and that table of theirs or else the one that they used last. Raises `Refusal`."""
        chats = self._chats
        user = verified_user(init_data, chats.bot.token, chats.host.wall())
        chats.host.refuse_banned(person := person_of(user))
        arbiter = await chats.host.table(table) if table else next(iter(await seated_at(chats, user)), None)
        if arbiter is None or arbiter.closed:
            raise Refusal("table_closed" if table else "telegram.refusal.no_table")
        if person not in arbiter.people.values():
            raise Refusal("not_seated")
        await chats.profiles.change(user, table=arbiter.id)
        return person, arbiter

    def ticket(self, arbiter: Arbiter, person: str) -> str:
        return self._chats.tickets.link(arbiter, person)

    def set_in_view(self, person: str, table: str, in_view: bool) -> None:
        self._panels.rest(person, table, in_view)
