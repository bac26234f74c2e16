"""Deep links. Those that seat someone are signed, so that knowing a table is not enough to sit at it."""

import hmac
import re
import secrets
from collections.abc import Callable

from telegram_front.buttons.actions import Replay
from tichu_core.host.host import Host
from tichu_core.rules.refusal import Refusal

WATCH, JOIN, REPLAY = "watch-", "join-", "replay-"
DAILY = "daily"
PERSONAL_LIFE = 15 * 60  # so that one who is then put out of the group cannot keep a way in
_JOIN = re.compile(rf"{JOIN}(\w+)-([0-9a-f]{{1,10}})-([0-9a-f]{{20}})", re.ASCII)
_REPLAY = re.compile(rf"{REPLAY}([\w-]+)-(\d{{1,6}})-(\d{{1,4}})-([0-9a-f]{{1,8}})", re.ASCII)


class Links:
    def __init__(self, host: Host, username: Callable[[], str]) -> None:
        self._host, self._username = host, username
        self._secrets = [secrets.token_bytes(32)]  # the first signs

    async def load(self) -> None:
        self._secrets = await self._host.key_value.secrets("links")

    def bot(self) -> str:
        return f"https://t.me/{self._username()}"

    def open(self, table: str) -> str:
        """Seats whoever has it."""
        return self._join(table, 0, "")

    def personal(self, table: str, person: str) -> str:
        return self._join(table, int(self._host.now()) + PERSONAL_LIFE, person)

    def table_of(self, payload: str, person: str) -> str:
        """The table at which a link seats this person."""
        if not (link := _JOIN.fullmatch(payload)):
            raise Refusal("telegram.refusal.broken_link")
        table, until = link[1], int(link[2], 16)
        signatures = self._signatures(table, until, person if until else "")
        if not any(hmac.compare_digest(link[3], it) for it in signatures):
            raise Refusal("telegram.refusal.others_link" if until else "telegram.refusal.broken_link")
        if 0 < until < self._host.now():
            raise Refusal("telegram.refusal.old_link")
        return table

    def replay(self, table: str, game: int, round_: int = 1) -> Replay:
        """Whoever is shown this may see the game's finished rounds, even once its table is gone."""
        return Replay(game, round_, self.replay_proofs(table, game)[0])

    def replay_proofs(self, table: str, game: int) -> list[int]:
        return [int(it[:8], 16) for it in self._signatures(table, game, "replay")]

    def replay_link(self, table: str, replay: Replay) -> str:
        return f"{self.bot()}?start={REPLAY}{table}-{replay.game}-{replay.round}-{replay.proof:x}"

    def read_replay(self, payload: str) -> tuple[str, Replay]:
        if not (link := _REPLAY.fullmatch(payload)):
            raise Refusal("telegram.refusal.broken_link")
        return link[1], Replay(int(link[2]), int(link[3]), int(link[4], 16))

    def _join(self, table: str, until: int, person: str) -> str:
        return f"{self.bot()}?start={JOIN}{table}-{until:x}-{self._signatures(table, until, person)[0]}"

    def _signatures(self, table: str, until: int, person: str) -> list[str]:
        return [
            hmac.digest(it, f"{table} {until} {person}".encode(), "sha256").hex()[:20] for it in self._secrets
        ]
