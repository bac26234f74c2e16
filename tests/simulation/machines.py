"""The bot's server and the laptop. Each runs a real `tichu` command, inside this process."""

import argparse
import asyncio
import contextlib
import importlib
import shutil
import socket
from concurrent.futures import ThreadPoolExecutor

from tests.simulated_time import SimulatedLoop
from tests.simulation import inside
from tichu_core.text import Words


class OneThreadLoop(SimulatedLoop):
    """Does a thread's job at once, so that a seed always runs the same way."""

    def run_in_executor(self, executor, func, *args):
        job = self.create_future()
        try:
            outcome = job.set_result, func(*args)
        except Exception as error:
            outcome = job.set_exception, error
        self.call_soon(lambda: job.done() or outcome[0](outcome[1]))
        return job


def run(coroutine):
    with asyncio.Runner(loop_factory=OneThreadLoop) as runner:
        return runner.run(coroutine)


async def tichu(name, *words):
    command, parser = importlib.import_module(f"tichu_cli.commands.{name}"), argparse.ArgumentParser()
    command.configure(parser)
    args = parser.parse_args([str(it) for it in words])
    args.words, args.error = Words("en"), parser.error
    return await command.run(args)


class Machine:
    def __init__(self, world, name, command):
        """`command(port)` gives the words of what it runs."""
        self.world, self.name, self.data = world, name, world.folder / name
        self.running = self.killed = False
        self._process = None
        # Bound but not listening: the port stays ours while the machine is down.
        self._reserved = socket.socket()
        self._reserved.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        self._reserved.bind(("127.0.0.1", 0))
        self.port = self._reserved.getsockname()[1]
        self._words = (*command(self.port), "--data", self.data)

    def start(self):
        self.running, self.killed = True, False
        self._process = asyncio.create_task(tichu(*self._words))
        self._process.add_done_callback(self._ended)

    async def stop(self):
        """As by SIGTERM."""
        self.running = False
        if self._process:
            self._process.cancel()
            await asyncio.wait([self._process])
            if not self._process.cancelled() and self._process.exception():
                self.world.tell("exited", self, self._process)
            self._process = None
        self.world.look(self)

    async def kill(self):
        """As by `kill -9`: nothing that it does from this instant is heard of, or stays on its disk."""
        left = self.data.with_suffix(".left")
        left.mkdir()
        inside.copy_files(self.data, left)
        for page in list(self.world.pages):
            if page.machine is self:
                page.drop()
        with self.world.telegram.deaf() if self is self.world.bot else contextlib.nullcontext():
            self.running, self.killed = False, True
            self._process.cancel()
            await asyncio.wait([self._process])
            self._process = None
        for file in self.data.glob("tichu.db*"):
            file.unlink()
        inside.copy_files(left, self.data)
        shutil.rmtree(left)
        self.world.look(self)

    def operate(self, *words):
        """Runs a command on its store, as a second process that takes no time."""
        with ThreadPoolExecutor(1) as thread:
            thread.submit(run, tichu(*words, "--data", self.data)).result()

    def _ended(self, process):
        if self.running:
            self.running = False
            self.world.tell("exited", self, process)

    def close(self):
        self._reserved.close()
