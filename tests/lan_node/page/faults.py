"""What is wrong with the page as it is drawn, and the names and language in which most would be."""

import os
from pathlib import Path

from tichu_core.text import LANGUAGES, catalogue

NAMES = (
    "<img src=x onerror=f()>",
    "W" * 24,
    "🐉👩‍👩‍👧{name}" + "뷁" * 12,
    "\x1b[31mمرحبا Z" + "\u0336\u0489" * 6,
)
LETTERS = {
    it: sum(len(text) for area in ("core", "present", "web") for text in catalogue(it, area).values())
    for it in LANGUAGES
}
LANGUAGE = os.environ.get("LAYOUT_LANGUAGE") or max(LETTERS, key=LETTERS.get)


def _script(name):
    return Path(__file__).with_name(name).read_text("utf-8").partition("\n\n")[2]


FAULTS = f"""async () => [
  ...await ({_script("layout_faults.js")})(),
  ...({_script("contrast_faults.js")})(),
]"""
