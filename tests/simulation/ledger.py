"""The simulation's own account of every table, game and result, kept apart from the product's."""

import copy
from dataclasses import dataclass, field

_TOLD = {"began", "round_over", "game_over", "ended", "closed", "came_back", "sat", "left", "stood_in"}
_TOLD |= {"went_quiet", "went_offline", "game_offered", "handed_back", "seat_moved", "rematched"}


@dataclass
class Game:
    """A game at the bot. If it is not `plain`, the rules of fairness may count it for anyone, or nobody."""

    starters: tuple
    rated: bool
    everyone: set = field(default_factory=set)  # who ever sat in it
    plain: bool = True
    ended: float | None = None
    last: object = None  # its view, once it has ended

    def won_by(self, name):
        return self.last.game.winner == self.starters.index(name) % 2


@dataclass
class Kept:
    """What the bot's store should know. A backup has a copy, and a lost disk takes it along."""

    tables: dict = field(default_factory=dict)  # the last `Sight` by id
    games: dict = field(default_factory=dict)  # by table and number
    forgotten: dict = field(default_factory=dict)  # when, by name
    disks: set = field(default_factory=set)  # the numbers of those whose data it has

    def copy(self):
        games = {key: copy.copy(it) for key, it in self.games.items()}
        return Kept(dict(self.tables), games, dict(self.forgotten), set(self.disks))


class Ledger:
    def __init__(self, world):
        self.world = world
        self.disk = 0
        self.kept = Kept(disks={0})
        self.at_laptop = {}  # the last `Sight` by id
        self.served = None  # the id of the table that the laptop last changed
        self.said_yes = {}  # when last, by name
        self.changed_at = {}  # by table
        self.asked_to_forget = {}  # when first since they were last forgotten, by name
        self.ever_asked_to_forget = set()
        self.voidings = 0  # that have been asked for
        self.scorer = None  # who keeps a sheet at a kitchen table
        self.typed_rounds = {}  # by score, the disk on which each was answered

    def playing(self):
        games = (it for it in self.kept.tables.values() if it.view.kind != "practice")
        return [it for it in games if it.view.status == "playing"]

    def free(self):
        """The people who are in no game at the bot, and can reach it."""
        busy = {name for it in self.playing() for name in it.views}
        return [it for it in self.world.people if it.online and it.name not in busy]

    def add(self, sight):
        """Returns the table's sight before this one, if there is one."""
        view, tables = sight.view, self.kept.tables if sight.machine == "bot" else self.at_laptop
        before, tables[view.id] = tables.get(view.id), sight
        if before is None or before.view.seq != view.seq:
            self.changed_at[view.id] = self.world.now()
            self.served = view.id if sight.machine == "laptop" else self.served
        if told := [it for it in sight.events if it in _TOLD]:
            self.world.counts.update(f"{it} at the {sight.machine}" for it in told)
            self.world.note(f"    {describe(sight)}: {', '.join(told)}")
        if sight.machine == "bot" and view.game and view.kind != "practice":
            self._follow_game(sight)
        return before

    def answered(self, name, label):
        """A person has taken a button or an offer."""
        if label.endswith("Yes"):
            self.said_yes[name] = self.world.now()
        elif label == "Yes, void it":
            self.voidings += 1
            for game in (it for it in self.kept.games.values() if it.last and it.last.club):
                game.plain = False
        elif label == "Forget me":
            self.asked_to_forget.setdefault(name, self.world.now())
            self.ever_asked_to_forget.add(name)

    def read(self, message):
        name = message.chat.title
        if message.text.startswith("Done: your figures") and name in self.asked_to_forget:
            self.kept.forgotten[name] = self.asked_to_forget.pop(name)

    def lose_disk(self):
        self.asked_to_forget.clear()
        self.disk += 1
        self.kept = Kept(disks={self.disk})

    def restore(self, backup):
        kept, backup = self.kept, backup.copy()
        kept.games = backup.games | kept.games
        kept.forgotten = {
            name: max(it.get(name, 0) for it in (kept.forgotten, backup.forgotten))
            for name in (*kept.forgotten, *backup.forgotten)
        }
        kept.disks |= backup.disks

    def _follow_game(self, sight):
        view, options = sight.view, sight.view.options
        if (game := self.kept.games.get((view.id, view.games))) is None:
            full = options.target >= 300 and options.rounds not in (1, 2)
            rated = full and view.club and all(sight.names) and view.carried is None
            game = self.kept.games[view.id, view.games] = Game(sight.names, rated)
        if game.ended is None:
            game.everyone = game.everyone | set(filter(None, sight.names))
            game.rated &= not (options.hints or view.open_hands or view.came_back)
            game.plain &= sight.names == game.starters and not any(it.stand_in for it in view.seats)
            if view.status != "playing":
                game.plain &= view.status != "closed"
                game.ended, game.last = self.world.now(), view


def describe(sight):
    view, game = sight.view, sight.view.game
    who = " ".join(it or "-" for it in sight.names)
    where = (
        f", {game.totals[0]} : {game.totals[1]} after {len(game.sheet)} rounds and {len(game.history)} moves"
        if game
        else ""
    )
    return f"{view.code} at the {sight.machine} ({who}{where})"
