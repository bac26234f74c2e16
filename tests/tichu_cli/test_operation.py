import asyncio
import re
import socket
from argparse import Namespace

import aiohttp
import pytest

from tests.tables import play_out, seated
from tichu_cli.bot.operation import operated
from tichu_cli.process.running import Failure
from tichu_core.host.host import Host
from tichu_core.store.database import StoreError, StoreLost
from tichu_core.table.options import Level


def failing(error):
    def transact(work, *, writing):
        raise error

    return transact


async def get(port, path):
    async with aiohttp.ClientSession() as session, session.get(f"http://127.0.0.1:{port}{path}") as answer:
        return answer.status, await answer.text()


async def test_health_follows_the_store_and_metrics_count_the_tables(unused_tcp_port, monkeypatch):
    settings = Namespace(metrics=("127.0.0.1", unused_tcp_port), keep_days=365)
    async with Host.open(None, "telegram") as host, operated(host, settings):
        await seated(host, "ann")
        host.set_reachable("telegram", False)
        assert await get(unused_tcp_port, "/health") == (200, '{"store": "ok", "unreachable": ["telegram"]}')
        metrics = (await get(unused_tcp_port, "/metrics"))[1]
        assert 'tichu_tables{status="playing"} 1.0' in metrics
        assert 'tichu_events_total{event="began"}' in metrics
        assert 'tichu_rounds_to_judge{kind="daily"} 0.0' in metrics
        await play_out(await seated(host, "bo", rounds=1, level=Level.EASY))
        assert 'tichu_rounds_to_judge{kind="other"} 1.0' in (await get(unused_tcp_port, "/metrics"))[1]
        before = float(re.search(r"^tichu_searches_skipped_total (.*)", metrics, re.MULTILINE)[1])
        host.thinker.searches_skipped = 3
        for _ in range(2):
            assert f"tichu_searches_skipped_total {before + 3}" in (await get(unused_tcp_port, "/metrics"))[1]
        with monkeypatch.context() as patch:
            patch.setattr(host.store.database, "transact", failing(StoreError("The disk is gone.")))
            await asyncio.sleep(5)
            assert (await get(unused_tcp_port, "/health"))[0] == 503
        await asyncio.sleep(5)
        assert (await get(unused_tcp_port, "/health"))[0] == 200


async def test_losing_the_store_to_a_standby_stops_the_bot(monkeypatch):
    async with Host.open(None, "telegram") as host:
        monkeypatch.setattr(host.store.database, "transact", failing(StoreLost("Taken over.")))
        with pytest.raises(StoreLost):
            async with operated(host, Namespace(metrics=(), keep_days=365)):
                await asyncio.sleep(60)


async def test_a_metrics_port_that_was_asked_for_and_is_in_use_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        async with Host.open(None, "telegram") as host:
            with pytest.raises(Failure, match=r"in use.*--metrics"):
                async with operated(host, Namespace(metrics=taken.getsockname(), keep_days=365)):
                    pass


async def test_with_the_database_away_health_and_metrics_answer_at_once(unused_tcp_port, postgres):
    settings = Namespace(metrics=("127.0.0.1", unused_tcp_port), keep_days=365)
    async with Host.open(postgres.new_database(), "telegram") as host, operated(host, settings):
        postgres.stop()
        try:
            await asyncio.sleep(3)
            start = host.now()
            assert (await get(unused_tcp_port, "/health"))[0] == 503
            assert (await get(unused_tcp_port, "/metrics"))[0] == 200
            assert host.now() - start < 2
        finally:
            postgres.start()
        await asyncio.sleep(5)
        assert (await get(unused_tcp_port, "/health"))[0] == 200
