"""The coach: a hint, and the review of a round or a game."""

from telegram_front.buttons import actions
from telegram_front.handlers.actor import Actor
from telegram_front.handlers.moves import live_game
from telegram_front.notify.chats import Chats
from telegram_front.render.buttons import keyboard
from telegram_front.render.practice import retry_row
from telegram_front.render.words import paragraphs
from telegram_front.transport import Content
from tichu_core import present
from tichu_core.coach.wording import hint_line, review_lines
from tichu_core.host.arbiter import Arbiter
from tichu_core.host.reviews import played_rounds
from tichu_core.present.losses import game_review_lines, lost_line
from tichu_core.records.situation import Situation, played_at
from tichu_core.records.writing import RoundRecord, Scored
from tichu_core.rules.refusal import Refusal
from tichu_core.rules.seats import Seat
from tichu_core.store import history
from tichu_core.table.played import PlayedRound


class Coaching:
    """Each method raises `Refusal`, and returns the tap's toast."""

    def __init__(self, chats: Chats) -> None:
        self._chats, self._host = chats, chats.host
        self._reviewing: set[str] = set()

    async def hint(self, actor: Actor, arbiter: Arbiter, decision: int) -> str:
        table = arbiter.view(actor.person)
        if not table.hints:
            raise Refusal("no_hints")
        if decision != table.decision:
            raise Refusal("stale")
        live_game(table)
        hint = await arbiter.hint(actor.person)
        return hint_line(actor.words.plain, hint, actor.words.names(table))

    async def review(self, actor: Actor, table: str, review: actions.Review) -> str:
        if not actor.private:
            raise Refusal("not_seated")
        if review.round == actions.WHOLE_GAME:
            return await self._begin_game_review(actor, table, review.game)
        rounds, seat, game = await self._game(actor.person, table, review.game)
        if not 1 <= review.round <= len(rounds):
            raise Refusal("telegram.refusal.no_review")
        if actor.person not in self._reviewing:
            self._reviewing.add(actor.person)
            situation = played_at(rounds, game, review.round)
            # Apart, so that the player's next moves do not wait for it.
            self._host.spawn(self._review(actor, table, review, rounds[review.round - 1], seat, situation))
        return actor.words.plain.say("coach.review.working")

    async def _begin_game_review(self, actor: Actor, table: str, number: int) -> str:
        rounds, game = await played_rounds(self._host, f"{table}-{number}", actor.person)
        if actor.person not in self._reviewing:
            self._reviewing.add(actor.person)
            self._host.spawn(self._review_game(actor, table, number, rounds, game))
        return actor.words.plain.say("losses.game.working")

    async def _review_game(
        self, actor: Actor, table: str, number: int, rounds: list[PlayedRound], game: Scored
    ) -> None:
        words = actor.words
        try:
            review = await self._host.thinker.game_review(rounds, game, actor.person)
            title = f"🔍 <b>{words.say('losses.game.title')}</b>"
            text = paragraphs(title, *game_review_lines(words, review, rounds[-1].names))
            hidden = await self._host.store.read(history.is_hidden, f"{table}-{number}")
            rows = (
                retry_row(
                    words, table, self._chats.links.replay(table, number, at), present.retry(words.plain, it)
                )
                for at, it in review.mistakes
                if not hidden
            )
            answer = Content(text, keyboard(rows))
        except Refusal as refusal:
            answer = Content(words.refusal(refusal))
        finally:
            self._reviewing.discard(actor.person)
        self._chats.say(actor.place, answer, "review")

    async def _game(self, person: str, id: str, number: int) -> tuple[list[RoundRecord], Seat, Scored]:
        arbiter = await self._host.table(id)
        table = arbiter and arbiter.view(person)
        if arbiter and table and table.game and table.games == number and table.seat is not None:
            return arbiter.rounds(), table.seat, table.game
        past = await self._host.store.read(history.past_game, f"{id}-{number}")
        if past is None or person not in past.persons:
            raise Refusal("telegram.refusal.no_review")
        return list(past.rounds), past.persons.index(person), past

    async def _review(
        self,
        actor: Actor,
        table: str,
        at: actions.Review,
        record: RoundRecord,
        seat: Seat,
        situation: Situation,
    ) -> None:
        words = actor.words
        try:
            mistakes = await self._host.thinker.review(record.round, seat, situation)
            text = paragraphs(
                words.line("review", round=at.round),
                lost_line(words, mistakes.losses),
                *review_lines(words, mistakes, record.names),
            )
            round_ = self._chats.links.replay(table, at.game, at.round)
            retries = present.retries(words.plain, mistakes.mistakes)
            answer = Content(text, keyboard(retry_row(words, table, round_, it) for it in retries))
        except Refusal as refusal:
            answer = Content(words.refusal(refusal))
        finally:
            self._reviewing.discard(actor.person)
        self._chats.say(actor.place, answer, "review")
