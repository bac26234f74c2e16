"""Cards as people type them: `kk`, `5 6 7 8 9`, `t`, `ph`, `봉황`, `jade 9`, `9★`."""

import re
import unicodedata
from typing import NamedTuple

from tichu_core.rules.cards import (
    DOG,
    DRAGON,
    MAH_JONG,
    PHOENIX,
    Card,
    Cards,
    card_of,
    gather,
    is_special,
    of_rank,
    rank_of,
    spread,
    suit_of,
)
from tichu_core.rules.choices import Choice, Give, GiveDragon, Grand, Kind, Pass, Play, Tichu, Wish
from tichu_core.rules.objection import checked, find_play
from tichu_core.rules.refusal import Refusal
from tichu_core.rules.round import Stage
from tichu_core.rules.shortlist import shortlist
from tichu_core.rules.view import View

MAX_TYPED = 200  # characters

RANK_SIGNS = {rank: str(rank) for rank in range(1, 11)} | {11: "J", 12: "Q", 13: "K", 14: "A"}
SUIT_SIGNS = "●▲■★"  # jade, sword, pagoda, star


def _table(*rows: tuple[int, str]) -> dict[str, int]:
    return {word: value for value, words in rows for word in words.split()}


# The Korean letters are what J, Q, K, A and T give on a keyboard left in Korean.
_RANKS = {str(rank): rank for rank in range(2, 11)} | _table(
    (10, "t ten ㅅ"),
    (11, "j jack jacks 잭 ㅓ"),
    (12, "q queen queens 퀸 ㅂ"),
    (13, "k king kings 킹 ㅏ"),
    (14, "a ace aces 에이스 ㅁ"),
)
_SPECIALS = _table(
    (DOG, "dog hu 개 강아지 🐕 🐶"),
    (MAH_JONG, "1 ma mj mah mahjong mahjongg 참새 새 마작 🐦"),
    (PHOENIX, "p ph phoenix 봉황 봉 🔥"),
    (DRAGON, "dr dragon 용 🐉"),
)
_SUITS = _table(
    (0, "g jade green 옥 ● 🟢"),
    (1, "s sword black 검 ▲ ⚫"),
    (2, "b pagoda blue 탑 ■ 🔵"),
    (3, "r star red 별 ★ 🔴"),
)
_WORDS: dict[str, Choice] = {
    **dict.fromkeys(("pass", "x", "패스"), Pass()),
    **dict.fromkeys(("tichu", "티츄", "스몰티츄", "스티"), Tichu()),
    **dict.fromkeys(("grand", "grandtichu", "그랜드", "그랜드티츄", "라지티츄", "라티"), Grand(True)),
}
_NO = ("no", "none", "nothing", "pass", "x", "0", "패스", "없음", "아니요")
_SEPARATOR = re.compile(r"[\s,;./+·_\-‐-―]+")


def _plain(text: str) -> str:
    return re.sub("[\ufeff\ufe0f\u200b]", "", unicodedata.normalize("NFKC", text)).casefold()


_RANKS = {_plain(word): rank for word, rank in _RANKS.items()}
_TOKEN = re.compile("|".join(sorted([*_RANKS, *_SPECIALS, *_SUITS, "="], key=len, reverse=True)))


class _Wanted(NamedTuple):
    """One typed card: a certain card, or any of a rank."""

    among: Cards
    stands_for: int = 0


def read_choice(text: str, view: View) -> Choice:
    """The legal choice that a typed line means. Raises `Refusal` where there is none, or more than one."""
    if len(text) > MAX_TYPED:
        raise Refusal("typed_too_long", limit=MAX_TYPED)
    text = re.sub(r"mah\W+jong", "mah", _plain(text)).strip(" \t\r\n!")
    word = _SEPARATOR.sub("", text)
    if word == "p":
        raise Refusal("pass_or_phoenix")
    if view.stage is Stage.GRAND and word in _NO:
        return checked(view, Grand(False))
    if view.stage is Stage.WISH and view.asked:
        word = word.removeprefix("wish").removeprefix("소원")
        if word in _NO or word in _RANKS:
            return checked(view, Wish(_RANKS.get(word, 0)))
    if view.stage is Stage.DRAGON and view.seat is not None:
        for step, words in ((1, ("right", "next", "오른쪽")), (3, ("left", "previous", "왼쪽"))):
            if word in words:
                return checked(view, GiveDragon((view.seat + step) % 4))
    if word in _WORDS:
        return checked(view, _WORDS[word])
    wanted = _read_cards(_spelled_out(text))
    if view.stage is Stage.EXCHANGE and view.asked:
        if len(wanted) != 3:
            raise Refusal("give_three")
        a, b, c = _pick(wanted, view.hand)
        return checked(view, Give((a, b, c)))
    return _read_play(wanted, view)


def read_cards(text: str, among: Cards) -> list[Card]:
    """The typed cards in order, taking the lowest free suit where none is named."""
    return _pick(_read_cards(_plain(text)), among)


def card_sign(card: Card) -> str:
    """A card in a form that `read_cards` reads back."""
    if is_special(card):
        return {DOG: "Dog", MAH_JONG: "1", PHOENIX: "Ph", DRAGON: "Dr"}[card]
    return RANK_SIGNS[rank_of(card)] + SUIT_SIGNS[suit_of(card)]


def in_order(play: Play) -> list[Card]:
    """A play's cards from low to high, with the Phoenix after the other cards of the rank it stands for."""
    return sorted(spread(play.cards), key=lambda card: play.phoenix if card == PHOENIX else rank_of(card))


def _spelled_out(text: str) -> str:
    """`5-9`, which is how a straight is named, as its ranks."""
    ends = [(_RANKS | {"1": 1}).get(end) for end in re.split(r"\s*[-‐-―~]\s*", text)]
    match ends:
        case [int(low), int(high)] if high - low >= 4:
            return " ".join(RANK_SIGNS[rank] for rank in range(low, high + 1)).casefold()
    return text


def _read_play(wanted: list[_Wanted], view: View) -> Play:
    cards = gather(_pick(wanted, view.hand))
    phoenix = max((want.stands_for for want in wanted), default=0)
    shape = _shape(cards)
    certain = sum(want.among for want in wanted if want.among.bit_count() == 1)
    fitting = [
        play
        for play in view.plays
        if play.size == len(wanted)
        and play.cards & certain == certain
        and phoenix in (0, play.phoenix)
        and _shape(play.cards) == shape
    ]
    # Ranks alone never spend a bomb where an ordinary straight would do.
    found = shortlist([play for play in fitting if play.kind is not Kind.BOMB] or fitting, view.hand)
    if len(found) > 1:
        found = [play for play in found if _placed_as_typed(play, wanted)] or found
    return found[0] if len(found) == 1 else find_play(view, found[0].cards if found else cards, phoenix)


def _shape(cards: Cards) -> list[int]:
    return [-card if is_special(card) else rank_of(card) for card in spread(cards)]


def _placed_as_typed(play: Play, wanted: list[_Wanted]) -> bool:
    """Whether the Phoenix was typed at the end of a straight where this reading has it."""
    typed = [
        play.phoenix if want.among == 1 << PHOENIX else rank_of(spread(want.among)[0]) for want in wanted
    ]
    return play.kind is Kind.STRAIGHT and typed in (sorted(typed), sorted(typed, reverse=True))


def _pick(wanted: list[_Wanted], hand: Cards) -> list[Card]:
    picked: dict[int, Card] = {}
    for place, want in sorted(enumerate(wanted), key=lambda each: each[1].among.bit_count()):
        free = spread(want.among & hand & ~gather(picked.values()))
        if not free:
            raise Refusal("not_held")
        picked[place] = free[0]
    return [picked[place] for place in range(len(wanted))]


def _read_cards(text: str) -> list[_Wanted]:
    tokens = []
    for word in _SEPARATOR.split(text):
        found = _TOKEN.findall(word)
        if "".join(found) != word:
            raise Refusal("unreadable", word=word[:20])
        tokens.append(found)
    wanted: list[_Wanted] = []
    suit: int | None = None  # named before its rank
    for word_tokens in tokens:
        suit_follows = bool(word_tokens) and word_tokens[-1] in _SUITS and word_tokens[0] not in _SUITS
        stream = iter(word_tokens)
        for token in stream:
            last = wanted[-1].among if wanted else 0
            if token == "=":
                rank = _RANKS.get(next(stream, ""), 0)
                if last != 1 << PHOENIX or not rank:
                    raise Refusal("unreadable", word="=")
                wanted[-1] = _Wanted(last, rank)
            elif token in _SUITS and suit_follows and last.bit_count() == 4:
                wanted[-1] = _Wanted(1 << card_of(rank_of(spread(last)[0]), _SUITS[token]))
            elif token in _SUITS and suit is None:
                suit = _SUITS[token]
            elif token in _RANKS:
                rank = _RANKS[token]
                wanted.append(_Wanted(of_rank(-1, rank) if suit is None else 1 << card_of(rank, suit)))
                suit = None
            elif token in _SPECIALS and suit is None:
                wanted.append(_Wanted(1 << _SPECIALS[token]))
            else:
                raise Refusal("suit_without_rank")
    if suit is not None:
        raise Refusal("suit_without_rank")
    return wanted
