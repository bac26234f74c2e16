"""Log lines wait until the screen is gone."""

import asyncio
import logging
from functools import partial

from tests.tables import seated
from tests.tichu_cli.terminal.harness import hosted
from tichu_cli.terminal.app import application, run
from tichu_core.host.client import LocalClient
from tichu_core.text import Words


async def test_what_is_logged_under_the_screen_is_printed_after_it(caplog):
    async with hosted() as host:
        app = await application(
            LocalClient(host, await seated(host, "ann"), "ann"), Words("en"), "", None, ""
        )
        app.run_async = partial(app.run_async, headless=True)
        running = asyncio.create_task(run(app))
        await asyncio.sleep(1)
        logging.getLogger("tichu_core").warning("The disk is full.")
        assert not caplog.messages
        app.exit()
        await running
        assert caplog.messages == ["The disk is full."]
