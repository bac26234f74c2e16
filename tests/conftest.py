"""Async tests run on simulated time, unless they are marked `real_time`."""

import asyncio

from hypothesis import settings

from tests.simulated_time import SimulatedLoop

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_asyncio_loop_factories(config, item):
    if item.get_closest_marker("real_time"):
        return {"real": asyncio.new_event_loop}
    return {"simulated": SimulatedLoop}
