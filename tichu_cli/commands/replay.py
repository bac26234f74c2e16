"""`tichu replay`."""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TypeAlias

from rich.cells import cell_len, set_cell_size

from tichu_cli.process import flags
from tichu_cli.process.output import print_json
from tichu_cli.process.progress import progress_bar
from tichu_cli.process.running import Failure
from tichu_cli.records.faults import fault_line
from tichu_core.coach.viewer import MOST_ROUNDS, ViewedGame
from tichu_core.coach.wording import local_names
from tichu_core.records.replay import BadRecord, Replayed, records, size_of
from tichu_core.records.writing import RoundRecord
from tichu_core.rules.choices import GRAND_STAKE
from tichu_core.rules.round import Tally
from tichu_core.table.names import printable
from tichu_core.text import Words

_Item: TypeAlias = Replayed | BadRecord


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        nargs="+",
        metavar="FILE",
        help="a record, a saved page, a gzip or zip archive, a folder, or -",
    )
    parser.add_argument("--html", type=Path, metavar="OUT", help="also write a viewer, as one web page")
    parser.add_argument("--no-notes", action="store_true", help="leave the coach's notes out of the viewer")
    flags.add_json(parser)


def run(args: argparse.Namespace) -> int:
    if args.html and any(args.html.resolve() == Path(file).resolve() for file in args.files):
        raise Failure(args.words.say("records.viewer.over_record", file=args.html))
    games: list[ViewedGame] = []
    faults = 0
    title = args.files[0] if len(args.files) == 1 else ""
    with progress_bar(title, sum(map(size_of, args.files)), counted=False) as advance:
        for name, items in (record for file in args.files for record in records(file, advance)):
            faults += _report(name, _keeping(items, games) if args.html else items, args)
    if args.html:
        from tichu_cli.records.viewer_file import write_viewer

        write_viewer(games, args)
    return int(faults > 0)


def _keeping(items: Iterator[_Item], games: list[ViewedGame]) -> Iterator[_Item]:
    """Adds the finished rounds to `games` as they pass, up to one more than a viewer holds."""
    game, kept = -1, sum(len(it.rounds) for it in games)
    for item in items:
        if isinstance(item, Replayed) and item.round and kept <= MOST_ROUNDS:
            if item.game != game:
                games.append(ViewedGame([], item.situation))
            games[-1].rounds.append(RoundRecord(item.names, item.round, item.repeatable))
            game, kept = item.game, kept + 1
        yield item


def _report(name: str, items: Iterator[_Item], args: argparse.Namespace) -> int:
    """Returns the number of faults."""
    sheet = _Sheet(name, args.words)
    rounds, errors = [], []
    for item in items:
        if isinstance(item, BadRecord):
            errors.append({"line": item.line, "reason": str(args.words.refusal(item.refusal))})
            if not args.json:
                sys.stdout.flush()
                print(fault_line(args.words, name, item), file=sys.stderr)
        elif args.json:
            rounds.append(
                {"score": item.round.tally.score if item.round else None, "recorded": item.recorded}
            )
        else:
            sheet.add(item)
    if args.json:
        more = {"later_errors": errors[1:]} if errors[1:] else {}
        print_json({"file": name, "rounds": rounds, "error": errors[0] if errors else None} | more)
    return len(errors)


class _Sheet:
    """Prints a score sheet for each game, as its rounds come in."""

    def __init__(self, file: str, words: Words) -> None:
        self._file = printable(file)
        self._words = words
        self._game = -1
        self._rounds = 0
        self._totals = (0, 0)

    def add(self, replayed: Replayed) -> None:
        say = self._words.say
        names = local_names(self._words, replayed.names)
        if replayed.game != self._game:
            self._game, self._rounds, self._totals = replayed.game, 0, replayed.situation.totals
            teams = {"first": self._words.team(names, 0), "second": self._words.team(names, 1)}
            print(say("cli.replay.game", file=self._file, game=self._game + 1, **teams))
            _row(say("cli.replay.round"), say("cli.replay.score"), say("cli.replay.total"), "")
        self._rounds += 1
        if replayed.round is None:
            _row(str(self._rounds), "", "", say("cli.replay.unfinished"))
            return
        tally = replayed.round.tally
        self._totals = (self._totals[0] + tally.score[0], self._totals[1] + tally.score[1])
        notes = self._notes(tally, names)
        if replayed.recorded and replayed.recorded != tally.score:
            notes.append(say("cli.replay.differs", a=replayed.recorded[0], b=replayed.recorded[1]))
        _row(
            str(self._rounds),
            *("{:>5} : {:<5}".format(*it) for it in (tally.score, self._totals)),
            ", ".join(notes),
        )

    def _notes(self, tally: Tally, names: list[str]) -> list[str]:
        say = self._words.say
        notes: list[str] = [say("cli.replay.double_victory")] if tally.double_victory else []
        for seat, stake in enumerate(tally.calls):
            if stake:
                call = say("core.grand" if stake == GRAND_STAKE else "core.tichu")
                notes.append(f"{names[seat]} {call} {stake if seat == tally.out[0] else -stake:+}")
        return notes


def _row(*cells: str) -> None:
    *columns, notes = cells
    centred = (
        set_cell_size(" " * ((width - cell_len(cell)) // 2) + cell, width)
        for cell, width in zip(columns, (8, 15, 15), strict=True)
    )
    print(("".join(centred) + notes).rstrip())
