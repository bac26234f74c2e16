"""Carries out the taps on a tournament's buttons, and `/result`."""

import asyncio
from random import Random

from msgspec.structs import replace

from tichu_core.club import results
from tichu_core.club import tournament as rules
from tichu_core.club.tournament import Tournament
from tichu_core.rules.refusal import Refusal
from tichu_core.store import ratings

from ..chats import Chats
from ..handlers.actor import Actor
from ..handlers.taps import Answer
from ..render.words import typed_words
from ..transport import Content
from . import access, actions
from .messages import Messages
from .render import tournament_menus as menus
from .tournaments import Tournaments
from .wording import say, toast


class TournamentTaps:
    """Each method raises `Refusal`."""

    def __init__(self, chats: Chats, messages: Messages, tournaments: Tournaments) -> None:
        self._chats, self._messages, self._tournaments, self._host = chats, messages, tournaments, chats.host

    async def result(self, actor: Actor, text: str) -> None:
        """A result that is odd, or that replaces another or a game in play, is asked about first."""
        await access.require_admin(self._chats, actor)
        if (found := self._tournaments.saved.states.get(actor.home)) is None or not found.round:
            raise Refusal("club.refusal.no_tournament")
        number, score = results.read_result(text, typed_words("points_words", "result_words"))
        async with self._tournaments.changing(actor, found.id) as it:
            match, doubt = it.match(number), results.doubt(score, it.options)
            entered = rules.enter(it, number, score)
            if match.result == entered.match(number).result:
                content = menus.entered(actor.words, it, match)
            elif doubt or match.result or match.playing:
                content = menus.result_question(actor.words, it, match, score, doubt)
            else:
                await self._tournaments.save(entered)
                content = menus.entered(actor.words, entered, entered.match(number))
        self._chats.say(actor.place, content, f"result {number}")

    async def tap(self, actor: Actor, action: actions.OnTournament) -> Answer:
        if isinstance(action, actions.ByOrganiser):
            await access.require_admin(self._chats, actor)
        elif actor.private and not isinstance(action, actions.Ready):
            raise Refusal("club.refusal.unknown_button")
        async with self._tournaments.changing(actor, action.id) as it:
            if isinstance(action, actions.ByOrganiser):
                await self._organise(actor, it, action)
                return Answer()
            key = await self._take_part(actor, it, action)
        if isinstance(action, actions.SignUp | actions.Partner | actions.Ready):
            return await access.confirmation(self._chats, actor, key)
        return Answer(key and toast(actor.own_words, key))

    async def _take_part(
        self,
        actor: Actor,
        it: Tournament,
        action: actions.OnSignUps | actions.Ready | actions.Standings | actions.Withdraw,
    ) -> str:
        """Returns the key of the toast."""
        save = self._tournaments.save
        match action:
            case actions.Standings():
                self._tournaments.send_standings(it, actor.home)
            case actions.Ready():
                await save(it := rules.check_in(it, actor.person, self._host.now()))
                begun = any(m.playing and it.entrant_of(actor.person) in m.entrants for m in it.undecided)
                return "dealing" if begun else "ready"
            case actions.Withdraw(_, entrant, sure):
                await self._withdraw(actor, it, entrant, sure)
            case _:
                self._tournaments.unstarted(actor, it.id)
                entered, key = access.signed_up(it.signups, actor, action, it.most_people)
                await save(replace(it, signups=entered))
                return key
        return ""

    async def _withdraw(self, actor: Actor, it: Tournament, entrant: int | None, sure: bool) -> None:
        anew, entrant = entrant is None, it.entrant_of(actor.person) if entrant is None else entrant
        if it.over or entrant >= len(it.entrants) or entrant in it.withdrawn:
            raise Refusal("club.refusal.tournament_over" if it.over else "club.refusal.withdrawn")
        if all(member.person != actor.person for member in it.entrants[entrant]):
            await access.require_admin(self._chats, actor)
        if sure:
            await self._tournaments.save(rules.withdraw(it, entrant))
        self._messages.reply(actor, menus.withdrawal(actor.words, it, entrant, sure, actor.user), anew)

    async def _organise(self, actor: Actor, it: Tournament, action: actions.ByOrganiser) -> None:
        words, save, reply = actor.words, self._tournaments.save, self._messages.reply
        match action:
            case actions.Organise(_, "withdraw"):
                reply(actor, menus.entrants(words, it))
            case actions.Organise(anew=anew):
                reply(actor, menus.main(words, it), anew)
            case actions.SetFormat() | actions.SetSchedule() | actions.SetRounds():
                await save(it := _set(self._tournaments.unstarted(actor, it.id), action))
                reply(actor, menus.main(words, it))
            case actions.NextRound(_, after):
                if after != it.round or it.stopped:
                    raise Refusal("club.refusal.done_already")
                await save(await self._next_round(it))
            case actions.End(sure=False):
                reply(actor, menus.end_question(words, it))
            case actions.End():
                await save(it if it.over else replace(it, stopped=True))
                self._messages.dismiss(actor)
            case actions.ManageMatch(_, number):
                reply(actor, menus.match(words, it, it.match(number)))
            case actions.Decide() | actions.Enter():
                await save(it := self._decided(it, action))
                reply(actor, self._outcome(actor, it, action))

    async def _next_round(self, it: Tournament) -> Tournament:
        """Drawn off the event loop, since a large field takes a good part of a second."""
        chance, now = Random(self._host.chance.getrandbits(64)), self._host.now()
        if it.round:
            return await asyncio.to_thread(rules.next_round, it, chance, now)
        points = await self._host.store.long_read(ratings.points_by_person, it.club)
        return await asyncio.to_thread(rules.start, it, points, chance, now)

    def _decided(self, it: Tournament, action: actions.Decide | actions.Enter) -> Tournament:
        if action.edits != it.match(action.number).edits:
            raise Refusal("club.refusal.changed")
        if isinstance(action, actions.Enter):
            return rules.enter(it, action.number, action.score)
        if action.how == "undo":
            return rules.undo(it, action.number, self._host.now())
        after = (rules.begin_anyway if action.how == "begin" else rules.no_show)(it, action.number)
        if action.how == "no_show" and after.match(action.number).result is None:
            raise Refusal("club.refusal.all_came")
        return after

    def _outcome(self, actor: Actor, it: Tournament, action: actions.Decide | actions.Enter) -> Content:
        match = it.match(action.number)
        if isinstance(action, actions.Enter) or action.how == "no_show":
            return menus.entered(actor.words, it, match)
        key = "undone" if action.how == "undo" else "begun"
        return Content(say(actor.words, f"result.{key}", match=menus.line(actor.words, it, match)))


def _set(it: Tournament, action: actions.SetFormat | actions.SetSchedule | actions.SetRounds) -> Tournament:
    match action:
        case actions.SetFormat(_, format):
            return replace(it, format=format)
        case actions.SetSchedule(_, schedule):
            return replace(it, schedule=schedule)
        case actions.SetRounds(_, rounds):
            return replace(it, rounds=rounds)
