"""The vocabulary of .tch records, and what one line of them says."""

import re
from dataclasses import dataclass
from typing import TypeAlias

from tichu_core.rules.cards import DOG, DRAGON, MAH_JONG, PHOENIX, Card, card_of
from tichu_core.rules.choices import Choice, Give, GiveDragon, Grand, Pass, Tichu, Wish
from tichu_core.rules.game import Rules
from tichu_core.rules.refusal import Refusal
from tichu_core.rules.seats import Score, Seat

FIRST_CARDS = "Gr.Tichukarten"
WHOLE_HANDS = "Startkarten"
PLAY_STARTS = "Rundenverlauf"

RANK_NAMES = {rank: str(rank) for rank in range(2, 11)} | {11: "B", 12: "D", 13: "K", 14: "A"}
CARD_NAMES = {DOG: "Hu", MAH_JONG: "Ma", PHOENIX: "Ph", DRAGON: "Dr"} | {
    card_of(rank, suit): letter + name
    for rank, name in RANK_NAMES.items()
    for suit, letter in enumerate("GSBR")
}
_CARDS = {name.lower(): card for card, name in CARD_NAMES.items()}
_RANKS = {name.lower(): rank for rank, name in RANK_NAMES.items()}


@dataclass(frozen=True)
class Heading:
    """Opens a section of a round or, with no title, divides two games."""

    title: str


@dataclass(frozen=True)
class Hand:
    seat: Seat
    name: str
    cards: list[Card]


@dataclass(frozen=True)
class Played:
    seat: Seat
    cards: list[Card]  # as written, for their order places the Phoenix


@dataclass(frozen=True)
class Chosen:
    seat: Seat | None  # None where the line does not say who chose
    choice: Choice


@dataclass(frozen=True)
class Result:
    score: Score


@dataclass(frozen=True)
class Terms:
    """Opens a game whose rules, or whose first score, are not the usual ones."""

    rules: Rules = Rules()  # noqa: RUF009 (it is frozen)
    start: Score = (0, 0)
    repeatable: bool = False  # each deal was played as if at 0 : 0

    def __str__(self) -> str:
        """One line of our own. It stands before the first deal, where other readers expect a title."""
        rules, phoenix = self.rules, "1.5" if self.rules.high_phoenix else "0.5"
        return "Regeln Ziel={} Runden={} Phoenix={} Stand={}/{}{}".format(
            rules.target, rules.rounds, phoenix, *self.start, " Einzeln" * self.repeatable
        )


Line: TypeAlias = Heading | Hand | Played | Chosen | Result | Terms

_HEADINGS = {title.lower(): title for title in (FIRST_CARDS, WHOLE_HANDS, PLAY_STARTS)}
_NOTE = re.compile(r"schupfen ?:|bombe ?:.*", re.I)
_DIVIDER = re.compile(r"[-=*#_]{2}.*")
_SEATED = re.compile(r"\(([0-3])\)(.*)")
_NAMING_A_SEAT = re.compile(r"(gro(?:ss|ß)es tichu|tichu|drache an) ?: ?\(([0-3])\).*", re.I)
_WISH = re.compile(r"wunsch ?: ?(\w+)", re.I)
_RESULT = re.compile(r"ergebnis ?: ?(-?\d{1,5}) ?- ?(-?\d{1,5})", re.I)
_TERMS = re.compile(
    r"regeln ziel=([1-9]\d{0,4}) runden=(\d\d?) phoenix=([01])[.,]5 stand=(-?\d{1,5})/(-?\d{1,5})"
    r"( einzeln)?(?: .*)?",
    re.I,
)
_MEANT_AS_TERMS = re.compile(r"regeln\b.*\b(?:ziel|runden|phoenix|stand) ?=.*", re.I)
_GIFT = re.compile(r": ?(\w{2,3})(?: -(?= |$)|$)")


def read_line(text: str, hand_size: int) -> Line | None:
    """What a line says; None if nothing. `hand_size` is 8 or 14 where hands are listed, and 0 elsewhere."""
    text = " ".join(text.split())
    if not text or _NOTE.fullmatch(text):
        return None
    if _DIVIDER.fullmatch(text):
        return Heading(_HEADINGS.get(text.strip("- ").lower(), ""))
    if found := _NAMING_A_SEAT.fullmatch(text):
        word, seat = found[1].lower(), int(found[2])
        if word == "drache an":
            return Chosen(None, GiveDragon(seat))
        return Chosen(seat, Tichu() if word == "tichu" else Grand(True))
    if found := _WISH.fullmatch(text):
        if found[1].lower() not in _RANKS:
            raise Refusal("bad_wish")
        return Chosen(None, Wish(_RANKS[found[1].lower()]))
    if found := _RESULT.fullmatch(text):
        return Result((int(found[1]), int(found[2])))
    if found := _TERMS.fullmatch(text):
        target, rounds, phoenix, a, b = map(int, found.groups()[:-1])
        return Terms(Rules(target, bool(phoenix), rounds), (a, b), repeatable=bool(found[6]))
    if _MEANT_AS_TERMS.fullmatch(text):  # skipped as a title, it would leave the totals wrong
        raise Refusal("records.refusal.bad_terms")
    if found := _SEATED.fullmatch(text):
        return _read_seated(int(found[1]), found[2], hand_size)
    raise Refusal("record_unknown_line")


def _read_seated(seat: Seat, rest: str, hand_size: int) -> Line:
    """Names can hold anything, so these lines are read from their ends."""
    if rest.lower().endswith(("passt.", "passt")):
        return Chosen(seat, Pass())
    if "gibt:" in rest.lower() and len(gifts := _GIFT.findall(rest)) >= 3:
        a, b, c = _read_cards(gifts[-3:])
        return Chosen(seat, Give((a, b, c)))
    if hand_size:
        words = rest.split()
        if len(words) < hand_size:
            raise Refusal("record_hand_size", size=hand_size)
        return Hand(seat, " ".join(words[:-hand_size]), _read_cards(words[-hand_size:]))
    if ":" not in rest:
        raise Refusal("record_unknown_line")
    return Played(seat, _read_cards(rest.rpartition(":")[2].split()))


def _read_cards(words: list[str]) -> list[Card]:
    cards: list[Card] = []
    for word in words:
        card = _CARDS.get(word.lower())
        if card is None or card in cards:
            raise Refusal("unreadable" if card is None else "record_card_twice", word=word[:20])
        cards.append(card)
    return cards
