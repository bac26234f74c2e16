"""What must hold whatever happens. Every subclass of `Law` in a module here is found by itself."""

import importlib
import pkgutil

ALL = []


class Law:
    """One is made for each run, as a context manager. It overrides the hooks that it needs."""

    last = False  # it finishes after the others have waited for everything to end

    def __init_subclass__(cls):
        ALL.append(cls)
        ALL.sort(key=lambda it: it.last)

    def __init__(self, world):
        self.world, self.ledger = world, world.ledger

    def __enter__(self):
        return self

    def __exit__(self, *_):
        pass

    def require(self, holds, promise, seen=""):
        """`seen` says what was found instead, or is a function that does."""
        if not holds and (key := (type(self).__name__, promise)) not in self.world.broken:
            seen = self.world.broken[key] = seen() if callable(seen) else seen
            self.world.note(f"BROKEN: {promise}: {seen}")

    def changed(self, before, sight):
        """A host has saved a change, or its store has been read. `before` is None for a new table."""

    def looked(self, machine, stored):
        """A machine's store has been read."""

    def written(self, message):
        """The bot has sent or edited a message."""

    def sent(self, page, frame):
        """A page has been sent a frame."""

    def agreed(self, page):
        """A person has agreed to a new deal at the laptop."""

    def cut_off(self, table, party):
        """A table's people have lost the signal."""

    def filed(self, page):
        """A person sends the bot the file that their page has."""

    def exited(self, machine, task):
        """A machine's command has ended by itself, or has failed."""

    def disk_lost(self):
        """The bot's."""

    def restored(self, backup, before, after):
        """With what the store held just before and just after."""

    def twinned(self, twin):
        """The run is over, and so is the world that differs from it only in the marked deal."""

    def tick(self):
        """Every few seconds."""

    async def finish(self):
        """The faults have stopped."""


for _module in pkgutil.iter_modules(__path__):
    importlib.import_module(f"{__name__}.{_module.name}")
