"""A PostgreSQL server of the tests' own, on loopback."""

import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from tests.needs import program


class Server:
    def __init__(self, directory):
        installed = sorted(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"), reverse=True)
        self.control = program("pg_ctl", *map(str, installed))
        self.directory = directory
        self.user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
        self.numbers = count()
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        if self.user:
            shutil.chown(directory, self.user)
        self.run("initdb", "-o", "--username=tichu --auth=trust --no-sync --encoding=UTF8 --locale=C")

    def run(self, *arguments, check=True):
        command = [self.control, "-D", "data", "--wait", "--silent", *arguments]
        subprocess.run(command, cwd=self.directory, user=self.user, check=check, timeout=120)

    def start(self):
        # -F skips syncing, which only a crash of the whole machine would need.
        self.run("start", "-l", "log", "-o", f"-F -p {self.port} -h 127.0.0.1 -k {self.directory}")

    def stop(self, check=True):
        """As in a crash."""
        self.run("stop", "-m", "immediate", check=check)

    def new_database(self):
        import psycopg

        name = f"tichu{next(self.numbers)}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def url(self, name):
        return f"postgresql://tichu@127.0.0.1:{self.port}/{name}"


@contextmanager
def running():
    with tempfile.TemporaryDirectory(prefix="tichu-pg-") as directory:
        server = Server(directory)
        server.start()
        try:
            yield server
        finally:
            server.stop(check=False)
