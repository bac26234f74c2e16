"""The form of a table's options, and the few words that sum them up."""

from functools import lru_cache
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from tichu_core.rules.game import MAX_ROUNDS, MAX_TARGET, ROUNDS, TARGETS
from tichu_core.table.commands import Configure
from tichu_core.table.options import TIMERS, Level, Options
from tichu_core.table.source import Kind
from tichu_core.table.state import Status
from tichu_core.table.view import TableView
from tichu_core.text import Words


class OptionValue(Struct, frozen=True):
    label: str
    chosen: bool
    request: Configure


class OptionField(Struct, frozen=True, omit_defaults=True):
    name: str
    label: str
    shown: str  # the present value
    values: tuple[OptionValue, ...]
    editable: bool = False
    switch: bool = False  # its two values are off and on
    most: int = 0  # if not 0, any number from 1 to this may be typed for the option of this name
    company: bool = False  # of no use where nobody else can come to the table


class _Option(NamedTuple):
    """Its words are the catalogue's `option.NAME` section."""

    name: str
    values: dict[str, dict[str, Any]]  # what each value sets, by the key of its label
    always_summed_up: bool = False  # and not only where it differs from the default
    most: int = 0
    company: bool = False


def _among(name: str, *values: object) -> dict[str, dict[str, Any]]:
    return {str(value).lower(): {name: value} for value in values}


_FORM = (
    _Option("target", _among("target", *TARGETS), always_summed_up=True, most=MAX_TARGET),
    _Option("rounds", _among("rounds", *ROUNDS), most=MAX_ROUNDS),
    _Option("level", _among("level", *Level), always_summed_up=True),
    _Option("timer", TIMERS, always_summed_up=True),
    _Option("high_phoenix", _among("high_phoenix", False, True)),
    _Option("watchers", _among("watchers", False, True), company=True),
    _Option("hints", _among("hints", False, True), company=True),
)


def options_form(words: Words, table: TableView) -> tuple[OptionField, ...]:
    manages = table.manages and not table.closed
    return tuple(
        replace(field, editable=manages and all(_may_set(table, it.request.options) for it in field.values))
        for field in _fields(words, table.options)
    )


@lru_cache(maxsize=256)  # every update of the opener's page has them
def _fields(words: Words, options: Options) -> tuple[OptionField, ...]:
    fields = []
    for option in _FORM:
        requests = {key: Configure.of(options, **sets) for key, sets in option.values.items()}
        present = options.settings()[option.name]
        values = tuple(
            OptionValue(words.setting(option.name, key), key == present, request)
            for key, request in requests.items()
        )
        fields.append(
            OptionField(
                option.name,
                words.text(f"present.option.{option.name}.label"),
                words.setting(option.name, present),
                values,
                switch=[it.label for it in values] == [words.text(f"present.{it}") for it in ("off", "on")],
                most=option.most,
                company=option.company,
            )
        )
    return tuple(fields)


@lru_cache(maxsize=256)  # every update of a page has it
def options_summary(words: Words, options: Options) -> tuple[str, ...]:
    return tuple(
        words.text(f"present.option.{option.name}.summary", value=words.setting(option.name, key))
        for option in _FORM
        if (key := options.settings()[option.name]) != Options().settings()[option.name]
        or option.always_summed_up
    )


def table_summary(words: Words, table: TableView) -> tuple[str, ...]:
    """Set deals have a target only to keep the game going for all of them."""
    if table.kind is Kind.DAILY:
        return (words.text("daily.about"),)
    summary = options_summary(words, replace(table.options, rounds=0) if table.deals else table.options)
    return (words.text("duplicate.goal", deals=table.deals), *summary[1:]) if table.deals else summary


def _may_set(table: TableView, options: Options) -> bool:
    if table.game is None or table.status is not Status.PLAYING:
        return True
    return not table.options.refusal_in_play(options, table.counts and bool(table.game.sheet))
