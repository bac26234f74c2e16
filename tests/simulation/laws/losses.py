"""No move, result or offline round that anyone was shown is lost, doubled or rewound without their yes."""

import math
from collections import defaultdict

from tests.simulation import inside
from tests.simulation.laws import Law
from tests.simulation.ledger import describe

_STAGES = {"grand": 0, "exchange": 1, "over": 3}  # and 2 for those of the tricks
_DRAWING = 10  # seconds that a panel may take to follow its table
_TRICKS_BEHIND = 2  # that the newest of a table's tickets may be, besides


class NothingLost(Law):
    """At each table, and in each tournament."""

    name = "nothing is lost"

    def __init__(self, world):
        super().__init__(world)
        self.commands = set()
        self.said_yes = defaultdict(lambda: -math.inf)  # when last, by name
        self.asked = {}  # when a table was first seen with its vote on an offline game
        self.tournaments = {}  # (round, the matches that were played) by id

    def changed(self, before, sight):
        view = sight.view
        if sight.command and sight.command[1]:
            command = (view.id, *sight.command)
            self.require(
                command not in self.commands, "no command is carried out twice", lambda: describe(sight)
            )
            self.commands.add(command)
        vote = before and next((it for it in before.view.votes if it.kind == "hand_back"), None)
        if not any(it.kind == "hand_back" for it in view.votes):
            asked = self.asked.pop(view.id, None)
        else:
            asked = self.asked.setdefault(view.id, self.world.now())
        if before is None or goes_on(before.view, view):
            return
        change = f"{describe(before)} became {describe(sight)}"
        self.require(vote and view.came_back, "no move is taken back", change)
        if vote and view.came_back and not self.ledger.disk:
            agreed = {seat % 2 for seat, name in enumerate(before.names) if self.said_yes[name] >= asked}
            self.require(
                agreed >= {it % 2 for it in vote.voters}, "each team says yes to an offline game", change
            )

    def looked(self, machine, stored):
        if machine is not self.world.bot:
            return
        for sight in self.ledger.playing():
            self.require(
                sight.view.id in stored.tables, "a game in play is stored", lambda it=sight: describe(it)
            )
        self._follow_tournaments(stored)

    def tapped(self, person, message, button):
        if button.text.endswith("Yes"):
            self.said_yes[person.name] = self.world.now()

    def chosen(self, page, offer):
        if offer["name"] == "yes":
            self.said_yes[page.person.name] = self.world.now()

    def disk_lost(self):
        self.commands.clear()
        self.tournaments.clear()

    async def finish(self):
        self.world.look(self.world.bot)

    def _follow_tournaments(self, stored):
        for it in stored.tournaments.values():
            decided = {number for number, _, _, how, *_ in inside.matches(it) if how in ("played", "entered")}
            played = {number for number, _, _, how, *_ in inside.matches(it) if how == "played"}
            round_, results = self.tournaments.get(it.id, (0, set()))
            self.require(
                it.round >= round_ and decided >= results,
                "a tournament keeps its rounds and results",
                f"round {round_} with the results {results} became round {it.round} with {decided}",
            )
            self.tournaments[it.id] = it.round, played


class NothingLostOffline(Law):
    """On the way to the laptop, there, and on the way back."""

    name = "nothing is lost"

    def __init__(self, world):
        super().__init__(world)
        self.shown = defaultdict(dict)  # (when, the tricks so far, the view) by the bot's table and `seq`
        self.current = None  # the id of the laptop's table
        self.played = set()  # the laptop's tables at which a person has moved
        self.agreed_to_go = set()  # names, since that table was opened
        self.agreed_to_open = set()  # and before it was
        self.sent_back = {}  # the page's view, by the laptop's table
        self.replaced = []  # (the last sight, the one that replaced it, whether people sat at it)
        self.had_file = set()  # the laptop's tables
        self.files = []  # the game as its page showed it, for each that was sent
        self.lost_until = 0  # before this, the bot may have answered without its old secret
        self.seated_by = {}  # the clear part of the ticket that got each person their seat, by table and name

    def changed(self, before, sight):
        view = sight.view
        if sight.machine == "bot":
            self._at_the_bot(before, sight)
            return
        if before is None and view.id != self.current:
            self._opened(sight)
        if sight.command and before and before.view.game and view.game and view.game != before.view.game:
            self.played.add(view.id)
        if "began" in sight.events and view.games == 1:
            self._dealt_anew(sight)

    def agreed(self, page):
        self.agreed_to_go.add(page.person.name)

    def cut_off(self, table, party):
        """A table's newest ticket is nearly as far as its people have played."""
        clear = [inside.read_ticket(link) for it in party for link in it.tickets[-3:]]
        seqs, shown = [it.seq for it in clear if it.table == table], self.shown[table]
        reached = all(it.phone and not it.chat.closed for it in party)
        if (
            not (reached and seqs and max(seqs) in shown and len(party) > 1)
            or self.world.untroubled_for(it.name for it in party) < 60
        ):
            return
        long_ago = max(
            tricks for at, tricks, _ in shown.values() if at <= self.world.now() - _DRAWING or not tricks
        )
        behind = long_ago - shown[max(seqs)][1]
        self.require(
            behind <= _TRICKS_BEHIND, "tickets keep up with the game", f"the newest is {behind} tricks behind"
        )

    def sent(self, page, frame):
        if page.machine is not self.world.laptop:
            return
        if frame["type"] == "carried":
            self.seated_by[frame["table"], page.person.name] = inside.read_ticket(page.ticket)
        elif frame["type"] == "bye" and frame["code"] == "lan.refusal.ticket_busy":
            clear = inside.read_ticket(page.ticket)
            same = [
                it
                for (table, _), it in self.seated_by.items()
                if table == self.current and (it.table, it.key) == (clear.table, clear.key)
            ]
            first_game = self.ledger.at_laptop[self.current].view.games == 1
            self.require(
                not (same and first_game),
                "a ticket of the table's own key is not turned away",
                f"{page.person} was",
            )
        elif frame["type"] == "update" and frame["view"]["seat"] is not None:
            view = frame["view"]
            self.current = view["id"]
            if frame["game_file"] and view["status"] == "over":
                self.had_file.add(view["id"])
            elif view["id"] in self.had_file and view["id"] not in self.sent_back and not frame["game_file"]:
                self.require(
                    False, "the file of a game that ended offline stays on offer", f"not to {page.person}"
                )

    def filed(self, page):
        self.sent_back[page.table] = page.view
        self.files.append(page.view["game"])

    def written(self, message):
        secret_kept = self.ledger.kept.disks == set(range(self.ledger.disk + 1))
        refused = (
            "came from another bot" in message.text and secret_kept and self.world.now() > self.lost_until
        )
        self.require(not refused, "the bot knows its own games' files", message.text)

    def restored(self, backup, before, after):
        if backup.disk not in self.ledger.kept.disks:
            self.lost_until = self.world.now() + 10

    def tick(self):
        while self.replaced:
            old, new, attended = self.replaced.pop()
            gone = old.view.id not in self.world.stored(self.world.laptop).tables
            self.require(
                not (gone or attended),
                "the laptop keeps a game until it is handed back, or its players drop it",
                f"{describe(old)} gave way to {describe(new)}",
            )

    def _at_the_bot(self, before, sight):
        view, shown = sight.view, self.shown[sight.view.id]
        tricks = shown[before.view.seq][1] if before and before.view.seq in shown else 0
        shown.setdefault(view.seq, (self.world.now(), tricks + ("trick_won" in sight.events), view))
        if "came_back" in sight.events:
            game = view.game
            same = any(
                it and tuple(it["totals"]) == game.totals and len(it["history"]) == len(game.history)
                for it in self.files
            )
            self.require(
                same or None in self.files,
                "a game comes back as the laptop showed it",
                lambda: describe(sight),
            )

    def _opened(self, sight):
        old, self.current = self.ledger.at_laptop.get(self.current), sight.view.id
        agreed = self.agreed_to_open = self.agreed_to_go
        self.agreed_to_go = set()
        if sight.view.carried_here:
            self._opened_by_tickets(sight)
        if (
            old is None
            or old.view.id not in self.played
            or old.view.handed_back
            or old.view.id in self.sent_back
        ):
            return
        worth_keeping = old.view.status == "playing" or old.view.id in self.had_file
        if worth_keeping and 2 * len(agreed & set(old.views)) < len(old.views):
            attended = old.view.status == "playing" and any(
                it.connected and it.table == old.view.id for it in self.world.pages
            )
            self.replaced.append((old, sight, attended))

    def _waiting_tickets(self):
        return [
            inside.read_ticket(it.ticket)
            for it in self.world.pages
            if it.machine is self.world.laptop and not it.table
        ]

    def _opened_by_tickets(self, sight):
        """It goes on from the newest of them."""
        tickets = self._waiting_tickets()
        if len({(it.table, it.key) for it in tickets}) == 1 and all(
            it.gathering for it in self.world.pages if it.machine is self.world.laptop and not it.table
        ):
            newest = max(tickets, key=lambda it: it.seq)
            if left := self.shown[newest.table].get(newest.seq):
                ours, theirs = sight.view.game, left[2].game
                same = ours.totals == theirs.totals and ours.history[: len(theirs.history)] == theirs.history
                self.require(
                    same or self.ledger.disk, "play goes on in the same trick", lambda: describe(sight)
                )

    def _dealt_anew(self, sight):
        people = min((sum(map(bool, it.names)) for it in self._waiting_tickets()), default=0)
        self.require(
            2 * len(self.agreed_to_open) >= people,
            "a new deal takes half of the people",
            lambda: f"{describe(sight)} was a game of {people}",
        )


def goes_on(old, new):
    """Whether one view of a table is the other, or can have followed from it."""
    if old.status == "closed" and new.status != "closed":
        return False
    if old.game is None or (new.games, new.game is None) != (old.games, False):
        return new.games >= old.games and old.status != "playing"
    if old.status == "over" and new.status == "playing":
        return False
    was, now = old.game, new.game
    if now.sheet[: len(was.sheet)] != was.sheet:
        return False
    if len(now.sheet) - (now.result is not None) > len(was.sheet) - (was.result is not None):
        return True
    kept_calls = all(it in (0, now.calls[seat]) for seat, it in enumerate(was.calls))
    in_order = _STAGES.get(now.stage, 2) >= _STAGES.get(was.stage, 2)
    return kept_calls and in_order and now.history[: len(was.history)] == was.history
