"""No move or round is lost on its way to the laptop, there, or on its way back."""

from collections import defaultdict
from typing import NamedTuple

from tests.simulation import inside
from tests.simulation.laws import Law
from tests.simulation.ledger import describe

_DRAWING = 10  # seconds that a panel may take to follow its table
_TRICKS_BEHIND = 2  # that the newest of a table's tickets may be, besides


class Shown(NamedTuple):
    at: float
    tricks: int  # at this table so far
    game: object


class GoingOut(Law):
    def __init__(self, world):
        super().__init__(world)
        self.shown = defaultdict(dict)  # by the bot's table and `seq`
        self.agreeing = set()  # the names of those who want a new deal
        self.opened_by = {}  # the bot's table and the key of its tickets, by the laptop's table

    def changed(self, before, sight):
        view = sight.view
        if sight.machine == "bot":
            shown = self.shown[view.id]
            tricks = shown[before.view.seq].tricks if before and before.view.seq in shown else 0
            shown.setdefault(
                view.seq, Shown(self.world.now(), tricks + ("trick_won" in sight.events), view.game)
            )
        elif before is None:
            self._opened(sight)
            self.agreeing.clear()

    def agreed(self, page):
        self.agreeing.add(page.person.name)

    def cut_off(self, table, party):
        tickets = [inside.read_ticket(link) for person in party for link in person.tickets[-3:]]
        newest = self.shown[table].get(max((it.seq for it in tickets if it.table == table), default=None))
        reached = all(it.phone and not it.chat.closed for it in party)
        if (
            newest
            and reached
            and len(party) > 1
            and self.world.untroubled_for([it.name for it in party]) > 60
        ):
            drawn = (it.tricks for it in self.shown[table].values() if it.at <= self.world.now() - _DRAWING)
            behind = max(drawn, default=0) - newest.tricks
            self.require(behind <= _TRICKS_BEHIND, "tickets keep up with the game", f"{behind} tricks behind")

    def sent(self, page, frame):
        if frame["type"] == "bye" and frame["code"] == "lan.refusal.ticket_busy":
            ticket, view = inside.read_ticket(page.ticket), self.ledger.at_laptop[self.ledger.served].view
            own = self.opened_by.get(view.id) == (ticket.table, ticket.key) and view.games == 1
            self.require(
                not own or view.status != "playing", "a game takes the tickets that opened it", page.person
            )

    def disk_lost(self):
        self.shown.clear()

    def _opened(self, sight):
        tickets = [inside.read_ticket(it.ticket) for it in self.world.pages if it.gathering]
        keys = {(it.table, it.key) for it in tickets}
        if len(keys) == 1:
            self.opened_by[sight.view.id] = next(iter(keys))
        if not sight.view.carried_here:
            people = min((sum(map(bool, it.names)) for it in tickets), default=0)
            self.require(
                2 * len(self.agreeing) >= people,
                "a new deal takes half of the people",
                f"{self.agreeing} of {people}",
            )
        elif len(keys) == 1 and (left := self.shown[tickets[0].table].get(max(it.seq for it in tickets))):
            ours, theirs = sight.view.game, left.game
            # The ticket that came last can be newer than those that waited, and can have ended the round.
            scored = ours.totals == theirs.totals or (ours.result and not theirs.result)
            same = scored and ours.history[: len(theirs.history)] == theirs.history
            self.require(same or self.ledger.disk, "play goes on from the newest ticket", describe(sight))


class AtTheLaptop(Law):
    """Its tables' own moves are followed like the bot's, in `losses.py`."""

    def __init__(self, world):
        super().__init__(world)
        self.played = set()  # the tables at which a person has moved
        self.ended = set()  # and those whose game has ended there, with a file
        self.sent_back = set()
        self.to_look = False

    def changed(self, before, sight):
        if sight.machine != "laptop":
            return
        if before is None:
            self.to_look = True
            for id in {
                it.table for it in self.world.pages if it.machine is self.world.laptop and it.connected
            }:
                old = self.ledger.at_laptop[id]
                self.require(
                    not (self._is_owed(old) and old.view.status == "playing"),
                    "nobody is put out of a game for another",
                    f"{describe(old)} gave way to {describe(sight)}",
                )
        elif sight.command and before.view.game and sight.view.game not in (None, before.view.game):
            self.played.add(sight.view.id)

    def sent(self, page, frame):
        if (
            page.machine is self.world.laptop
            and frame["type"] == "update"
            and frame["view"]["seat"] is not None
        ):
            id = frame["view"]["id"]
            if frame["game_file"] and frame["view"]["status"] == "over":
                self.ended.add(id)
            offered = frame["game_file"] or id not in self.ended or id in self.sent_back
            self.require(
                offered, "the file of a game that ended offline stays on offer", f"not to {page.person}"
            )

    def filed(self, page):
        self.sent_back.add(page.table)

    def tick(self):
        if self.to_look:
            self.to_look = False
            self.looked(self.world.laptop, self.world.stored(self.world.laptop))

    def looked(self, machine, stored):
        for id, sight in self.ledger.at_laptop.items() if machine is self.world.laptop else ():
            kept = id in stored.tables or not self._is_owed(sight)
            self.require(kept, "the laptop keeps a game until it is handed back or dropped", describe(sight))

    def _is_owed(self, sight):
        view = sight.view
        returned = view.handed_back or view.has_game_file or view.id in self.sent_back
        dropped = view.ended or view.closed
        live = view.status == "playing" or view.id in self.ended
        return view.id in self.played and live and not (returned or dropped)


class ComingBack(Law):
    def __init__(self, world):
        super().__init__(world)
        self.files = set()  # the totals and the round's moves that the page showed, for each that was sent
        self.restored_at = 0  # a lost disk
        self.sent_in_vain = set()  # the chats that sent a file while it was lost; the answer may come late

    def filed(self, page):
        game, rematch = page.view["game"], page.view["carried_before"]
        self.files.add(None if rematch else (tuple(game["totals"]), len(game["history"])))
        if not self._is_whole():
            self.sent_in_vain.add(page.person.chat.id)

    def changed(self, before, sight):
        if "came_back" in sight.events and None not in self.files:
            shown = (sight.view.game.totals, len(sight.view.game.history)) in self.files
            self.require(shown, "a game comes back as the laptop showed it", describe(sight))

    def restored(self, backup, before, after):
        if backup.disk not in self.ledger.kept.disks:
            self.restored_at = self.world.now()

    def written(self, message):
        if "from another bot" in message.text and message.chat.id not in self.sent_in_vain:
            self.require(not self._is_whole(), "the bot knows its own games' files")

    def _is_whole(self):
        restored = len(self.ledger.kept.disks) > self.ledger.disk
        return restored and self.world.now() > self.restored_at + _DRAWING
