"""`tichu arena`."""

import argparse
import sys
import time
from pathlib import Path

from tichu_cli.process import flags
from tichu_cli.process.output import print_json
from tichu_cli.process.progress import progress_bar
from tichu_cli.process.running import Failure
from tichu_core.host.arena import measure
from tichu_core.players.arena import PATIENCE, Fault
from tichu_core.rules.cards import spread
from tichu_core.rules.refusal import Refusal
from tichu_core.rules.view import View
from tichu_core.text import Words


def configure(parser: argparse.ArgumentParser) -> None:
    number = flags.whole_number
    parser.add_argument(
        "a", metavar="A", help="random, easy, normal, skilled, network, strong, or module:Class"
    )
    parser.add_argument("b", metavar="B", help="its opponent")
    parser.add_argument("--rounds", type=number(1, 10**8), default=1000, metavar="N", help="default: 1000")
    parser.add_argument("--seed", type=number(-(2**64), 2**64), default=0, metavar="N", help="default: 0")
    parser.add_argument("--workers", type=number(1, 256), metavar="N", help="default: one for each core")
    parser.add_argument(
        "--patience",
        type=number(1, 3600),
        default=PATIENCE,
        metavar="SECONDS",
        help="for one decision, after which a player counts as hung (default: %(default)d)",
    )
    flags.add_json(parser)


def run(args: argparse.Namespace) -> None:
    words: Words = args.words
    sys.path.append(str(Path.cwd()))  # where an author's module most likely is
    began = time.monotonic()
    try:
        with progress_bar(f"{args.a} : {args.b}", args.rounds) as advance:
            settings = {"workers": args.workers, "patience": args.patience, "progress": advance}
            result = measure(args.a, args.b, args.rounds, args.seed, **settings)
    except Fault as fault:
        if fault.kind == "unknown":
            args.error(_worded(words, fault))
        raise Failure(_worded(words, fault)) from None
    figures = {
        "rounds": result.rounds,
        "mean": round(result.mean, 3),
        "stderr": round(result.stderr, 3),
        "seconds": round(time.monotonic() - began, 3),
    }
    if args.json:
        print_json(figures)
    else:
        print(words.say("coach.arena.result", a=args.a, b=args.b, **figures))


def _worded(words: Words, fault: Fault) -> str:
    parts: list[str] = [
        words.say(f"coach.arena.{fault.kind}", player=fault.player, detail=fault.detail, round=fault.round)
    ]
    if fault.refusal:
        parts.append(words.refusal(Refusal(fault.refusal[0], **fault.refusal[1])))
    if fault.view:
        parts.append(_position(words, fault.view))
    return " ".join(" ".join(parts).split())


def _position(words: Words, view: View) -> str:
    facts = {
        "seat": view.seat,
        "stage": view.stage.value,
        "hand": " ".join(map(words.card, spread(view.hand))),
        "top": words.cards(view.top) if view.top else "–",
        "wish": view.wish or "–",
        "counts": "/".join(map(str, view.counts)),
    }
    return words.say("coach.arena.position", **facts)
