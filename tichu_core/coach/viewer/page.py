"""Writes the viewer: its style, its script, and the rounds as data."""

import html
import json
from collections.abc import Iterator, Sequence
from itertools import takewhile
from pathlib import Path
from string import Template
from typing import Final, NamedTuple

from tichu_core import look
from tichu_core.coach.moments import Verdict
from tichu_core.coach.viewer import inline
from tichu_core.coach.viewer.steps import last_player, note_texts, step_text
from tichu_core.coach.win_chances import win_chances
from tichu_core.coach.wording import local_names
from tichu_core.records.notation import in_order
from tichu_core.records.positions import Position, positions
from tichu_core.records.situation import Situation
from tichu_core.records.writing import RoundRecord
from tichu_core.rules.cards import (
    is_special,
    points,
    rank_of,
    spread,
    suit_of,
)
from tichu_core.rules.choices import GRAND_STAKE, Pass, Play
from tichu_core.rules.round import Finished
from tichu_core.rules.seats import SEATS, Seat
from tichu_core.rules.view import View
from tichu_core.text import Words
from tichu_core.text.catalogue import catalogue

MOST_ROUNDS: Final = 100

_HERE: Final = Path(__file__).parent
_PILE: Final = 3  # the plays of a trick that are in sight


class ViewedGame(NamedTuple):
    rounds: list[RoundRecord]
    first: Situation = Situation()  # before the first of them

    def situated(self) -> Iterator[tuple[RoundRecord, Situation]]:
        situation = self.first
        for record in self.rounds:
            yield record, situation
            situation = situation.after(record.round)

    def to_judge(self) -> list[tuple[Finished, Situation]]:
        """For notes on all four seats, so none is taken to have decided first."""
        return [(it.round, Situation() if it.repeatable else at) for it, at in self.situated()]


def viewer_html(language: str, games: Sequence[ViewedGame], notes: Sequence[Sequence[Verdict]] = ()) -> str:
    """`notes` has those of each round in turn, or of the first few."""
    words, rounds = Words(language), list[dict[str, object]]()
    for number, game in enumerate(games, 1):
        for record, situation in game.situated():
            steps = positions(record.round, situation.rules, situation.totals, situation.sheet)
            key = "records.viewer.game_round" if len(games) > 1 else "records.viewer.round"
            noted = notes[len(rounds)] if len(rounds) < len(notes) else None
            rounds.append(
                {"title": words.text(key, game=number, n=len(situation.sheet) + 1)}
                | _round(words, record, steps, noted)
            )
    labels = {key.removeprefix("viewer."): it for key, it in catalogue(language, "records").items()}
    data = {
        "rounds": rounds,
        "cards": [_card_name(words, card) for card in range(56)],
        "wishes": {rank: words.text("web.table.wish", rank=rank) for rank in range(2, 15)},
        "pass": words.text("core.pass"),
        "places": [words.text(f"web.seat.place_{place}") for place in range(1, 5)],
        "points": words.text("records.viewer.points", n="#"),
        "noNotes": labels["no_notes"],
    }
    return Template((_HERE / "viewer.html").read_text("utf-8")).substitute(
        {key: html.escape(label) for key, label in labels.items()},
        language=language,
        artwork=look.artwork(),
        style=inline.style(),
        script=inline.script(),
        script_source=inline.source(inline.script()),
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
    plays = [(move.seat, move.choice) for move in step.trick if isinstance(move.choice, Play)]
    passes = takewhile(lambda move: not isinstance(move.choice, Play), reversed(step.trick))
    changed = [seat for seat in SEATS if not place or step.hands[seat] != steps[place - 1].hands[seat]]
    taken, notes = [points(cards) for cards in step.taken], {}
    if (last := last_player(step)) is not None:
        first = view.out[0]
        notes[last] = words.text("records.viewer.tricks_go", n=taken[last], name=names[first])
        taken[first], taken[last] = taken[first] + taken[last], 0
    return {
        "text": step_text(words, steps, place, names),
        "seat": step.move and step.move.seat,
        "hands": {seat: spread(step.hands[seat]) for seat in changed},
        "trick": step.number,
        "plays": [(seat, in_order(play)) for seat, play in plays[-_PILE:]],
        "passed": [move.seat for move in passes if isinstance(move.choice, Pass)],
        "points": taken,
        "handed": notes,
        "calls": {seat: _call(words, view, seat) for seat in SEATS if view.calls[seat]},
        "out": view.out,
        "wish": view.wish,
        "totals": view.totals,
        "chance": round(100 * win_chances(view)[0]),
    }


def _call(words: Words, view: View, seat: Seat) -> tuple[str, str]:
    """Its fate, and its badge."""
    name = words.text("web.seat.grand" if view.calls[seat] == GRAND_STAKE else "core.tichu")
    if not view.out:
        return "open", name
    fate = "made" if view.out[0] == seat else "failed"
    return fate, words.text(f"present.score.{fate}", call=name)


def _card_name(words: Words, card: int) -> str:
    if is_special(card):
        return str(words.card(card))
    return words.text("core.card", rank=rank_of(card), suit=words.say(f"core.suit.{suit_of(card)}"))
