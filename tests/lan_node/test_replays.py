import asyncio

from tests.lan_node.harness import CODE, hosted
from tichu_core.rules.refusal import Refusal
from tichu_core.table import commands as do
from tichu_core.table.options import Level


async def test_only_a_finished_round_is_replayed_and_its_viewer_is_made_once_for_all(monkeypatch):
    made, busy = [], [True]

    async def viewer(_, language, rounds, situation):
        await asyncio.sleep(1)
        if busy and busy.pop():
            raise Refusal("coach.refusal.busy")
        made.append((rounds, situation.totals, situation.sheet))
        return f"viewer in {language}"

    monkeypatch.setattr("tichu_core.host.thinking.Thinker.viewer", viewer)
    async with hosted(level=Level.EASY, target=10_000, rounds=2) as table:
        one, two = [await table.hello(code=CODE, language="ko") for _ in range(2)]
        assert (await one.ask("replay", round=1))["code"] == "lan.refusal.no_round"
        await table.arbiter.order(do.Begin())
        await one.until(lambda: one.view["status"] == "over")
        rounds = table.arbiter.rounds()
        for number in (0, len(rounds) + 1):
            assert (await one.ask("replay", round=number))["code"] == "lan.refusal.no_round"
        assert (await one.ask("replay", round=2))["code"] == "coach.refusal.busy"
        answers = await asyncio.gather(*(it.ask("replay", round=2) for it in (one, two)))
        assert [it["text"] for it in answers] == ["viewer in ko"] * 2
        first = rounds[0].round.tally
        assert made == [([rounds[1]], first.score, (first,))]
