import asyncio

from tests.telegram_front.stand_in import StandIn
from tests.telegram_front.tapping import gather, play, serving


async def test_one_person_finishes_a_game_by_taps():
    async with StandIn(latency=0.15) as telegram, serving(telegram):
        ann = telegram.person("Ann")
        ann.say("/play 200")
        await play(ann)
        assert ann.chat.saying("🏆")
        assert not telegram.mistakes and not telegram.too_fast


async def test_four_people_finish_a_game_from_a_group():
    async with StandIn(latency=0.15) as telegram, serving(telegram):
        people = [telegram.person(name, "ko") for name in "가나다라"]
        group = telegram.group("Club", *people)
        await gather(people, group, 100)
        await asyncio.gather(*map(play, people))
        await group.until(lambda: group.saying("🏆"))
        assert not telegram.mistakes and not telegram.too_fast
