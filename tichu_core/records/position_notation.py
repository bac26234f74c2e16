"""A round as it stands, on one line that reads back: the deal, the score, the rules and each choice so far.

It shows all four hands. This is a stored format, and docs/practice.md describes it.
"""

import re
from collections.abc import Iterator
from typing import Final

from tichu_core.records.notation import in_order
from tichu_core.records.steps import moves_of
from tichu_core.rules.cards import DECK, Card, Cards, gather, spread
from tichu_core.rules.choices import Choice, Give, GiveDragon, Grand, Pass, Play, Take, Tichu, Wish
from tichu_core.rules.game import MAX_ROUNDS, MAX_TARGET, Game, Rules, new_game
from tichu_core.rules.objection import checked
from tichu_core.rules.referee import advance
from tichu_core.rules.refusal import Refusal
from tichu_core.rules.round import Deal, Finished
from tichu_core.rules.seats import Seat
from tichu_core.rules.view import awaited, view

MAX_POSITION: Final = 2000  # characters
SEAT_LETTERS: Final = "SENW"

_RANKS: Final = dict(enumerate("23456789TJQKA", 2))
_CARDS: Final = ("Do", "Ma", *(rank + suit for rank in _RANKS.values() for suit in "gsbr"), "Ph", "Dr")
_NUMBERS: Final = {name.lower(): card for card, name in enumerate(_CARDS)}
_WORDS: Final[dict[Choice, str]] = {
    Grand(False): "no",
    Grand(True): "grand",
    Tichu(): "tichu",
    Pass(): "-",
    Take(): "take",
    Wish(0): "wish0",
    **{Wish(rank): f"wish{sign}" for rank, sign in _RANKS.items()},
    **{GiveDragon(seat): f"to{letter}" for seat, letter in enumerate(SEAT_LETTERS)},
}
_MEANINGS: Final = {word.lower(): choice for choice, word in _WORDS.items()}
_SCORE: Final = re.compile(r"(-?[0-9]{1,5}):(-?[0-9]{1,5})")
_RULES: Final = re.compile(r"([0-9]{1,5})(?:r([0-9]{1,2}))?(h?)")


def write_position(game: Game) -> str:
    """Earlier rounds leave only their score, and how many rounds are still to play."""
    round_, rules = game.round, game.rules
    (a, b), played = game.totals, len(game.sheet)
    if isinstance(round_, Finished):
        a, b, played = a - round_.tally.score[0], b - round_.tally.score[1], played - 1
    hands = zip(round_.deal.first, round_.deal.hands, strict=True)
    limit = f"r{max(1, rules.rounds - played)}" if rules.rounds else ""
    words = [
        "/".join(f"{_names(first)}+{_names(hand & ~first)}" for first, hand in hands),
        f"{a}:{b}",
        f"{rules.target}{limit}{'h' * rules.high_phoenix}",
    ]
    now = new_game(rules, round_.deal)
    for seat, choice in moves_of(round_):
        words.append(("" if seat == awaited(now)[0] else f"{SEAT_LETTERS[seat]}:") + write_choice(choice))
        now = advance(now, seat, choice)
    return " ".join(words)


def read_position(text: str) -> Game:
    """Raises `Refusal`, which names the word that is wrong."""
    if len(text) > MAX_POSITION:
        raise Refusal("practice.refusal.too_long", limit=MAX_POSITION)
    deal, score, rules, *moves = [*(words := text.split()), *[""] * (3 - len(words))]
    dealt = _deal(deal.lower())
    if (totals := _SCORE.fullmatch(score)) is None:
        raise Refusal("practice.refusal.bad_score", word=score[:20])
    game = new_game(_rules(rules), dealt, (int(totals[1]), int(totals[2])))
    for number, word in enumerate(moves, 1):
        try:
            seat, choice = _move(word.lower(), game)
            game = advance(game, seat, checked(view(game, seat), choice))
        except (Refusal, LookupError, ValueError):
            raise Refusal("practice.refusal.bad_move", number=number, word=word[:40]) from None
    return game


def write_choice(choice: Choice) -> str:
    match choice:
        case Give(cards):
            return ",".join(_CARDS[card] for card in cards)
        case Play(_, phoenix):
            return "".join(_CARDS[it] for it in in_order(choice)) + (f"={_RANKS[phoenix]}" if phoenix else "")
    return _WORDS[choice]


def choice_named(word: str) -> Choice:
    """Whether it is legal is for the rule book to say. Raises `LookupError` or `ValueError`."""
    if (word := word.lower()) in _MEANINGS:
        return _MEANINGS[word]
    if "," in word:
        a, b, c = (_NUMBERS[name] for name in word.split(","))
        return Give((a, b, c))
    names, stands, sign = word.partition("=")
    cards = list(_cards(names))
    if len(set(cards)) < len(cards):
        raise ValueError("a card is named twice")
    return Play(gather(cards), 2 + list(_RANKS.values()).index(sign.upper()) if stands else 0)


def _names(cards: Cards) -> str:
    return "".join(_CARDS[card] for card in spread(cards))


def _cards(names: str) -> Iterator[Card]:
    return (_NUMBERS[names[at : at + 2]] for at in range(0, len(names), 2))


def _deal(word: str) -> Deal:
    try:
        hands = [[list(_cards(part)) for part in hand.split("+")] for hand in word.split("/")]
    except KeyError as unknown:
        raise Refusal("practice.refusal.bad_card", word=unknown.args[0]) from None
    whole = gather(card for hand in hands for part in hand for card in part) == DECK
    if not whole or [[len(part) for part in hand] for hand in hands] != [[8, 6]] * 4:
        raise Refusal("practice.refusal.bad_deal")
    a, b, c, d = (gather(first) for first, _ in hands)
    e, f, g, h = (gather(first + rest) for first, rest in hands)
    return Deal((a, b, c, d), (e, f, g, h))


def _rules(word: str) -> Rules:
    found = _RULES.fullmatch(word.lower())
    if found is None or not 1 <= int(found[1]) <= MAX_TARGET or int(found[2] or 0) > MAX_ROUNDS:
        raise Refusal("practice.refusal.bad_rules", word=word[:20])
    return Rules(int(found[1]), bool(found[3]), int(found[2] or 0))


def _move(word: str, game: Game) -> tuple[Seat, Choice]:
    letter, _, name = word.rpartition(":")
    return list(SEAT_LETTERS).index(letter.upper()) if letter else awaited(game)[0], choice_named(name)
