"""The page as a Mini App: who has opened it, by Telegram's signature, and whose page is in view."""

import contextlib
import hmac
from urllib.parse import parse_qsl

import msgspec

from telegram_front.handlers.actor import name_from
from telegram_front.handlers.table_lookup import seated_at
from telegram_front.handlers.talk import Talk
from telegram_front.notify.chats import Chats
from telegram_front.notify.panels import Panels
from telegram_front.render.words import words_for
from telegram_front.transport.places import person_of, place_of
from tichu_core.club.signups import Member
from tichu_core.host.arbiter import Arbiter
from tichu_core.host.home.home import Home
from tichu_core.present.home.tables import most_urgent
from tichu_core.rules.refusal import Refusal
from tichu_core.text import language_of

LAUNCH_LIFE = 12 * 3600  # seconds; the page reconnects with the same data for as long as it is open
CLOCK_SKEW = 300
LONGEST = 4096  # characters of launch data


class User(msgspec.Struct):
    id: int
    first_name: str = ""
    last_name: str = ""
    username: str = ""
    language_code: str = ""


def verified_user(init_data: str, token: str, now: float) -> User:
    """The user for whom Telegram signed this launch data. Raises `Refusal`."""
    try:
        pairs = parse_qsl(init_data[: LONGEST + 1], keep_blank_values=True, max_num_fields=32)
        fields = dict(pairs)
        signed = "\n".join(f"{key}={value}" for key, value in sorted(pairs) if key != "hash").encode()
        expected = hmac.digest(hmac.digest(b"WebAppData", token.encode(), "sha256"), signed, "sha256")
        if len(init_data) > LONGEST or not hmac.compare_digest(bytes.fromhex(fields["hash"]), expected):
            raise Refusal("telegram.refusal.bad_launch")
        age, user = now - int(fields["auth_date"]), msgspec.json.decode(fields["user"], type=User)
    except (ValueError, KeyError):
        raise Refusal("telegram.refusal.bad_launch") from None
    if not -CLOCK_SKEW <= age <= LAUNCH_LIFE:
        raise Refusal("telegram.refusal.old_launch")
    return user


class MiniApp:
    """What the page's server needs of the bot."""

    def __init__(self, chats: Chats, panels: Panels, talk: Talk, home: Home) -> None:
        self._chats, self._panels, self.home = chats, panels, home
        self.talk_at, self.say, self.mute, self.follow_talk = (
            talk.heard_by,
            talk.tell,
            talk.set_muted,
            talk.follow,
        )

    def sign_in(self, init_data: str) -> Member:
        """Raises `Refusal`."""
        chats = self._chats
        user = verified_user(init_data, chats.bot.token, chats.host.wall())
        chats.host.refuse_banned(person := person_of(user.id))
        return Member(
            person,
            name_from(
                (user.first_name, user.last_name, user.username), words_for(language_of(user.language_code))
            ),
        )

    async def table_for(self, person: str, table: str, or_home: bool) -> Arbiter | None:
        """With no id, one that waits or else, unless `or_home`, the one used last. Raises `Refusal`."""
        chats, place = self._chats, place_of(person)
        assert place is not None
        if not table:
            own = [it.view(person) for it in await seated_at(chats, place.chat)]
            if (found := most_urgent(own) or (own[0] if own and not or_home else None)) is None:
                return None
            table = found.id
        if (arbiter := await chats.host.table(table)) is None or arbiter.closed:
            raise Refusal("table_closed")
        if person not in arbiter.people.values():
            raise Refusal("not_seated")
        await chats.profiles.change(place.chat, table=arbiter.id)
        return arbiter

    def invitation(self, arbiter: Arbiter) -> str:
        with contextlib.suppress(RuntimeError):  # Telegram has yet to say what the bot is called.
            return self._chats.invitations(arbiter).join
        return ""

    def ticket(self, arbiter: Arbiter, person: str) -> str:
        return self._chats.tickets.link(arbiter, person)

    def set_in_view(self, person: str, table: str, in_view: bool) -> None:
        self._panels.rest(person, table, in_view)
