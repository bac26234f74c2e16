"""`tichu learn`: the game taught through a short guided deal."""

import argparse

from lan_node.terminal import show
from lan_node.terminal.lesson import LessonLink
from tichu_cli.screen import require_terminal


def configure(parser: argparse.ArgumentParser) -> None:
    pass


async def run(args: argparse.Namespace) -> None:
    require_terminal(args)
    link = LessonLink(args.words)
    await show(link, args.words)
    if link.finished:
        print(args.words.say("terminal.lesson.next"))
