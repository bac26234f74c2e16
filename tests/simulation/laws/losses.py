"""No move or result that anyone was shown is lost, doubled or rewound without their yes."""

from tests.simulation import inside
from tests.simulation.laws import Law
from tests.simulation.ledger import describe

_STAGES = {"grand": 0, "exchange": 1, "over": 3}  # and 2 for those of the tricks


class NothingLost(Law):
    """At each table, and in each tournament."""

    def __init__(self, world):
        super().__init__(world)
        self.commands = set()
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
        if before is None or view.kind == "practice" or goes_on(before.view, view):
            return
        change = f"{describe(before)} became {describe(sight)}"
        self.require(vote and view.came_back, "no move is taken back", change)
        if vote and view.came_back and not self.ledger.disk:
            agreed = {
                seat % 2
                for seat, name in enumerate(before.names)
                if self.ledger.said_yes.get(name, 0) >= asked
            }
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
                it.round >= round_ and len(results - decided) <= self.ledger.voidings,
                "a tournament keeps its rounds and results",
                f"round {round_} with the results {results} became round {it.round} with {decided}",
            )
            reopenable = inside.has_real_cards(it)  # by the organiser
            self.tournaments[it.id] = it.round, set() if reopenable else played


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
