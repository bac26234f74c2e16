"""The layout check of one screen at the three smallest sizes."""

import os
from pathlib import Path

from tests.lan_node.page.faults import FAULTS
from tests.lan_node.page.gallery import SIZES


async def faults_on_small_phones(phone, screen):
    faults = {}
    for width, height in (SIZES[2], SIZES[1], SIZES[0]):
        await phone.page.set_viewport_size({"width": width, "height": height})
        if found := await phone.page.evaluate(FAULTS):
            faults[screen, width, height] = found
        if directory := os.environ.get("PICTURES"):
            await phone.page.screenshot(path=Path(directory, f"{screen}-{width}x{height}.png"))
    return faults
