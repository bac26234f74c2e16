"""Puts cards, plays, refusals and events into one language.

A template names its facts in braces, and may shape them after a colon:
`{rank:rank}` and `{rank:ranks}` (J; Jacks), `{kind:kind}`, `{n:card|cards}` (see `plurals.py`),
`{n:,}` (with the language's sign for thousands), `{name:이/가}` (the fitting particle), or any of
Python's own specs. Shapes chain: `{rank:rank:을/를}`.
"""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from string import Formatter

from tichu_core.records.notation import RANK_SIGNS, card_sign, in_order
from tichu_core.rules.cards import PHOENIX, Card, is_special, rank_of
from tichu_core.rules.choices import Kind, Play
from tichu_core.rules.refusal import Refusal
from tichu_core.rules.seats import PerSeat
from tichu_core.table import events as told
from tichu_core.table.events import Event
from tichu_core.table.names import distinct
from tichu_core.table.view import SeatView, TableView
from tichu_core.text.catalogue import catalogue
from tichu_core.text.korean import particle
from tichu_core.text.plurals import plural


class Said(str):
    """Text that is ready to show: as a fact of another template, it is not escaped again."""


class Words:
    def __init__(self, language: str, escape: Callable[[str], str] = str) -> None:
        """`escape` is applied to every fact, so that players' text stays text in a front's markup."""
        self.language = language
        self._escape = escape

    def say(self, key: str, /, **facts: object) -> Said:
        """Fills in the template `area.section.name`."""
        return Said(self.text(key, **facts))

    def text(self, key: str, /, **facts: object) -> str:
        """As `say`, as a plain string that msgpack can carry."""
        said = ""
        for text, field, shapes in _template(self.language, key):
            if field is None:
                said += text
            elif shapes:
                said += text + self._shaped(facts[field], shapes)
            else:
                fact = facts[field]
                said += text + (fact if isinstance(fact, Said) else self._escape(str(fact)))
        return said

    def number(self, value: int) -> str:
        """`1,000`, or `1.000`."""
        return f"{value:,}".replace(",", self.text("core.thousands"))

    def refusal(self, refusal: Refusal) -> Said:
        """A code with a dot is a whole key, for refusals that are a front's own."""
        return self.say(
            refusal.code if "." in refusal.code else f"core.refusal.{refusal.code}", **refusal.facts
        )

    def card(self, card: Card) -> Said:
        """Short: `9★`, `Phoenix`."""
        return self.say(f"core.special.{card}") if is_special(card) else Said(card_sign(card))

    def cards(self, play: Play, suits: bool = True) -> Said:
        """A play's cards in order: `5● 6★ Phoenix 8▲ 9▲`."""
        each = (
            self.card(it) if suits or is_special(it) else RANK_SIGNS[rank_of(it)] for it in in_order(play)
        )
        return Said(" ".join(each))

    def play(self, play: Play) -> Said:
        """A play's name: `pair of 9s`, `straight 5–9`."""
        return _play_name(self, play)

    def setting(self, option: str, key: str) -> str:
        """An option's value in its own words, or else as a number's digits, or as off or on."""
        if f"option.{option}.{key}" in catalogue(self.language, "present"):
            return self.text(f"present.option.{option}.{key}")
        if f"{option}.{key}" in catalogue(self.language, "core"):
            return self.text(f"core.{option}.{key}")
        if key.isdigit():
            return self.number(int(key))
        return self.text("present.on" if key == "true" else "present.off")

    def names(self, table: TableView) -> PerSeat[str]:
        """Each seat's name, not yet escaped; empty for an empty seat. Of two alike, one gets a number."""
        if table.practice and table.practice.lesson is not None:  # which speaks of them by where they sit
            right, partner, left = (self.text(f"practice.seat.{seat}") for seat in (1, 2, 3))
            return _names(self.language, table.seats)[0], right, partner, left
        return _names(self.language, table.seats)

    def team(self, names: Sequence[str], team: int) -> Said:
        return self.say("core.team", first=names[team], second=names[team + 2])

    def event(self, event: Event, names: Sequence[str]) -> Said:
        """One line on what happened."""
        key, facts = self._event(event, names)
        if (seat := getattr(event, "seat", None)) is not None:
            facts.setdefault("name", names[seat])
        return self.say(f"core.event.{key or event.__struct_config__.tag}", **facts)

    def _event(self, event: Event, names: Sequence[str]) -> tuple[str, dict[str, object]]:
        """The template, where that is not the event's own tag, and the facts besides the seat's name."""
        match event:
            case told.Sat(name=name) | told.SeatAsked(name=name) | told.SeatDeclined(name=name):
                return "", {"name": name}
            case told.Left(name=name, removed=removed):
                return "removed" if removed else "", {"name": name}
            case told.Dealt(round_):
                return "", {"round": round_}
            case told.Called(grand=grand):
                return "called_grand" if grand else "", {}
            case told.Played(play=play):
                return "bombed" if play.kind is Kind.BOMB else "", {"play": self.play(play)}
            case told.Wished(rank=rank):
                return "" if rank else "wished_nothing", {"rank": rank}
            case told.DragonGiven(to=to):
                return "", {"to": names[to]}
            case told.WentOut(place=place):
                return "", {"place": self.say(f"core.place.{place}")}
            case told.RoundOver(round_, (a, b), _, tally):
                team = self.team(names, tally.out[0] % 2)
                return "double_victory" if tally.double_victory else "", {
                    "round": round_,
                    "a": a,
                    "b": b,
                    "team": team,
                }
            case told.GameOver(score, winner):
                return "", {"team": self.team(names, winner), "won": score[winner], "lost": score[1 - winner]}
            case told.Paused(on=on):
                return "" if on else "unpaused", {}
            case told.Voted(yes=yes, against=against):
                key = f"{'voted' if yes else 'declined'}_{'end' if against is None else 'out'}"
                return key, {"target": "" if against is None else names[against]}
            case told.Reacted(reaction=reaction):
                return "", {"reaction": self.say(f"core.reaction.{reaction}")}
            case told.MoveAsked(about=about):
                return "", {"target": names[about]}
            case told.Agreed(kind=kind):
                return f"agreed_{kind}", {}
            case told.Declined(kind=kind):
                return f"declined_{kind}", {}
            case told.Configured(option, setting):
                label = self.say(f"present.option.{option}.label")
                return "", {"option": label, "setting": self.setting(option, setting)}
            case told.HandedBack(on=on):
                return "" if on else "kept_here", {}
            case told.HandsShown(on):
                return "" if on else "hands_hidden", {}
            case told.Ended(True):
                return "out_of_deals", {}
            case told.Closed(reason):
                return f"closed_{reason}", {}
            case _:
                return "", {}

    def _shaped(self, fact: object, shapes: tuple[str, ...]) -> str:
        ready = isinstance(fact, Said)
        for shape in shapes:
            if shape == "rank":
                fact = RANK_SIGNS[int(str(fact))]
            elif shape == "ranks":
                fact = self.say(f"core.ranks.{fact}")
            elif shape == "kind":
                fact = self.say(f"core.kind.{fact}")
            elif shape == ",":
                fact = self.number(int(str(fact)))
            elif "|" in shape:
                fact = f"{fact} {plural(self.language, int(str(fact)), shape)}"
            elif "/" in shape:
                fact = f"{fact}{particle(str(fact), shape)}"
            else:
                fact = format(fact, shape)
        return str(fact) if ready else self._escape(str(fact))


@lru_cache(maxsize=8192)
def _play_name(words: Words, play: Play) -> Said:
    cards = in_order(play)
    ranks = [play.phoenix if card == PHOENIX else rank_of(card) for card in cards]
    if play.size == 1 and is_special(cards[0]):
        return words.card(cards[0])
    kind = "straight_bomb" if play.kind is Kind.BOMB and play.size > 4 else play.kind.value
    other = ranks[0] if ranks[0] != play.rank else ranks[-1]
    return words.say(f"core.play.{kind}", rank=play.rank, other=other)


@cache
def _template(language: str, key: str) -> list[tuple[str, str | None, tuple[str, ...]]]:
    """Each run of text, with the name and the shapes of the fact that follows it."""
    area, _, name = key.partition(".")
    parsed = Formatter().parse(catalogue(language, area)[name])
    return [(text, field, tuple(filter(None, (spec or "").split(":")))) for text, field, spec, _ in parsed]


@lru_cache(maxsize=8192)  # each viewer has seats of their own
def _names(language: str, seats: PerSeat[SeatView | None]) -> PerSeat[str]:
    own = [
        "" if it is None else it.name or catalogue(language, "core")[f"computer.{seat}"]
        for seat, it in enumerate(seats)
    ]
    order = sorted((it.computer, it.mark, seat) for seat, it in enumerate(seats) if it)
    a, b, c, d = distinct(own, [seat for _, _, seat in order])
    return a, b, c, d
