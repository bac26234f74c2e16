"""Thinking happens elsewhere, and a table gets a legal move whatever goes wrong there."""

import asyncio
import os
import subprocess
import sys
import time
from functools import partial

import pytest

from tests.tichu_core.players.rounds import played, views
from tichu_core.host import thinking
from tichu_core.host.thinking import QUEUE, Thinker
from tichu_core.host.workers import WorkerPool
from tichu_core.players.levels import NETWORK, decide
from tichu_core.records.situation import Situation
from tichu_core.records.writing import RoundRecord
from tichu_core.rules.choices import Wish
from tichu_core.rules.game import Rules
from tichu_core.rules.refusal import Refusal
from tichu_core.table.names import COMPUTER_NAMES

LEAD = next(seen for seen in views(1) if len(seen.plays) > 5)


@pytest.fixture
def thinker():
    thinker = Thinker(workers=1)
    yield thinker
    thinker.close()


def job_that(monkeypatch, *job):
    """Has the workers run this instead of a player."""
    monkeypatch.setattr(thinking, "partial", lambda *_: partial(*job))


async def test_strong_thinks_in_a_worker_and_its_seed_repeats(thinker):
    thought = asyncio.ensure_future(thinker.decide("strong", LEAD, 7))
    await asyncio.sleep(0)
    assert not thought.done()
    assert await thought == decide("strong", LEAD, 7)


@pytest.mark.parametrize(
    "job",
    [(int, "raises"), (Wish, 5), (str, "no choice at all"), (print,), (os._exit, 3)],
    ids=lambda job: job[0].__name__,
)
async def test_the_network_moves_for_a_player_that_fails(thinker, monkeypatch, caplog, job):
    job_that(monkeypatch, *job)
    assert await thinker.decide("strong", LEAD, 1) == decide(NETWORK, LEAD, 1)
    assert "network moves for strong" in caplog.text


async def test_the_network_moves_for_a_player_that_hangs(monkeypatch, caplog):
    thinker = Thinker(workers=1, patience=0.5)
    job_that(monkeypatch, time.sleep, 600)
    assert await thinker.decide("strong", LEAD, 1) == decide(NETWORK, LEAD, 1)
    assert "no answer within" in caplog.text
    thinker.close()


async def test_a_dead_worker_is_replaced(thinker, monkeypatch):
    job_that(monkeypatch, os._exit, 3)
    await thinker.decide("strong", LEAD, 1)
    job_that(monkeypatch, max, [LEAD.plays[-1]])
    assert await thinker.decide("strong", LEAD, 1) == LEAD.plays[-1] != decide(NETWORK, LEAD, 1)


async def test_the_network_moves_under_load(thinker, monkeypatch, caplog):
    job_that(monkeypatch, max, [LEAD.plays[-1]])
    choices = await asyncio.gather(*[thinker.decide("strong", LEAD, 1) for _ in range(QUEUE + 3)])
    assert choices == [LEAD.plays[-1]] * QUEUE + [decide(NETWORK, LEAD, 1)] * 3
    assert thinker.searches_skipped == 3
    await thinker.decide("strong", LEAD, 1, seconds=0)
    assert thinker.searches_skipped == 4 and caplog.text.count("too busy for the search of strong") == 1


async def test_a_move_that_is_overdue_starts_no_search(thinker, monkeypatch):
    jobs = []
    monkeypatch.setattr(WorkerPool, "run", lambda _, job: jobs.append(job))
    assert await thinker.decide("strong", LEAD, 1, seconds=0) == decide(NETWORK, LEAD, 1)
    assert jobs == []


async def test_a_move_does_not_wait_for_reviews_and_too_many_are_refused(thinker, monkeypatch):
    finished = played(1)[1].round
    job_that(monkeypatch, time.sleep, 600)
    reviews = [asyncio.ensure_future(thinker.review(finished, 0)) for _ in range(QUEUE)]
    await asyncio.sleep(0)
    with pytest.raises(Refusal, match="busy"):
        await thinker.review(finished, 0)
    job_that(monkeypatch, max, [LEAD.plays[-1]])
    assert await thinker.decide("strong", LEAD, 1) == LEAD.plays[-1]
    assert not any(review.done() for review in reviews)
    thinker.close()
    await asyncio.gather(*reviews, return_exceptions=True)


def test_a_job_may_print():
    pool = WorkerPool(1, 60)
    assert pool.submit(partial(print, "noise")).result() is None
    assert pool.submit(partial(abs, -2)).result() == 2
    pool.close()


def test_a_job_that_reads_standard_input_does_not_take_the_next_job():
    pool = WorkerPool(1, 60)
    assert pool.submit(partial(os.read, 0, 1)).result() == b""
    assert pool.submit(partial(abs, -2)).result() == 2
    pool.close()


def test_a_busy_worker_ends_when_its_parent_is_killed():
    code = """if True:
        import functools
        from tichu_core.host.workers import WorkerPool
        job = "import time; print('busy', flush=True); time.sleep(600)"
        WorkerPool(1, 600, quiet=False).submit(functools.partial(exec, job, {})).result()
    """
    with subprocess.Popen([sys.executable, "-c", code], stderr=subprocess.PIPE) as parent:
        assert parent.stderr.readline().strip() == b"busy"
        parent.kill()
        parent.communicate(timeout=60)  # the worker shares this pipe, which closes only when both are gone


async def test_a_thinker_makes_a_viewer_in_the_readers_language(thinker):
    end = played(1)[1]
    page = await thinker.viewer(
        "ko", [RoundRecord(COMPUTER_NAMES, end.round)], Situation(Rules(), (300, 0), end.sheet * 4)
    )
    assert '"title":"5' in page
    assert '<html lang="ko">' in page
    assert "호랑이" in page
    assert '"totals":[300,0]' in page
