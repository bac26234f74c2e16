"""The server's own framing of its messages, read by another library."""

from aiohttp import web
from websockets.asyncio.client import connect

from lan_node.net.listener import listening
from lan_node.net.routes import Routes


async def test_messages_of_every_form_of_length_arrive_whole_in_order_and_before_the_close():
    messages = [bytes([at]) * size for at, size in enumerate((0, 1, 125, 126, 127, 65535, 65536, 500_000))]

    async def serve(socket):
        for message in messages:
            socket.send(message)
        socket.close()
        socket.send(b"too late")

    Routes(serve).add_to(app := web.Application())
    async with (
        listening(app, "127.0.0.1", [0], 64) as port,
        connect(f"ws://127.0.0.1:{port}/ws", proxy=None) as client,
    ):
        assert [it async for it in client] == messages
