import logging

import pytest

from tests.telegram_front.fake_telegram import FakeTelegram
from tests.telegram_front.home.harness import AppHarness


@pytest.fixture
async def app(caplog, tmp_path):
    async with (
        FakeTelegram(latency=0.05) as telegram,
        AppHarness.serving(telegram, tmp_path / "data") as harness,
    ):
        yield harness
    assert not telegram.mistakes and not telegram.too_fast
    faults = [it for it in caplog.get_records("call") if it.levelno >= logging.ERROR and it.exc_info]
    assert not faults, faults[0].exc_info
