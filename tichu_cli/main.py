"""Picks the command, and turns its failures into one line and an exit status."""

import argparse
import importlib
import os
import re
import sys
from collections.abc import Sequence
from typing import NoReturn

import configargparse

COMMANDS = {
    "play": "play in this terminal, with three computer players",
    "daily": "play the day's four deals, and see the points that you lost",
    "learn": "learn the game through a short guided deal",
    "puzzle": "find the one clearly best move in a position",
    "practice": "play on from a position, or play a recorded deal again",
    "host": "open a table on the local network",
    "join": "sit down at a table nearby",
    "watch": "watch a table nearby",
    "tables": "list the tables nearby",
    "telegram": "run the Telegram bot",
    "replay": "referee .tch records",
    "review": "find the costliest decisions in a .tch record",
    "stats": "your points lost: their average, their trend, and where they go",
    "arena": "measure one computer player against another",
    "doctor": "check this installation, and say what to mend",
    "admin": "list tables and events, end tables, and ban people",
    "backup": "copy the store to a file, even while games run",
    "restore": "add a backup's tables and history to the store",
}
_SECRET = re.compile(r"(?i)ticket(=|%3D)|[#&]seat=|^\W*[\w-]{120}")


class Parser(configargparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message} (see {self.prog} --help)\n")


class CommandParser(Parser):
    def error(self, message: str) -> NoReturn:
        """A bad value that came from a variable is blamed on that, since its user typed no flag."""
        variables = self.get_source_to_settings_dict().get("environment_variables", {})
        for variable, (action, _) in variables.items():
            message = message.replace(f"argument {'/'.join(action.option_strings)}:", f"{variable}:")
        super().error(message)


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    if argv is None:
        _hide_secrets(words)
    # The one flag that every command takes may come first.
    lead = 2 if words[:1] == ["--lang"] else 1 if words and words[0].startswith("--lang=") else 0
    name, rest = "".join(words[lead : lead + 1]), words[:lead] + words[lead + 1 :]
    if name not in COMMANDS:
        return _overview(words[lead:])
    try:
        from tichu_cli.process.running import run_command

        parser = CommandParser(
            prog=f"tichu {name}",
            description=COMMANDS[name],
            allow_abbrev=False,
            auto_env_var_prefix="tichu_",
            add_env_var_help=False,
        )
        return run_command(importlib.import_module(f"tichu_cli.commands.{name}"), parser, _joined(rest))
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or the flush at exit fails again
        return 141


def _hide_secrets(words: list[str]) -> None:
    """Anyone on this machine can read a command's arguments, and a ticket or a private link is a seat."""
    shown = ["..." if _SECRET.search(word) else word for word in words]
    if shown != words:
        os.environ.setdefault("SPT_NOENV", "1")  # or the title would also write over the environment
        from setproctitle import setproctitle

        setproctitle(" ".join(["tichu", *shown]))


def _joined(words: list[str]) -> list[str]:
    """Ties a list such as `-1001,-1002` to its flag, since argparse would take it for another flag."""
    joined: list[str] = []
    for word in words:
        if joined and re.fullmatch(r"--[\w-]+", joined[-1]) and re.match(r"-\d+\D", word):
            joined[-1] += f"={word}"
        else:
            joined.append(word)
    return joined


def _overview(words: list[str]) -> int:
    parser = Parser(
        prog="tichu",
        usage="tichu COMMAND [options]",
        description="Tichu for four friends: in Telegram, on a local network, or in this terminal.",
        epilog="commands:\n"
        + "".join(f"  {name:10}{summary}\n" for name, summary in COMMANDS.items())
        + "\n`tichu COMMAND --help` lists a command's options.",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="store_true", help="show the version and exit")
    if words and not words[0].startswith("-"):
        parser.error(f"there is no command {words[0]!r}")
    if parser.parse_args(words).version:
        from importlib.metadata import version

        print("tichu", version("tichu"))
        return 0
    parser.print_help()
    return 0 if words else 2
