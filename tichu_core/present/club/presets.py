"""The three usual ways for a club to play, which stand in front of the form with every option."""

from typing import Any

from msgspec.structs import replace

from tichu_core.club import commands as do
from tichu_core.present.club.offers import Offer, Offers, offer
from tichu_core.table.options import TIMERS, Options
from tichu_core.text import Words

# Each leaves the club's house rules alone: the Phoenix, hints, spectators and the computers' level.
PRESETS: dict[do.Preset, dict[str, Any]] = {
    "evening": {"target": 1000, "rounds": 4, **TIMERS["quick"]},
    "full": {"target": 1000, "rounds": 0, **TIMERS["live"]},
    "days": {"target": 500, "rounds": 0, **TIMERS["slow"]},
}


def applied(options: Options, preset: do.Preset) -> Options:
    return replace(options, **PRESETS[preset])


def offers(words: Words, options: Options) -> Offers:
    choices = [
        Offer(
            "which", words.text(f"club.preset.{it}"), do.SetPreset(it), chosen=applied(options, it) == options
        )
        for it in PRESETS
    ]
    return [choices, [offer(words, "all_options", do.ShowOptions("club", "")), offer(words, "done")]]
