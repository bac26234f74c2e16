"""The `tichu` command, whose player waits once a round has as many plays as a file says, if it exists.

python -m tests.lan_node.gated FILE join --auto ...

With it, a test decides when a game may end, whatever the deal and however slow the machine.
Each time that a node weighs whether to hold an election, it adds a line to `elections`, beside that file.
"""

import asyncio
import contextlib
import sys
from pathlib import Path

from lan_node.node.election import Candidate
from lan_node.node.node import Node
from tichu_cli.main import main
from tichu_core.rules.choices import Play
from tichu_core.table.commands import Choose


def is_shut(gate, game):
    with contextlib.suppress(FileNotFoundError):
        return sum(isinstance(it.choice, Play) for it in game.history) >= int(gate.read_text() or 0)
    return False


def gated(gate, send):
    async def send_when_open(node, request):
        playing = isinstance(request, Choose) and isinstance(request.choice, Play)
        while playing and is_shut(gate, node.latest.view.game):  # noqa: ASYNC110
            await asyncio.sleep(0.05)
        await send(node, request)

    return send_when_open


def noted(path, electorate):
    def note(candidate):
        voters = electorate(candidate)
        with path.open("a") as file:
            print(f"heard {len(candidate._claimants)}, {'elects' if voters else 'waits'}", file=file)
        return voters

    return note


if __name__ == "__main__":
    gate = Path(sys.argv.pop(1))
    Node.send = gated(gate, Node.send)
    Candidate._electorate = noted(gate.with_name("elections"), Candidate._electorate)
    raise SystemExit(main())
