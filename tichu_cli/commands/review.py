"""`tichu review`."""

import argparse
import textwrap
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future
from functools import partial
from itertools import islice

from tichu_cli.process import flags
from tichu_cli.process.output import print_json
from tichu_cli.process.progress import progress_bar
from tichu_cli.process.running import Failure
from tichu_cli.records.faults import fault_line
from tichu_cli.records.players import seats_named
from tichu_core.coach.moments import Review
from tichu_core.coach.review import review
from tichu_core.coach.wording import local_names, review_lines
from tichu_core.host.workers import JobFailed, WorkerPool, cores
from tichu_core.players.levels import weights_are_whole
from tichu_core.present.losses import lost_line
from tichu_core.records.replay import BadRecord, Replayed, records
from tichu_core.rules.seats import SEATS, Seat
from tichu_core.text import Words

_SECONDS = 300  # for one seat's round, on the slowest of machines


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE")
    parser.add_argument("--player", metavar="NAME or SEAT", help="review only this player (seats are 0 to 3)")
    parser.add_argument(
        "--round",
        type=flags.whole_number(1, 10**9),
        metavar="N",
        help="only this round, counted through the file",
    )
    flags.add_json(parser)


def run(args: argparse.Namespace) -> None:
    words: Words = args.words
    record = _Record(args)
    if not record.total:
        raise Failure(record.fault or words.say("coach.review.nothing", file=args.file))
    if not weights_are_whole():
        raise Failure(words.say("coach.refusal.no_weights"))
    pool = WorkerPool(cores(), _SECONDS)
    try:
        with progress_bar(args.file, record.total) as advance:
            for number, replayed, seat, found in _reviews(record, pool):
                _show(args, number, replayed, seat, found)
                advance(1)
    except JobFailed as failure:
        raise Failure(words.say("coach.review.failed", cause=str(failure).splitlines()[-1])) from None
    finally:
        pool.close()
    if record.fault:
        raise Failure(record.fault)


class _Record:
    """The seats and rounds that are asked for, and the faults among them. A pipe is read only once."""

    def __init__(self, args: argparse.Namespace) -> None:
        self.faults: list[str] = []
        self.wanted: list[tuple[int, Replayed, Seat]] = []
        number = 0
        for name, items in records(args.file):
            for item in items:
                if isinstance(item, BadRecord):
                    self.faults.append(fault_line(args.words, name, item))
                    continue
                number += 1
                if item.round and args.round in (None, number):
                    self.wanted += [(number, item, seat) for seat in _seats(item, args.player)]
        self.fault = "\n".join(self.faults)
        self.total = len(self.wanted)


def _seats(replayed: Replayed, player: str | None) -> list[Seat]:
    return list(SEATS) if player is None else seats_named(replayed.names, player)


def _reviews(record: _Record, pool: WorkerPool) -> Iterator[tuple[int, Replayed, Seat, Review]]:
    """In the record's order, with just enough under way to keep the pool busy."""
    under_way: deque[Future[Review]] = deque()
    jobs = (partial(review, it.round, seat, it.played_at) for _, it, seat in record.wanted if it.round)
    for wanted in record.wanted:
        under_way.extend(map(pool.submit, islice(jobs, 2 * pool.size - len(under_way))))
        yield *wanted, under_way.popleft().result()


def _show(args: argparse.Namespace, number: int, replayed: Replayed, seat: Seat, found: Review) -> None:
    words: Words = args.words
    names = local_names(words, replayed.names)
    lines = review_lines(words, found, names)
    if args.json:
        each = zip(found.mistakes, lines, strict=False)
        decisions = [{"points": it.points, "text": str(line)} for it, line in each]
        best = found.best and {"points": found.best.points, "text": str(lines[-1])}
        name = replayed.names[seat]
        facts = {"decisions": decisions, "best": best, "lost": found.losses.total}
        print_json({"round": number, "seat": seat, "name": name} | facts)
    else:
        heading = words.say("coach.review.heading", round=number, name=names[seat])
        print(
            heading,
            textwrap.indent("\n\n".join([lost_line(words, found.losses), *lines]), "  "),
            "",
            sep="\n",
            flush=True,
        )
