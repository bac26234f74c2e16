"""Restoring any backup changes nothing that the store has decided since, and adds all that it lacks."""

from tests.simulation.laws import Law


class Restores(Law):
    def restored(self, backup, before, after):
        lacking = backup.disk not in self.ledger.kept.disks
        self.world.counts["restores after a lost disk" if lacking else "restores into a live store"] += 1
        for kind, was, now in zip(_KINDS, *map(_facts, (before, after)), strict=True):
            if not lacking:
                changed = {
                    key: (was.get(key), now.get(key)) for key in {*was, *now} if was.get(key) != now.get(key)
                }
                self.require(
                    not changed, f"a store that lacks nothing keeps its {kind}", f"(before, after): {changed}"
                )
            elif kind in ("tables", "nights", "tournaments"):
                self.require(
                    was.items() <= now.items(), f"the new store's own {kind} stay", f"{was} became {now}"
                )
        back = (after.mentioned - before.mentioned) & self.ledger.kept.forgotten.keys()
        self.require(not back, "whoever was forgotten stays so", back)
        if lacking:
            self._check_added(backup.stored, before, after)

    def _check_added(self, saved, before, after):
        forgotten = self.ledger.ever_asked_to_forget  # a table that has nobody else stays away
        wanted = [
            id
            for id, it in saved.tables.items()
            if it.view.status == "playing" and it.views.keys() - forgotten
        ]
        missing = [id for id in wanted if id not in after.tables]
        self.require(not missing, "the games in play come back", missing)
        for name, (games, wins) in saved.careers.items():
            if name not in forgotten:
                since = before.careers.get(name, (0, 0))
                both, found = (games + since[0], wins + since[1]), after.careers.get(name)
                self.require(found == both, "results add up", f"{name} has (games, wins) {found} for {both}")
        for kind in ("nights", "tournaments"):
            self.require(getattr(after, kind) or not getattr(saved, kind), f"the {kind} come back")


_KINDS = ("tables", "nights", "tournaments", "ratings", "careers")


def _facts(stored):
    return (
        {id: (str(it.view.status), it.view.seq, it.names) for id, it in stored.tables.items()},
        {home: it.id for home, it in stored.nights.items()},
        {id: (it.home, it.round) for id, it in stored.tournaments.items()},
        stored.ratings,
        stored.careers,
    )
