"""Renders the pictures of Telegram in docs/images, from a game that is played through the stand-in.

python -m benchmarks.bot_renderings
"""

import asyncio

from benchmarks.bot.pictures import save
from telegram_front.buttons import actions
from telegram_front.handlers.drafts import choice_of
from telegram_front.transport.places import person_of
from tests import simulated_time
from tests.telegram_front import tapping
from tests.telegram_front.fake_telegram import FakeTelegram
from tests.telegram_front.fake_telegram.phone import screen
from tichu_core.players.levels import decide
from tichu_core.rules.objection import checked

CASTS = {"en": ("Friday cards", "Ann", "Bob", "Chris"), "ko": ("금요일 티츄", "민준", "서연", "지호")}


def sensibly(arbiter, person):
    def choose(panel):
        game = arbiter.view(person_of(person.id)).game
        wanted = decide("normal", game, 0)
        for button in tapping.moves(panel):
            if checked(game, choice_of(actions.read_press(button.data).action)) == wanted:
                return button
        return tapping.moves(panel)[-1]

    return choose


async def screens(language):
    title, *names = CASTS[language]
    async with FakeTelegram() as telegram, tapping.serving(telegram, seed=5) as bot:
        me, *others = people = [telegram.person(name, language) for name in names]
        group = telegram.group(title, *people)
        await tapping.gather(people, group)
        await me.chat.until(lambda: tapping.turn(me))
        arbiter = await bot.host.table((await bot.host.tables())[0].id)
        playing = [asyncio.create_task(tapping.play(it, 4, choose=sensibly(arbiter, it))) for it in others]

        async def moment(is_right):
            def there():
                table, panel = arbiter.view(person_of(me.id)), tapping.turn(me)
                fresh = panel and actions.read_press(panel.buttons[-1].data).decision == table.decision
                return fresh and table.game.sheet and is_right(table.game)

            await tapping.play(me, 4, choose=sensibly(arbiter, me), until=there)
            await asyncio.sleep(7)
            return screen(me.chat)

        await moment(lambda game: True)
        summary = screen(group)
        follow = await moment(lambda game: len(game.trick) > 1 and len(game.plays) > 3 and not game.can_call)
        lead = await moment(lambda game: game.top is None and len(game.plays) > 12 and not game.can_call)
        for task in playing:
            task.cancel()
    return [follow, lead, summary]


if __name__ == "__main__":
    save({f"telegram-{language}.png": simulated_time.run(screens(language)) for language in CASTS})
