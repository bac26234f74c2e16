"""Answers the questions that a client asks about its table."""

import re

from lan_node.protocol.frames import Answer, Ask, Topic
from lan_node.server import downloads
from lan_node.server.codes import Codes
from lan_node.server.qr import qr_rows
from lan_node.server.session import Session
from lan_node.server.wording import named
from tichu_core import present
from tichu_core.coach.retry import from_round
from tichu_core.coach.wording import hint_line, review_lines
from tichu_core.host.arbiter import Arbiter
from tichu_core.host.host import Host
from tichu_core.host.practice import practise
from tichu_core.host.reviews import game_review
from tichu_core.host.viewers import Viewers
from tichu_core.present.losses import game_review_lines, lost_line, lost_parts
from tichu_core.records.situation import played_at
from tichu_core.records.writing import write_tch
from tichu_core.rules.cards import spread
from tichu_core.rules.objection import find_play
from tichu_core.rules.refusal import Refusal
from tichu_core.store.database import StoreError
from tichu_core.table.names import plain_code
from tichu_core.tickets.hand_back import FILE_NAME, has_file_for, write_file

SLOW = (
    Topic.HINT,
    Topic.REVIEW,
    Topic.GAME_REVIEW,
    Topic.LOST,
    Topic.REPLAY,
)  # a worker process answers these

_CHEAP = (Topic.PICK, Topic.GIFT, Topic.STORY, Topic.RESPOND)
_OF_RECORDS = (Topic.RECORD, Topic.SAVE_RECORD, Topic.REPLAY, Topic.REVIEW, Topic.RETRY)
_COSTLY = 10  # frames that any other question counts for


class Answers:
    def __init__(self, host: Host, codes: Codes) -> None:
        self._host = host
        self._codes = codes
        self._viewers = Viewers(host)

    async def answer(self, arbiter: Arbiter, session: Session, ask: Ask) -> Answer:
        """Raises `Refusal`."""
        words, table = session.connection.words, arbiter.view(session.person)
        if ask.about not in _CHEAP:
            session.connection.charge(_COSTLY - 1)
        if session.waiting and not table.options.watchers:
            raise Refusal("lan.refusal.no_watchers")
        if table.hidden and ask.about in _OF_RECORDS:
            raise Refusal("deals_hidden")
        match ask.about:
            case Topic.STORY:
                return Answer(ask.id, story=present.story(words, table))
            case Topic.GIFT:
                return Answer(ask.id, text=present.gift_warning(words, table, spread(ask.cards)))
            case Topic.RECORD:
                return Answer(ask.id, text=write_tch(arbiter.rounds(), table.game))
            case Topic.REPLAY:
                game, packed = table.game, arbiter.packed_rounds
                if game is None or not 1 <= ask.round <= min(len(game.sheet), len(packed)):
                    raise Refusal("lan.refusal.no_round")
                key = arbiter.id, packed[ask.round - 1]
                viewer = await self._viewers.of(key, words.language, arbiter.rounds, game, ask.round)
                return Answer(ask.id, text=viewer)
            case Topic.RESPOND:
                if not session.spectating:
                    raise Refusal("spectators_only")
                await self._host.audience.respond(arbiter, *session.viewer, ask.choice)
                return Answer(ask.id)
            case Topic.SAY | Topic.MUTE | Topic.UNMUTE:
                await _talk(arbiter, session, ask)
                return Answer(ask.id)
            case Topic.SAVE_RECORD:
                name = f"tichu-{re.sub('[^0-9A-Z]', '', plain_code(table.code))}.tch"
                return Answer(
                    ask.id, url=downloads.offer(name, write_tch(arbiter.rounds(), table.game).encode())
                )
            case Topic.SAVE_GAME:
                if not has_file_for(table):
                    raise Refusal("not_carried")
                return Answer(ask.id, url=downloads.offer(FILE_NAME, write_file(arbiter.export())))
            case _:
                return await self._answer_player(arbiter, session, ask)

    async def _answer_player(self, arbiter: Arbiter, session: Session, ask: Ask) -> Answer:
        words, table = session.connection.words, arbiter.view(session.person)
        if table.seat is None:
            raise Refusal("not_seated")
        if ask.about is Topic.INVITE:
            if not session.connection.site.is_local:
                raise Refusal("lan.refusal.no_seat_codes")
            code = self._codes.issue(arbiter, ask.seat, session.person)
            url = session.connection.link(code)
            return Answer(ask.id, text=code, url=url, qr=qr_rows(url))
        game, thinker = table.game, self._host.thinker
        if game is None:
            raise Refusal("not_begun")
        if ask.about is Topic.REVIEW:
            if not (rounds := arbiter.rounds()):
                raise Refusal("lan.refusal.no_round")
            review = await thinker.review(rounds[-1].round, table.seat, played_at(rounds, game, len(rounds)))
            text = "\n\n".join(
                [lost_line(words, review.losses), *review_lines(words, review, words.names(table))]
            )
            return Answer(ask.id, text=text, retries=present.retries(words, review.mistakes))
        if ask.about in (Topic.LOST, Topic.GAME_REVIEW):
            return Answer(ask.id, text=await self._losses(arbiter, session, ask))
        if ask.about is Topic.RETRY:
            return Answer(ask.id, text=await self._retry(arbiter, session, ask))
        if table.paused:
            raise Refusal("paused")
        if ask.about is Topic.HINT:
            if not table.hints:
                raise Refusal("lan.refusal.no_hints")
            hint = await arbiter.hint(session.person or "")
            return Answer(ask.id, choice=hint.choice, text=str(hint_line(words, hint, words.names(table))))
        plays = [play for play in game.plays if play.cards == ask.cards]
        return Answer(ask.id, plays=named(words, plays or [find_play(game, ask.cards)]))

    async def _losses(self, arbiter: Arbiter, session: Session, ask: Ask) -> str:
        """Of the game that the person is looking at, which after a rematch is the last."""
        words, person, table = session.connection.words, session.person or "", arbiter.export()
        table = table.last if table.last and table.game is None else table
        try:
            if ask.about is Topic.LOST:
                return "\n".join(lost_parts(words, await self._host.judging.of(table, ask.round, person)))
            review, names = await game_review(self._host, table.game_id, person)
        except StoreError:
            raise Refusal("coach.refusal.busy") from None
        return "\n\n".join(game_review_lines(words, review, names))

    async def _retry(self, arbiter: Arbiter, session: Session, ask: Ask) -> str:
        """Returns the id of the person's practice table."""
        table, rounds, person, site = (
            arbiter.view(session.person),
            arbiter.rounds(),
            session.person,
            session.connection.site,
        )
        if site.is_local:
            raise Refusal("practice.refusal.no_table_here")
        if not (person and table.own and table.game and 1 <= ask.round <= len(rounds)):
            raise Refusal("lan.refusal.no_round")
        situation = played_at(rounds, table.game, ask.round)
        exercise = from_round(rounds[ask.round - 1].round, situation, table.seat, ask.place)
        return (
            await practise(self._host, person, table.own.name, exercise, home=person, front=site.front)
        ).id


async def _talk(arbiter: Arbiter, session: Session, ask: Ask) -> None:
    company, person = session.connection.site.company, session.person
    if person is None or person not in arbiter.people.values():
        raise Refusal("not_seated")
    if company is None:
        raise Refusal("home.refusal.no_talk")
    if ask.about is Topic.SAY:
        await company.say(arbiter, person, ask.text, ask.id)
    else:
        await company.mute(arbiter, person, ask.about is Topic.MUTE)
