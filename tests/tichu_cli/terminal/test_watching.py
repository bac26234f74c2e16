"""The broadcast, on the screen of a real node that watches another's table."""

import asyncio

from lan_node.net.sockets import Sockets
from lan_node.node.node import Node
from lan_node.node.state import NodeState
from lan_node.protocol.links import Endpoint
from tests.lan_node.harness import CODE, hosted
from tests.tables import move
from tests.tichu_cli.terminal.harness import screen_on
from tichu_core.host.host import Host
from tichu_core.host.tasks import BackgroundTasks
from tichu_core.table.commands import Begin


class Watcher(Node):
    warning = ticket_from = ""


async def test_a_spectator_sees_the_chances_cheers_and_predicts():
    async with (
        hosted("Ann", pace=1) as table,
        Host.open(None, "lan") as own,
        Sockets("127.0.0.1", zeroconf=False) as network,
        BackgroundTasks() as tasks,
    ):
        await table.arbiter.order(Begin())
        node = Watcher(
            own, network, NodeState("", CODE, name="Eve", places=(Endpoint("127.0.0.1", table.port),)), "en"
        )
        tasks.start(node.run())
        async with screen_on(node, network=node) as user:
            await user.press("%")
            question, answer = (
                node.broadcast.predictions[0].question,
                node.broadcast.predictions[0].answers[1],
            )
            await user.click(f"{question} {answer.label} (0)")
            await asyncio.sleep(1)
            assert f"{answer.label} (1)" in user.screen
            await user.press("escape")
            await user.click("🔥 0")
            await asyncio.sleep(1)
            assert "🔥 1" in user.screen
            while not table.arbiter.view(None).game.trick_start:
                await move(table.arbiter)
            await user.look()
            assert all(fact in user.screen for fact in node.broadcast.facts[:2])
