"""Every screen, with the worst names, in its most crowded state, at each size."""

import os
from pathlib import Path

import pytest

from tests.lan_node.page.faults import FAULTS, LANGUAGE, NAMES
from tests.lan_node.page.gallery import SIZES, tour
from tests.lan_node.page.phone import chromium
from tests.lan_node.page.scene import staged

pytestmark = pytest.mark.real_time

NEWEST_ROUND_SHOWS = """() => {
  const row = document.querySelector(".latest tbody").lastChild.getBoundingClientRect();
  const list = document.querySelector(".latest").getBoundingClientRect();
  return row.top >= list.top && row.bottom <= Math.min(list.bottom, innerHeight);
}"""


@pytest.mark.timeout(600)
async def test_nothing_overlaps_and_every_target_takes_a_finger():
    faults = {}

    async def look(phone, screen):
        for width, height in (*SIZES[1:], SIZES[0]):  # it ends upright, for the next taps
            await phone.page.set_viewport_size({"width": width, "height": height})
            if found := await phone.page.evaluate(FAULTS):
                faults[screen, width, height] = found
                if directory := os.environ.get("PICTURES"):
                    await phone.page.screenshot(path=Path(directory, f"{screen}-{width}x{height}.png"))
            if screen == "shared-long":
                assert await phone.page.evaluate(NEWEST_ROUND_SHOWS)
        if screen == "lobby":
            await phone.sees(NAMES[0])

    async with chromium() as browser, staged(browser, target=10_000, rounds=14) as scene:
        await tour(scene, look, NAMES, language=LANGUAGE)
    assert not faults, "\n".join(f"{where}: {found}" for where, found in faults.items())


async def test_the_check_notices_a_button_that_is_covered_or_small():
    async with chromium() as browser, staged(browser) as scene:
        page = (await scene.seated()).page
        await page.evaluate(
            "document.querySelector('[name=begin]').style.cssText = 'position: fixed; inset: 0 0 auto'"
        )
        await page.evaluate(
            "document.querySelector('[name=shuffle]').style.cssText = 'min-height: 0; height: 40px'"
        )
        assert {"menu.title and begin overlap", "shuffle is under 44 px"} <= set(await page.evaluate(FAULTS))
