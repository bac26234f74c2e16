"""The home shows a stranger nothing of the club, and offers nobody a table that was never theirs."""

from collections import defaultdict

from tests.simulation.laws import Law
from tests.telegram_front.home.harness import offers


class OwnHome(Law):
    def __init__(self, world):
        super().__init__(world)
        self.sat = defaultdict(set)  # the tables, by name

    def changed(self, before, sight):
        for name in sight.views:
            self.sat[name].add(sight.view.id)

    def sent(self, page, frame):
        if frame["type"] != "home" or not (shown := frame["page"]):
            return
        self.world.counts["pages of the home"] += 1
        if page.person not in self.world.people:
            private = shown["path"] or any(it["name"] == "club" for it in offers(shown))
            self.require(not private, "a stranger gets nothing of the club", shown["path"])
        tables = {it["table"] for it in offers(shown) if "table" in it}
        self.require(
            tables <= self.sat[page.person.name], "the home lists a person's own tables", page.person
        )
