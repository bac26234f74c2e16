"""What someone who is looking for a game is shown and offered."""

from typing import Literal, TypeAlias

from msgspec import Struct

from tichu_core.club.commands import Advertise, Find
from tichu_core.club.queue import Party
from tichu_core.present.club.offers import Offers, offer
from tichu_core.text import Words

Stage: TypeAlias = Literal["queued", "slow", "invitation", "on_call", "needed", "nobody_came"]


class Search(Struct, frozen=True):
    stage: Stage
    party: Party | None = None
    waiting: int = 0  # people, of the four that a table needs
    seat_free: bool = False  # at a table that anyone may join
    own_table: str = ""  # one of theirs that lacks players


def offers(words: Words, it: Search) -> Offers:
    look_now, call_me = offer(words, "look_now", Find("queue")), offer(words, "call_me", Find("call_me"))
    stop = offer(words, "stop_looking", Find("stop"))
    match it.stage:
        case "invitation":
            return [[offer(words, "alone", Find("queue")), stop]]
        case "on_call":
            return [[look_now, stop]]
        case "needed":
            return [[offer(words, "take_seat", Find("free_seat"), urged=True)], [stop]]
        case "nobody_came":
            return [[look_now, call_me]]
    assert it.party
    alone = len(it.party.signup.members) == 1
    return [
        [offer(words, "free_seat", Find("free_seat"), urged=True)] if it.seat_free and alone else [],
        [offer(words, "with_computers", Find("computers"), urged=True)] if it.party.offered else [],
        [offer(words, "advertise", Advertise(it.own_table))] if it.own_table else [],
        [offer(words, "bring_partner", Find("invite"))] if alone else [],
        [
            offer(words, "live_game", Find("live"))
            if it.party.slow
            else offer(words, "slow_game", Find("slow"))
        ],
        [stop] if it.party.slow else [call_me, stop],
    ]
