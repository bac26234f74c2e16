"""What the commands with a full screen share."""

import argparse
import os
import sys

from tichu_cli.running import Failure


def require_terminal(args: argparse.Namespace) -> None:
    if not (sys.stdin.isatty() and sys.stderr.isatty()) or os.environ.get("TERM") == "dumb":
        advice = args.words.say("terminal.use_auto") if hasattr(args, "auto") else ""
        raise Failure(f"{args.words.say('terminal.no_terminal')} {advice}".strip())
