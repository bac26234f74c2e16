"""Writes the viewer: its style, its script, and the rounds as data."""

import base64
import hashlib
import html
import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from string import Template
from typing import Final, NamedTuple

from tichu_core.coach.moments import Verdict
from tichu_core.coach.viewer.steps import note_texts, step_text
from tichu_core.coach.win_chances import win_chances
from tichu_core.coach.wording import local_names
from tichu_core.records.notation import RANK_SIGNS, SUIT_SIGNS, in_order
from tichu_core.records.positions import Position, positions
from tichu_core.records.situation import Situation
from tichu_core.records.writing import RoundRecord
from tichu_core.rules.cards import (
    DOG,
    DRAGON,
    MAH_JONG,
    PHOENIX,
    is_special,
    points,
    rank_of,
    spread,
    suit_of,
)
from tichu_core.rules.choices import Play
from tichu_core.rules.seats import SEATS
from tichu_core.text import Words
from tichu_core.text.catalogue import catalogue

MOST_ROUNDS: Final = 100

_HERE: Final = Path(__file__).parent
_PICTURES: Final = {DOG: "🐕", MAH_JONG: "1", PHOENIX: "🔥", DRAGON: "🐉"}


class ViewedGame(NamedTuple):
    rounds: list[RoundRecord]
    first: Situation = Situation()  # before the first of them

    def situated(self) -> Iterator[tuple[RoundRecord, Situation]]:
        situation = self.first
        for record in self.rounds:
            yield record, situation
            situation = situation.after(record.round)


def viewer_html(language: str, games: Sequence[ViewedGame], notes: Sequence[Sequence[Verdict]] = ()) -> str:
    """`notes` has those of each round in turn, or of the first few."""
    words, rounds = Words(language), list[dict[str, object]]()
    for number, game in enumerate(games, 1):
        for record, situation in game.situated():
            steps = positions(record.round, *situation)
            key = "records.viewer.game_round" if len(games) > 1 else "records.viewer.round"
            noted = notes[len(rounds)] if len(rounds) < len(notes) else None
            rounds.append(
                {"title": words.text(key, game=number, n=len(situation.sheet) + 1)}
                | _round(words, record, steps, noted)
            )
    labels = {key.removeprefix("viewer."): it for key, it in catalogue(language, "records").items()}
    data = {
        "rounds": rounds,
        "cards": [_card(words, card) for card in range(56)],
        "wishes": {rank: f"🐦 {RANK_SIGNS[rank]}" for rank in range(2, 15)},
        "calls": {100: words.text("core.tichu"), 200: words.text("core.grand")},
        "places": [words.text(f"core.place.{place}") for place in range(1, 5)],
        "points": words.text("records.viewer.points", n="#"),
        "noNotes": labels["no_notes"],
    }
    script, style = ((_HERE / name).read_text("utf-8") for name in ("viewer.js", "viewer.css"))
    return Template((_HERE / "viewer.html").read_text("utf-8")).substitute(
        {key: html.escape(label) for key, label in labels.items()},
        language=language,
        style=style,
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        data=json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c"),
    )


def _round(
    words: Words, record: RoundRecord, steps: list[Position], notes: Sequence[Verdict] | None
) -> dict[str, object]:
    names = local_names(words, record.names)
    return {
        "names": names,
        "teams": [str(words.team(names, team)) for team in (0, 1)],
        "notes": None if notes is None else note_texts(words, notes, names),
        "steps": [_step(words, steps, place, names) for place in range(len(steps))],
    }


def _step(words: Words, steps: list[Position], place: int, names: Sequence[str]) -> dict[str, object]:
    """A hand is given only where it has changed."""
    step, view = steps[place], steps[place].view
    plays = [(move.seat, in_order(move.choice)) for move in step.trick if isinstance(move.choice, Play)]
    changed = [seat for seat in SEATS if not place or step.hands[seat] != steps[place - 1].hands[seat]]
    return {
        "text": step_text(words, steps, place, names),
        "seat": step.move and step.move.seat,
        "hands": {seat: spread(step.hands[seat]) for seat in changed},
        "trick": step.number,
        "plays": plays,
        "points": [points(cards) for cards in step.taken],
        "calls": view.calls,
        "out": view.out,
        "wish": view.wish,
        "totals": view.totals,
        "chance": round(100 * win_chances(view)[0]),
    }


def _card(words: Words, card: int) -> tuple[str, str, str, str]:
    """Its face, its suit's sign, its class and its name."""
    if is_special(card):
        return _PICTURES[card], "🐦" * (card == MAH_JONG), "special", str(words.card(card))
    suit, rank = suit_of(card), rank_of(card)
    name = words.text("core.card", rank=rank, suit=words.say(f"core.suit.{suit}"))
    return RANK_SIGNS[rank], SUIT_SIGNS[suit], f"suit{suit}", name
