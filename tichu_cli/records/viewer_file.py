"""Writes the viewer of `tichu replay --html`."""

import argparse
import sys
from functools import partial

from tichu_cli.process.progress import progress_bar
from tichu_cli.process.running import Failure
from tichu_core.coach.moments import Verdict
from tichu_core.coach.viewer import MOST_ROUNDS, ViewedGame, viewer_html
from tichu_core.host.thinking import round_notes
from tichu_core.host.workers import JobFailed, WorkerPool, cores
from tichu_core.players.levels import weights_are_whole
from tichu_core.records.situation import Situation
from tichu_core.rules.round import Finished
from tichu_core.text import Words

_SECONDS = 300  # for one round's notes, on the slowest of machines


def write_viewer(games: list[ViewedGame], args: argparse.Namespace) -> None:
    words: Words = args.words
    if not games:
        raise Failure(words.say("records.viewer.nothing"))
    if sum(len(it.rounds) for it in games) > MOST_ROUNDS:
        games[-1].rounds.pop()
        print(words.say("records.viewer.too_many", limit=MOST_ROUNDS), file=sys.stderr)
    rounds = [each for game in games for each in game.to_judge()]
    try:
        # First without the notes, so that a bad path costs no waiting, and Ctrl-C leaves a whole viewer.
        args.html.write_text(viewer_html(words.language, games), "utf-8")
        if not args.no_notes and weights_are_whole():
            args.html.write_text(viewer_html(words.language, games, _notes(rounds, words)), "utf-8")
    except OSError as error:
        raise Failure(words.say("records.viewer.unwritable", file=args.html, cause=error.strerror)) from None
    if not args.json:
        print(words.say("records.viewer.written", rounds=len(rounds), file=args.html))


def _notes(rounds: list[tuple[Finished, Situation]], words: Words) -> list[list[Verdict]]:
    pool, notes = WorkerPool(cores(), _SECONDS), []
    try:
        with progress_bar(words.say("records.viewer.notes"), len(rounds)) as advance:
            for job in [pool.submit(partial(round_notes, *it)) for it in rounds]:
                notes.append(job.result())
                advance(1)
    except JobFailed as failure:
        print(words.say("coach.review.failed", cause=str(failure).splitlines()[-1]), file=sys.stderr)
    finally:
        pool.close()
    return notes
