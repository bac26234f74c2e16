"""`tichu replay`."""

import argparse
import sys
from pathlib import Path

from rich.cells import cell_len, set_cell_size

from tichu_cli import flags
from tichu_cli.output import print_json
from tichu_core.records.replay import BadRecord, Replayed, replay_file
from tichu_core.rules.choices import GRAND_STAKE
from tichu_core.rules.round import Tally
from tichu_core.table.names import MAX_NAME, printable
from tichu_core.text import Words


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE")
    flags.add_json(parser)


def run(args: argparse.Namespace) -> int:
    return int(sum(not _replay(file, args) for file in args.files) > 0)


def _replay(file: str, args: argparse.Namespace) -> bool:
    words: Words = args.words
    sheet = _Sheet(file, words)
    rounds, line, reason = [], 0, ""
    try:
        for replayed in replay_file(Path(file)):
            if args.json:
                score = replayed.round.tally.score if replayed.round else None
                rounds.append({"score": score, "recorded": replayed.recorded})
            else:
                sheet.add(replayed)
    except BadRecord as bad:
        line, reason = bad.line, words.refusal(bad.refusal)
    except OSError as error:
        reason = words.say("cli.replay.unreadable", cause=error.strerror)
    if args.json:
        print_json(
            {"file": file, "rounds": rounds, "error": {"line": line, "reason": reason} if reason else None}
        )
    elif reason:
        sys.stdout.flush()
        print(printable(f"{file}:{line}: {reason}" if line else f"{file}: {reason}"), file=sys.stderr)
    return not reason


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
        names = [printable(name)[:MAX_NAME] or f"({seat})" for seat, name in enumerate(replayed.names)]
        if replayed.game != self._game:
            self._game, self._rounds, self._totals = replayed.game, 0, (0, 0)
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
