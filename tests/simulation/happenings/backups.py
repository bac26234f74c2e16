"""The operator backs the bot's store up, loses its disk, and restores."""

import asyncio
import shutil
from dataclasses import dataclass
from pathlib import Path

from tests.simulation.happenings import happening

_MOST = 4  # backups in one run, for a live store


@dataclass(frozen=True)
class Backup:
    file: Path
    disk: int
    kept: object  # the ledger's account of it
    stored: object


@happening(2)
async def restore_into_the_live_store(world):
    if len(world.backups) >= _MOST:
        return
    backup = await _back_up(world)
    await world.pause(20, 100, 300, 300)
    async with world.at_the_bot:
        if backup.disk in world.ledger.kept.disks:
            await _restore(world, backup)


@happening(1)
async def lose_the_disk(world):
    """The service starts on an empty store, and runs for a while before the operator restores."""
    await world.pause(1, 100, 150)
    await _back_up(world)
    await world.pause(0, 5, 30)
    async with world.at_the_bot:
        if world.ledger.disk:
            return
        backup = world.backups[-1]
        with world.trouble():
            await world.bot.kill()
            world.note("The bot's disk is lost, and it starts on an empty store")
            shutil.rmtree(world.bot.data)
            world.ledger.lose_disk()
            world.tell("disk_lost")
            await asyncio.sleep(2)
            world.bot.start()
        await asyncio.sleep(2)
    await world.pause(1, 60, 200, 200)
    async with world.at_the_bot:
        await _restore(world, backup)


async def _back_up(world):
    async with world.at_the_bot:
        file = world.folder / f"backup-{len(world.backups) + 1:02}"
        world.note(f"The operator makes {file.name}")
        stored = world.look(world.bot)
        world.bot.operate("backup", file)
        world.backups.append(Backup(file, world.ledger.disk, world.ledger.kept.copy(), stored))
        return world.backups[-1]


async def _restore(world, backup):
    world.note(f"The operator restores {backup.file.name}")
    world.look(world.bot)
    before = world.stored(mentions=True)
    world.bot.operate("restore", backup.file)
    world.tell("restored", backup, before, world.stored(mentions=True))
    world.ledger.restore(backup.kept)
    world.look(world.bot)
    if world.chance.random() < 0.5:
        world.note("The operator restarts the bot")
        with world.trouble():
            await world.bot.stop()
            await asyncio.sleep(2)
            world.bot.start()
            await asyncio.sleep(1)
