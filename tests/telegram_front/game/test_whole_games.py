import asyncio
import io
import re
from collections import Counter
from random import Random

from telegram_front.buttons import actions
from telegram_front.transport.places import person_of
from tests.dealing import deal, dealer
from tests.telegram_front.fake_telegram import FakeTelegram
from tests.telegram_front.game.harness import BotHarness, ranks
from tests.telegram_front.tapping import ASKED, gather, is_over, play
from tichu_core.records.notation import RANK_SIGNS
from tichu_core.records.replay import replay
from tichu_core.rules.cards import DOG, DRAGON, MAH_JONG, PHOENIX, rank_of, spread
from tichu_core.rules.cards import gather as mask

SUITS = re.compile("[🟢⚔🟦⭐]")
SPECIALS = {DOG: "🐶", MAH_JONG: "🐦", PHOENIX: "🔥", DRAGON: "🐉"}


def replayed_totals(message):
    rounds = list(replay(io.StringIO(message.document[1].decode())))
    assert all(it.round.tally.score == it.recorded for it in rounds)
    return tuple(sum(it.recorded[team] for it in rounds) for team in (0, 1))


class Spy:
    """Holds each message, as it arrives, against the cards that its reader has really been dealt or given."""

    def __init__(self, host):
        self.held, self.checked, self.leaks = {}, 0, []
        host.subscribe(self._note)

    def _note(self, change):
        for person in change.arbiter.people.values():
            if game := change.arbiter.view(person).game:
                self.held[person] = [*self.held.get(person, ())[-8:], game.hand]

    def follow(self, chat):
        chat.listeners.append(lambda entry: entry.action == "delete" or self._check(chat, entry.message))

    def _check(self, chat, message):
        self.checked += 1
        hands = self.held.get(person_of(chat.id), [0])
        if any(SUITS.match(line) for line in message.text.splitlines()):
            shown = Counter(ranks(message).split())
            if all(
                shown != Counter(SPECIALS.get(it) or RANK_SIGNS[rank_of(it)] for it in spread(hand))
                for hand in hands
            ):
                self.leaks.append(message)
        for button in message.buttons:
            match button.data and actions.read_press(button.data).action:
                case actions.Play(cards):
                    pass
                case actions.Put(shown, card):
                    cards = mask([*shown.cards, card])
                case _:
                    continue
            if all(cards & ~hand for hand in hands):
                self.leaks.append(message)


async def test_one_person_finishes_a_game_by_taps(harness):
    ann = harness.ann
    ann.say("/play 300")
    await play(ann)
    await harness.quiet()
    totals = (await harness.table()).game.totals
    assert max(totals) >= 300 and f"{max(totals)} to {min(totals)}" in ann.chat.last.text
    assert [it for it in ann.chat.from_bot if not it.photo] == [ann.chat.last]
    assert replayed_totals(await harness.say(ann, "/record")) == totals
    await harness.tap(ann, "Rematch")
    assert ann.chat.saying("Round 1 ·").button("No call")


async def test_four_people_finish_from_a_group_while_two_other_tables_run(harness):
    telegram, spy = harness.telegram, Spy(harness.host)
    solo, *pair = (telegram.person(name, "ko") for name in ("민준", "서연", "지호"))
    other, fan = telegram.group("모임", *pair), telegram.person("Fan")
    for chat in telegram.chats.values():
        spy.follow(chat)
    await gather(harness.people, harness.group, 100)
    fan.say(f"/watch {(await harness.table()).code}")
    await gather(pair, other, 100)
    solo.say("/play 100")
    await asyncio.gather(*(play(person, 1.5) for person in (*harness.people, *pair, solo)))
    await harness.quiet()
    for person, chat in ((harness.ann, harness.group), (pair[0], other), (solo, solo.chat)):
        assert "🏆" in chat.last.text
        assert (
            replayed_totals(await harness.say(person, "/record", chat))
            == (await harness.table(person)).game.totals
        )
    assert "🏆" in fan.chat.last.text
    assert spy.checked > 500 and not spy.leaks


async def test_no_chat_changes_with_the_cards_that_are_hidden_from_it():
    south = "ma g2 g3 s4 b5 r6 g7 s8 b9 r10 gj sq bk ra"

    async def seen(seed):
        async with FakeTelegram() as telegram:
            harness, start = BotHarness(telegram), telegram.now()
            await harness.start(dealer=dealer(deal(south, seed=seed)))
            await harness.game()
            for person in harness.people:
                await harness.tap(person, "No call")
            for person in harness.people[1:]:
                await harness.tap(person, "Give these")
            await harness.stop()
        return [
            [
                (
                    round(it.time - start, 2),
                    re.sub(r"(?<=#ticket=)[\w-]+", lambda it: str(len(it[0])), it.message.html),
                    it.message.keyboard,
                )
                for it in chat.log
            ]
            for chat in (harness.ann.chat, harness.group, harness.bob.chat)
        ]

    (ann, group, bob), (ann_again, group_again, bob_again) = await seen(1), await seen(2)
    assert ann == ann_again and group == group_again and bob != bob_again


async def test_a_game_survives_a_player_who_taps_every_button(harness):
    ann, chance = harness.ann, Random(4)
    ann.say("/play 100")
    await harness.quiet()
    offered = []
    while not is_over(ann):
        live = next(it for it in reversed(ann.chat.from_bot) if len(it.keyboard) > 1)
        offered.append(live)
        message = chance.choice(offered[-6:]) if chance.random() < 0.2 else live
        buttons = [
            it for it in message.buttons if it.data and "strong" not in it.text and "Hint" not in it.text
        ]
        moving = [it for it in buttons if it.style] if ASKED in message.text and chance.random() < 0.5 else []
        await ann.tap(message, chance.choice(moving or buttons))
        await asyncio.sleep(1.5)
    assert len(offered) > 40
    assert replayed_totals(await harness.say(ann, "/record")) == (await harness.table()).game.totals
