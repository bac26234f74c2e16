"""No device is sent a hidden hand of an unfinished round but its person's own, unless hands are open."""

import re
from collections import defaultdict

from tests.simulation import inside
from tests.simulation.laws import Law

_SUITS = ("🟢", "⚔️", "🟦", "⭐")
_RANKS = {sign: rank for rank, sign in enumerate([*"23456789", "10", *"JQKA"], 2)}
_OF_A_SUIT = rf"({'|'.join(_SUITS)})((?:10|[2-9JQKA])(?:\u00a0(?:10|[2-9JQKA]))*)"
_HAND_LINE = re.compile(rf"^(?:{_OF_A_SUIT}(?:  )?)+$", re.MULTILINE)


class HandsHidden(Law):
    """Nobody here shares a name or a device, so a seat is a person's own if it has their name."""

    def __init__(self, world):
        super().__init__(world)
        self.held = defaultdict(set)  # every hand without its special cards, by the chat's id
        self.ended = set()  # the hands of finished rounds, which a replay shows
        self.devices = defaultdict(set)  # the tokens that have had a seat, by name and table
        self.removed = set()  # (table, token)

    def changed(self, before, sight):
        self.ended.update(sight.ended)
        for name, view in sight.views.items():
            if view.game and (person := self.world.named(name)):
                self.require(
                    self._was_dealt(inside.spread(view.game.hand), view.game.got, view.seat),
                    "a view has no other hand",
                    name,
                )
                self.held[person.chat.id].add(
                    frozenset(it for it in inside.spread(view.game.hand) if 1 < it < 54)
                )

    def written(self, message):
        for line in _HAND_LINE.finditer(message.text):
            self.world.counts["hands read in chats"] += 1
            cards = frozenset(
                4 * _RANKS[sign] - 6 + _SUITS.index(suit)
                for suit, signs in re.findall(_OF_A_SUIT, line[0])
                for sign in signs.split()
            )
            replayed = message.text.startswith("⏪") and any(cards <= it for it in self.ended)
            self.require(
                replayed or cards in self.held[message.chat.id],
                "a chat is sent no other hand",
                f"{message.chat}: {line[0]}",
            )

    def sent(self, page, frame):
        if page is page.person.at_laptop:
            self._check_removed(page, frame)
        if frame["type"] != "update" or not (game := frame["view"]["game"]):
            return
        view, who = frame["view"], f"{page.person}'s page at the {page.machine.name}"
        self.require(
            view["open_hands"] or not view["hands"], "a page is sent all hands only if they are open", who
        )
        self.require(
            game["stage"] == "over" or not game["result"], "a deal is public only when it is over", who
        )
        if game["hand"]:
            seat = view["seat"]
            owner = seat is not None and view["seats"][seat]["name"]
            dealt = owner and self._was_dealt(game["hand"], game["got"], seat)
            self.require(
                owner == page.person.name and dealt, "a page is sent no other hand", f"{who} got {owner}'s"
            )

    def _check_removed(self, page, frame):
        """No device that has had a player's seat gets one again once they are voted out."""
        if frame["type"] == "update" and frame["view"]["seat"] is not None:
            self.devices[page.person.name, frame["view"]["id"]].add(page.token)
            back = (frame["view"]["id"], page.token) in self.removed
            self.require(not back, "whoever was voted out stays out", page.person)
        elif frame["type"] == "bye" and frame["code"] == "barred" and page.connected:
            self.removed |= {(page.table, it) for it in self.devices[page.person.name, page.table]}

    def _was_dealt(self, hand, got, seat):
        own = set(hand) - set(got or ())
        return any(own <= it[seat] for it in reversed(self.world.deals))
