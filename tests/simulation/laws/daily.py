"""Nothing of a daily deal is sent early, and everyone has one try at the same deals. No run lasts a day."""

from tests.simulation import inside
from tests.simulation.laws import Law
from tests.simulation.ledger import describe


class DailyDeals(Law):
    def __init__(self, world):
        super().__init__(world)
        self.tables = set()
        self.tries = {}  # the table's id, by name
        self.first_cards = {}  # by the deal's number
        self.in_other_games = set()  # names

    def changed(self, before, sight):
        view = sight.view
        if view.kind != "daily":
            self.in_other_games.update(sight.views)
            return
        self.tables.add(view.id)
        for name, own in sight.views.items() if not self.ledger.disk else ():
            self.require(self.tries.setdefault(name, view.id) == view.id, "nobody has a second try", name)
            if own.game and own.game.stage == "grand" and own.game.asked:
                same = self.first_cards.setdefault(len(own.game.sheet), own.game.hand) == own.game.hand
                self.require(same, "everyone gets the same deals", lambda: describe(sight))

    def written(self, message):
        name, seen = message.chat.title, f"{message.chat}: {message.text}"
        self.world.counts["daily results read in chats"] += "New deals come at" in message.text
        opened = {inside.table_recorded_by(it.data) for it in message.buttons if it.data}
        self.require(opened.isdisjoint(self.tables), "no button opens a daily deal's record", seen)
        if message.document and name in self.tries:
            self.require(name in self.in_other_games, "no record of a daily deal is sent", seen)
        if "4 daily deals" in message.text:
            self.require(
                message.chat.id > 0 and not message.button("Stop watching"), "no chat watches them", seen
            )
            self.require("tichu.local" not in message.html, "they have no ticket", seen)

    def sent(self, page, frame):
        if frame["type"] == "update" and (view := frame["view"])["kind"] == "daily":
            self.world.counts["daily deals read on pages"] += 1
            who = f"{page.person}'s page"
            # Its own player, on leaving, is sent the closed table with nothing on it.
            left = view["status"] == "closed" and not any(view["game"]["counts"])
            self.require(view["seat"] is not None or left, "no page watches them", who)
            extras = (frame.get("rounds"), frame.get("record"), frame.get("ticket"), view["resume_code"])
            self.require(not any(extras), "no page is sent their record, a ticket or a resume code", who)
