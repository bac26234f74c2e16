"""Finds the catalogues: a directory for each language, with a TOML file for each area of the program."""

import locale
import os
import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

_ROOT = Path(__file__).with_name("catalogues")

LANGUAGES = tuple(sorted(path.name for path in _ROOT.iterdir() if path.is_dir()))
# A phrase is written once. Where English has "@core.pass", every language uses its own `core.pass`.
_REFERENCE = re.compile(r"@(\w+)\.([\w.]+)")
WRITTEN_AS = {"gsw": "de"}  # phones offer Swiss German, whose speakers read German


@cache
def catalogue(language: str, area: str) -> dict[str, str]:
    """One area's templates, by dotted key. A key that the language lacks is in English."""
    templates = _read("en", area) | translated(language, area)
    for key, text in templates.items():
        if same := _REFERENCE.fullmatch(text):
            templates[key] = translated(language, same[1]).get(same[2]) or translated("en", same[1])[same[2]]
    return templates


@cache
def translated(language: str, area: str) -> dict[str, str]:
    """The templates that the language itself has."""
    return {key: text for key, text in _read(language, area).items() if not _REFERENCE.fullmatch(text)}


def language_of(tag: str | None) -> str:
    """Our language for a tag such as `de-CH`, `ko_KR.UTF-8` or `Korean_Korea`; English if we have none."""
    tag = (tag or "").lower().replace("-", "_").partition(".")[0].partition("_")[0]
    tag = WRITTEN_AS.get(tag) or locale.normalize(tag).partition("_")[0]
    return tag if tag in LANGUAGES else "en"


def system_language() -> str:
    named = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    return language_of((next(filter(None, named), None) or locale.getlocale()[0] or "").partition(":")[0])


@cache
def _read(language: str, area: str) -> dict[str, str]:
    path = _ROOT / language / f"{area}.toml"
    return _flat(tomllib.loads(path.read_text("utf-8")), "") if path.exists() else {}


def _flat(section: dict[str, Any], prefix: str) -> dict[str, str]:
    flat: dict[str, str] = {}
    for key, value in section.items():
        flat |= _flat(value, f"{prefix}{key}.") if isinstance(value, dict) else {prefix + key: value}
    return flat
