"""`tichu practice`: playing on from a position, or from a moment in a record."""

import argparse
import re

from tichu_cli.process import flags
from tichu_cli.process.running import Failure
from tichu_cli.records.faults import fault_line
from tichu_cli.records.players import seats_named
from tichu_cli.terminal import require_terminal
from tichu_core.coach.retry import from_position, from_round, trick_places
from tichu_core.host.host import Host
from tichu_core.records.position_notation import SEAT_LETTERS, read_position, write_position
from tichu_core.records.replay import BadRecord, Replayed, records
from tichu_core.table.exercise import Exercise

_POSITION = re.compile(r"\s*\w{8,}\+\w+/")


def configure(parser: argparse.ArgumentParser) -> None:
    number = flags.whole_number(1, 10**9)
    parser.add_argument("source", metavar="FILE or POSITION", help="a record, or a position in quotes")
    parser.add_argument("--round", type=number, metavar="N", help="counted through the file (default: 1)")
    parser.add_argument("--trick", type=number, metavar="N", help="from its start (default: from the deal)")
    parser.add_argument("--player", metavar="NAME or SEAT", help="whose cards (default: whoever is on turn)")
    parser.add_argument("--print", action="store_true", help="print the position, and exit")
    flags.add_pace(parser)
    flags.add_name(parser)


async def run(args: argparse.Namespace) -> None:
    exercise = _of_position(args) if _POSITION.match(args.source) else _of_record(args)
    if args.print:
        print(write_position(exercise.start))
        return
    require_terminal(args)
    from tichu_cli.terminal.practice import show_practice  # loads Textual

    async with Host.open(None, "practice", pace=args.pace) as host:
        await show_practice(host, args.words, args.name, exercise)


def _of_position(args: argparse.Namespace) -> Exercise:
    if args.round or args.trick:
        args.error("--round and --trick need a record, not a position")
    return from_position(read_position(args.source), _seat(args, tuple(SEAT_LETTERS)))


def _of_record(args: argparse.Namespace) -> Exercise:
    replayed, place = _round(args), 0
    assert replayed.round is not None
    if args.trick:
        places = trick_places(replayed.round)
        if args.trick > len(places):
            raise Failure(args.words.say("practice.refusal.no_trick", count=len(places)))
        place = places[args.trick - 1]
    return from_round(replayed.round, replayed.played_at, _seat(args, replayed.names), place)


def _round(args: argparse.Namespace) -> Replayed:
    """A fault is reported only if the round is not found."""
    faults, number = [], 0
    for name, items in records(args.source):
        for item in items:
            if isinstance(item, BadRecord):
                faults.append(fault_line(args.words, name, item))
            elif (number := number + 1) == (args.round or 1) and item.round:
                return item
    raise Failure(
        "\n".join(faults)
        or args.words.say("practice.refusal.no_round", file=args.source, round=args.round or 1)
    )


def _seat(args: argparse.Namespace, names: tuple[str, ...]) -> int | None:
    if args.player is None:
        return None
    if len(seats := seats_named(names, args.player)) != 1:
        raise Failure(args.words.say("practice.refusal.no_player", names=", ".join(names)))
    return seats[0]
