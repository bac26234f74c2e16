"""Steps through finished rounds on buttons, and sends a game's viewer as a file."""

from collections.abc import Sequence
from typing import NamedTuple

from telegram_front.buttons import actions
from telegram_front.handlers.actor import Actor
from telegram_front.notify.chats import Chats
from telegram_front.render.replay import replay_page
from telegram_front.transport import Content, Document
from tichu_core.coach.retry import from_round
from tichu_core.coach.wording import local_names
from tichu_core.host.reviews import own_seat
from tichu_core.records.situation import played_at, situation_of
from tichu_core.records.writing import RoundRecord
from tichu_core.rules.game import Rules
from tichu_core.rules.refusal import Refusal
from tichu_core.rules.seats import Score
from tichu_core.store import history
from tichu_core.table.exercise import Exercise


class _Game(NamedTuple):
    rounds: Sequence[RoundRecord]
    rules: Rules
    totals: Score


class Replays:
    """Each method raises `Refusal`."""

    def __init__(self, chats: Chats) -> None:
        self._chats, self._host = chats, chats.host
        self._writing_for: set[int] = set()

    async def show(self, actor: Actor, table: str, at: actions.Replay) -> str | None:
        """A group's few messages are its board's, so a tap there gets a link to the private chat."""
        rounds = (await self._game(table, at.game, at.proof)).rounds
        if not 1 <= at.round <= len(rounds):
            raise Refusal("telegram.refusal.no_review")
        if not actor.private:
            return self._chats.links.replay_link(table, at)
        page = replay_page(
            actor.words, table, rounds, local_names(actor.words.plain, rounds[at.round - 1].names), at
        )
        if at.step:
            self._chats.outbox.edit(actor.place, actor.message, page)
        else:
            self._chats.say(actor.place, page, "replay")
        return None

    async def exercise(self, actor: Actor, table: str, retry: actions.Retry) -> Exercise:
        """In the person's own seat or, if they had none, in that of whoever is on turn."""
        game = await self._game(table, retry.game, retry.proof)
        if not 1 <= retry.round <= len(game.rounds):
            raise Refusal("telegram.refusal.no_review")
        round_, situation = game.rounds[retry.round - 1].round, played_at(game.rounds, game, retry.round)
        seat = await own_seat(self._host, f"{table}-{retry.game}", retry.round, actor.person)
        return from_round(round_, situation, seat, retry.place)

    async def send_page(self, actor: Actor, table: str, action: actions.ReplayPage) -> str:
        """Returns the toast. The coach's notes take seconds, for which the chat's panels must not wait."""
        game = await self._game(table, action.game, action.proof)
        if actor.sender not in self._writing_for:
            self._writing_for.add(actor.sender)
            self._host.spawn(self._send_page(actor, game))
        return actor.own_words.label("replay.working")

    async def _send_page(self, actor: Actor, game: _Game) -> None:
        words = actor.words
        try:
            page = await self._host.thinker.viewer(
                words.language, game.rounds, situation_of(game.rounds, game, 1)
            )
            answer = Content(words.line("replay.page"), document=Document("tichu.html", page.encode()))
        except Refusal as refusal:
            answer = Content(words.refusal(refusal))
        finally:
            self._writing_for.discard(actor.sender)
        self._chats.say(actor.place, answer, "replay page")

    async def _game(self, table: str, number: int, proof: int) -> _Game:
        if proof not in self._chats.links.replay_proofs(table, number):
            raise Refusal("telegram.refusal.unknown_button")
        if past := await self._host.store.read(history.past_game, f"{table}-{number}"):
            return _Game(past.rounds, past.rules, past.totals)
        arbiter = await self._host.table(table)
        if arbiter is None or (seen := arbiter.view(None)).games != number or seen.game is None:
            raise Refusal("telegram.refusal.no_review")
        return _Game(arbiter.rounds(), seen.game.rules, seen.game.totals)
