"""The flags that several commands share."""

import argparse
import getpass
import math
import os
import re
from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace
from platformdirs import user_data_path

from tichu_core.records.numbers import read_number
from tichu_core.rules.game import MAX_ROUNDS, MAX_TARGET
from tichu_core.rules.refusal import Refusal
from tichu_core.table.names import clean_name
from tichu_core.table.options import Level, Options, Timer

_TIMERS: dict[str, dict[str, object]] = {
    "none": {"timer": Timer.NONE},
    "30s": {"timer": Timer.LIVE, "turn_seconds": 30},
    "1m": {"timer": Timer.LIVE, "turn_seconds": 60},
    "2m": {"timer": Timer.LIVE, "turn_seconds": 120},
    "1d": {"timer": Timer.SLOW},
}


def whole_number(low: int, high: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        number = read_number(re.sub("[,_]", "", text))
        if number is None or not low <= number <= high:
            raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from {low:,} to {high:,}")
        return number

    return read


def one_of(*allowed: str) -> Callable[[str], str]:
    def read(text: str) -> str:
        if text.strip().lower() not in allowed:
            raise argparse.ArgumentTypeError(f"{text!r} is not one of {', '.join(allowed)}")
        return text.strip().lower()

    return read


def add_data(parser: argparse.ArgumentParser, *, database: bool = False) -> None:
    parser.add_argument(
        "--data",
        type=lambda text: Path(text).expanduser(),
        default=user_data_path("tichu", appauthor=False),
        metavar="DIR",
        help="where games are kept (default: %(default)s)",
    )
    if database:
        parser.add_argument("--database", metavar="URL", help="keep them in PostgreSQL instead")


def store_place(args: argparse.Namespace) -> Path | str:
    """What to give `Host.open` or `Store.open`."""
    place: Path | str = getattr(args, "database", None) or args.data
    return place


def add_pace(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--pace", type=_pace, default=1.0, metavar="X", help="scales the pauses; 0 removes them"
    )


def add_game(parser: argparse.ArgumentParser) -> None:
    """Each of these is None where it is not given."""
    parser.add_argument("--target", type=whole_number(1, MAX_TARGET), metavar="N", help="default: 1000")
    levels = [level.value for level in Level]
    parser.add_argument(
        "--level", type=one_of(*levels), metavar="|".join(levels), help=f"default: {Options().level}"
    )
    parser.add_argument(
        "--rounds", type=whole_number(0, MAX_ROUNDS), metavar="N", help="end after N rounds at the latest"
    )
    parser.add_argument("--timer", type=one_of(*_TIMERS), metavar="|".join(_TIMERS), help="for each turn")


def game_options(args: argparse.Namespace, options: Options) -> Options:
    """The options with the flags of `add_game` applied."""
    given = {"target": args.target, "level": args.level and Level(args.level), "rounds": args.rounds}
    options = replace(options, **{name: value for name, value in given.items() if value is not None})
    return replace(options, **_TIMERS[args.timer]) if args.timer else options


def add_seat(parser: argparse.ArgumentParser) -> None:
    """The flags of a command that takes a seat."""
    add_name(parser)
    parser.add_argument("--auto", action="store_true", help="a computer plays this seat, with no screen")
    add_record(parser)
    add_json(parser)


def add_name(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--name", type=_name, default=_login(), help="yours (default: %(default)s)")


def add_record(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--record", type=writable, metavar="FILE", help="write the game as .tch")


def add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object a line")


def _pace(text: str) -> float:
    try:
        pace = float(text)
    except ValueError:
        pace = math.nan
    if not 0 <= pace <= 100:
        raise argparse.ArgumentTypeError(f"{text!r} is not a number from 0 to 100")
    return pace


def _name(text: str) -> str:
    try:
        return clean_name(text)
    except Refusal:
        raise argparse.ArgumentTypeError("a name needs at least one character") from None


def _login() -> str:
    try:
        return getpass.getuser()
    except (OSError, KeyError):
        return "Player"


def writable(text: str) -> Path:
    """Checked now, for the end of a game is too late to find out."""
    path = Path(text).expanduser()
    if path.is_dir() or not os.access(path if path.exists() else path.parent, os.W_OK):
        raise argparse.ArgumentTypeError(f"cannot write {text!r}")
    return path
